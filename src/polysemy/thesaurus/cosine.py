"""Exact nearest neighbours among unit vectors, a tile of products at a time."""

from contextlib import ExitStack
from threading import Lock

import numpy as np

from polysemy.columns import Array
from polysemy.parallel import blocks, kernel, run
from polysemy.progress import track

TILE = 768
STRIDE = 32


def nearest(vectors: Array, count: int, workers: int | None = None) -> tuple[Array, Array]:
    """Each row's `count` nearest rows and their cosines, best first; ties go to the earlier row."""
    size, spans = len(vectors), blocks(len(vectors), TILE)
    scores = np.full((size, count), -np.inf, np.float32)
    neighbours = np.zeros((size, count), np.int32)
    if not count:
        return neighbours, scores
    floors = np.full(size, -np.inf, np.float32)
    locks = [Lock() for _ in spans]

    def offer_tile(pair: tuple[int, int]) -> None:
        """Cosines are symmetric, so a tile serves the words of its rows and of its columns."""
        rows, columns = spans[pair[0]], spans[pair[1]]
        tile = vectors[rows] @ vectors[columns].T
        with ExitStack() as held:
            for span in sorted(set(pair)):
                held.enter_context(locks[span])
            _offer(tile, rows.start, columns.start, floors, scores, neighbours)

    def sort(rows: slice) -> None:
        order = np.lexsort((neighbours[rows], -scores[rows]))
        scores[rows] = np.take_along_axis(scores[rows], order, 1)
        neighbours[rows] = np.take_along_axis(neighbours[rows], order, 1)

    # Along diagonals, consecutive tiles seldom share a lock.
    pairs = ((row, row + gap) for gap in range(len(spans)) for row in range(len(spans) - gap))
    tiles = len(spans) * (len(spans) + 1) // 2
    for _ in track(run(offer_tile, pairs, workers), "Finding neighbours", tiles):
        pass
    list(run(sort, spans, workers))
    return neighbours, scores


@kernel
def _offer(tile: Array, top: int, left: int, floors: Array, scores: Array, ids: Array) -> None:
    for i in range(len(tile)):
        row = top + i
        for start in range(i + 1 if top == left else 0, tile.shape[1], STRIDE):
            values = tile[i, start : start + STRIDE]
            column_floors, floor = floors[left + start : left + start + STRIDE], floors[row]
            # Almost every stride has nothing to offer, and this test is vectorised.
            hits = 0
            for j in range(len(values)):
                hits += (values[j] >= floor) | (values[j] >= column_floors[j])
            if hits:
                for j in range(len(values)):
                    column = left + start + j
                    if values[j] >= floors[row]:
                        floors[row] = _push(scores, ids, row, values[j], column)
                    if values[j] >= floors[column]:
                        floors[column] = _push(scores, ids, column, values[j], row)


@kernel
def _push(scores: Array, ids: Array, row: int, score: float, id: int) -> float:
    """Replace the worst entry of a row's heap, if this one is better; the new worst score."""
    if score > scores[row, 0] or id < ids[row, 0]:
        at, size = 0, scores.shape[1]
        while 2 * at + 1 < size:
            child = 2 * at + 1
            if child + 1 < size:
                left, right = scores[row, child], scores[row, child + 1]
                child += (right < left) | (
                    (right == left) & (ids[row, child + 1] > ids[row, child])
                )
            if scores[row, child] > score or (scores[row, child] == score and ids[row, child] < id):
                break
            scores[row, at], ids[row, at], at = scores[row, child], ids[row, child], child
        scores[row, at], ids[row, at] = score, id
    return float(scores[row, 0])
