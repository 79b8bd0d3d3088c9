"""The features by which a dictionary's senses are told apart."""

from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from polysemy.support.arrays import Array, bounds_of, dots, unit
from polysemy.support.bags import sparse
from polysemy.tagging.batch import Batch, Window
from polysemy.tagging.frames import CONTENT, CUES, cues, profiles
from polysemy.tagging.gloss_tables import CONSTANT_FEATURES, GlossTables
from polysemy.text.pos import OPEN_CLASSES

TOPIC_FEATURES = ("near", "near senses", "far", "near overlap", "overlap")
CLASS_CUE_FEATURES = tuple(f"class cue {cue}" for cue in range(CUES))
POS_FEATURES = tuple(f"is {pos}" for pos in OPEN_CLASSES)
GLOSS_FEATURES = (
    *CONSTANT_FEATURES,
    *TOPIC_FEATURES,
    "discourse",
    "frame",
    "case",
    *CLASS_CUE_FEATURES,
    *POS_FEATURES,
)

NEAR = 6
"""Within a sentence, the distance in tokens over which a word's weight falls by a factor of e."""
FAR = 300
"""The same, within a document."""
BLOCK_TOKENS = 128


class Surroundings(NamedTuple):
    """The distinct content words around some targets, and their weights for each target."""

    positions: Array
    """One place at which each word stands."""
    near: Array  # (targets, words)
    far: Array  # (targets, words)


class GlossEvidence:
    """The features of one batch. Targets are read a block at a time, so cost is linear."""

    def __init__(self, batch: Batch, tables: GlossTables, window: int) -> None:
        self._batch = batch
        self._tables = tables
        self._window = window
        inventory = batch.inventory

        self._meanings = inventory.meaning_of[batch.senses]  # (candidates,)
        class_codes = list(OPEN_CLASSES.encode())
        self._is_class = inventory.pos[batch.senses, None] == class_codes  # (candidates, classes)
        self.classes = self._is_class.argmax(axis=1)
        """Each candidate's place in `OPEN_CLASSES`; one with no part of speech counts as a noun."""

        profile_of = inventory.derived(profiles)
        self._profiles = [profile_of[token] for token in batch.tokens]
        stem_index = tables.stem_index
        self._stems = np.array([stem_index.get(profile.stem, -1) for profile in self._profiles])
        is_content = np.array([profile.broad_class == CONTENT for profile in self._profiles])
        is_known = (batch.rows >= 0) | (self._stems >= 0)
        self.idf = tables.idf[batch.rows] * is_content * is_known
        """Each token's weight: 0 unless it is a content word with a vector or a listed stem."""
        self._content = np.flatnonzero(self.idf > 0)
        opens_sentence = np.bincount(batch.sentence_starts, minlength=len(batch.tokens))
        self._sentence_of = opens_sentence.cumsum()  # (tokens,)

        # Content words that are spelled alike are looked up once.
        seen: dict[str, int] = {}
        first_seen = np.fromiter(map(seen.setdefault, batch.tokens, count()), np.int64)
        distinct, spellings = np.unique(first_seen[self._content], return_inverse=True)
        self._spelling_of = np.zeros(len(batch.tokens), int)
        self._spelling_of[self._content] = spellings
        self._usual_senses = self._mean_senses(distinct)  # (spellings, dimensions)
        self._context_lengths = {name: np.ones(len(batch)) for name in TOPIC_FEATURES}
        """For each target, the length of the context that a feature's cosine is taken with."""

    def features(self) -> Array:
        """Candidates by `GLOSS_FEATURES`."""
        batch = self._batch
        columns = dict(zip(CONSTANT_FEATURES, self._tables.constants[batch.senses].T, strict=True))
        columns |= self._topics()
        columns["discourse"] = self._elsewhere(columns["near"] + columns["near overlap"])
        columns |= self._grammar()
        columns["case"] = batch.case_evidence()
        columns |= zip(POS_FEATURES, self._is_class.T, strict=True)
        return np.array([columns[name] for name in GLOSS_FEATURES], float).T

    def shares(self, targets: slice, window: Window, candidates: Array, weights: Array) -> Array:
        """Each token's part in the weighted `TOPIC_FEATURES` of one candidate of each target.

        `features` must have been called. The result is shaped like the window.
        """
        batch = self._batch
        if not len(self._content):
            return np.zeros(window.positions.shape)
        meanings = self._meanings[candidates]
        vectors = batch.inventory.meaning_vectors[meanings][:, :, None]  # (targets, dimensions, 1)
        with_words = (batch.inventory.working_space[window.pick(batch.rows)] @ vectors)[:, :, 0]
        with_senses = (self._usual_senses[window.pick(self._spelling_of, 0)] @ vectors)[:, :, 0]
        stems = window.pick(self._stems)
        overlaps = self._tables.overlaps[meanings.repeat(stems.shape[1]), stems.clip(0).ravel()]
        overlaps = overlaps.reshape(stems.shape) * (stems >= 0)

        near, far = self._nearness(targets, window.positions, window.distances, window.inside)
        terms = {
            "near": near * with_words,
            "near senses": near * with_senses,
            "far": far * with_words,
            "near overlap": near * overlaps,
            "overlap": far * overlaps,
        }
        total = np.zeros(window.positions.shape)
        for name, term in terms.items():
            weight = weights[self.classes[candidates], GLOSS_FEATURES.index(name)]  # (targets,)
            total += term * (weight / self._context_lengths[name][targets])[:, None]
        return total

    def _grammar(self) -> dict[str, Array]:
        """How typical the cues are of each candidate's examples, and of its part of speech."""
        batch = self._batch
        tables = self._tables
        cue_index = tables.cue_index
        found = []
        ends = (batch.first.tolist(), batch.last.tolist(), batch.low.tolist(), batch.high.tolist())
        for first, last, low, high in zip(*ends, strict=True):
            found += cues(self._profiles, first, last, low, high)
        cues_of_targets = np.array([cue_index.get(cue, 0) for cue in found], np.int32)
        own_cues = cues_of_targets.reshape(-1, CUES)[batch.target_of]  # (candidates, CUES)

        gains = tables.frames[self._meanings.repeat(CUES), own_cues.ravel()].reshape(-1, CUES)
        floors = tables.frame_floors[self._meanings] * (own_cues > 0).sum(axis=1)
        columns = {"frame": gains.sum(axis=1) + floors}

        has_pos = self._is_class.any(axis=1, keepdims=True)
        class_cues = tables.class_cues[own_cues, self.classes[:, None]] * has_pos
        columns |= zip(CLASS_CUE_FEATURES, class_cues.T, strict=True)
        return columns

    def _topics(self) -> dict[str, Array]:
        """How well each candidate agrees with the words around, by vectors and by shared stems."""
        batch = self._batch
        block_starts = np.flatnonzero(np.diff(batch.first // BLOCK_TOKENS)) + 1
        edges = [0, *block_starts.tolist(), len(batch)]
        parts = [self._topics_of(slice(start, end)) for start, end in pairwise(edges)]
        return {name: np.concatenate([part[name] for part in parts]) for name in TOPIC_FEATURES}

    def _topics_of(self, targets: slice) -> dict[str, Array]:
        batch = self._batch
        candidates = batch.candidates(targets)
        around = self._surroundings(targets)
        words = batch.inventory.working_space[batch.rows[around.positions]]  # (words, dimensions)
        usual_senses = self._usual_senses[self._spelling_of[around.positions]]
        stems = self._stems[around.positions]  # (words,)

        meanings, meaning_of = np.unique(self._meanings[candidates], return_inverse=True)
        target_of = batch.target_of[candidates] - targets.start
        vectors = batch.inventory.meaning_vectors[meanings]  # (meanings, dimensions)
        overlaps = self._tables.overlaps[meanings][:, np.maximum(stems, 0)].toarray()
        overlaps = overlaps * (stems >= 0)  # (meanings, words)

        compared = {
            "near": (vectors, around.near @ words),
            "near senses": (vectors, around.near @ usual_senses),
            "far": (vectors, around.far @ words),
            "near overlap": (overlaps, around.near),
            "overlap": (overlaps, around.far),
        }
        cosines = {}
        for name, (of_meanings, of_targets) in compared.items():
            lengths = np.sqrt(dots(of_targets, of_targets)) + 1e-20
            products = (of_meanings @ of_targets.T)[meaning_of, target_of]  # (candidates,)
            cosines[name] = products / lengths[target_of]
            self._context_lengths[name][targets] = lengths
        return cosines

    def _nearness(
        self, targets: slice, positions: Array, distances: Array, in_reach: Array
    ) -> tuple[Array, Array]:
        """The near and the far weight of the token at each position: (targets, tokens) each."""
        idf = self.idf[positions] * in_reach
        own_sentence = self._sentence_of[self._batch.first[targets, None]]
        near = idf * np.exp(-distances / NEAR) * (self._sentence_of[positions] == own_sentence)
        return near, idf * np.exp(-distances / FAR)

    def _surroundings(self, targets: slice) -> Surroundings:
        batch = self._batch
        first = batch.first[targets, None]  # (targets, 1)
        last = batch.last[targets, None]
        low = np.maximum(batch.low[targets, None], first - self._window)
        high = np.minimum(batch.high[targets, None], last + self._window)
        start, end = self._content.searchsorted([low.min(), high.max()])
        positions = self._content[start:end]  # (tokens,)

        distances = np.maximum(first - positions, positions - last + 1).astype(np.float32)
        in_reach = (distances > 0) & (positions >= low) & (positions < high)
        near, far = self._nearness(targets, positions, distances, in_reach)

        # Add up the weights of tokens that are spelled alike.
        spellings = self._spelling_of[positions]
        _, samples, word_of = np.unique(spellings, return_index=True, return_inverse=True)
        ones = np.ones(len(positions), np.float32)
        by_word = sparse(ones, word_of, np.arange(len(positions) + 1), len(samples))
        near, far = np.split(np.vstack([near, far]) @ by_word, 2)
        return Surroundings(positions[samples], near, far)

    def _mean_senses(self, positions: Array) -> Array:
        """The mean of each token's senses, by their counts; or its own vector if it has none."""
        batch = self._batch
        inventory = batch.inventory
        senses_of = inventory.lexicon.of_token
        own_senses = [senses_of[batch.tokens[at]] for at in positions.tolist()]
        senses = np.array([sense for own in own_senses for sense in own], int)
        sizes = np.array([len(own) for own in own_senses], int)
        vectors = inventory.meaning_vectors
        counts = sparse(
            inventory.tallies[senses] + 0.5,
            inventory.meaning_of[senses],
            bounds_of(sizes),
            len(vectors),
        )  # (tokens, meanings)
        words = inventory.working_space[batch.rows[positions]]
        return np.where(sizes[:, None] > 0, unit(counts @ vectors), words)

    def _elsewhere(self, fits: Array) -> Array:
        """How well each sense fits the word's other places in the document: one sense a text."""
        batch = self._batch
        document_of = batch.document_of[batch.target_of]  # (candidates,)
        sense_in_document = document_of * len(batch.inventory.ids) + batch.senses
        _, group, sizes = np.unique(sense_in_document, return_inverse=True, return_counts=True)
        totals = np.bincount(group, fits)
        others: Array = (totals[group] - fits) / sizes[group]
        return others
