"""Pairing the senses of two inventories within each word: one to one, or each with its nearest."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, owners, unit
from polysemy.text.english import STOP_WORDS
from polysemy.text.language import stems_of
from polysemy.text.tokens import normalize, tokenize
from polysemy.vectors.mapping import mapping

ALIKE = 0.5
"""Two senses that are less alike than this are never paired."""
MUTUAL = 0.15
"""Added to the cosine of two senses that are each other's nearest, since no sibling is a rival."""
INEXACT = 0.99
"""The greatest likeness of two senses that have neither the same key nor the same definition."""
NAME_WORDS = 3
"""A definition of no more content words is a name, such as an acronym's long form."""
MISSPELLED = 0.9
"""Two names that share so much of their spelling are one name."""
NUMBERED = re.compile(r".*#\d+")


class Pair(NamedTuple):
    first: int
    """A row of the first inventory."""
    second: int
    likeness: float
    """Up to 1. Only the same key or the same definition gives more than `INEXACT`."""


def is_numbered(id: str) -> bool:
    """Whether the id only counts within its word, and so says nothing of the sense's meaning."""
    return bool(NUMBERED.fullmatch(id))


def align(
    first: Inventory,
    second: Inventory,
    first_rows: Iterable[int] | None = None,
    second_rows: Iterable[int] | None = None,
    least: float = ALIKE,
) -> list[Pair]:
    """The senses that mean the same, in two inventories of any kinds and any word vectors.

    Senses that share a dictionary's own key are a pair. Of the rest, each word's are paired so
    that their likenesses add up to the most, with equal definitions first.

    Args:
        first: One inventory.
        second: The other.
        first_rows: Pair only these senses of the first. Default: all.
        second_rows: The same for the second.
        least: The lowest likeness of a pair.
    """
    from scipy.optimize import linear_sum_assignment  # slow to import

    left = list(range(len(first.ids)) if first_rows is None else first_rows)
    right = list(range(len(second.ids)) if second_rows is None else second_rows)
    pairs = _by_key(first, second, left, right)
    words_of_first = _by_word(first, set(left) - {pair.first for pair in pairs})
    words_of_second = _by_word(second, set(right) - {pair.second for pair in pairs})
    likeness = Likeness(first, second)
    for word, own in words_of_first.items():
        others = words_of_second.get(word)
        if not others:
            continue
        table = likeness.table(own, others)  # (own, others)
        # No number of fair pairs outweighs an exact one. Among equals, the order is kept.
        gains = np.where(table >= least, table, 0) + len(own) * (table > INEXACT)
        gains += 1e-6 * np.eye(len(own), len(others))
        for row, column in zip(*linear_sum_assignment(gains, maximize=True), strict=True):
            if table[row, column] >= least:
                pairs.append(Pair(own[row], others[column], float(table[row, column])))
    return sorted(pairs)


def nearest(first: Inventory, second: Inventory, first_rows: Iterable[int]) -> list[Pair]:
    """Each sense with the likest that its word has in the second inventory, which others may share.

    A sense whose word the second lacks is left out. A shared key of a dictionary decides, and of
    a merged sense's keys the commonest does.
    """
    # A lone sense would always be mutually nearest, which is no reason to link to it.
    likeness = Likeness(first, second, mutual=0)
    words_of_second = _by_word(second, set(range(len(second.ids))))
    pairs = []
    for word, own in _by_word(first, set(first_rows)).items():
        others = words_of_second.get(word)
        if not others:
            continue
        by_key = {key: row for row in others for key in _keys(second, row)}
        table = likeness.table(own, others)  # (own, others)
        for row, scores in zip(own, table, strict=True):
            shared = [by_key[key] for key in _keys(first, row) if key in by_key]
            if shared:
                pairs.append(Pair(row, shared[0], 1))
            else:
                pairs.append(Pair(row, others[scores.argmax()], float(scores.max())))
    return sorted(pairs)


class Likeness:
    """How alike the senses of two inventories are: by definitions if both are dictionaries."""

    def __init__(self, first: Inventory, second: Inventory, mutual: float = MUTUAL) -> None:
        self._mutual = mutual
        self._first = first
        self._second = second

    def table(self, own: list[int], others: list[int]) -> Array:
        """Senses of the first by senses of the second."""
        if self._first.kind.is_dictionary and self._second.kind.is_dictionary:
            return self._by_definitions(own, others)
        carried = unit(self._first.vectors_of(np.array(own)) @ self._mapping)
        cosines: Array = carried @ unit(self._second.vectors_of(np.array(others))).T
        is_mutual = (cosines == cosines.max(axis=0)) & (cosines == cosines.max(axis=1)[:, None])
        table: Array = (cosines + self._mutual * is_mutual).astype(float).clip(-1, INEXACT)
        return table

    def _by_definitions(self, own: list[int], others: list[int]) -> Array:
        left = [_definition(self._first, row) for row in own]
        right = [_definition(self._second, row) for row in others]
        space = self._second.working_space
        cosines = space.phrases(left) @ space.phrases(right).T
        table = np.zeros(cosines.shape)
        for (row, column), cosine in np.ndenumerate(cosines):
            table[row, column] = self._of_definitions(left[row], right[column], cosine)
        # Where a noun and a verb have the same definition, each finds its own.
        table -= 1e-3 * (self._first.pos[own, None] != self._second.pos[others])
        return table

    def _of_definitions(self, one: str, other: str, cosine: float) -> float:
        if one == other:
            return 1
        stems = self._stems(one)
        other_stems = self._stems(other)
        shorter, longer = sorted([len(stems), len(other_stems)])
        shared = len(stems & other_stems) / max(shorter, 1)
        if longer <= NAME_WORDS and shared < 1:
            # "project manager" is close to "product manager" by any measure, and is not the same.
            spelling = SequenceMatcher(None, one, other).ratio()
            return min(spelling, INEXACT) if spelling >= MISSPELLED else 0
        # Either can decide, since jargon has no vectors and a paraphrase shares no word.
        return min(1 - (1 - cosine) * (1 - shared), INEXACT)

    def _stems(self, definition: str) -> set[str]:
        words = [word for word in definition.split() if word not in STOP_WORDS]
        return set(stems_of(words, self._second.language))

    @cached_property
    def _mapping(self) -> Array:
        return mapping(self._first.working_space, self._second.working_space)


def _by_key(first: Inventory, second: Inventory, left: list[int], right: list[int]) -> list[Pair]:
    ids = list(first.ids)
    rows = {ids[row]: row for row in left if not is_numbered(ids[row])}
    other_ids = list(second.ids)
    return [Pair(rows[other_ids[row]], row, 1) for row in right if other_ids[row] in rows]


def _keys(inventory: Inventory, row: int) -> list[str]:
    return [key for key in inventory.members_of(row) if not is_numbered(key)]


def _by_word(inventory: Inventory, rows: set[int]) -> dict[str, list[int]]:
    """The rows under their headwords in lower case, since only some inventories keep capitals."""
    headword_of = owners(inventory.bounds).tolist()
    by_word = defaultdict(list)
    for row in sorted(rows):
        by_word[inventory.headwords[headword_of[row]].lower()].append(row)
    return by_word


def _definition(inventory: Inventory, row: int) -> str:
    """Without case or punctuation. A sense that was taught may have only its name."""
    sense = inventory.views[row]
    tokens = tokenize(normalize(sense.gloss or sense.label).lower())
    return " ".join(token for token in tokens if token[0].isalnum())
