"""The default method for dictionaries: a weighted sum of evidence from glosses and examples."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, repeat

import numpy as np
from scipy.sparse import csr_array

from polysemy.bags import sparse
from polysemy.columns import Array, unit
from polysemy.disambiguation.batch import Batch, Scores
from polysemy.disambiguation.frames import CUES, cues, profiles
from polysemy.text.pos import OPEN_CLASSES

FEATURES = [
    *("count", "number", "links", "self"),
    *("near", "far", "peak", "near overlap", "overlap", "frame", "case"),
    *(f"class cue {cue}" for cue in range(CUES)),
    *(f"is {pos}" for pos in OPEN_CLASSES),
]
NEAR, FAR = 6, 300
"""The distances, in tokens, over which a word's weight falls by a factor of e."""
PEAK = 20
BLOCK_TOKENS = 128
CLUE_WINDOW = 30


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
        return dict(zip(self.stems, range(len(self.stems)), strict=True))

    @cached_property
    def cue_index(self) -> dict[str, int]:
        return dict(zip(self.cues, range(len(self.cues)), strict=True))


@dataclass(frozen=True, eq=False)
class GlossContext:
    tables: GlossTables
    weights: Array
    """One for each of `FEATURES`."""
    window: int = 2 * FAR

    def score(self, batch: Batch) -> Scores:
        reading = Reading(batch, self.tables, self.window)

        def explain(target: int, winner: int, rival: int) -> tuple[Array, Array]:
            window = batch.window(slice(target, target + 1), min(self.window, CLUE_WINDOW))
            positions = window.positions[0]
            first, second = batch.inventory.vectors_of(batch.senses[[winner, rival]])
            pulls = batch.inventory.working_space[batch.rows[positions]] @ (first - second)
            nearness = np.exp(-window.distances / NEAR) + 0.5
            return positions, pulls * reading.idf[positions] * window.inside[0] * nearness

        return Scores(reading.features() @ self.weights, explain)


class Reading:
    """The features of one batch. Targets are read a block at a time, so cost is linear."""

    def __init__(self, batch: Batch, tables: GlossTables, window: int) -> None:
        self.batch, self.tables, self.window = batch, tables, window
        self.meanings = batch.inventory.meaning_of[batch.senses]
        self.profiles = list(map(batch.inventory.derived(profiles).__getitem__, batch.tokens))
        is_content = np.array([profile[1] == "<content>" for profile in self.profiles])
        stems = (profile[2] for profile in self.profiles)
        self.stems = np.fromiter(map(tables.stem_index.get, stems, repeat(-1)), np.int64)
        self.idf = tables.idf[batch.rows] * is_content * ((batch.rows >= 0) | (self.stems >= 0))
        self.content = np.flatnonzero(self.idf > 0)
        documents = zip(batch.document_bounds.tolist(), batch.documents, strict=False)
        starts = [low + start for low, document in documents for start in document.sentences]
        self.sentence_of = np.bincount(starts, minlength=len(batch.tokens) + 1).cumsum()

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
        classes = batch.inventory.pos[batch.senses, None] == list(OPEN_CLASSES.encode())
        return np.column_stack(
            [
                tables.constants[batch.senses],
                *topical,
                frames.sum(1) + tables.frame_floors[self.meanings] * (found > 0).sum(1),
                batch.case_evidence(),
                tables.class_cues[found, classes.argmax(1)[:, None]] * classes.any(1)[:, None],
                classes,
            ]
        )

    def _topical(self, targets: slice) -> Array:
        batch, candidates = self.batch, self.batch.candidates(targets)
        near, far, rows, stems = self._surroundings(targets)
        words = batch.inventory.working_space[rows]
        meanings, meaning = np.unique(self.meanings[candidates], return_inverse=True)
        target = batch.target_of[candidates] - targets.start
        senses = batch.inventory.meaning_vectors[meanings]
        shared = self.tables.overlaps[meanings][:, np.maximum(stems, 0)].toarray() * (stems >= 0)
        peaks = np.exp(PEAK * (senses @ words.T)) @ far.T + 1e-6
        return np.array(
            [
                (senses @ unit(near @ words).T)[meaning, target],
                (senses @ unit(far @ words).T)[meaning, target],
                np.log(peaks[meaning, target] / (far.sum(1) + 1e-6)[target]),
                (shared @ unit(near).T)[meaning, target],
                (shared @ unit(far).T)[meaning, target],
            ]
        )

    def _surroundings(self, targets: slice) -> tuple[Array, Array, Array, Array]:
        """Each target's near and far weights on the distinct words around; their rows and stems."""
        batch = self.batch
        first, last = batch.first[targets, None], batch.last[targets, None]
        low = np.maximum(batch.low[targets, None], first - self.window)
        high = np.minimum(batch.high[targets, None], last + self.window)
        at = self.content[slice(*self.content.searchsorted([low.min(), high.max()]))]
        distances = np.maximum(first - at, at - last + 1).astype(np.float32)
        idf = self.idf[at] * ((distances > 0) & (at >= low) & (at < high))
        near = idf * np.exp(-distances / NEAR) * (self.sentence_of[at] == self.sentence_of[first])
        far = idf * np.exp(-distances / FAR)
        kinds = batch.rows[at].astype(np.int64) * (len(self.tables.stems) + 1) + self.stems[at]
        _, sample, kind = np.unique(kinds, return_index=True, return_inverse=True)
        gather = sparse(np.ones(len(at), np.float32), kind, np.arange(len(at) + 1), len(sample))
        near, far = np.split(np.vstack([near, far]) @ gather, 2)
        return near, far, batch.rows[at[sample]], self.stems[at[sample]]
