"""What every dictionary reader returns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from polysemy.senses.parts import Entry, Kind


class Concept(NamedTuple):
    """A meaning, with the words that share it."""

    lemmas: list[str]
    definition: str
    examples: list[str]
    name: str = ""
    """A wordnet's name for it, such as `mouse.n.01`."""
    note: str = ""
    """Shown in place of a missing definition, but never read as one."""
    ili: int = 0
    """Its number in the interlingual index, if it has one."""


class Credit(NamedTuple):
    """Who made a wordnet, as its file says."""

    name: str = ""
    url: str = ""
    licence: str = ""


@dataclass
class Dictionary:
    entries: list[Entry] = field(default_factory=list)
    concepts: list[Concept] = field(default_factory=list)
    links: list[tuple[int, int]] = field(default_factory=list)
    """Pairs of related concepts."""
    inflections: list[tuple[str, str, str]] = field(default_factory=list)
    """Irregular forms, each with its lemma and part of speech."""
    language: str | None = None
    kind: Kind = Kind.WORDNET
    credits: list[Credit] = field(default_factory=list)

    def add(
        self, word: str, id: str, concept: int, pos: str, number: int = 1, tally: float = 0
    ) -> None:
        """Add a sense. Its number breaks ties between counts, so the first sense is likeliest."""
        capitalised = 0.95 if word[:1].isupper() else 0.05
        weight = tally + 1 / number
        self.entries.append(Entry(word, id, concept, weight, number, pos, tally, capitalised))
