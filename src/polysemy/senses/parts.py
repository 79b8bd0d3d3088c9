"""What an inventory is made from: its kind, an entry for each sense, and the meanings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from scipy.sparse import csr_array

from polysemy.support.arrays import Array, Strings
from polysemy.support.bags import Bags


class Kind(StrEnum):
    """Where an inventory's senses came from. What is added to them later does not change it."""

    INDUCED = "induced"
    WORDNET = "wordnet"
    GLOSSARY = "glossary"

    @property
    def is_dictionary(self) -> bool:
        """Whether people listed the senses, so that their bags hold the words of definitions."""
        return self is not Kind.INDUCED


class Entry(NamedTuple):
    """One sense, on its way into an inventory."""

    word: str
    id: str
    meaning: int
    """Its row among the `Meanings`."""
    weight: float
    """In proportion to the sense's prior."""
    number: int = 1
    pos: str = ""
    tally: float = 0
    capitalised: float = 0.5


@dataclass(frozen=True, eq=False)
class Encoding:
    """A row for each meaning, which means something only to whatever made it."""

    maker: str
    """What made the rows, such as an encoder and its revision."""
    rows: Array


@dataclass(frozen=True, eq=False)
class Meanings:
    """What senses mean, a row each. Synonyms in a wordnet share a row.

    Senses of any kind may hold any of these columns. A column that no meaning has is None.
    """

    bags: Bags | None = None
    """Weighted words: those of a definition, or of a cluster."""
    vectors: Array | None = None
    """In the inventory's working space."""
    labels: Strings | None = None
    glosses: Strings | None = None
    examples: Strings | None = None
    """A line for each example."""
    synsets: Strings | None = None
    links: csr_array | None = None
    """Meanings by meanings: 1 where a dictionary relates the two."""
    encodings: Mapping[str, Encoding] = field(default_factory=dict)
    """Further arrays, by name, for methods that do not read the working space."""
    aliases: Strings | None = None
    """A line for each other name under which a text may have the meaning."""


def numbered(word: str, weights: Sequence[float], first_meaning: int) -> list[Entry]:
    """Entries for a word's new senses, in the order of `weights`. `word#1` is the heaviest."""
    heaviest_first = sorted(range(len(weights)), key=lambda place: -weights[place])
    number_of = {place: number for number, place in enumerate(heaviest_first, 1)}
    return [
        Entry(word, f"{word}#{number_of[place]}", first_meaning + place, weight, number_of[place])
        for place, weight in enumerate(weights)
    ]
