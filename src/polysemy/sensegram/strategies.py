"""The thesis's two strategies, with its filter for the most telling context words."""

from dataclasses import dataclass

import numpy as np

from polysemy.support.arrays import Array, unit
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Scores
from polysemy.vectors.words import UNKNOWN

# Turns cosines into probabilities; it changes no choice.
SHARPNESS = 10
GATHERED_WORDS = 4_096


@dataclass(frozen=True)
class Similarity:
    """The cosine between a sense and the mean of the context's word vectors."""

    window: int = 10
    """Tokens on each side that count as context."""
    keep: int = 2
    """The thesis's p: how many context words to keep, or 0 for all."""

    def score(self, batch: Batch) -> Scores:
        width = batch.usable_width(self.window)
        targets = blocks(len(batch), max(1, GATHERED_WORDS // width))
        logits = np.concatenate([self._read(batch, block, width)[0] for block in targets])

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            _, positions, fits = self._read(batch, targets, width)
            first = batch.bounds[targets.start]
            return positions, fits[winners - first] - fits[rivals - first]

        return Scores(logits, explain)

    def _read(self, batch: Batch, targets: slice, width: int) -> tuple[Array, Array, Array]:
        """Each candidate's logit, the context's positions, and each kept word's fit with it."""
        window = batch.window(targets, width)
        candidates = batch.candidates(targets)
        rows = window.pick(batch.rows)  # (targets, window)
        owner = batch.target_of[candidates] - targets.start  # (candidates,)
        words = self._words(batch, rows)  # (targets, window, dimensions)
        senses = batch.inventory.vectors_of(batch.senses[candidates])  # (candidates, dimensions)
        fits = self._fit(words, owner, senses)  # (candidates, window)
        kept = rows != UNKNOWN
        if self.keep:
            # A word is telling if its fit differs much between the target's candidates.
            starts = batch.bounds[targets] - candidates.start
            spread = np.maximum.reduceat(fits, starts) - np.minimum.reduceat(fits, starts)
            ranks = np.argsort(np.where(kept, -spread, 1), kind="stable").argsort()
            kept &= ranks < self.keep
        shares = (kept / np.maximum(kept.sum(1, keepdims=True), 1)).astype(np.float32)
        means = shares[:, None] @ words  # (targets, 1, dimensions)
        logits = self._logits(self._fit(means, owner, senses)[:, 0])
        has_context = kept.any(1)[owner]
        logits = np.where(has_context, logits, batch.log_priors[candidates])
        return logits, window.positions, fits * kept[owner]

    def _words(self, batch: Batch, rows: Array) -> Array:
        return batch.inventory.working_space[rows]

    def _fit(self, words: Array, owner: Array, senses: Array) -> Array:
        cosines: Array = (unit(words)[owner] @ unit(senses)[:, :, None])[:, :, 0]
        return cosines

    def _logits(self, fits: Array) -> Array:
        return SHARPNESS * fits


@dataclass(frozen=True)
class Probability(Similarity):
    """word2vec's probability of the mean of the context vectors, given a sense."""

    def _words(self, batch: Batch, rows: Array) -> Array:
        space = batch.inventory.working_space
        if space.vectors.contexts is None or space.basis is not None:
            raise PolysemyError(
                "The probability method needs word2vec's context vectors and raw sense vectors: "
                "build with --preset thesis, from a corpus or with --context-vectors."
            )
        contexts: Array = space.vectors.contexts[rows] * (rows != UNKNOWN)[..., None]
        return contexts

    def _fit(self, words: Array, owner: Array, senses: Array) -> Array:
        products = (words[owner] @ senses[:, :, None])[:, :, 0].astype(float)
        probabilities: Array = np.exp(-np.logaddexp(0, -products))
        return probabilities

    def _logits(self, fits: Array) -> Array:
        logs: Array = np.log(np.maximum(fits, 1e-300))
        return logs
