"""Small pieces that columnar data is made of."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

LONG_KEY = 300
"""A longer string is unlikely to come again, so a `Memo` does not keep it."""
SCAN_BYTES = 2**24


@dataclass(frozen=True)
class Strings:
    """Strings packed into one array, so that they can be memory-mapped and decoded singly."""

    utf8: Array
    """Each string ends in the byte 255, which UTF-8 never has."""

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        packed = b"".join(map(cls.pack, strings))
        return cls(np.frombuffer(packed, np.uint8))

    @staticmethod
    def pack(string: str) -> bytes:
        return string.encode(errors="replace") + b"\xff"

    @cached_property
    def bounds(self) -> Array:
        """Where each string starts, and where the last one ends."""
        ends = []
        for start in range(0, len(self.utf8), SCAN_BYTES):  # in blocks, so memory stays flat
            block = self.utf8[start : start + SCAN_BYTES]
            ends.append(start + 1 + np.flatnonzero(block == 255))
        return np.concatenate([[0], *ends])

    def picked(self, rows: Array) -> Self:
        """These strings, in this order."""
        return type(self)(self.utf8[ranges(self.bounds[rows], self.bounds[rows + 1])])

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> str:
        start = self.bounds[index]
        end = self.bounds[index + 1] - 1
        return str(self.utf8.data[start:end], "utf-8", "replace")

    def __iter__(self) -> Iterator[str]:
        # One decoding for all the strings; it turns each byte 255 into U+DCFF.
        joined = str(self.utf8.data, "utf-8", "surrogateescape")
        return iter(joined.split("\udcff")[:-1])


class Memo(dict[K, V]):
    """A function's results, at a dict's speed. Emptied when full, so memory stays flat."""

    def __init__(self, function: Callable[[K], V], limit: int = 300_000) -> None:
        self.function = function
        self.limit = limit

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker gets the function without the results.
        return Memo, (self.function, self.limit)

    def __missing__(self, key: K) -> V:
        if isinstance(key, str) and len(key) > LONG_KEY:
            return self.function(key)
        if len(self) >= self.limit:
            self.clear()
        value = self.function(key)
        self[key] = value
        return value


def index_of(keys: Iterable[K]) -> dict[K, int]:
    """Each key's place; the last one, where a key repeats."""
    return dict(zip(keys, itertools.count()))


def bounds_of(sizes: ArrayLike) -> Array:
    """Where consecutive groups of these sizes start, and where the last one ends."""
    sizes = np.asarray(sizes, np.int64)
    bounds = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=bounds[1:])
    return bounds


def groups(bounds: Array) -> Iterator[slice]:
    """The items of each group."""
    return (slice(start, end) for start, end in itertools.pairwise(bounds.tolist()))


def owners(bounds: Array) -> Array:
    """The group that each item belongs to."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def shares(values: Array, bounds: Array) -> Array:
    """Each value as a share of its group's total; even shares where that total is zero."""
    owner = owners(bounds)
    totals = np.bincount(owner, values)  # (groups,)
    values = np.where(totals[owner] > 0, values, 1.0)
    totals = np.bincount(owner, values)
    return values / totals[owner]


def unit(vectors: Array) -> Array:
    """Vectors at unit length; a zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Array = vectors / np.maximum(lengths, 1e-20)
    return scaled


def top(scores: Array, count: int) -> Array:
    """The places of the highest scores, best first."""
    if count < len(scores):
        best = np.argpartition(-scores, count)[:count]
    else:
        best = np.arange(len(scores))
    return best[np.lexsort((best, -scores[best]))]


def ranges(starts: Array, ends: Array) -> Array:
    """The numbers of every range, one range after another."""
    sizes = ends - starts
    bounds = bounds_of(sizes)
    shifts = starts - bounds[:-1]  # from a place in the result to the number that belongs there
    numbers: Array = np.arange(bounds[-1]) + shifts.repeat(sizes)
    return numbers


def softmax(logits: Array, bounds: Array) -> Array:
    """Probabilities within each group. No group may be empty."""
    starts = bounds[:-1]
    sizes = bounds[1:] - starts
    highest = np.maximum.reduceat(logits, starts)  # (groups,)
    powers = np.exp(logits - highest.repeat(sizes))
    totals = np.add.reduceat(powers, starts)  # (groups,)
    probabilities: Array = powers / totals.repeat(sizes)
    return probabilities


def log_sums(logits: Array, bounds: Array) -> Array:
    """The logarithm of each group's sum of exponentials. No group may be empty."""
    totals: Array = np.logaddexp.reduceat(logits.astype(float), bounds[:-1])
    return totals


def dots(left: Array, right: Array) -> Array:
    """The dot product of each row with its counterpart."""
    products: Array = np.einsum("ij,ij->i", left, right)
    return products
