"""The one inventory type, in columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import count, groupby
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from scipy.sparse import csr_array

from polysemy.lexicon.lexicon import Lexicon
from polysemy.senses.sense import Sense
from polysemy.support.arrays import Array, Memo, Strings, bounds_of, index_of, shares
from polysemy.support.bags import Bags
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.support.parallel import blocks
from polysemy.text.pos import pos_of
from polysemy.text.tokens import headword_of
from polysemy.vectors.neighbours import FrequentWords
from polysemy.vectors.space import Space

T = TypeVar("T")


class Entry(NamedTuple):
    """One sense, on its way into an inventory."""

    word: str
    id: str
    meaning: int
    weight: float
    """In proportion to the sense's prior."""
    number: int = 1
    pos: str = ""
    tally: float = 0
    capitalised: float = 0.5


@dataclass(frozen=True, eq=False)
class Meanings:
    """What senses mean, a row each. Synonyms in a wordnet share a row."""

    bags: Bags | None = None
    vectors: Array | None = None
    labels: Strings | None = None
    glosses: Strings | None = None
    examples: Strings | None = None
    """A line for each example."""
    synsets: Strings | None = None
    links: csr_array | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Inventory:
    headwords: list[str]
    """Sorted. Each has the senses between two `bounds`, likeliest first."""
    bounds: Array
    words: Strings
    ids: Strings
    meaning_of: Array
    priors: Array
    numbers: Array
    """Each sense's place in its dictionary entry, from 1."""
    pos: Array
    """The code of each sense's letter, or of a space."""
    tallies: Array
    """How often the dictionary's makers saw each sense."""
    capitalised: Array
    """How often each sense is written with a capital inside a sentence."""
    meanings: Meanings
    language: str = "en"
    inflections: list[str] = field(default_factory=list)
    """Sorted lines of form, headword and part of speech, separated by tabs."""
    space: Space | None = None

    @classmethod
    def of(
        cls,
        entries: Iterable[Entry],
        meanings: Meanings,
        language: str = "en",
        headwords: Iterable[str] | None = None,
    ) -> Self:
        """Gather entries under their words, or under `headwords`, one for each entry."""
        entries = list(entries)
        if not entries:
            raise PolysemyError("There are no senses to build an inventory from.")
        keys = list(map(Memo(headword_of).__getitem__, headwords or (e.word for e in entries)))
        order = sorted(range(len(entries)), key=lambda e: (keys[e], -entries[e].weight))
        sizes = {key: len(list(senses)) for key, senses in groupby(order, keys.__getitem__)}
        words, ids, rows, weights, numbers, pos, tallies, capitalised = zip(
            *map(entries.__getitem__, order), strict=True
        )
        bounds = bounds_of(list(sizes.values()))
        return cls(
            list(sizes),
            bounds,
            Strings.of(words),
            Strings.of(ids),
            np.array(rows, np.int32),
            shares(np.array(weights, float), bounds).astype(np.float32),
            np.array(numbers, np.int32),
            np.array([ord(letter or " ") for letter in pos], np.uint8),
            np.array(tallies, np.float32),
            np.array(capitalised, np.float32),
            meanings,
            language,
        )

    @staticmethod
    def read(path: StrPath, encoding: str = "utf-8") -> "Inventory":
        """Read a file of clusters or of sense vectors."""
        from polysemy.sensegram.formats import read_inventory

        return read_inventory(path, encoding)

    def with_inflections(self, inflections: Iterable[tuple[str, str, str]]) -> Self:
        """Add forms, each with its headword and its part of speech or nothing."""
        lines = {f"{headword_of(f).lower()}\t{headword_of(w)}\t{pos}" for f, w, pos in inflections}
        return replace(self, inflections=sorted(lines))

    def bags_of(self, senses: Array) -> Bags:
        """The related words of these senses."""
        spans = blocks(len(senses), 512)
        return Bags.of(bag for span in spans for bag in self.related(senses[span].tolist()))

    def with_bags(self) -> Self:
        """The same senses, described by their related words instead of by vectors."""
        rows = np.arange(len(self.ids), dtype=np.int32)
        return replace(self, meaning_of=rows, meanings=Meanings(self.bags_of(rows)), space=None)

    def alone(self, row: int) -> "Inventory":
        """An inventory of one sense, which holds on to nothing of this one."""
        sense, vector = self.views[row], self.views[row].vector
        texts = sense.label, sense.gloss or "", "\n".join(sense.examples), sense.synset or ""
        labels, glosses, examples, synsets = (Strings.of([text]) for text in texts)
        vectors = None if vector is None else vector[None]
        meanings = Meanings(Bags.of([sense.related]), vectors, labels, glosses, examples, synsets)
        entry = Entry(sense.word, sense.id, 0, 1, pos=sense.pos or "")
        return replace(Inventory.of([entry], meanings), priors=self.priors[[row]])

    def entries(self) -> Iterator[Entry]:
        numbers = self.meaning_of, self.priors, self.numbers
        pos = map(str.strip, self.pos.tobytes().decode())
        return map(Entry, self.words, self.ids, *numbers, pos, self.tallies, self.capitalised)

    def __len__(self) -> int:
        return len(self.headwords)

    def __iter__(self) -> Iterator[str]:
        return (self.words[first] for first in self.bounds[:-1].tolist())

    def __contains__(self, word: str) -> bool:
        return bool(self[word])

    def __getitem__(self, word: str) -> list[Sense]:
        return self.senses(word)

    def __getstate__(self) -> dict[str, Any]:
        """The fields, without what has been computed from them."""
        return {column.name: getattr(self, column.name) for column in fields(self)}

    def __repr__(self) -> str:
        return f"Inventory({len(self):,} words, {len(self.ids):,} senses)"

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        if not isinstance(word, str):
            raise PolysemyError(f"A word must be a str, not {type(word).__name__}.")
        senses = sorted(self.lexicon.of_lemma(word, pos_of(pos)), key=lambda s: -self.priors[s])
        return [self.views[sense] for sense in senses]

    def row_of(self, id: str) -> int:
        if id not in self._rows and (own := id.partition("#")[2]) in self._rows:  # a `Sense.key`
            return self._rows[own]
        if id not in self._rows:
            known = ", ".join(sense.id for sense in self[id.rpartition("#")[0] or id][:8])
            raise PolysemyError(f"There is no sense {id!r}." + (known and f" Try: {known}."))
        return self._rows[id]

    def vectors_of(self, senses: Array | slice | int) -> Array:
        vectors: Array = self.meaning_vectors[self.meaning_of[senses]]
        return vectors

    def related(self, senses: Sequence[int]) -> list[dict[str, float]]:
        """Each sense's stored words or, if none are stored, those nearest to its vector."""
        if (bags := self.meanings.bags) is not None:
            return [bags[self.meaning_of[sense]] for sense in senses]
        if self.space is None:
            return [{} for _ in senses]
        words = [self.words[sense] for sense in senses]
        return self.frequent.related(self.vectors_of(np.array(senses, int)), words)

    @property
    def meaning_vectors(self) -> Array:
        if self.meanings.vectors is None:
            raise PolysemyError("These senses have no vectors yet. Build a model from them.")
        return self.meanings.vectors

    @property
    def working_space(self) -> Space:
        if self.space is None:
            raise PolysemyError("These senses have no word vectors yet. Build a model from them.")
        return self.space

    def derived(self, make: Callable[["Inventory"], T]) -> T:
        """What `make` computes from this inventory, computed once."""
        value: T = self._derived[make]
        return value

    def usual_pos(self, word: str) -> str:
        """The part of speech of the word's commonest sense; `?` if it has no sense."""
        senses = self.lexicon.of_token[word] if self.lexicon.has_pos else ()
        return chr(self.pos[max(senses, key=self.tallies.item)]) if senses else "?"

    @cached_property
    def _derived(self) -> Memo[Any, Any]:
        return Memo(lambda make: make(self))

    @cached_property
    def frequent(self) -> FrequentWords:
        return FrequentWords(self.working_space, self.language)

    @cached_property
    def lexicon(self) -> Lexicon:
        pos = self.pos.tobytes().decode()
        return Lexicon(self.headwords, self.bounds, pos, self.inflections, self.language)

    @cached_property
    def views(self) -> Memo[int, Sense]:
        return Memo(lambda sense: Sense(self, sense))

    @cached_property
    def _rows(self) -> dict[str, int]:
        """By id; a synset's name stands for its first word's sense."""
        rows = index_of(self.ids)
        if self.meanings.synsets is None:
            return rows
        names = list(self.meanings.synsets)
        senses = zip(self.words, map(names.__getitem__, self.meaning_of.tolist()), strict=True)
        named = sorted(
            (name.startswith(word.lower().replace(" ", "_") + "."), name, sense)
            for sense, (word, name) in enumerate(senses)
            if name
        )
        return {name: sense for _, name, sense in named} | rows


def numbered(word: str, weights: Sequence[float], first_meaning: int) -> list[Entry]:
    """Entries for a word's induced senses, in order: `word#1` is the heaviest."""
    order = sorted(range(len(weights)), key=lambda place: -weights[place])
    return [
        Entry(word, f"{word}#{number}", first_meaning + place, weights[place], number)
        for place, number in sorted(zip(order, count(1)))
    ]
