"""The working space: word vectors as they are, or centred and whitened."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from polysemy.support.arrays import Array, bounds_of, unit
from polysemy.support.bags import sparse
from polysemy.support.parallel import blocks
from polysemy.text.tokens import tokenize
from polysemy.vectors.words import UNKNOWN, WordVectors

BLOCK = 8_192
SMOOTHING = 1e-4
"""The frequency at which a word's salience is one half."""


@dataclass(frozen=True, eq=False)
class Space:
    """Word vectors as the methods read them. Without a basis, they are unchanged."""

    vectors: WordVectors
    mean: Array | None = None  # (dimensions,)
    basis: Array | None = None  # (dimensions, dimensions)

    @classmethod
    def whitened(cls, vectors: WordVectors, power: float, weights: Array | None = None) -> Self:
        """Centre, then scale each axis by its variance to the `-power`: 0.5 whitens fully."""
        dimensions = vectors.matrix.shape[1]
        if len(vectors) < 5 * dimensions + 50:  # too few words to estimate a covariance
            return cls(
                vectors, np.zeros(dimensions, np.float32), np.eye(dimensions, dtype=np.float32)
            )
        weights = vectors.frequencies if weights is None else weights / weights.sum()  # (words,)
        mean = np.zeros(dimensions)
        moments = np.zeros((dimensions, dimensions))
        for block in blocks(len(vectors), BLOCK):
            rows = unit(vectors.matrix[block]).astype(float)
            mean += weights[block] @ rows
            moments += (rows.T * weights[block]) @ rows
        covariance = moments - np.outer(mean, mean)
        variances, axes = np.linalg.eigh(covariance)
        # Without a floor, an axis that hardly varies would be blown up into noise.
        floor = variances.mean() * 1e-3 + 1e-12
        scales = np.maximum(variances, floor) ** -power
        basis = (axes * scales) @ axes.T
        return cls(vectors, mean.astype(np.float32), basis.astype(np.float32))

    def __getitem__(self, rows: Array) -> Array:
        """These words' vectors; zeros for `UNKNOWN`."""
        vectors: Array = self.table(rows)[rows]
        return vectors

    def table(self, rows: Array) -> Array:
        """A table of all words, then zeros, in which at least these rows are filled in.

        Filling it on demand keeps the first sentence quick whatever the vocabulary's size.
        """
        table, filled = self._table
        known = filled[rows]
        if not known.all():
            missing = np.unique(rows[~known])
            for block in blocks(len(missing), BLOCK):
                table[missing[block]] = self._project(self.vectors.matrix[missing[block]])
            filled[missing] = True
        return table

    def sums(self, rows: Array, weights: Array, bounds: Array) -> Array:
        """The weighted sum of each group of rows."""
        table = self.table(rows)
        columns = np.where(rows == UNKNOWN, len(self.vectors), rows)
        weights = weights.astype(np.float32, copy=False)
        selection = sparse(weights, columns, bounds, len(table))  # (groups, words + 1)
        sums: Array = selection @ table
        return sums

    def phrases(self, phrases: Sequence[str]) -> Array:
        """Each phrase's own vector or, failing that, the mean direction of its words."""
        words: list[str] = []
        sizes = []
        for phrase, row in zip(phrases, self.vectors.rows(phrases).tolist(), strict=True):
            if row == UNKNOWN:
                parts = tokenize(phrase.replace("_", " ").replace("-", " "))
            else:
                parts = [phrase]
            words += parts
            sizes.append(len(parts))
        rows = self.vectors.rows(words)
        return unit(self.sums(rows, self.salience[rows], bounds_of(sizes)))

    @cached_property
    def salience(self) -> Array:
        """How much each word says about its context: little if common, nothing if `UNKNOWN`."""
        half = max(SMOOTHING, 5 / len(self.vectors))  # in a small vocabulary no word is rare
        weights = half / (half + self.vectors.frequencies)
        return np.append(weights, 0).astype(np.float32)

    @cached_property
    def _table(self) -> tuple[Array, Array]:
        """The table and which of its rows are filled in: at first only the last, for `UNKNOWN`."""
        words, dimensions = self.vectors.matrix.shape
        table = np.zeros((words + 1, dimensions), np.float32)
        filled = np.zeros(words + 1, bool)
        filled[UNKNOWN] = True
        return table, filled

    def _project(self, raw: Array) -> Array:
        if self.basis is None:
            return raw
        # In single precision, a word's rounding depends on the words projected along with it.
        centred = unit(raw.astype(float)) - self.mean
        return unit(centred @ self.basis).astype(np.float32)
