"""Adding up the pulls of several kinds of evidence, token by token."""

from collections.abc import Iterable

import numpy as np

from polysemy.support.arrays import Array
from polysemy.tagging.batch import Batch

CLUE_WINDOW = 20
"""Clues are sought this many tokens to each side."""


def summed_pulls(
    batch: Batch, targets: slice, parts: Iterable[tuple[Array, Array]]
) -> tuple[Array, Array]:
    """One row of positions and pulls for each target, from several, as `Explain` gives them."""
    window = batch.window(targets, CLUE_WINDOW)
    first = batch.first[targets, None]
    last = batch.last[targets, None]
    total = np.zeros(window.positions.shape)
    for positions, pulls in parts:
        is_before = positions < first
        columns = CLUE_WINDOW + np.where(is_before, positions - first, positions - last)
        is_near = (is_before | (positions >= last)) & (columns >= 0) & (columns < 2 * CLUE_WINDOW)
        rows, _ = np.nonzero(is_near)
        np.add.at(total, (rows, columns[is_near]), pulls[is_near])
    return window.positions, total * window.inside
