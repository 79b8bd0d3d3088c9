"""Weighted bags of words, and the sparse matrices that hold them."""

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from polysemy.support.arrays import Array, bounds_of


@dataclass(frozen=True, eq=False)
class Bags:
    terms: list[str]
    weights: csr_array
    """A row for each bag and a column for each term."""

    @classmethod
    def of(cls, bags: Iterable[Mapping[str, float]]) -> Self:
        terms: dict[str, int] = {}
        # Typed arrays take a fraction of the memory that lists of numbers would.
        columns = array("i")
        weights = array("f")
        sizes = []
        for bag in bags:
            columns.extend([terms.setdefault(term, len(terms)) for term in bag])
            weights.extend(bag.values())
            sizes.append(len(bag))
        matrix = sparse(np.array(weights), np.array(columns), bounds_of(sizes), len(terms))
        return cls(list(terms), matrix)

    def followed_by(self, more: Iterable[Mapping[str, float]]) -> Self:
        """These bags and then more. The terms keep their columns."""
        added = self.of([dict.fromkeys(self.terms, 0), *more])
        own = self.weights
        widened = sparse(own.data, own.indices, own.indptr, len(added.terms))
        return type(self)(added.terms, vstack([widened, added.weights[1:]], "csr"))

    def scaled(self, factors: Array) -> Self:
        """The bags with each term's weights multiplied by its factor."""
        values = self.weights.data * factors[self.weights.indices]
        return type(self)(self.terms, with_values(self.weights, values))

    def __len__(self) -> int:
        return int(self.weights.shape[0])

    def __getitem__(self, row: int) -> dict[str, float]:
        """One bag, heaviest word first."""
        columns, weights = row_of(self.weights, row)
        order = np.argsort(-weights, kind="stable")
        terms = [self.terms[column] for column in columns[order].tolist()]
        rounded = weights[order].astype(float).round(6).tolist()
        return dict(zip(terms, rounded, strict=True))


def sparse(values: Array, columns: Array, bounds: Array, width: int) -> csr_array:
    """A matrix whose row i has `values` at `columns` between `bounds[i]` and `bounds[i + 1]`."""
    index = np.int32 if max(len(values), width) < 2**31 else np.int64
    columns = columns.astype(index, copy=False)
    bounds = bounds.astype(index, copy=False)
    return csr_array((values, columns, bounds), shape=(len(bounds) - 1, width))


def row_of(matrix: csr_array, row: int) -> tuple[Array, Array]:
    """A row's columns and values."""
    entries = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[entries], matrix.data[entries]


def with_values(matrix: csr_array, values: Array) -> csr_array:
    """The same entries with other values."""
    return sparse(values.astype(np.float32), matrix.indices, matrix.indptr, matrix.shape[1])


def binary(matrix: csr_array) -> csr_array:
    """A 1 in the place of every entry."""
    return with_values(matrix, np.ones(matrix.nnz))


def scaled_rows(matrix: csr_array, norm: int) -> csr_array:
    """Rows that sum to 1 (`norm` 1) or have unit length (`norm` 2)."""
    totals = with_values(matrix, np.abs(matrix.data) ** norm) @ np.ones(matrix.shape[1])
    lengths = np.maximum(totals, 1e-20) ** (1 / norm)
    return with_values(matrix, matrix.data / lengths.repeat(np.diff(matrix.indptr)))
