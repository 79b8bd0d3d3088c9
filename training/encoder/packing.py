"""Fitted matrices in few bits, in the files that `polysemy.storage.fitted` reads."""

from pathlib import Path

import numpy as np

from polysemy.support.arrays import Array


def write(path: Path, arrays: dict[str, Array], fineness: float) -> None:
    """Write these arrays. Each float32 matrix becomes whole steps, and a scale for each row.

    Args:
        fineness: How many steps a row's standard deviation spans. The file is compressed, so
            a number takes about log2(4 * fineness) bits.
    """
    packed = {}
    for name, array in arrays.items():
        if array.ndim != 2 or array.dtype != np.float32:
            packed[name] = array
            continue
        spread = np.sqrt((array**2).mean(1, keepdims=True))
        scales = np.maximum(spread / fineness, np.abs(array).max(1, keepdims=True) / 127)
        packed[f"{name}.steps"] = np.rint(array / np.maximum(scales, 1e-20)).astype(np.int8)
        packed[f"{name}.scales"] = scales.astype(np.float32)
    np.savez_compressed(path, **packed)
