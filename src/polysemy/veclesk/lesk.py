"""Lesk's gloss overlap, extended through a dictionary's links or through generated ones."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from polysemy.lexicon.scanning import scan
from polysemy.lexicon.targets import Place
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, bounds_of, groups, index_of, owners
from polysemy.support.bags import binary, sparse
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Scores, Window
from polysemy.text.document import Document
from polysemy.veclesk.network import LEMMA_THRESHOLD, SENSE_THRESHOLD, Network

CLUE_WORDS = 10
"""The targets on each side that may be named as clues."""
SIGNATURE_BLOCK = 4_096
# Turns overlaps into probabilities; it changes no choice.
SHARPNESS = 4


@dataclass(frozen=True)
class Lesk:
    """Chooses the senses whose definitions share the most words, over all pairs in a document."""

    search: str = "annealing"
    flights: int = 300_000
    seed: int = 0

    def score(self, batch: Batch) -> Scores:
        """Search each document, and turn each candidate's overlap into a logit."""
        # Importing the search loads Numba, which the other methods must not wait for.
        from polysemy.veclesk.search import Problem, search

        inventory = batch.inventory
        # `whole` has each document's targets, followed by any words that keep them company.
        company = [
            _with_company(inventory, document, places)
            for document, places in zip(batch.documents, batch.places, strict=True)
        ]
        whole = Batch(inventory, batch.documents, company)
        senses, signature_of = np.unique(whole.senses, return_inverse=True)
        columns, signatures = self.signatures(inventory, senses)  # (senses, terms)

        logits = whole.log_priors.astype(float)  # (candidates,)
        is_asked = np.zeros(len(whole), bool)  # (targets of whole,)
        spans = groups(bounds_of([len(places) for places in company]))
        for document, places, targets in zip(batch.documents, batch.places, spans, strict=True):
            if not places:
                continue
            is_asked[targets.start : targets.start + len(places)] = True
            undefined = _undefined(inventory, document)
            fixed_terms = [columns[word] for word in undefined if word in columns]
            if targets.stop - targets.start == 1 and not fixed_terms:
                continue  # with nothing to overlap, the priors decide
            candidates = whole.candidates(targets)
            bounds = whole.bounds[targets.start : targets.stop + 1] - candidates.start
            problem = Problem(
                starts=signatures.indptr,
                terms=signatures.indices,
                rows=signature_of[candidates],
                bounds=bounds,
                fixed=np.bincount(fixed_terms, minlength=len(columns)).astype(float),
            )
            overlaps = search(problem, self.search, self.flights, self.seed)  # (candidates,)
            highest = np.maximum.reduceat(overlaps, bounds[:-1])  # (targets,)
            logits[candidates] = SHARPNESS * overlaps / (highest[owners(bounds)] + 1)

        best_first = np.lexsort((-logits, whole.target_of))
        chosen = signature_of[best_first[whole.bounds[:-1]]]  # (targets of whole,)
        clues = _Clues(batch, whole, np.flatnonzero(is_asked), senses, signatures, chosen)
        return Scores(logits[is_asked[whole.target_of]], clues.explain)

    def signatures(self, inventory: Inventory, senses: Array) -> tuple[dict[str, int], csr_array]:
        """Each word's column, and the set of words that stands for each sense."""
        if inventory.meanings.bags is None:
            if type(self) is not Lesk:
                raise PolysemyError("These senses store no words to extend. Use the lesk method.")
            bags = inventory.bags_of(senses)
            return index_of(bags.terms), binary(bags.weights)
        columns, definitions = inventory.derived(_definitions)  # (meanings, terms)
        parts = []
        for block in blocks(len(senses), SIGNATURE_BLOCK):
            own = definitions[inventory.meaning_of[senses[block]]]
            linked = self.links(inventory, senses[block]) @ definitions
            parts.append(binary(own + linked))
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
        columns = np.concatenate(meanings)
        bounds = bounds_of([len(near) for near in meanings])
        return sparse(np.ones(len(columns), np.float32), columns, bounds, len(network.vectors))


@dataclass(frozen=True)
class _Clues:
    """Says which neighbouring words favoured one candidate over another."""

    batch: Batch
    whole: Batch
    """The batch's targets together with their company."""
    asked: Array
    """Where each of the batch's targets is in `whole`."""
    senses: Array
    """The sorted senses that `signatures` has rows for."""
    signatures: csr_array
    chosen: Array
    """The signature that won at each target of `whole`."""

    def explain(self, targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
        """Each target's neighbours, and how much more they share with its winner than its rival."""
        whole = self.whole
        in_text_order = np.argsort(whole.first, kind="stable")
        ranks = in_text_order.argsort()[self.asked[targets]]  # (targets,)
        low = np.zeros_like(ranks)
        high = np.full_like(ranks, len(whole))
        window = Window.around(ranks, ranks + 1, low, high, CLUE_WORDS)
        neighbours = in_text_order[window.positions]  # (targets, 2 * CLUE_WORDS)

        contrasts = self._signatures_of(winners) - self._signatures_of(rivals)  # (targets, terms)
        target_of_pair = np.arange(len(ranks)).repeat(2 * CLUE_WORDS)
        shared = self.signatures[self.chosen[neighbours.ravel()]] * contrasts[target_of_pair]
        pulls = shared.sum(axis=1).reshape(neighbours.shape)

        same_document = whole.document_of[neighbours] == self.batch.document_of[targets, None]
        return whole.first[neighbours], pulls * (window.inside & same_document)

    def _signatures_of(self, candidates: Array) -> csr_array:
        return self.signatures[self.senses.searchsorted(self.batch.senses[candidates])]


def _with_company(inventory: Inventory, document: Document, places: list[Place]) -> list[Place]:
    """Targets decide each other's senses. One word alone is joined by the rest of its text."""
    distinct_words = {place.senses for place in places}
    if len(distinct_words) != 1:
        return places
    taken: set[int] = set()
    for place in places:
        taken.update(_tokens_of(place))
    others = scan(document, inventory.lexicon, 1, inventory.language == "en")
    return places + [place for place in others if taken.isdisjoint(_tokens_of(place))]


def _tokens_of(place: Place) -> range:
    return range(place.first, place.last)


def _undefined(inventory: Inventory, document: Document) -> list[str]:
    """Where most words have no entry, as with a glossary, those words stand for themselves."""
    links = inventory.meanings.links
    if links is not None and links.nnz:
        return []
    return [token.lower() for token in document.tokens if not inventory.lexicon.of_token[token]]


def _definitions(inventory: Inventory) -> tuple[dict[str, int], csr_array]:
    """Each term's column, and the set of terms in each meaning's definition."""
    bags = inventory.meanings.bags
    assert bags is not None
    return index_of(bags.terms), binary(bags.weights)
