"""An inventory with vectors, and the method that tags with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np

from polysemy.api.methods import STORED, MethodOptions, configure
from polysemy.display.lists import SenseList, TagList
from polysemy.display.plot import Plot, PlotOptions, plot
from polysemy.lexicon.targets import Target, find, occurrences, scan
from polysemy.senses.inventory import Inventory, Meanings
from polysemy.senses.sense import Sense
from polysemy.storage import folder as storage
from polysemy.support.arrays import Array, top, unit
from polysemy.support.bags import Bags
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.tagging.batch import Method
from polysemy.tagging.tagger import Tagger
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document, as_document
from polysemy.veclesk.network import LEMMA_THRESHOLD, SENSE_THRESHOLD, Network
from polysemy.vectors.space import Space
from polysemy.vectors.words import WordVectors


@dataclass(frozen=True, eq=False)
class Content:
    """What a model folder holds."""

    inventory: Inventory
    method: Method
    is_glossary: bool = False
    """Every term of a glossary is worth a tag, even one with a single sense."""


STORED_TYPES = Content, Inventory, Meanings, Bags, Space, WordVectors, *STORED


@dataclass(frozen=True, eq=False, repr=False)
class SenseModel(Content):
    about: dict[str, Any] = field(default_factory=dict)
    """How the model was built."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        content, about = storage.load(folder, STORED_TYPES)
        return cls(content.inventory, content.method, content.is_glossary, about)

    def save(self, folder: StrPath, compact: bool = False) -> None:
        """Write the model. `compact` stores vectors in a byte a number, without context vectors."""
        inventory, space = self.inventory, self.inventory.working_space
        if compact:
            slim = replace(space, vectors=replace(space.vectors, contexts=None))
            inventory = replace(inventory, space=slim)
        content = Content(inventory, self.method, self.is_glossary)
        storage.save(Path(folder), content, self.about, compact)

    @property
    def vectors(self) -> WordVectors:
        return self.inventory.working_space.vectors

    def info(self) -> dict[str, Any]:
        """What the model holds, and how it was built."""
        sizes = np.diff(self.inventory.bounds)
        return {
            "language": self.inventory.language,
            "words": len(sizes),
            "ambiguous words": int((sizes > 1).sum()),
            "senses": int(sizes.sum()),
            "word vectors": len(self.vectors),
            "dimensions": self.vectors.matrix.shape[1],
        } | self.about

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """The word's senses, likeliest first; none for an unknown word."""
        return SenseList(self.inventory.senses(word, pos))

    def similar(self, sense: Sense | str, count: int = 10) -> list[tuple[Sense, float]]:
        """The nearest other senses, with their cosines."""
        if not isinstance(count, Integral) or count < 1:
            raise PolysemyError(f"count must be a whole number above 0, not {count!r}.")
        inventory = self.inventory
        row = self._row(sense)
        meanings = inventory.meaning_vectors @ unit(inventory.vectors_of(row)) / self._lengths
        cosines = meanings[inventory.meaning_of].clip(-1, 1)
        best = [other for other in top(cosines, count + 1).tolist() if other != row]
        return [(inventory.views[other], float(cosines[other])) for other in best[:count]]

    def network(
        self,
        sense: Sense | str,
        lemma_threshold: float = LEMMA_THRESHOLD,
        sense_threshold: float = SENSE_THRESHOLD,
    ) -> list[tuple[Sense, float]]:
        """VecLesk's rel(S, δ1, δ2): the senses near both this one and its word, nearest first."""
        inventory, row = self.inventory, np.array([self._row(sense)])
        [(meanings, cosines)] = inventory.derived(Network).related(
            row, lemma_threshold, sense_threshold
        )
        senses = np.flatnonzero(np.isin(inventory.meaning_of, meanings))
        cosines = cosines[meanings.searchsorted(inventory.meaning_of[senses])]
        return [
            (inventory.views[int(senses[at])], float(cosines[at]))
            for at in top(cosines, len(senses))
        ]

    def plot(self, word: str, **options: Unpack[PlotOptions]) -> Plot:
        """The word's ego network, with one colour a sense."""
        return plot(self.inventory, self.network, word, **options)

    def to_gensim(self) -> Any:
        """The sense vectors as `KeyedVectors`, in the working space, each under its `Sense.key`."""
        from gensim.models import KeyedVectors

        from polysemy.sensegram.formats import sense_keys

        keyed = KeyedVectors(self.vectors.matrix.shape[1])
        keyed.add_vectors(sense_keys(self.inventory), self.inventory.vectors_of(slice(None)))
        return keyed

    def disambiguate(
        self,
        text: str | Document,
        word: str | None = None,
        *,
        span: tuple[int, int] | None = None,
        pos: str | None = None,
        min_confidence: float = 0,
        **options: Unpack[MethodOptions],
    ) -> Tag:
        """The sense of the word at `span`, or else where it first occurs."""
        return next(self._tagger(min_confidence, options).targets([Target(text, word, span, pos)]))

    def disambiguate_many(
        self,
        targets: Iterable[Target],
        *,
        min_confidence: float = 0,
        **options: Unpack[MethodOptions],
    ) -> Iterator[Tag]:
        """A tag for each target, in order. Keep those of one text together."""
        return self._tagger(min_confidence, options).targets(targets)

    def tag(
        self,
        text: str | Document,
        *,
        word: str | None = None,
        all_words: bool = False,
        min_confidence: float = 0,
        **options: Unpack[MethodOptions],
    ) -> list[Tag]:
        """Tags for the ambiguous words, for all known words, or for each occurrence of `word`."""
        if word is not None:
            occurrences(as_document(text), self.inventory.lexicon, word)
        tags = self.tag_many(
            [text], word=word, all_words=all_words, min_confidence=min_confidence, **options
        )
        return TagList(next(tags), as_document(text).text)

    def tag_many(
        self,
        texts: Iterable[str | Document],
        *,
        word: str | None = None,
        all_words: bool = False,
        min_confidence: float = 0,
        **options: Unpack[MethodOptions],
    ) -> Iterator[list[Tag]]:
        """`tag` for each text, streaming. A text that lacks `word` has no tags."""
        if isinstance(texts, str | Document):
            raise PolysemyError("tag_many takes several texts. For one, call tag.")
        lexicon, fewest = self.inventory.lexicon, 1 if all_words or self.is_glossary else 2
        content_only = self.inventory.language == "en" and not self.is_glossary
        return self._tagger(min_confidence, options).documents(
            (
                document,
                scan(document, lexicon, fewest, content_only)
                if word is None
                else find(document, lexicon, word),
            )
            for document in map(as_document, texts)
        )

    def __repr__(self) -> str:
        return f"SenseModel({len(self.inventory):,} words, {len(self.inventory.ids):,} senses)"

    def _row(self, sense: Sense | str) -> int:
        return self.inventory.row_of(sense.id if isinstance(sense, Sense) else str(sense))

    def _tagger(self, min_confidence: float, options: MethodOptions) -> Tagger:
        return Tagger(self.inventory, configure(self.method, options), min_confidence)

    @cached_property
    def _lengths(self) -> Array:
        lengths: Array = np.maximum(np.linalg.norm(self.inventory.meaning_vectors, axis=1), 1e-20)
        return lengths
