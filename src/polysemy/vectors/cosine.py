"""Exact nearest neighbours among unit vectors, with each product computed once.

A sample gives every row a floor that somewhat more than its nearest rows will pass. Tiles above
the diagonal then serve both their rows and their columns, and selection is one comparison a
product. Tasks share no state, so they run anywhere. A row whose floor was too high is redone.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.special import pdtrik

from polysemy.support.arrays import Array
from polysemy.support.parallel import Workers, blocks, kernel, run
from polysemy.support.progress import track

BAND = 1_024
"""The rows of one task."""
TILE = 512
"""The columns that are multiplied at a time, few enough to stay in the processor's cache."""
SAMPLE_SHARE = 1 / 48
SMALL = 4_096
"""Up to this many rows, floors save nothing."""
FLOOR_HOLDS = 0.995
"""The chance that a row's floor lets enough rows through."""
PRODUCTS_AT_ONCE = 2**24


class Hits(NamedTuple):
    """Pairs of rows that may be neighbours. Each field has one entry a pair."""

    rows: Array
    others: Array
    cosines: Array


def nearest(vectors: Array, count: int, workers: Workers = None) -> tuple[Array, Array]:
    """Each row's `count` nearest rows and their cosines, best first; ties go to the earlier row."""
    size = len(vectors)
    neighbours = np.zeros((size, count), np.int32)
    cosines = np.zeros((size, count), np.float32)
    if not count:
        return neighbours, cosines

    if size > max(SMALL, 8 * count):
        hit_counts = _search_above_floors(vectors, neighbours, cosines, workers)  # (rows,)
        unfinished = np.flatnonzero(hit_counts < count)
    else:
        unfinished = np.arange(size)

    rows_at_once = max(PRODUCTS_AT_ONCE // max(size, 1), 1)
    tasks = [unfinished[block] for block in blocks(len(unfinished), rows_at_once)]
    results = run(lambda rows: _search_whole_rows(vectors, rows, count), tasks, workers)
    for rows, (best_rows, best_cosines) in zip(tasks, results, strict=True):
        neighbours[rows] = best_rows
        cosines[rows] = best_cosines
    return neighbours, cosines


def _search_above_floors(
    vectors: Array, neighbours: Array, cosines: Array, workers: Workers
) -> Array:
    """Fill in `neighbours` and `cosines`; returns how many rows passed each row's floor."""
    size, count = neighbours.shape
    bands = blocks(size, BAND)
    floors = _floors(vectors, bands, count, workers)  # (rows,)
    scans = run(lambda band: _scan(vectors, floors, band), bands, workers)
    hit_counts = np.zeros(size, int)
    waiting: dict[int, list[Hits]] = defaultdict(list)
    for number, scan in enumerate(track(scans, "Finding neighbours", len(bands))):
        for band_number, hits in enumerate(scan, number):
            waiting[band_number].append(hits)
        # Scans come in order, so no more hits will arrive for this band.
        band = bands[number]
        hits = _joined(waiting.pop(number))
        within_band = Hits(hits.rows - band.start, hits.others, hits.cosines)
        hit_counts[band] = _select(within_band, neighbours[band], cosines[band])
    return hit_counts


def _floors(vectors: Array, bands: list[slice], count: int, workers: Workers) -> Array:
    """For each row, a cosine that at least `count` other rows are very likely to pass."""
    shuffled = np.random.default_rng(0).permutation(len(vectors))
    sample = vectors[shuffled[: int(len(vectors) * SAMPLE_SHARE)]]
    # The number of a row's true neighbours that fall in the sample follows Poisson's law.
    rank = int(pdtrik(FLOOR_HOLDS, count * SAMPLE_SHARE)) + 3

    def floors_of(band: slice) -> Array:
        products = vectors[band] @ sample.T  # (band, sample)
        return np.partition(products, -rank)[:, -rank].copy()

    return np.concatenate(list(run(floors_of, bands, workers)))


def _scan(vectors: Array, floors: Array, band: slice) -> list[Hits]:
    """A band against itself and all later rows: its own hits, then each later band's."""
    # Buffers that every tile reuses. A product is a hit at most twice: for its row and its column.
    tile = np.empty(BAND * TILE, np.float32)
    pairs = np.empty((2, 2 * BAND * TILE), np.int32)
    cosines = np.empty(2 * BAND * TILE, np.float32)

    rows = vectors[band]
    parts = []
    for left in range(band.start, len(vectors), TILE):
        columns = vectors[left : left + TILE]
        products = tile[: len(rows) * len(columns)].reshape(len(rows), len(columns))
        np.matmul(rows, columns.T, out=products)
        size = _above(products, band.start, left, floors, pairs, cosines)
        parts.append(Hits(pairs[0, :size].copy(), pairs[1, :size].copy(), cosines[:size].copy()))

    hits = _joined(parts)
    band_of_hit = (hits.rows - band.start) // BAND
    order, sizes = _grouped(band_of_hit, 1)
    by_band = np.split(order, sizes.cumsum()[:-1])
    return [Hits(hits.rows[own], hits.others[own], hits.cosines[own]) for own in by_band]


def _search_whole_rows(vectors: Array, rows: Array, count: int) -> tuple[Array, Array]:
    """These rows' neighbours and cosines, from their products with every row."""
    products = vectors[rows] @ vectors.T  # (rows, all rows)
    products[np.arange(len(rows)), rows] = -np.inf  # no row is its own neighbour
    lowest_kept = np.partition(products, -count)[:, -count, None]  # (rows, 1)
    owners, others = np.nonzero(products >= lowest_kept)
    neighbours = np.zeros((len(rows), count), np.int32)
    cosines = np.zeros((len(rows), count), np.float32)
    _select(Hits(owners, others, products[owners, others]), neighbours, cosines)
    return neighbours, cosines


def _select(hits: Hits, neighbours: Array, cosines: Array) -> Array:
    """Fill in each row's best hits; returns how many hits each had."""
    row_count, count = neighbours.shape
    # One sortable number a hit: falling cosine in the high half, then rising row in the low.
    falling = ~_in_float_order(hits.cosines.view(np.int32))
    keys = (falling.astype(np.int64) << 32) | hits.others

    order, sizes = _grouped(hits.rows, row_count)
    best = np.zeros((row_count, count), np.int64)
    for row, own in enumerate(np.split(keys[order], sizes.cumsum()[:-1])):
        best[row, : len(own)] = np.sort(own)[:count]

    neighbours[:] = best & 0xFFFFFFFF
    rising = (~(best >> 32)).astype(np.int32)
    cosines[:] = _in_float_order(rising).view(np.float32)
    return sizes


def _in_float_order(bits: Array) -> Array:
    """Turn floats' bits into integers that sort as the floats do, or turn those back.

    Negative floats sort backwards as integers, so all their bits but the sign are flipped.
    """
    flipped: Array = bits ^ ((bits >> 31) & 0x7FFFFFFF)
    return flipped


def _grouped(group_of: Array, fewest_groups: int) -> tuple[Array, Array]:
    """The order that brings each group's items together, and the groups' sizes."""
    order = np.argsort(group_of.astype(np.uint16), kind="stable")  # a radix sort, at 16 bits
    return order, np.bincount(group_of, minlength=fewest_groups)


def _joined(parts: list[Hits]) -> Hits:
    return Hits(
        np.concatenate([part.rows for part in parts]),
        np.concatenate([part.others for part in parts]),
        np.concatenate([part.cosines for part in parts]),
    )


@kernel
def _above(tile: Array, top: int, left: int, floors: Array, pairs: Array, cosines: Array) -> int:
    """Note each product right of the diagonal that passes its row's floor, or its column's.

    The tile's corner is at row `top` and column `left`. Returns the number of hits noted.
    """
    width = tile.shape[1]
    column_floors = floors[left : left + width]
    # Hits are rare, so their marks are read eight at a time and most octets are skipped.
    octet_count = (width + 7) // 8
    marks = np.zeros(8 * octet_count, np.uint8)
    octets = marks.view(np.uint64)
    size = 0
    for i in range(len(tile)):
        row = top + i
        products = tile[i]
        floor = floors[row]
        for j in range(width):  # without branches, so that it is vectorised
            marks[j] = products[j] > min(floor, column_floors[j])
        for octet in range(octet_count):
            if not octets[octet]:
                continue
            first = max(8 * octet, row - left + 1)
            last = min(8 * octet + 8, width)
            for j in range(first, last):
                if products[j] > floor:
                    pairs[0, size] = row
                    pairs[1, size] = left + j
                    cosines[size] = products[j]
                    size += 1
                if products[j] > column_floors[j]:
                    pairs[0, size] = left + j
                    pairs[1, size] = row
                    cosines[size] = products[j]
                    size += 1
    return size
