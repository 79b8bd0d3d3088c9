"""What a model folder holds: settings and named arrays, and no class of ours."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from polysemy.support.arrays import Array, Strings
from polysemy.support.bags import sparse

COMPACT_ROWS = 1_000
"""A matrix with no more rows than this is too small to be worth rounding."""


@dataclass
class Record:
    """Settings that JSON can hold, and arrays by name.

    Strings, sparse matrices and rounded matrices are laid out as docs/formats.md says. A reader
    asks for the names that it knows, so further names do no harm.
    """

    settings: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, Array] = field(default_factory=dict)

    def has(self, name: str) -> bool:
        """Whether there is an array, a rounded matrix or a sparse matrix of this name."""
        return any(name + suffix in self.arrays for suffix in ("", ".steps", ".values"))

    def add_array(self, name: str, array: Array | None) -> None:
        """Add the array, if there is one."""
        if array is not None:
            self.arrays[name] = array

    def array(self, name: str) -> Array:
        """The array, multiplied out if it was rounded."""
        if f"{name}.steps" not in self.arrays:
            return self.arrays[name]
        matrix: Array = self.arrays[f"{name}.steps"] * self.arrays[f"{name}.scales"]
        return matrix

    def optional_array(self, name: str) -> Array | None:
        return self.array(name) if self.has(name) else None

    def add_strings(self, name: str, strings: Strings | Iterable[str] | None) -> None:
        """Add the strings, if there are any to add."""
        if isinstance(strings, Strings):
            self.arrays[name] = strings.utf8
        elif strings is not None:
            self.arrays[name] = Strings.of(strings).utf8

    def strings(self, name: str) -> Strings:
        return Strings(self.arrays[name])

    def optional_strings(self, name: str) -> Strings | None:
        return self.strings(name) if self.has(name) else None

    def string_list(self, name: str) -> list[str]:
        # Given the strings themselves, `list` would first count them, in a pass of its own.
        return list(iter(self.strings(name)))

    def add_sparse(self, name: str, matrix: csr_array) -> None:
        matrix = matrix.sorted_indices()
        self.arrays[f"{name}.values"] = matrix.data
        self.arrays[f"{name}.columns"] = matrix.indices
        self.arrays[f"{name}.bounds"] = matrix.indptr

    def sparse(self, name: str, width: int) -> csr_array:
        """The sparse matrix, which has `width` columns."""
        columns = self.arrays[f"{name}.columns"]
        bounds = self.arrays[f"{name}.bounds"]
        # SciPy's loops trust their indices, so a damaged file must not reach them.
        in_range = not len(columns) or 0 <= columns.min() <= columns.max() < width
        if not in_range or (np.diff(bounds) < 0).any():
            raise ValueError(f"an index of {name} is out of range")
        return sparse(self.arrays[f"{name}.values"], columns, bounds, width)

    def add_part(self, name: str, part: "Record") -> None:
        """Nest a record: its settings under `name`, and its arrays under `name` and a dot."""
        self.settings[name] = part.settings
        for own_name, array in part.arrays.items():
            self.arrays[f"{name}.{own_name}"] = array

    def part(self, name: str) -> "Record":
        """The record that `add_part` nested under this name."""
        prefix = f"{name}."
        arrays = {
            full_name.removeprefix(prefix): array
            for full_name, array in self.arrays.items()
            if full_name.startswith(prefix)
        }
        return Record(self.settings[name], arrays)

    def compacted(self) -> "Record":
        """The record with each large matrix of real numbers rounded to a byte a number."""
        compact = Record(self.settings)
        for name, array in self.arrays.items():
            is_large = array.ndim == 2 and len(array) > COMPACT_ROWS
            if not is_large or array.dtype.kind != "f" or name.endswith(".scales"):
                compact.arrays[name] = array
                continue
            matrix = array.astype(np.float32) if array.dtype == np.float16 else array
            largest = np.abs(matrix).max(axis=1, keepdims=True)  # (rows, 1)
            scales = np.maximum(largest, 1e-30) / 127
            compact.arrays[f"{name}.steps"] = np.rint(matrix / scales).astype(np.int8)
            compact.arrays[f"{name}.scales"] = scales
        return compact
