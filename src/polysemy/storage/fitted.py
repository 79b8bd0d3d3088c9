"""The fitted files that ship in the package. Each is made by a script in training/."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from polysemy.storage.record import Record

DATA = Path(__file__).parents[1] / "data"
STARTER = DATA / "starter"


@cache
def read_fitted(name: str) -> dict[str, Any]:
    """The numbers in `data/<name>.json`. Callers share them, and must not change them."""
    numbers: dict[str, Any] = json.loads((DATA / f"{name}.json").read_bytes())
    return numbers


def write_fitted(name: str, numbers: dict[str, Any]) -> None:
    """Replace `data/<name>.json`."""
    (DATA / f"{name}.json").write_text(json.dumps(numbers, indent=1) + "\n", encoding="utf-8")
    read_fitted.cache_clear()


def read_fitted_arrays(name: str) -> Record:
    """The arrays in `data/<name>.npz`, which are compressed and so take a moment to read."""
    with np.load(DATA / f"{name}.npz") as arrays:
        return Record({}, dict(arrays))
