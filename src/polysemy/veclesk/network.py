"""VecLesk's generated network: the senses close to both a sense and its word."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.senses.pooling import mean_vectors
from polysemy.support.arrays import Array, unit
from polysemy.support.parallel import blocks, run
from polysemy.vectors.gpu import DeviceVectors

# The best on SemCor, with the starter's vectors.
LEMMA_THRESHOLD = 0.3
SENSE_THRESHOLD = 0.4
BLOCK = 256


class Network:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory, self._space = inventory, inventory.working_space
        self.vectors = unit(inventory.meaning_vectors)
        """The paper's φ(S), for each meaning."""
        if inventory.meanings.glosses is not None and inventory.meanings.bags is not None:
            self.vectors = unit(mean_vectors(inventory.meanings.bags, self._space))
        self.vectors[np.bincount(inventory.meaning_of, minlength=len(self.vectors)) == 0] = 0

    def related(
        self,
        senses: Array,
        lemma_threshold: float,
        sense_threshold: float,
        device: str | None = None,
    ) -> Iterator[tuple[Array, Array]]:
        """rel(S, δ1, δ2) for each sense: other meanings, and their cosines with it."""
        inventory, card = self._inventory, DeviceVectors(self.vectors, device) if device else None

        def near_lemmas(lemmas: Array) -> list[Array]:
            if card is None:
                return list(map(np.flatnonzero, lemmas @ self.vectors.T > lemma_threshold))
            pairs = zip(lemmas, card.above(lemmas, lemma_threshold), strict=True)
            return [near[self.vectors[near] @ lemma > lemma_threshold] for lemma, near in pairs]

        def relate(block: slice) -> list[tuple[Array, Array]]:
            by_word = [
                (w, list(own))
                for w, own in groupby(senses[block].tolist(), inventory.words.__getitem__)
            ]
            lemmas = self._space.phrases([word.lower() for word, _ in by_word])
            found = []
            for (_, own), near in zip(by_word, near_lemmas(lemmas), strict=True):
                meanings = inventory.meaning_of[own]
                for meaning, cosines in zip(
                    meanings, self.vectors[meanings] @ self.vectors[near].T, strict=True
                ):
                    kept = (cosines > sense_threshold) & (near != meaning)
                    found.append((near[kept], cosines[kept]))
            return found

        return (links for block in run(relate, blocks(len(senses), BLOCK)) for links in block)
