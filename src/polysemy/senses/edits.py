"""What a person has changed about a model's senses, kept so that a rebuild can do it again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.senses.stored import add_sense_columns, sense_columns
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, bounds_of

GONE = -1
"""The row of a sense that was dropped."""


@dataclass(frozen=True, eq=False)
class Origins:
    """The senses as they were built, which are those that the model's method knows.

    The method goes on scoring these. That is how a merged sense wins wherever any of its parts
    would have, and why no method needs to know about editing.
    """

    built: Inventory
    """It shares its meanings with the edited inventory."""
    rows: Array
    """For each built sense, the row of the sense that it is now, or `GONE`."""

    @classmethod
    def of(cls, inventory: Inventory) -> Self:
        return cls(inventory, np.arange(len(inventory.ids), dtype=np.int32))

    def parts(self, row: int) -> tuple[int, ...]:
        """The built senses that make up a sense. One that was taught has none."""
        order, bounds = self._parts
        if row + 2 >= len(bounds):
            return ()
        return tuple(order[bounds[row + 1] : bounds[row + 2]].tolist())

    @cached_property
    def _parts(self) -> tuple[Array, Array]:
        """The built senses by what they are now, with those that are gone in the first group."""
        return np.argsort(self.rows, kind="stable"), bounds_of(np.bincount(self.rows + 1))


@dataclass(frozen=True, eq=False)
class Edits:
    origins: Origins | None = None
    """None until a sense is added, merged or dropped."""
    renamed: frozenset[str] = frozenset()
    """The ids of the senses whose labels a person chose."""
    redefined: Mapping[str, str] = field(default_factory=dict)
    """For each sense that was given a definition, by its id, the one that it was built with."""
    successors: Mapping[str, str] = field(default_factory=dict)
    """For each id that was merged away, the id of the sense that took it in."""
    retired: frozenset[str] = frozenset()
    """The ids that once named a sense, and so are never given to another."""

    def __bool__(self) -> bool:
        return any([self.origins, self.renamed, self.redefined, self.successors, self.retired])

    def with_meanings_of(self, inventory: Inventory) -> Self:
        """These edits, once the inventory's meanings have changed."""
        if self.origins is None:
            return self
        built = replace(self.origins.built, meanings=inventory.meanings)
        return replace(self, origins=Origins(built, self.origins.rows))

    def to_record(self) -> Record:
        record = Record(
            {
                "renamed": sorted(self.renamed),
                "redefined": dict(self.redefined),
                "successors": dict(self.successors),
            }
        )
        record.add_strings("retired", sorted(self.retired))
        if self.origins is not None:
            record.add_array("rows", self.origins.rows)
            add_sense_columns(record, self.origins.built)
        return record

    @classmethod
    def from_record(cls, record: Record, inventory: Inventory) -> Self:
        origins = None
        if record.has("rows"):
            origins = Origins(replace(inventory, **sense_columns(record)), record.array("rows"))
        return cls(
            origins=origins,
            renamed=frozenset(record.settings["renamed"]),
            redefined=record.settings["redefined"],
            successors=record.settings["successors"],
            retired=frozenset(record.strings("retired")),
        )
