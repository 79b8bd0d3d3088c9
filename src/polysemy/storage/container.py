"""Named arrays in one safetensors file, which is memory-mapped when it is read.

The safetensors package copies each array that it hands to NumPy, so it cannot serve here.
"""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import IO

import numpy as np

from polysemy.support.arrays import Array

LENGTH_BYTES = 8
"""The file opens with the length of its JSON header, in this many bytes."""
ALIGNMENT = 64
DTYPES = {
    "BOOL": "|b1",
    "U8": "|u1",
    "I8": "|i1",
    "U16": "<u2",
    "I16": "<i2",
    "F16": "<f2",
    "U32": "<u4",
    "I32": "<i4",
    "F32": "<f4",
    "U64": "<u8",
    "I64": "<i8",
    "F64": "<f8",
}
_DTYPE_NAMES = {dtype: name for name, dtype in DTYPES.items()}


def write_arrays(file: IO[bytes], arrays: Mapping[str, Array]) -> None:
    """Write the arrays; the same arrays always give the same bytes."""
    # The format allows no gaps, so the widest numbers go first to keep every array aligned.
    names = sorted(arrays, key=lambda name: (-arrays[name].itemsize, name))
    header = {}
    offset = 0
    for name in names:
        array = arrays[name]
        header[name] = {
            "dtype": _DTYPE_NAMES[array.dtype.str],
            "shape": array.shape,
            "data_offsets": [offset, offset + array.nbytes],
        }
        offset += array.nbytes
    encoded = json.dumps(header, separators=(",", ":")).encode()
    encoded += b" " * (-(LENGTH_BYTES + len(encoded)) % ALIGNMENT)
    file.write(len(encoded).to_bytes(LENGTH_BYTES, "little"))
    file.write(encoded)
    for name in names:
        flat = np.ascontiguousarray(arrays[name]).reshape(-1)
        file.write(flat.view(np.uint8).data)


def map_file(path: Path) -> Array:
    """The file's bytes, read-only, which are read from disk only where they are used."""
    return np.asarray(np.memmap(path, mode="r"))


def arrays_in(data: Array) -> dict[str, Array]:
    """Views of the arrays in a file's bytes. Those of a type that NumPy lacks are left out."""
    header_end = LENGTH_BYTES + int.from_bytes(data[:LENGTH_BYTES].tobytes(), "little")
    header = json.loads(data[LENGTH_BYTES:header_end].tobytes())
    header.pop("__metadata__", None)
    arrays = {}
    for name, entry in header.items():
        if entry["dtype"] in DTYPES:
            offset = header_end + entry["data_offsets"][0]
            arrays[name] = array_at(data, offset, DTYPES[entry["dtype"]], entry["shape"])
    return arrays


def array_at(data: Array, offset: int, dtype: str, shape: list[int]) -> Array:
    """A view of the array that starts at this byte."""
    return np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
