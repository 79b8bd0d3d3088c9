"""Searching unit vectors with PyTorch: half precision picks candidates, full precision decides."""

from typing import Any

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import blocks
from polysemy.support.progress import track

GROUP = 16
SPARE = 64
HALF_ERROR = 2e-3
"""More than half precision can be off by in a cosine."""
CPU_BYTES = 2**28


class DeviceVectors:
    def __init__(self, vectors: Array, device: str) -> None:
        try:
            import torch
        except ImportError:
            raise PolysemyError('A device needs PyTorch: pip install "polysemy[gpu]"') from None
        self._torch: Any = torch
        try:
            self._full = torch.tensor(vectors, device=device)
            # Tensor cores want a width that 8 divides; the rows must fill whole groups.
            padding = 0, -vectors.shape[1] % 8, 0, -len(vectors) % GROUP
            self._half = torch.nn.functional.pad(self._full.half(), padding)
        except (RuntimeError, AssertionError) as error:
            reason = str(error).partition("\n")[0]
            raise PolysemyError(f"Cannot use the device {device!r}: {reason}") from None

    def nearest(self, count: int) -> tuple[Array, Array]:
        """Each row's `count` nearest other rows and their cosines, best first."""
        torch, (size, width), device = self._torch, self._full.shape, self._full.device
        neighbours, scores = np.zeros((size, count), np.int32), np.zeros((size, count), np.float32)
        wanted = min(count + SPARE, size - 1)
        spans = blocks(size, self._rows_that_fit(3 * size + 8 * wanted * width))
        for rows in track(spans, "Finding neighbours", len(spans)):
            products = self._half[rows] @ self._half.T
            products[:, size:] = -2
            products[:, rows].fill_diagonal_(-2)
            # The best products lie in the groups with the best maxima, and maxima are cheap.
            maxima = products.view(len(products), GROUP, -1).amax(1)
            groups = maxima.topk(min(wanted, maxima.shape[1]), sorted=False).indices
            members = (
                groups[:, None] + maxima.shape[1] * torch.arange(GROUP, device=device)[:, None]
            ).flatten(1)
            near = members.gather(1, products.gather(1, members).topk(wanted, sorted=False).indices)
            best = (self._full[near] * self._full[rows, None]).sum(2).topk(count)
            neighbours[rows], scores[rows] = (
                near.gather(1, best.indices).cpu().numpy(),
                best.values.cpu().numpy(),
            )
        return neighbours, scores

    def above(self, queries: Array, threshold: float) -> list[Array]:
        """For each query, the rows whose cosine passes the threshold, and a few that nearly do."""
        found: list[Array] = []
        size, width = self._full.shape
        for block in blocks(len(queries), self._rows_that_fit(24 * size)):
            products = self._half.new_tensor(queries[block]) @ self._half[:size, :width].T
            owners, rows = (products > threshold - HALF_ERROR).nonzero().cpu().numpy().T
            found += np.split(rows, owners.searchsorted(np.arange(1, len(products))))
        return found

    def _rows_that_fit(self, row_bytes: int) -> int:
        on_card = self._full.is_cuda
        free = self._torch.cuda.mem_get_info(self._full.device)[0] // 3 if on_card else CPU_BYTES
        return int(np.clip(free // row_bytes, 1, 4_096))
