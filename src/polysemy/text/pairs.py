"""Counting pairs of numbers in shards on disk, so that memory stays bounded."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from polysemy.support.arrays import Array, bounds_of, groups
from polysemy.support.files import writing
from polysemy.support.parallel import Workers, run

T = TypeVar("T")

SHARD = 4_000_000


class Pairs(NamedTuple):
    """Distinct pairs in order of their keys. All pairs with one key are in one shard."""

    keys: Array
    values: Array
    counts: Array


def count_pairs(
    events: Iterable[tuple[Array, Array]],
    expected: int,
    folder: Path,
    sift: Callable[[Pairs], T],
    workers: Workers = None,
) -> Iterator[T]:
    """Count about `expected` pairs of a 64-bit key and a 32-bit value, and sift each shard."""
    paths = [folder / f"pairs-{shard}" for shard in range(min(expected // SHARD + 1, 2**16))]
    record = np.dtype([("key", np.int64), ("value", np.int32)])
    with writing(folder):
        for path in paths:
            path.write_bytes(b"")
        for keys, values in events:
            # Multiplying by an odd constant spreads keys that differ in any bits.
            hashes = (keys.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(40)
            shards = (hashes % np.uint64(len(paths))).astype(np.uint16)
            order = np.argsort(shards, kind="stable")
            records = np.empty(len(keys), record)
            records["key"] = keys[order]
            records["value"] = values[order]
            sizes = np.bincount(shards, minlength=len(paths))
            for path, own in zip(paths, groups(bounds_of(sizes)), strict=True):
                with path.open("ab") as file:
                    file.write(records[own].tobytes())

    def count(path: Path) -> T:
        records = np.fromfile(path, record)
        keys, places = np.unique(records["key"], return_inverse=True)
        packed, counts = np.unique(places << 32 | records["value"], return_counts=True)
        return sift(Pairs(keys[packed >> 32], packed & 0xFFFFFFFF, counts))

    for path, result in zip(paths, run(count, paths, workers), strict=True):
        path.unlink()
        yield result
