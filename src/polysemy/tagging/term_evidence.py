"""Further evidence for a glossary's senses, whose definitions are short and share a field."""

from typing import NamedTuple

import numpy as np

from polysemy.lexicon.lexicon import Senses
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, Memo, unit
from polysemy.support.parallel import blocks
from polysemy.tagging import weighted
from polysemy.tagging.batch import Batch
from polysemy.tagging.everyday import Everyday
from polysemy.tagging.plain_terms import other_compounds, predicted_shifts
from polysemy.text.language import stems_of
from polysemy.text.tokens import normalize
from polysemy.vectors.words import UNKNOWN

WORD_FEATURES = ("alignment", "other terms")
"""How well each word of the definition is matched by some word around; and the sense's cosine
with the glossary's other terms that stand around. Both are sums over the context's words."""
TERM_FEATURES = (*WORD_FEATURES, "generality", "expected")
"""With the sense's product with the whole glossary's mean, since a sense near that fits any text
of the field; and, in English, its fit with the word that the context leads one to expect."""
WINDOW = 20
SHORTEST_JARGON = 4
ONE_FIELD = 0.15
"""The mean cosine of two senses from which a glossary counts as that of one field."""
ASSUMED_PAIRS = 2
"""A glossary that is too small to tell is taken to have so many pairs of that kind."""


class DefinitionWords(NamedTuple):
    """The words in some senses' definitions."""

    vectors: Array  # (words, dimensions)
    jargon: dict[int, str]
    """The stem of each word that has no vector, by its place."""
    weights: Array  # (senses, words)


class TermEvidence:
    """The features of one batch, from `window` tokens on each side of a target."""

    def __init__(self, batch: Batch, window: int = WINDOW) -> None:
        self._batch = batch
        self._width = batch.usable_width(min(window, WINDOW))
        inventory = batch.inventory
        self._field = inventory.derived(_mean_meaning)
        self._everyday = Everyday(batch, self._width) if inventory.language == "en" else None
        senses_of = inventory.lexicon.of_token
        self._terms = [senses_of[token] for token in batch.tokens]
        stem_of = inventory.derived(_stems)
        self._stems = np.full(len(batch.tokens), "", object)
        """Of each token that has no vector."""
        for at in np.flatnonzero(batch.rows == UNKNOWN).tolist():
            self._stems[at] = "" if self._terms[at] else stem_of[batch.tokens[at]]
        self._shares_jargon = np.zeros(len(batch), bool)
        """Whether each target stands near a word without a vector that one of its senses has."""

        sums = [self._shares(targets).sum(axis=2) for targets in weighted.runs_of(batch)]
        self.features = dict(zip(WORD_FEATURES, np.hstack(sums), strict=True))
        """A value for each candidate, under each of `TERM_FEATURES`."""
        senses, sense_of = np.unique(batch.senses, return_inverse=True)
        self.features["generality"] = (inventory.vectors_of(senses) @ self._field)[sense_of]
        nothing = np.zeros(len(batch.senses))
        self.features["expected"] = self._everyday.fits() if self._everyday else nothing

    def signs(self) -> dict[str, Array]:
        """For each target, the evidence that it is used as a term at all."""
        batch = self._batch
        space = batch.inventory.working_space
        contexts = []
        for targets in blocks(len(batch), weighted.BLOCK):
            window = batch.window(targets, self._width)
            features = weighted.features(space, window.pick(batch.rows), window.distances)
            contexts.append(unit(features[:, : len(self._field)]) @ unit(self._field))
        signs = {
            "field": np.concatenate(contexts),
            "cohesion": np.full(len(batch), batch.inventory.derived(_cohesion)),
            "expected": np.maximum.reduceat(self.features["expected"], batch.bounds[:-1]),
            "shared jargon": self._shares_jargon,
        }
        if self._everyday:
            signs["everyday meaning"] = self._everyday.rival_fits()
            signs["predicted shift"] = predicted_shifts(batch)
            signs["other compound"] = other_compounds(batch)
        return signs

    def pulls(
        self, targets: slice, winners: Array, rivals: Array, weights: dict[str, float]
    ) -> list[tuple[Array, Array]]:
        """Each context word's share in the winners' leads, in parts for `summed_pulls`."""
        batch = self._batch
        shares = np.tensordot([weights[name] for name in WORD_FEATURES], self._shares(targets), 1)
        first = batch.bounds[targets.start]
        leads = shares[winners - first] - shares[rivals - first]
        parts = [(batch.window(targets, self._width).positions, leads)]
        if self._everyday:
            positions, pulls = self._everyday.pulls(targets, winners, rivals)
            parts.append((positions, weights["expected"] * pulls))
        return parts

    def _shares(self, targets: slice) -> Array:
        """`WORD_FEATURES` by these targets' candidates by the places of their windows."""
        batch = self._batch
        inventory = batch.inventory
        space = inventory.working_space
        definitions = inventory.derived(_definitions)
        term_vectors = inventory.derived(_term_vectors)
        window = batch.window(targets, self._width)
        rows = window.pick(batch.rows)  # (targets, places)
        rows[space.vectors.is_function_word(rows)] = UNKNOWN
        stems = window.pick(self._stems, "")

        parts = []
        for row, target in enumerate(range(targets.start, targets.stop)):
            senses = tuple(batch.senses[batch.bounds[target] : batch.bounds[target + 1]].tolist())
            shares = np.zeros((len(WORD_FEATURES), len(senses), rows.shape[1]), np.float32)
            words, jargon, weights = definitions[senses]
            cosines = words @ space[rows[row]].T  # (words, places)
            for word, stem in jargon.items():  # it matches only itself
                cosines[word] = stems[row] == stem
                self._shares_jargon[target] |= cosines[word].any()
            is_best = cosines.argmax(axis=1)[:, None] == np.arange(rows.shape[1])
            shares[0] = weights @ (cosines * is_best)

            around = [self._terms[at] for at in window.positions[row].tolist()]
            places = [
                place
                for place, term in enumerate(around)
                if term and window.inside[row, place] and set(term).isdisjoint(senses)
            ]
            if places:
                others = np.array([term_vectors[around[place]] for place in places])
                length = np.linalg.norm(others.sum(axis=0)) + 1e-20
                shares[1][:, places] = inventory.vectors_of(np.array(senses)) @ others.T / length
            parts.append(shares)
        return np.concatenate(parts, axis=1)


def _mean_meaning(inventory: Inventory) -> Array:
    mean: Array = inventory.vectors_of(slice(None)).mean(axis=0)
    return mean


def _cohesion(inventory: Inventory) -> float:
    """From 0 to 1, how far the senses share a field. If they do not, no text is outside it."""
    size = len(inventory.ids)
    total = size * inventory.derived(_mean_meaning)
    pairs = size * (size - 1) / 2
    cosines = (total @ total - size) / 2  # summed over the pairs
    mean = (cosines + ASSUMED_PAIRS * ONE_FIELD) / (pairs + ASSUMED_PAIRS)
    return float(np.clip(mean / ONE_FIELD, 0, 1))


def _term_vectors(inventory: Inventory) -> Memo[Senses, Array]:
    """The mean of a term's senses, which says more than the word vector of an acronym does."""
    return Memo(lambda senses: inventory.vectors_of(np.array(senses)).mean(axis=0), 20_000)


def _stems(inventory: Inventory) -> Memo[str, str]:
    """Nothing for a number, a mark or a few letters, which match by chance."""

    def stem(token: str) -> str:
        is_word = len(token) >= SHORTEST_JARGON and token[0].isalpha()
        return stems_of([normalize(token)], inventory.language)[0] if is_word else ""

    return Memo(stem)


def _definitions(inventory: Inventory) -> Memo[Senses, DefinitionWords]:
    space = inventory.working_space
    bags = inventory.meanings.bags
    stem_of = inventory.derived(_stems)

    def definitions(senses: Senses) -> DefinitionWords:
        if bags is None:
            return DefinitionWords(space[np.zeros(0, int)], {}, np.zeros((len(senses), 0)))
        own = bags.weights[inventory.meaning_of[list(senses)]]  # (senses, all words)
        columns = np.unique(own.indices)
        words = [bags.terms[column] for column in columns.tolist()]
        rows = space.vectors.rows(words)
        unknown = np.flatnonzero(rows == UNKNOWN).tolist()
        jargon = {at: stem_of[words[at]] for at in unknown if stem_of[words[at]]}
        weights = own[:, columns].toarray()
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-20)
        return DefinitionWords(space[rows], jargon, weights)

    return Memo(definitions, 2_000)
