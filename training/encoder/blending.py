"""Average two adapters of one run, and shrink their change from the base.

Training on English slowly undoes the base's alignment of its languages. A blend keeps more of it.
"""

from pathlib import Path

import numpy as np

from polysemy.storage.record import Record
from polysemy.support.arrays import Array
from training.encoder import packing

FINENESS = 2


def blend(early: Path, late: Path, output: Path, change: float) -> None:
    """`change` is the share of the mean change that is kept. The topic's head is the later one."""
    first = _arrays(early)
    blended = _arrays(late)
    for name, array in blended.items():
        if name.startswith("change/"):
            blended[name] = change * (first[name] + array) / 2
        elif not name.startswith("head/topic"):
            blended[name] = (first[name] + array) / 2
    output.parent.mkdir(parents=True, exist_ok=True)
    packing.write(output, blended, FINENESS)


def _arrays(adapter: Path) -> dict[str, Array]:
    record = Record({}, dict(np.load(adapter)))
    names = [name.removesuffix(".steps") for name in record.arrays if not name.endswith(".scales")]
    return {name: record.array(name) for name in names}
