"""The parts of a model that teaching and editing change."""

from collections.abc import Iterable
from typing import NamedTuple

from polysemy.senses.edits import Edits
from polysemy.senses.inventory import Inventory
from polysemy.tagging.lessons import Lessons

LISTED = 10
"""A message names at most so many senses."""


class Curated(NamedTuple):
    inventory: Inventory
    edits: Edits
    lessons: Lessons | None


def listed(names: Iterable[str]) -> str:
    """The first few names, for a message."""
    every = list(names)
    more = f" and {len(every) - LISTED:,} more" if len(every) > LISTED else ""
    return ", ".join(every[:LISTED]) + more
