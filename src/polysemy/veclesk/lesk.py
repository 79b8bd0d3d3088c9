"""Lesk's gloss overlap, extended through a dictionary's links or through generated ones."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from polysemy.lexicon.targets import Place, scan
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, bounds_of, groups, index_of, owners
from polysemy.support.bags import binary, sparse
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Scores, Window
from polysemy.text.document import Document
from polysemy.veclesk.network import LEMMA_THRESHOLD, SENSE_THRESHOLD, Network

CLUE_WORDS = 10
# Turns overlaps into probabilities; it changes no choice.
SHARPNESS = 4


@dataclass(frozen=True)
class Lesk:
    """Chooses the senses whose definitions share the most words, over all pairs in a document."""

    search: str = "annealing"
    flights: int = 300_000
    seed: int = 0

    def score(self, batch: Batch) -> Scores:
        from polysemy.veclesk.search import Problem, search

        inventory, jobs = batch.inventory, zip(batch.documents, batch.places, strict=True)
        whole = Batch(inventory, batch.documents, [_company(inventory, *job) for job in jobs])
        senses, rows = np.unique(whole.senses, return_inverse=True)
        columns, signatures = self.signatures(inventory, senses)
        logits, own = whole.log_priors.astype(float), np.zeros(len(whole), bool)
        documents = list(groups(bounds_of(list(map(len, whole.places)))))
        for document, places, words in zip(batch.documents, batch.places, documents, strict=True):
            own[words.start : words.start + len(places)] = True
            plain = [columns[word] for word in _undefined(inventory, document) if word in columns]
            if places and (words.stop - words.start > 1 or plain):
                candidates = whole.candidates(words)
                bounds = whole.bounds[words.start : words.stop + 1] - candidates.start
                fixed = np.bincount(plain, minlength=len(columns)).astype(float)
                problem = Problem(
                    signatures.indptr, signatures.indices, rows[candidates], bounds, fixed
                )
                gains = search(problem, self.search, self.flights, self.seed)
                highest = np.maximum.reduceat(gains, bounds[:-1])[owners(bounds)]
                logits[candidates] = SHARPNESS * gains / (highest + 1)
        chosen = rows[np.lexsort((-logits, whole.target_of))[whole.bounds[:-1]]]
        targets = np.flatnonzero(own)

        def explain(some: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            in_order = np.argsort(whole.first, kind="stable")
            places = in_order.argsort()[targets[some]]
            window = Window.around(
                places, places + 1, 0 * places, 0 * places + len(whole), CLUE_WORDS
            )
            others = in_order[window.positions]
            first, second = (
                signatures[senses.searchsorted(batch.senses[c])] for c in (winners, rivals)
            )
            contrasts = (first - second)[np.arange(len(places)).repeat(2 * CLUE_WORDS)]
            pulls = (
                (signatures[chosen[others.ravel()]] * contrasts).sum(axis=1).reshape(others.shape)
            )
            together = window.inside & (whole.document_of[others] == batch.document_of[some, None])
            return whole.first[others], pulls * together

        return Scores(logits[own[whole.target_of]], explain)

    def signatures(self, inventory: Inventory, senses: Array) -> tuple[dict[str, int], csr_array]:
        """Each word's column, and the set of words that stands for each sense."""
        if inventory.meanings.bags is None:
            if type(self) is not Lesk:
                raise PolysemyError("These senses store no words to extend. Use the lesk method.")
            bags = inventory.bags_of(senses)
            return index_of(bags.terms), binary(bags.weights)
        columns, words = inventory.derived(_definitions)
        parts = [
            binary(
                words[inventory.meaning_of[senses[block]]]
                + self.links(inventory, senses[block]) @ words
            )
            for block in blocks(len(senses), 4_096)
        ]
        return columns, vstack(parts, "csr")

    def links(self, inventory: Inventory, senses: Array) -> csr_array:
        """For each sense, the meanings whose words are added to its own."""
        return csr_array((len(senses), len(inventory.meaning_vectors)), dtype=np.float32)


@dataclass(frozen=True)
class ExtendedLesk(Lesk):
    """Adds the definitions that are one link away in the dictionary."""

    def links(self, inventory: Inventory, senses: Array) -> csr_array:
        if inventory.meanings.links is None or not inventory.meanings.links.nnz:
            raise PolysemyError("This model has no links between senses. veclesk makes its own.")
        return inventory.meanings.links[inventory.meaning_of[senses]]


@dataclass(frozen=True)
class VecLesk(Lesk):
    """Adds the definitions that are one link away in the generated network."""

    lemma_threshold: float = LEMMA_THRESHOLD
    sense_threshold: float = SENSE_THRESHOLD

    def links(self, inventory: Inventory, senses: Array) -> csr_array:
        network = inventory.derived(Network)
        related = network.related(senses, self.lemma_threshold, self.sense_threshold)
        meanings = [near for near, _ in related]
        columns, bounds = np.concatenate(meanings), bounds_of(list(map(len, meanings)))
        return sparse(np.ones(len(columns), np.float32), columns, bounds, len(network.vectors))


def _company(inventory: Inventory, document: Document, places: list[Place]) -> list[Place]:
    """Targets decide each other's senses. One word alone is joined by the rest of its text."""
    if len({senses for _, _, senses in places}) != 1:
        return places
    taken = {at for first, last, _ in places for at in range(first, last)}
    others = scan(document, inventory.lexicon, 1, inventory.language == "en")
    return places + [place for place in others if taken.isdisjoint(range(*place[:2]))]


def _undefined(inventory: Inventory, document: Document) -> list[str]:
    """Where most words have no entry, as with a glossary, those words stand for themselves."""
    if (links := inventory.meanings.links) is not None and links.nnz:
        return []
    return [token.lower() for token in document.tokens if not inventory.lexicon.of_token[token]]


def _definitions(inventory: Inventory) -> tuple[dict[str, int], csr_array]:
    assert inventory.meanings.bags is not None
    return index_of(inventory.meanings.bags.terms), binary(inventory.meanings.bags.weights)
