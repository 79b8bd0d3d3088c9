"""Exact nearest neighbours among unit vectors, with each product computed once.

A sample gives every row a floor that somewhat more than its nearest rows will pass. Tiles above
the diagonal then serve both their rows and their columns, and selection is one comparison a
product. Tasks share no state, so they run anywhere. A row whose floor was too high is redone.
"""

from collections import defaultdict

import numpy as np
from scipy.special import pdtrik

from polysemy.support.arrays import Array
from polysemy.support.parallel import Workers, blocks, kernel, run
from polysemy.support.progress import track

BAND = 1_024
TILE = 512
SAMPLE_SHARE = 1 / 48
SMALL = 4_096
FLOOR_HOLDS = 0.995

Hits = tuple[Array, Array, Array]
"""Rows, their candidates, and the cosines."""


def nearest(vectors: Array, count: int, workers: Workers = None) -> tuple[Array, Array]:
    """Each row's `count` nearest rows and their cosines, best first; ties go to the earlier row."""
    size, bands = len(vectors), blocks(len(vectors), BAND)
    neighbours, scores = np.zeros((size, count), np.int32), np.zeros((size, count), np.float32)
    short = np.arange(size if count else 0)
    if count and size > max(SMALL, 8 * count):
        sample = vectors[np.random.default_rng(0).permutation(size)[: int(size * SAMPLE_SHARE)]]
        rank = int(pdtrik(FLOOR_HOLDS, count * SAMPLE_SHARE)) + 3

        def floors_of(band: slice) -> Array:
            return np.partition(vectors[band] @ sample.T, -rank)[:, -rank].copy()

        floors = np.concatenate(list(run(floors_of, bands, workers)))
        waiting: dict[int, list[Hits]] = defaultdict(list)
        results = run(lambda band: _scan(vectors, floors, band), bands, workers)
        found = np.zeros(size, int)
        for at, hits in enumerate(track(results, "Finding neighbours", len(bands))):
            for later, own in enumerate(hits, at):
                waiting[later].append(own)
            band = bands[at]
            owners, others, values = map(np.concatenate, zip(*waiting.pop(at), strict=True))
            found[band] = _select(
                owners - band.start, others, values, neighbours[band], scores[band]
            )
        short = np.flatnonzero(found < count)
    spans = [short[block] for block in blocks(len(short), max(2**24 // max(size, 1), 1))]
    for rows, best in zip(
        spans, run(lambda rows: _whole_rows(vectors, rows, count), spans, workers), strict=True
    ):
        neighbours[rows], scores[rows] = best
    return neighbours, scores


def _scan(vectors: Array, floors: Array, band: slice) -> list[Hits]:
    """A band against itself and all later rows: its own hits, then each later band's."""
    pairs, cosines = np.empty((2, 2 * BAND * TILE), np.int32), np.empty(2 * BAND * TILE, np.float32)
    tile, parts = np.empty(BAND * TILE, np.float32), []
    for left in range(band.start, len(vectors), TILE):
        rows, columns = vectors[band], vectors[left : left + TILE]
        products = tile[: len(rows) * len(columns)].reshape(len(rows), -1)
        np.matmul(rows, columns.T, out=products)
        size = _above(products, band.start, left, floors, pairs, cosines)
        parts.append((pairs[0, :size].copy(), pairs[1, :size].copy(), cosines[:size].copy()))
    owners, others, values = map(np.concatenate, zip(*parts, strict=True))
    bands = (owners - band.start) // BAND
    order, sizes = (
        np.argsort(bands.astype(np.uint16), kind="stable"),
        np.bincount(bands, minlength=1),
    )
    return [(owners[own], others[own], values[own]) for own in np.split(order, sizes.cumsum()[:-1])]


def _whole_rows(vectors: Array, rows: Array, count: int) -> tuple[Array, Array]:
    products = vectors[rows] @ vectors.T
    products[np.arange(len(rows)), rows] = -np.inf
    owners, others = np.nonzero(products >= np.partition(products, -count)[:, -count, None])
    neighbours, scores = np.zeros((len(rows), count), np.int32), np.zeros((len(rows), count), "f")
    _select(owners, others, products[owners, others], neighbours, scores)
    return neighbours, scores


def _select(owners: Array, others: Array, values: Array, neighbours: Array, scores: Array) -> Array:
    """Fill in each row's best hits; returns how many hits each had."""
    bits = values.view(np.int32)
    # One sortable number a hit: falling cosine, then rising row.
    keys = ~(bits ^ (bits >> 31 & 0x7FFFFFFF)).astype(np.int64) << 32 | others
    sizes = np.bincount(owners, minlength=len(scores))
    ordered = keys[np.argsort(owners.astype(np.uint16), kind="stable")]
    best, count = np.zeros(scores.shape, np.int64), scores.shape[1]
    for row, own in enumerate(np.split(ordered, sizes.cumsum()[:-1])):
        best[row, : len(own)] = np.sort(own)[:count]
    bits = (~(best >> 32)).astype(np.int32)
    neighbours[:], scores[:] = (
        best & 0xFFFFFFFF,
        (bits ^ (bits >> 31 & 0x7FFFFFFF)).view(np.float32),
    )
    return sizes


@kernel
def _above(tile: Array, top: int, left: int, floors: Array, pairs: Array, cosines: Array) -> int:
    """Note each product right of the diagonal that passes its row's floor, or its column's."""
    size, width = 0, tile.shape[1]
    column_floors, marks = floors[left : left + width], np.zeros((width + 7) // 8 * 8, np.uint8)
    words = marks.view(np.uint64)
    for i in range(len(tile)):
        row, values, floor = top + i, tile[i], floors[top + i]
        for j in range(width):  # vectorised
            marks[j] = values[j] > min(floor, column_floors[j])
        for word in range((width + 7) // 8):
            if words[word]:
                for j in range(max(8 * word, row - left + 1), min(8 * word + 8, width)):
                    if values[j] > floor:
                        pairs[0, size], pairs[1, size], cosines[size] = row, left + j, values[j]
                        size += 1
                    if values[j] > column_floors[j]:
                        pairs[0, size], pairs[1, size], cosines[size] = left + j, row, values[j]
                        size += 1
    return size
