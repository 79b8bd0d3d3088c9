"""What is computed from a dictionary once, to be looked up when tagging."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from scipy.sparse import csr_array

from polysemy.storage.record import Record
from polysemy.support.arrays import Array, index_of

CONSTANT_FEATURES = ("count", "number", "links", "self")
"""The features that no context changes: the logarithms of a sense's tally, of its number and of
how many links it has; and how well its word fits the meanings around it in the dictionary."""


@dataclass(frozen=True, eq=False)
class GlossTables:
    idf: Array
    """For each word vector, and last for words that have none."""
    constants: Array
    """Senses by `CONSTANT_FEATURES`."""
    stems: list[str]
    overlaps: csr_array
    """Meanings by stems: the weight of each stem in and around the meaning's gloss."""
    cues: list[str]
    """The first stands for every cue that no example has."""
    frames: csr_array
    """Meanings by cues: what each cue adds to `frame_floors`."""
    frame_floors: Array
    """For each meaning, the evidence of a cue that its examples lack."""
    class_cues: Array
    """Cues by parts of speech."""

    @cached_property
    def stem_index(self) -> dict[str, int]:
        return index_of(self.stems)

    @cached_property
    def cue_index(self) -> dict[str, int]:
        return index_of(self.cues)

    def to_record(self) -> Record:
        record = Record()
        record.add_array("idf", self.idf)
        record.add_array("constants", self.constants)
        record.add_strings("stems", self.stems)
        record.add_sparse("overlaps", self.overlaps)
        record.add_strings("cues", self.cues)
        record.add_sparse("frames", self.frames)
        record.add_array("frame_floors", self.frame_floors)
        record.add_array("class_cues", self.class_cues)
        return record

    @classmethod
    def from_record(cls, record: Record) -> Self:
        stems = record.string_list("stems")
        cues = record.string_list("cues")
        return cls(
            idf=record.array("idf"),
            constants=record.array("constants"),
            stems=stems,
            overlaps=record.sparse("overlaps", len(stems)),
            cues=cues,
            frames=record.sparse("frames", len(cues)),
            frame_floors=record.array("frame_floors"),
            class_cues=record.array("class_cues"),
        )
