"""A bounded sample of each word's uses on each side of a shelf."""

from typing import NamedTuple

import numpy as np

from polysemy.analysis.mentions import Finder, Mentions
from polysemy.analysis.shelf import Shelf
from polysemy.support.arrays import Array, bounds_of, ranges
from polysemy.text.document import Document

LOT_BITS = 31
LATER = 1 << LOT_BITS
"""Added to the lot of a use that is not its word's first in a document."""
MIXER = np.uint64(0x9E3779B97F4A7C15)


class Line(NamedTuple):
    """A sentence in which a word is used.

    Attributes:
        text: The sentence, with single spaces.
        start: The word's first character.
        end: The character after its last.
        file: The file that it was read from, if any.
        line: Its line there, or its row in a table.
    """

    text: str
    start: int
    end: int
    file: str | None = None
    line: int | None = None

    def parts(self, reach: int) -> tuple[str, str, str]:
        """The word, between at most `reach` characters of whole words on each side."""
        before = self.text[: self.start]
        after = self.text[self.end :]
        if len(before) > reach:
            before = "… " + before[-reach:].split(" ", 1)[-1]
        if len(after) > reach:
            after = after[:reach].rsplit(" ", 1)[0] + " …"
        return before, self.text[self.start : self.end], after


class Sample(NamedTuple):
    """Some of one word's uses, side after side. It is plain data, so any worker can take it."""

    word: str
    length: int
    """The word's number of tokens."""
    counts: list[int]
    """All its uses on each side, sampled or not."""
    side_of: Array  # (uses,)
    documents: list[Document]
    """Each use's sentence."""
    firsts: list[int]
    """The word's first token in each."""
    origins: list[tuple[str | None, int | None]]

    def line(self, use: int) -> Line:
        first = self.firsts[use]
        document = self.documents[use]
        return Line(document.text, *document.span(first, first + self.length), *self.origins[use])

    def only(self, uses: list[int]) -> "Sample":
        return self._replace(
            side_of=self.side_of[uses],
            documents=[self.documents[use] for use in uses],
            firsts=[self.firsts[use] for use in uses],
            origins=[self.origins[use] for use in uses],
        )


class Draw:
    """Up to `most` uses of each word on each side, by a lot that depends on the sentence alone.

    A repeated sentence is drawn once. A word's first use in each document comes before any
    later one, since the uses in one document mostly share a meaning.

    Attributes:
        words: The finder's.
        counts: Words by sides: all the uses.
        distinct: Words by sides: the uses, without those in repeated sentences.
    """

    def __init__(self, shelf: Shelf, finder: Finder, most: int) -> None:
        self._shelf = shelf
        self._lengths = finder.lengths
        self.words = finder.words
        shape = (len(self.words), len(shelf.sides))
        cells = shape[0] * shape[1]  # a cell is one word on one side
        counts = np.zeros(cells, np.int64)
        distinct = np.zeros(cells, np.int64)
        keys = np.zeros(0, np.int64)  # a use's cell, and then its lot
        positions = np.zeros(0, np.int64)
        sizes = np.zeros(cells, np.int64)
        for mentions in finder.mentions():
            cell_of, lots, is_repeat = self._lots(mentions)
            counts += np.bincount(cell_of, minlength=cells)
            added = np.bincount(cell_of[~is_repeat], minlength=cells)
            distinct += added
            sizes += added
            keys = np.append(keys, (cell_of * 2 * LATER + lots)[~is_repeat])
            positions = np.append(positions, mentions.positions[~is_repeat])

            starts = bounds_of(sizes)[:-1]
            sizes = np.minimum(sizes, most)
            kept = np.argsort(keys, kind="stable")[ranges(starts, starts + sizes)]
            keys = keys[kept]
            positions = positions[kept]
        self.counts = counts.reshape(shape)
        self.distinct = distinct.reshape(shape)
        self._sizes = sizes.reshape(shape)
        self._starts = bounds_of(sizes)[:-1].reshape(shape)
        self._positions = positions

    def sample(self, word: int, most: int) -> Sample:
        """The first `most` uses that were drawn of this word on each side."""
        shelf = self._shelf
        sizes = np.minimum(self._sizes[word], most)  # (sides,)
        positions = self._positions[ranges(self._starts[word], self._starts[word] + sizes)]
        sentences = shelf.corpus.breaks.searchsorted(positions)
        return Sample(
            word=self.words[word],
            length=self._lengths[word],
            counts=self.counts[word].tolist(),
            side_of=np.arange(len(sizes)).repeat(sizes),
            documents=[one_sentence(text) for text in shelf.corpus.passages.picked(sentences)],
            firsts=(positions - shelf.starts[sentences]).tolist(),
            origins=shelf.origins(sentences),
        )

    def _lots(self, mentions: Mentions) -> tuple[Array, Array, Array]:
        """For each mention: its cell, its lot, and whether its sentence is a repeat."""
        shelf = self._shelf
        sentences = shelf.corpus.breaks.searchsorted(mentions.positions)
        cell_of = mentions.words * len(shelf.sides) + shelf.side_of[sentences]
        tokens = (mentions.positions - shelf.starts[sentences]).astype(np.uint64)
        mixed = (shelf.digests[sentences] + tokens) * MIXER
        lots = (mixed >> np.uint64(64 - LOT_BITS)).astype(np.int64) + LATER

        is_repeat = shelf.is_repeat[sentences]
        fresh = np.flatnonzero(~is_repeat)
        in_document = mentions.words[fresh] << 32 | shelf.document_of[sentences[fresh]]
        _, firsts = np.unique(in_document, return_index=True)
        lots[fresh[firsts]] -= LATER
        return cell_of, lots, is_repeat


def one_sentence(text: str) -> Document:
    document = Document(text)
    document.sentences = [0]
    return document
