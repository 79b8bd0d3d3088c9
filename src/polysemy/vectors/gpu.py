"""Searching unit vectors with PyTorch: half precision picks candidates, full precision decides."""

from typing import Any

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError, missing_extra
from polysemy.support.parallel import blocks
from polysemy.support.progress import track

GROUP = 16
SPARE = 64
"""Extra candidates, in case half precision misorders the last neighbours."""
BELOW_ANY_COSINE = -2
HALF_ERROR = 2e-3
"""More than half precision can be off by in a cosine."""
CPU_BYTES = 2**28


class DeviceVectors:
    """Unit vectors, copied to a PyTorch device such as "cuda"."""

    def __init__(self, vectors: Array, device: str) -> None:
        try:
            import torch
        except ImportError:
            raise missing_extra("gpu", "A device") from None
        self._torch: Any = torch
        try:
            self._full = torch.tensor(vectors, device=device)
            # Tensor cores want a width that 8 divides; the rows must fill whole groups.
            extra_columns = -vectors.shape[1] % 8
            extra_rows = -len(vectors) % GROUP
            padding = (0, extra_columns, 0, extra_rows)
            self._half = torch.nn.functional.pad(self._full.half(), padding)
        except (RuntimeError, AssertionError) as error:
            reason = str(error).partition("\n")[0]
            raise PolysemyError(f"Cannot use the device {device!r}: {reason}") from None

    def nearest(self, count: int) -> tuple[Array, Array]:
        """Each row's `count` nearest other rows and their cosines, best first."""
        size, width = self._full.shape
        neighbours = np.zeros((size, count), np.int32)
        cosines = np.zeros((size, count), np.float32)
        wanted = min(count + SPARE, size - 1)
        spans = blocks(size, self._rows_that_fit(3 * size + 8 * wanted * width))
        for rows in track(spans, "Finding neighbours", len(spans)):
            candidates = self._candidates(rows, wanted)  # (rows, wanted)
            exact = (self._full[candidates] * self._full[rows, None]).sum(2)
            best = exact.topk(count)
            neighbours[rows] = candidates.gather(1, best.indices).cpu().numpy()
            cosines[rows] = best.values.cpu().numpy()
        return neighbours, cosines

    def _candidates(self, rows: slice, wanted: int) -> Any:
        """Each row's nearest other rows by half precision, in no order."""
        products = self._half[rows] @ self._half.T  # (rows, all rows and the padding)
        products[:, len(self._full) :] = BELOW_ANY_COSINE
        products[:, rows].fill_diagonal_(BELOW_ANY_COSINE)

        # The best products lie in the groups with the best maxima, and maxima are cheap.
        # Group g has the columns g, g + group_count, g + 2 * group_count and so on.
        maxima = products.view(len(products), GROUP, -1).amax(1)  # (rows, groups)
        group_count = maxima.shape[1]
        best_groups = maxima.topk(min(wanted, group_count), sorted=False).indices
        strides = group_count * self._torch.arange(GROUP, device=self._full.device)
        members = (best_groups[:, None] + strides[:, None]).flatten(1)  # (rows, columns)
        best_members = products.gather(1, members).topk(wanted, sorted=False).indices
        return members.gather(1, best_members)

    def above(self, queries: Array, threshold: float) -> list[Array]:
        """For each query, the rows whose cosine passes the threshold, and a few that nearly do."""
        found: list[Array] = []
        size, width = self._full.shape
        for block in blocks(len(queries), self._rows_that_fit(24 * size)):
            products = self._half.new_tensor(queries[block]) @ self._half[:size, :width].T
            hits = (products > threshold - HALF_ERROR).nonzero().cpu().numpy()  # (hits, 2)
            query_of_hit, rows = hits.T
            found += np.split(rows, query_of_hit.searchsorted(np.arange(1, len(products))))
        return found

    def _rows_that_fit(self, row_bytes: int) -> int:
        on_card = self._full.is_cuda
        free = self._torch.cuda.mem_get_info(self._full.device)[0] // 3 if on_card else CPU_BYTES
        return int(np.clip(free // row_bytes, 1, 4_096))
