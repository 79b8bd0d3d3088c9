"""The one inventory type, in columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np

from polysemy.lexicon.aliases import filed
from polysemy.lexicon.lexicon import Lexicon
from polysemy.senses.files import read_senses
from polysemy.senses.interlingual import ILI_ENCODING, ili_named, recognised_ilis
from polysemy.senses.parts import Encoding, Entry, Kind, Meanings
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

RELATED_BLOCK = 512
SUGGESTED_IDS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Inventory:
    """Words and their senses. `inventory["oak"]` lists a word's senses; iterating gives the words.

    Inside the package a sense is a row number, and the columns from `words` to `capitalised`
    each have a row for every sense.
    """

    headwords: list[str]
    """Sorted. Each has the senses between two `bounds`, likeliest first."""
    bounds: Array
    words: Strings
    ids: Strings
    """Given once, when a sense is made, and never derived from its place again."""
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
    kind: Kind = Kind.INDUCED
    members: Strings | None = None
    """For each sense, a line for each dictionary id that it stands for, where `ids` do not say."""
    define: Callable[[str], str | None] | None = None
    """Finds the definition of a member, for senses that have none stored."""

    @classmethod
    def of(
        cls,
        entries: Iterable[Entry],
        meanings: Meanings,
        language: str = "en",
        headwords: Iterable[str] | None = None,
        kind: Kind = Kind.INDUCED,
    ) -> Self:
        """Gather entries under their words, or under `headwords`, one for each entry."""
        given = list(entries)
        if not given:
            raise PolysemyError("There are no senses to build an inventory from.")
        spelled = Memo(headword_of)
        keys = [spelled[word] for word in headwords or (entry.word for entry in given)]
        order = sorted(range(len(given)), key=lambda at: (keys[at], -given[at].weight))
        entries = [given[at] for at in order]
        sense_counts = Counter(keys[at] for at in order)
        bounds = bounds_of(list(sense_counts.values()))
        weights = np.array([entry.weight for entry in entries], float)
        return cls(
            headwords=list(sense_counts),
            bounds=bounds,
            words=Strings.of(entry.word for entry in entries),
            ids=Strings.of(entry.id for entry in entries),
            meaning_of=np.array([entry.meaning for entry in entries], np.int32),
            priors=shares(weights, bounds).astype(np.float32),
            numbers=np.array([entry.number for entry in entries], np.int32),
            pos=np.array([ord(entry.pos or " ") for entry in entries], np.uint8),
            tallies=np.array([entry.tally for entry in entries], np.float32),
            capitalised=np.array([entry.capitalised for entry in entries], np.float32),
            meanings=meanings,
            language=language,
            kind=kind,
        )

    @classmethod
    def read(cls, path: StrPath, encoding: str = "utf-8") -> Self:
        """Read a file of clusters or of sense vectors.

        Args:
            path: The file, in one of SenseGram's formats.
            encoding: The encoding of its text.
        """
        entries, meanings = read_senses(path, encoding)
        return cls.of(entries, meanings)

    def with_inflections(self, inflections: Iterable[tuple[str, str, str]]) -> Self:
        """Add forms, each with its headword and its part of speech or nothing."""
        lines = {
            f"{headword_of(form).lower()}\t{headword_of(lemma)}\t{pos}"
            for form, lemma, pos in inflections
        }
        return replace(self, inflections=sorted(lines))

    def with_bags(self) -> Self:
        """The same senses, described by their related words instead of by vectors."""
        rows = np.arange(len(self.ids), dtype=np.int32)
        return replace(self, meaning_of=rows, meanings=Meanings(self.bags_of(rows)), space=None)

    def with_encoding(self, name: str, maker: str, rows: Array) -> Self:
        """Add or replace an array with a row for each meaning. It is saved with the model."""
        if len(rows) != len(self.meaning_vectors):
            raise PolysemyError(
                f"The encoding {name!r} has {len(rows):,} rows, and needs one for each of "
                f"{len(self.meaning_vectors):,} meanings."
            )
        encodings = {**self.meanings.encodings, name: Encoding(maker, rows)}
        return replace(self, meanings=replace(self.meanings, encodings=encodings))

    def encoding(self, name: str, maker: str) -> Array | None:
        """The rows that `with_encoding` added, unless another maker made them."""
        encoding = self.meanings.encodings.get(name)
        return encoding.rows if encoding and encoding.maker == maker else None

    def alone(self, row: int) -> "Inventory":
        """An inventory of one sense, which holds on to nothing of this one."""
        sense = self.views[row]
        vector = sense.vector
        name, maker = ILI_ENCODING
        meanings = Meanings(
            bags=Bags.of([sense.related]),
            vectors=None if vector is None else vector[None],
            labels=Strings.of([sense.label]),
            glosses=Strings.of([sense.gloss or ""]),
            examples=Strings.of(["\n".join(sense.examples)]),
            synsets=Strings.of([sense.synset or ""]),
            aliases=Strings.of(["\n".join(sense.aliases)]),
            encodings={name: Encoding(maker, self.ilis[self.meaning_of[[row]]])},
        )
        entry = Entry(sense.word, sense.id, meaning=0, weight=1, pos=sense.pos or "")
        inventory = Inventory.of([entry], meanings, kind=self.kind)
        members = Strings.of(["\n".join(sense.members)])
        return replace(inventory, priors=self.priors[[row]], members=members)

    def entries(self) -> Iterator[Entry]:
        """The entries from which `of` would make these senses again."""
        pos = (letter.strip() for letter in self.pos.tobytes().decode())
        return map(
            Entry,
            self.words,
            self.ids,
            self.meaning_of,
            self.priors,
            self.numbers,
            pos,
            self.tallies,
            self.capitalised,
        )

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
        """The word's senses, likeliest first; none for an unknown word.

        Args:
            word: A word or phrase. If it has no entry of its own, its lemma's is used.
            pos: Keep only this part of speech: n, v, a, r or a Universal tag.
        """
        if not isinstance(word, str):
            raise PolysemyError(f"A word must be a str, not {type(word).__name__}.")
        rows = self.lexicon.of_lemma(word, pos_of(pos))
        return [self.views[row] for row in sorted(rows, key=lambda row: -self.priors[row])]

    def row_of(self, id: str) -> int:
        """The sense that has this id, this `Sense.key`, or this synset's name, offset or ILI."""
        id_in_key = id.partition("#")[2]
        for name in id, id_in_key:
            if name in self._rows_by_name:
                return self._rows_by_name[name]
        for row in self.synonyms(id)[:1]:
            return self._rows_by_name.get(self.views[row].synset or "", row)
        word = id.rpartition("#")[0] or id
        known = ", ".join(sense.id for sense in self[word][:SUGGESTED_IDS])
        hint = f" Try: {known}." if known else ""
        raise PolysemyError(f"There is no sense {id!r}.{hint}")

    def synonyms(self, name: str) -> list[int]:
        """The senses of the synset that has this offset or ILI; none for any other text."""
        ili = ili_named(name)
        rows: list[int] = np.flatnonzero(self.ilis[self.meaning_of] == ili).tolist() if ili else []
        return rows

    def members_of(self, row: int) -> list[str]:
        """The ids of the dictionary's senses that this one stands for, the commonest first."""
        lines = "" if self.members is None else self.members[row]
        if lines:
            return lines.split("\n")
        return [self.ids[row]] if self.kind.is_dictionary else []

    def headword_of(self, row: int) -> str:
        return self.headwords[int(self.bounds.searchsorted(row, "right")) - 1]

    def vectors_of(self, senses: Array | slice | int) -> Array:
        vectors: Array = self.meaning_vectors[self.meaning_of[senses]]
        return vectors

    def related(self, senses: Sequence[int]) -> list[dict[str, float]]:
        """Each sense's stored words or, if none are stored, those nearest to its vector."""
        bags = self.meanings.bags
        if bags is not None:
            return [bags[self.meaning_of[sense]] for sense in senses]
        if self.space is None:
            return [{} for _ in senses]
        words = [self.words[sense] for sense in senses]
        return self.frequent.related(self.vectors_of(np.array(senses, int)), words)

    def bags_of(self, senses: Array) -> Bags:
        """The related words of these senses."""

        def each_bag() -> Iterator[dict[str, float]]:
            for block in blocks(len(senses), RELATED_BLOCK):
                yield from self.related(senses[block].tolist())

        return Bags.of(each_bag())

    def usual_pos(self, word: str) -> str:
        """The part of speech of the word's commonest sense; `?` if it has no sense."""
        senses = self.lexicon.of_token[word] if self.lexicon.has_pos else ()
        if not senses:
            return "?"
        commonest = max(senses, key=self.tallies.item)
        return chr(self.pos[commonest])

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

    @cached_property
    def ilis(self) -> Array:
        """Each meaning's number in the interlingual index, or 0."""
        stored = self.encoding(*ILI_ENCODING)
        if stored is not None:
            return stored
        glosses = self.meanings.glosses
        if self.kind is Kind.WORDNET and glosses is not None:
            return recognised_ilis(list(glosses), self.ids, self.meaning_of)
        return np.zeros(self.meaning_of.max() + 1, np.int32)

    @cached_property
    def frequent(self) -> FrequentWords:
        return FrequentWords(self.working_space, self.language)

    @cached_property
    def lexicon(self) -> Lexicon:
        pos = self.pos.tobytes().decode()
        is_glossary = self.kind is Kind.GLOSSARY
        return Lexicon(
            self.headwords,
            self.bounds,
            pos,
            self.inflections,
            self.language,
            self.words,
            is_glossary,
            filed(self._aliases()),
            is_induced=self.kind is Kind.INDUCED,
        )

    def _aliases(self) -> Iterator[tuple[str, int]]:
        if self.meanings.aliases is not None:
            for row in range(len(self.ids)):
                yield from ((alias, row) for alias in Sense(self, row).aliases)

    @cached_property
    def views(self) -> Memo[int, Sense]:
        """The `Sense` for each row, made when it is first asked for."""
        return Memo(lambda row: Sense(self, row))

    @cached_property
    def _derived(self) -> Memo[Any, Any]:
        return Memo(lambda make: make(self))

    @cached_property
    def _rows_by_name(self) -> dict[str, int]:
        """By id, by member, and by synset, which stands for the sense that it is named after."""
        by_id = {}
        for row, lines in enumerate(self.members or ()):
            by_id.update(dict.fromkeys(lines.splitlines(), row))
        by_id |= index_of(self.ids)
        if self.meanings.synsets is None:
            return by_id
        synsets = list(self.meanings.synsets)
        any_member = {}
        namesakes = {}
        for row, (word, meaning) in enumerate(
            zip(self.words, self.meaning_of.tolist(), strict=True)
        ):
            synset = synsets[meaning]
            if synset:
                any_member[synset] = row
            if synset.startswith(word.lower().replace(" ", "_") + "."):
                namesakes[synset] = row
        return any_member | namesakes | by_id
