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


@dataclass(frozen=True)
class Strings:
    """Strings packed into one array, so that they can be memory-mapped and decoded singly."""

    utf8: Array
    """Each string ends in the byte 255, which UTF-8 never has."""

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        return cls(np.frombuffer(b"".join(map(cls.pack, strings)), np.uint8))

    @staticmethod
    def pack(string: str) -> bytes:
        return string.encode(errors="replace") + b"\xff"

    @cached_property
    def bounds(self) -> Array:
        starts = range(0, len(self.utf8), 2**24)
        ends = (at + 1 + np.flatnonzero(self.utf8[at : at + 2**24] == 255) for at in starts)
        return np.concatenate([[0], *ends])

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> str:
        return str(
            self.utf8.data[self.bounds[index] : self.bounds[index + 1] - 1], "utf-8", "replace"
        )

    def __iter__(self) -> Iterator[str]:
        return iter(str(self.utf8.data, "utf-8", "surrogateescape").split("\udcff")[:-1])


class Memo(dict[K, V]):
    """A function's results, for `map` at C speed. Emptied when full, so memory stays flat."""

    def __init__(self, function: Callable[[K], V], limit: int = 300_000) -> None:
        self.function, self.limit = function, limit

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.function, self.limit)

    def __missing__(self, key: K) -> V:
        if isinstance(key, str) and len(key) > LONG_KEY:
            return self.function(key)
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.function(key)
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
    return (slice(start, end) for start, end in itertools.pairwise(bounds.tolist()))


def owners(bounds: Array) -> Array:
    """The group that each item belongs to."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def shares(values: Array, bounds: Array) -> Array:
    """Each value as a share of its group's total; even shares where that total is zero."""
    owner = owners(bounds)
    values = np.where(np.bincount(owner, values)[owner] > 0, values, 1.0)
    return values / np.bincount(owner, values)[owner]


def unit(vectors: Array) -> Array:
    """Vectors at unit length; a zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Array = vectors / np.maximum(lengths, 1e-20)
    return scaled


def top(scores: Array, count: int) -> Array:
    """The places of the highest scores, best first."""
    best = (
        np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))
    )
    return best[np.lexsort((best, -scores[best]))]


def ranges(starts: Array, ends: Array) -> Array:
    """The numbers of every range, one range after another."""
    bounds = bounds_of(ends - starts)
    numbers: Array = np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(ends - starts)
    return numbers


def softmax(logits: Array, bounds: Array) -> Array:
    """Probabilities within each group. No group may be empty."""
    sizes = bounds[1:] - bounds[:-1]
    powers = np.exp(logits - np.maximum.reduceat(logits, bounds[:-1]).repeat(sizes))
    probabilities: Array = powers / np.add.reduceat(powers, bounds[:-1]).repeat(sizes)
    return probabilities


def dots(left: Array, right: Array) -> Array:
    """The dot product of each row with its counterpart."""
    products: Array = np.einsum("ij,ij->i", left, right)
    return products
