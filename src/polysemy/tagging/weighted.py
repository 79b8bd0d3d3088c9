"""The default method for induced senses: a weighted context against each sense, and its prior."""

from dataclasses import dataclass, field
from functools import partial
from typing import Self

import numpy as np

from polysemy.storage.fitted import read_fitted
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, dots, groups, softmax
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Scores
from polysemy.vectors.space import Space

BLOCK = 1_024
"""At most so many targets are read at once, and fewer if they have many candidates."""
TARGET_COST = 6
"""A target takes about as much memory as this many candidates."""
FIT_WINDOW = 10


@dataclass(frozen=True, eq=False)
class WeightedContext:
    """Adds a candidate's fit with the context, its prior, and the evidence of the first letter."""

    window: int = 20
    sharpness: float = 20
    """The weight of the fit."""
    projection: Array | None = None
    """Learned on a corpus: from the context and the two adjacent words to the word between."""
    calibration: float = field(default_factory=lambda: read_fitted("calibration")["calibration"])
    """Scales the logits, so that confidence matches accuracy. It changes no choice."""
    doubt: float = field(default_factory=lambda: read_fitted("calibration")["doubt"])
    """The share of probability that is spread evenly, since a context can always mislead."""

    def score(self, batch: Batch) -> Scores:
        fits, cosines = self.fits(batch)
        logits = self.sharpness * fits + batch.log_priors + batch.case_evidence()  # (candidates,)

        # Without a context the prior decides, and it needs no correction.
        has_context = np.logical_or.reduceat(fits != 0, batch.bounds[:-1])[batch.target_of]
        calibration = np.where(has_context, self.calibration, 1.0)
        doubt = np.where(has_context, self.doubt, 0.0)
        probabilities = calibrated(logits, batch.bounds, calibration, doubt)
        return Scores(np.log(probabilities + 1e-300), partial(self._explain, batch), cosines)

    def fits(self, batch: Batch) -> tuple[Array, Array]:
        """Each candidate's product with what its context leads one to expect, and their cosine."""
        products, cosines = np.hstack([self._fits(batch, targets) for targets in runs_of(batch)])
        return products, cosines

    def expected(self, features: Array) -> Array:
        """The vector that each context leads one to expect, from the context's `features`."""
        if self.projection is None:
            dimensions = features.shape[1] // 3
            return features[:, :dimensions]
        expected: Array = features @ self.projection  # (targets, dimensions)
        return expected

    def expected_in(self, batch: Batch) -> Array:
        """`expected` for each of a batch's targets."""
        space = batch.inventory.working_space
        parts = []
        for targets in blocks(len(batch), BLOCK):
            window = batch.window(targets, self.window)
            parts.append(self.expected(features(space, window.pick(batch.rows), window.distances)))
        return np.vstack(parts)

    def to_record(self) -> Record:
        settings = {
            "window": self.window,
            "sharpness": self.sharpness,
            "calibration": self.calibration,
            "doubt": self.doubt,
        }
        record = Record(settings)
        record.add_array("projection", self.projection)
        return record

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(
            window=record.settings["window"],
            sharpness=record.settings["sharpness"],
            projection=record.optional_array("projection"),
            calibration=record.settings["calibration"],
            doubt=record.settings["doubt"],
        )

    def _fits(self, batch: Batch, targets: slice) -> Array:
        """The two rows of `fits`, for a run of targets."""
        space = batch.inventory.working_space
        window = batch.window(targets, batch.usable_width(self.window))
        expected = self.expected(features(space, window.pick(batch.rows), window.distances))
        candidates = batch.candidates(targets)
        senses = batch.inventory.vectors_of(batch.senses[candidates])  # (candidates, dimensions)
        target_of = batch.target_of[candidates] - targets.start
        products = dots(expected[target_of], senses)
        lengths = np.sqrt(dots(expected, expected)[target_of] * dots(senses, senses))
        return np.array([products, products / (lengths + 1e-20)])

    def _explain(
        self, batch: Batch, targets: slice, winners: Array, rivals: Array
    ) -> tuple[Array, Array]:
        return self.pulls(batch, targets, batch.contrasts(winners, rivals))

    def pulls(self, batch: Batch, targets: slice, contrasts: Array) -> tuple[Array, Array]:
        """Each context word's share in a lead in fit, for a contrast of two senses a target."""
        space = batch.inventory.working_space
        width = batch.usable_width(self.window)
        window = batch.window(targets, width)
        rows = window.pick(batch.rows)  # (targets, 2 * width)
        words = space[rows]  # (targets, 2 * width, dimensions)
        if self.projection is not None:
            # Carried back through the projection, a contrast has a part for each of the features.
            contrasts, of_left, of_right = np.split(contrasts @ self.projection.T, 3, axis=1)
        products = (words @ contrasts[:, :, None])[:, :, 0]  # (targets, 2 * width)
        pulls = weights(space, rows, window.distances) * products
        if self.projection is not None:
            pulls[:, width - 1] += dots(words[:, width - 1], of_left)
            pulls[:, width] += dots(words[:, width], of_right)
        return window.positions, pulls


def runs_of(batch: Batch) -> list[slice]:
    """The targets in runs, each small enough to hold a vector for every candidate."""
    if len(batch.senses) <= BLOCK:
        return [slice(0, len(batch))]
    costs = batch.bounds[:-1] + TARGET_COST * np.arange(len(batch))  # (targets,)
    starts = np.flatnonzero(np.diff(costs // (TARGET_COST * BLOCK), prepend=-1))
    return list(groups(np.append(starts, len(batch))))


def context_fits(batch: Batch) -> Array:
    """Each candidate's cosine with the words around its target, for a method that gives no fits."""
    _, cosines = WeightedContext(window=FIT_WINDOW).fits(batch)
    return cosines


def calibrated(
    logits: Array, bounds: Array, calibration: Array | float, doubt: Array | float
) -> Array:
    """Each candidate's probability, with the logits scaled and the doubt spread evenly."""
    sizes = bounds[1:] - bounds[:-1]  # (targets,)
    trusted = softmax(calibration * logits, bounds)
    probabilities: Array = (1 - doubt) * trusted + doubt / sizes.repeat(sizes)
    return probabilities


def weights(space: Space, rows: Array, distances: Array) -> Array:
    """Rare and near words count most. Each row has unit length, so longer texts do not shout."""
    raw = space.salience[rows] * distances**-0.5  # (targets, 2 * width)
    lengths = np.sqrt(np.maximum(dots(raw, raw), 1e-2))
    scaled: Array = raw / lengths[:, None]
    return scaled


def features(space: Space, rows: Array, distances: Array) -> Array:
    """For each row of a window: its weighted sum, the word to the left and the one to the right."""
    target_count, span = rows.shape
    bounds = np.arange(0, target_count * span + 1, span)
    sums = space.sums(rows.ravel(), weights(space, rows, distances).ravel(), bounds)
    middle = span // 2
    adjacent = space[rows[:, middle - 1 : middle + 1]]  # (targets, 2, dimensions)
    return np.hstack([sums, adjacent.reshape(target_count, -1)])  # (targets, 3 * dimensions)
