"""The parts of a model that teaching and editing change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from polysemy.senses.edits import Edits
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import owners
from polysemy.tagging.batch import Method
from polysemy.tagging.lessons import NONE, Lessons

LISTED = 10
"""A message names at most so many senses."""


class Curated(NamedTuple):
    inventory: Inventory
    method: Method
    edits: Edits
    lessons: Lessons | None


def refiled(
    lessons: Lessons | None, inventory: Inventory, heirs: Mapping[str, str]
) -> Lessons | None:
    """The lessons under their senses' present ids and headwords, less those whose sense is gone."""
    if lessons is None:
        return None
    headwords = [inventory.headwords[place] for place in owners(inventory.bounds).tolist()]
    headword_of = dict(zip(inventory.ids, headwords, strict=True))
    known = set(inventory.headwords)
    senses = [heirs.get(id, id) for id in lessons.senses]
    words = [
        word if id == NONE else headword_of.get(id, "")
        for id, word in zip(senses, lessons.headwords, strict=True)
    ]
    kept = [row for row, word in enumerate(words) if word in known]
    return replace(lessons, senses=senses, headwords=words).picked(kept) or None


def listed(ids: Sequence[str], inventory: Inventory) -> str:
    """The first few of these senses with their labels, for a message."""
    names = [f"{id} {inventory.views[inventory.row_of(id)].label!r}" for id in ids[:LISTED]]
    more = f" and {len(ids) - LISTED:,} more" if len(ids) > LISTED else ""
    return ", ".join(names) + more
