"""The default method for dictionaries: a weighted sum of evidence from glosses and examples."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise, repeat

import numpy as np
from scipy.sparse import csr_array

from polysemy.support.arrays import Array, bounds_of, dots, index_of, unit
from polysemy.support.bags import sparse
from polysemy.tagging.batch import Batch, Scores
from polysemy.tagging.frames import CUES, cues, profiles
from polysemy.text.pos import OPEN_CLASSES

FEATURES = [
    *("count", "number", "links", "self"),
    *("near", "near senses", "far", "near overlap", "overlap", "discourse", "frame", "case"),
    *(f"class cue {cue}" for cue in range(CUES)),
    *(f"is {pos}" for pos in OPEN_CLASSES),
]
NEAR, FAR = 6, 300
"""The distances, in tokens, over which a word's weight falls by a factor of e."""
BLOCK_TOKENS = 128
CLUE_WINDOW = 20


@dataclass(frozen=True, eq=False)
class GlossTables:
    """What is computed from a dictionary once, to be looked up when tagging."""

    idf: Array
    """For each word vector, and last for words that have none."""
    constants: Array
    """For each sense, the features that no context changes."""
    stems: list[str]
    overlaps: csr_array
    """Meanings by stems."""
    cues: list[str]
    frames: csr_array
    """Meanings by cues: what each cue adds to `frame_floors`."""
    frame_floors: Array
    class_cues: Array
    """Cues by parts of speech."""

    @cached_property
    def stem_index(self) -> dict[str, int]:
        return index_of(self.stems)

    @cached_property
    def cue_index(self) -> dict[str, int]:
        return index_of(self.cues)


@dataclass(frozen=True, eq=False)
class GlossContext:
    tables: GlossTables
    weights: Array
    """A row for each open class, with a weight for each of `FEATURES`."""
    window: int = 2 * FAR

    def score(self, batch: Batch) -> Scores:
        reading = Reading(batch, self.tables, self.window)

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            window = batch.window(targets, min(self.window, CLUE_WINDOW))
            words = batch.inventory.working_space[window.pick(batch.rows)]
            pulls = (words @ batch.contrasts(winners, rivals)[:, :, None])[:, :, 0]
            nearness = np.exp(-window.distances / NEAR) + 0.5
            return window.positions, pulls * window.pick(reading.idf, 0) * nearness

        return Scores(dots(reading.features(), self.weights[reading.classes.argmax(1)]), explain)


class Reading:
    """The features of one batch. Targets are read a block at a time, so cost is linear."""

    def __init__(self, batch: Batch, tables: GlossTables, window: int) -> None:
        self.batch, self.tables, self.window = batch, tables, window
        self.meanings = batch.inventory.meaning_of[batch.senses]
        self.classes = batch.inventory.pos[batch.senses, None] == list(OPEN_CLASSES.encode())
        self.profiles = list(map(batch.inventory.derived(profiles).__getitem__, batch.tokens))
        is_content = np.array([profile[1] == "<content>" for profile in self.profiles])
        stems = (profile[2] for profile in self.profiles)
        self.stems = np.fromiter(map(tables.stem_index.get, stems, repeat(-1)), np.int64)
        self.idf = tables.idf[batch.rows] * is_content * ((batch.rows >= 0) | (self.stems >= 0))
        self.content = np.flatnonzero(self.idf > 0)
        self.sentence_of = np.bincount(batch.sentence_starts, minlength=len(batch.tokens)).cumsum()
        # Tokens spelled alike are one kind, and are looked up once.
        firsts: dict[str, int] = {}
        places = np.fromiter(map(firsts.setdefault, batch.tokens, count()), np.int64)
        distinct, kinds = np.unique(places[self.content], return_inverse=True)
        self.kinds, self.meant = np.zeros(len(places), int), self._usual_senses(distinct)
        self.kinds[self.content] = kinds

    def features(self) -> Array:
        batch, tables = self.batch, self.tables
        changes = np.flatnonzero(np.diff(batch.first // BLOCK_TOKENS)) + 1
        spans = [slice(*ends) for ends in pairwise([0, *changes.tolist(), len(batch)])]
        topical = np.hstack(list(map(self._topical, spans)))
        ends = (end.tolist() for end in (batch.first, batch.last, batch.low, batch.high))
        names = chain.from_iterable(map(cues, repeat(self.profiles), *ends))
        found = np.fromiter(map(tables.cue_index.get, names, repeat(0)), np.int32)
        found = found.reshape(-1, CUES)[batch.target_of]
        frames = tables.frames[self.meanings.repeat(CUES), found.ravel()].reshape(-1, CUES)
        classes = self.classes
        return np.column_stack(
            [
                tables.constants[batch.senses],
                *topical,
                self._elsewhere(topical[0] + topical[3]),
                frames.sum(1) + tables.frame_floors[self.meanings] * (found > 0).sum(1),
                batch.case_evidence(),
                tables.class_cues[found, classes.argmax(1)[:, None]] * classes.any(1)[:, None],
                classes,
            ]
        )

    def _topical(self, targets: slice) -> Array:
        batch, candidates = self.batch, self.batch.candidates(targets)
        near, far, sample = self._surroundings(targets)
        words, stems = batch.inventory.working_space[batch.rows[sample]], self.stems[sample]
        meanings, meaning = np.unique(self.meanings[candidates], return_inverse=True)
        target = batch.target_of[candidates] - targets.start
        senses = batch.inventory.meaning_vectors[meanings]
        shared = self.tables.overlaps[meanings][:, np.maximum(stems, 0)].toarray() * (stems >= 0)
        pairs = [
            (senses, near @ words),
            (senses, near @ self.meant[self.kinds[sample]]),
            (senses, far @ words),
            (shared, near),
            (shared, far),
        ]
        return np.array([_cosines(own, context, meaning, target) for own, context in pairs])

    def _usual_senses(self, positions: Array) -> Array:
        """The mean of each token's senses, by their counts; or its own vector if it has none."""
        inventory, tokens = self.batch.inventory, self.batch.tokens
        own = [inventory.lexicon.of_token[tokens[at]] for at in positions.tolist()]
        senses, sizes = np.fromiter(chain.from_iterable(own), int), np.fromiter(map(len, own), int)
        vectors = inventory.meaning_vectors
        counts = sparse(
            inventory.tallies[senses] + 0.5,
            inventory.meaning_of[senses],
            bounds_of(sizes),
            len(vectors),
        )
        words = inventory.working_space[self.batch.rows[positions]]
        return np.where(sizes[:, None] > 0, unit(counts @ vectors), words)

    def _elsewhere(self, fits: Array) -> Array:
        """How well each sense fits the word's other places in the document: one sense a text."""
        batch = self.batch
        keys = batch.document_of[batch.target_of] * len(batch.inventory.ids) + batch.senses
        _, kind, counts = np.unique(keys, return_inverse=True, return_counts=True)
        others: Array = (np.bincount(kind, fits)[kind] - fits) / counts[kind]
        return others

    def _surroundings(self, targets: slice) -> tuple[Array, Array, Array]:
        """Each target's near and far weights on the distinct words around; a place of each."""
        batch = self.batch
        first, last = batch.first[targets, None], batch.last[targets, None]
        low = np.maximum(batch.low[targets, None], first - self.window)
        high = np.minimum(batch.high[targets, None], last + self.window)
        at = self.content[slice(*self.content.searchsorted([low.min(), high.max()]))]
        distances = np.maximum(first - at, at - last + 1).astype(np.float32)
        idf = self.idf[at] * ((distances > 0) & (at >= low) & (at < high))
        near = idf * np.exp(-distances / NEAR) * (self.sentence_of[at] == self.sentence_of[first])
        far = idf * np.exp(-distances / FAR)
        _, sample, kind = np.unique(self.kinds[at], return_index=True, return_inverse=True)
        gather = sparse(np.ones(len(at), np.float32), kind, np.arange(len(at) + 1), len(sample))
        near, far = np.split(np.vstack([near, far]) @ gather, 2)
        return near, far, at[sample]


def _cosines(meanings: Array, contexts: Array, meaning: Array, target: Array) -> Array:
    lengths = np.sqrt(dots(contexts, contexts)) + 1e-20
    cosines: Array = (meanings @ contexts.T)[meaning, target] / lengths[target]
    return cosines
