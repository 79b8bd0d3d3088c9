"""What the starter knows of English that a glossary does not: words' usual senses and contexts."""

from dataclasses import replace
from functools import cache

import numpy as np

from polysemy.lexicon.lexicon import Senses
from polysemy.senses.inventory import Inventory
from polysemy.senses.pooling import mean_vectors
from polysemy.senses.stored import inventory_from_record
from polysemy.storage.fitted import STARTER
from polysemy.storage.folder import read_record
from polysemy.support.arrays import Array, Memo, dots, unit
from polysemy.support.parallel import blocks
from polysemy.tagging import weighted
from polysemy.tagging.batch import Batch

SAME_MEANING = 0.5
"""From this cosine on, an everyday sense is the glossary's own, and no rival to it."""


class Everyday:
    """A glossary's batch, as the starter reads it."""

    def __init__(self, batch: Batch, window: int) -> None:
        self._batch = batch
        starter, method = _starter()
        self._method = replace(method, window=window)
        self._own = Batch(starter, batch.documents, batch.places)  # its candidates are not read
        self._meanings = batch.inventory.derived(_in_starters_space)
        self._expected = self._method.expected_in(self._own)  # (targets, dimensions)

    def fits(self) -> Array:
        """Each candidate's product with the word that its context leads one to expect."""
        target_of = self._batch.target_of
        parts = blocks(len(target_of), weighted.BLOCK)
        products = [dots(self._vectors(part), self._expected[target_of[part]]) for part in parts]
        return np.concatenate(products)

    def pulls(self, targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
        """Each context word's share in a winner's lead in `fits`."""
        contrasts = self._vectors(winners) - self._vectors(rivals)
        return self._method.pulls(self._own, targets, contrasts)

    def rival_fits(self) -> Array:
        """For each target, the best cosine of its context with a usual sense that is not listed."""
        batch = self._batch
        rivals_of = batch.inventory.derived(_rivals)
        places = (place for own in batch.places for place in own)
        fits = np.zeros(len(batch))
        for target, (place, expected) in enumerate(zip(places, unit(self._expected), strict=True)):
            if place.last - place.first == 1:
                rivals = rivals_of[batch.tokens[batch.first[target]], place.senses]
                fits[target] = (rivals @ expected).max(initial=0)
        return fits

    def _vectors(self, candidates: slice | Array) -> Array:
        batch = self._batch
        vectors: Array = self._meanings[batch.inventory.meaning_of[batch.senses[candidates]]]
        return vectors


@cache
def _starter() -> tuple[Inventory, weighted.WeightedContext]:
    record = read_record(STARTER)
    method = weighted.WeightedContext.from_record(record.part("method"))
    return inventory_from_record(record), method


def _in_starters_space(inventory: Inventory) -> Array:
    """The glossary's meanings, from their words, since it may have been built on other vectors."""
    space = _starter()[0].working_space
    bags = inventory.meanings.bags
    if bags is None:
        return np.zeros((len(inventory.meaning_vectors), space.vectors.matrix.shape[1]))
    return unit(mean_vectors(bags, space))


def _rivals(inventory: Inventory) -> Memo[tuple[str, Senses], Array]:
    """For a word and its candidates, its usual senses: the shorter, the more like a candidate."""
    starter, _ = _starter()
    meanings = inventory.derived(_in_starters_space)

    def rivals(key: tuple[str, Senses]) -> Array:
        token, senses = key
        usual = unit(starter.vectors_of(np.array(starter.lexicon.of_token[token], int)))
        likeness = (usual @ meanings[inventory.meaning_of[list(senses)]].T).max(axis=1)
        scaled: Array = usual * (1 - likeness / SAME_MEANING).clip(0, 1)[:, None]
        return scaled

    return Memo(rivals, 20_000)
