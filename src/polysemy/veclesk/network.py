"""VecLesk's generated network: the senses close to both a sense and its word."""

from collections.abc import Iterator
from itertools import chain, groupby

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.senses.pooling import mean_vectors
from polysemy.support.arrays import Array, unit
from polysemy.support.parallel import blocks, run
from polysemy.vectors.gpu import DeviceVectors

# The defaults of the paper's δ1 and δ2: the best on SemCor, with the starter's vectors.
LEMMA_THRESHOLD = 0.3
SENSE_THRESHOLD = 0.4
BLOCK = 256


class Network:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._space = inventory.working_space
        vectors = inventory.meaning_vectors
        glosses = inventory.meanings.bags if inventory.kind.is_dictionary else None
        if glosses is not None:
            # The paper reads a sense's own gloss alone; the model's vector has its neighbours too.
            vectors = mean_vectors(glosses, self._space)
        self.vectors = unit(vectors)
        """The paper's φ(S), for each meaning; zeros for one that no sense has."""
        sense_counts = np.bincount(inventory.meaning_of, minlength=len(vectors))
        self.vectors[sense_counts == 0] = 0

    def related(
        self,
        senses: Array,
        lemma_threshold: float,
        sense_threshold: float,
        device: str | None = None,
    ) -> Iterator[tuple[Array, Array]]:
        """rel(S, δ1, δ2) for each sense: other meanings, and their cosines with it."""
        inventory = self._inventory
        card = DeviceVectors(self.vectors, device) if device else None

        def relate(block: slice) -> list[tuple[Array, Array]]:
            words = []
            meanings_of_words = []
            for word, own in groupby(senses[block].tolist(), lambda sense: inventory.words[sense]):
                words.append(word.lower())
                meanings_of_words.append(inventory.meaning_of[list(own)])
            near_words = self._near(self._space.phrases(words), lemma_threshold, card)

            found = []
            for meanings, near in zip(meanings_of_words, near_words, strict=True):
                cosines = self.vectors[meanings] @ self.vectors[near].T  # (meanings, near)
                for meaning, own_cosines in zip(meanings, cosines, strict=True):
                    kept = (own_cosines > sense_threshold) & (near != meaning)
                    found.append((near[kept], own_cosines[kept]))
            return found

        return chain.from_iterable(run(relate, blocks(len(senses), BLOCK)))

    def _near(self, lemmas: Array, threshold: float, card: DeviceVectors | None) -> list[Array]:
        """For each lemma's vector, the meanings whose cosine with it is above the threshold."""
        if card is None:
            is_near = lemmas @ self.vectors.T > threshold  # (lemmas, meanings)
            return [np.flatnonzero(row) for row in is_near]
        # The card only shortlists, so that its rounding does not change the network.
        shortlists = card.above(lemmas, threshold)
        return [
            shortlist[self.vectors[shortlist] @ lemma > threshold]
            for lemma, shortlist in zip(lemmas, shortlists, strict=True)
        ]
