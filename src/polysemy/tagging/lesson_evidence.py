"""How much one word's examples speak for each of its senses, and for none of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polysemy.support.arrays import Array, Memo, unit
from polysemy.tagging.lesson_views import ENCODED_VIEWS, STATIC_VIEWS, Views
from polysemy.tagging.regression import Features

NO_SENSE = -1
"""Stands for "none" among the rows of senses."""
RIDGE = 1.0
HALF_DEPTH = 4
"""With so many examples, a word counts as half taught."""
RULED_OUT = -15
"""A log-probability under this one is a verdict that no example softens."""
LEAST_CHANCE = 0.02
"""A sense that has examples does occur in the user's text, however rare it is elsewhere."""
LEAST_ABSENCE = 0.01
CLEAR_LEAD = 6
"""In logits. A greater lead of one sense over the next says no more."""

VIEWS_OF_SOURCE = {
    "vectors": STATIC_VIEWS,
    "predictor": (*STATIC_VIEWS, "predicted"),
    "encoder": (*STATIC_VIEWS, *ENCODED_VIEWS),
    "other encoder": (*STATIC_VIEWS, "topic"),
}
"""The views that are read, by the best source that is at hand. Each has its own weights."""


class Directions(NamedTuple):
    """In one view, three vectors for each taught class: (classes, dimensions) each."""

    mean: Array
    centre: Array
    """The mean at unit length."""
    ridge: Array
    """A ridge regression's weights, which find what tells the class from the others."""


class WordLessons:
    """The examples of one word, summed up by class: a sense, or none.

    Args:
        classes: Each example's sense as a row of the inventory, or `NO_SENSE`.
        views: The examples' vectors.
        doubts: The probability of none that the method gave each example.

    Attributes:
        false_doubt: From 0 to 1, how gravely the method doubted the examples that do have a sense.
            It is high where the definitions say little, and then its other doubts say little too.
    """

    def __init__(self, classes: Array, views: Views, doubts: Array) -> None:
        self.classes, self._class_of, self.counts = np.unique(
            classes, return_inverse=True, return_counts=True
        )
        self.views = views
        has_sense = classes != NO_SENSE
        self.false_doubt = float((doubts[has_sense] ** 2).sum() / (has_sense.sum() + 1))
        self.directions = Memo(self._directions)

    def selection(self, senses: Sequence[int]) -> Array:
        """Classes by choices, which are these candidates and then none: 1 where they agree."""
        agrees: Array = self.classes[:, None] == [*senses, NO_SENSE]
        return agrees.astype(np.float32)

    def _directions(self, view: str) -> Directions:
        vectors = self.views[view].astype(np.float32)  # (examples, dimensions)
        size, dimensions = vectors.shape
        is_member = np.eye(len(self.classes), dtype=np.float32)[self._class_of]
        sums = is_member.T @ vectors  # (classes, dimensions)
        # The smaller of the two equivalent systems keeps the time linear in the examples.
        if size < dimensions:
            ridge = _solved(vectors @ vectors.T, is_member).T @ vectors
        else:
            ridge = _solved(vectors.T @ vectors, sums.T).T
        return Directions(sums / self.counts[:, None], unit(sums), ridge)


def lesson_features(
    lessons: WordLessons, senses: Sequence[int], is_new: Array, uses: Views, log_chances: Array
) -> Features:
    """The evidence for each choice, which is each candidate and then none: (uses, choices) each.

    The odds that the method gives to none are not known yet. `absence_features` adds them.

    Args:
        lessons: The word's examples.
        senses: The candidates, which all these uses share.
        is_new: Whether each candidate was taught, so that the method knows nothing of it.
        uses: The uses' vectors.
        log_chances: The method's log-probabilities: (uses, candidates).
    """
    selection = lessons.selection(senses)
    counts = lessons.counts @ selection  # (choices,)
    is_taught = counts > 0
    is_none = np.arange(len(counts)) == len(senses)
    depth, coverage = _extent(lessons, counts)

    by_method = np.pad(log_chances, [(0, 0), (0, 1)])
    lifted = np.logaddexp(by_method, np.log(LEAST_CHANCE))
    by_method = np.where(is_taught & ~is_none & (by_method > RULED_OUT), lifted, by_method)
    features = {
        "method": by_method,
        "method, by depth": by_method * depth,
        "method, by coverage": by_method * coverage,
        "taught": is_taught,
        "taught alone": is_taught * (len(lessons.classes) == 1),
        "examples": np.log1p(counts),
        "new": np.append(is_new, False),
        "new, by certainty": np.outer(_certainty(log_chances[:, ~is_new]), [*is_new, False]),
        "none, by depth": is_none * depth,
        "none, by coverage": is_none * coverage,
        "none, by false doubt": is_none * lessons.false_doubt,
        "none, taught": is_none * is_taught,
        "none, beside new": is_none * is_new.any(),
    }
    for view, vectors in uses.items():
        directions = lessons.directions[view]
        cosines = vectors @ directions.centre.T  # (uses, classes)
        of_classes = {
            "mean": vectors @ directions.mean.T,
            "square": np.maximum(cosines, 0) ** 2,
            "lead": cosines - cosines.mean(axis=1, keepdims=True),
            "ridge": vectors @ directions.ridge.T,
        }
        features |= {f"{view} {name}": values @ selection for name, values in of_classes.items()}
    return {name: np.broadcast_to(values, by_method.shape) for name, values in features.items()}


def absence_features(lessons: WordLessons, senses: Sequence[int]) -> dict[str, float]:
    """The features of none, each as a multiple of the method's log-odds for it."""
    depth, coverage = _extent(lessons, lessons.counts @ lessons.selection(senses))
    return {"absence": 1, "absence, by depth": depth, "absence, by coverage": coverage}


def absence_odds(absent: Array, has_only_new: Array | bool) -> Array:
    """The method's log-odds of none. It cannot judge a word whose senses were all taught."""
    chances = np.where(has_only_new, 0, absent).clip(LEAST_ABSENCE, 1 - 1e-9)
    odds: Array = np.log(chances / (1 - chances))
    return odds


def contrasts_of(lessons: WordLessons, senses: Sequence[int], weights: dict[str, float]) -> Array:
    """For each candidate, the direction in the view "context" that raises its logit."""
    mean, centre, ridge = lessons.directions["context"]
    of_classes = weights["context mean"] * mean + weights["context ridge"] * ridge
    of_classes += weights["context lead"] * (centre - centre.mean(axis=0))
    directions: Array = lessons.selection(senses).T[:-1] @ of_classes
    return directions


def _extent(lessons: WordLessons, counts: Array) -> tuple[float, float]:
    """From 0 to 1: how many examples the word has, and how well they cover its candidates."""
    total = float(lessons.counts.sum())
    return total / (total + HALF_DEPTH), float(np.mean(counts[:-1] / (counts[:-1] + 1)))


def _certainty(log_chances: Array) -> Array:
    """How clearly the method prefers one sense, which it seldom does for an unlisted meaning."""
    if log_chances.shape[1] < 2:
        return np.zeros(len(log_chances))
    second, best = np.sort(log_chances)[:, -2:].T
    leads: Array = np.minimum(best - second, CLEAR_LEAD)
    return leads


def _solved(products: Array, right: Array) -> Array:
    solution: Array = np.linalg.solve(products + RIDGE * np.eye(len(products)), right)
    return solution.astype(np.float32)
