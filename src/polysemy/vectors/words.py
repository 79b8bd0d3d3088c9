"""Word vectors, with their counts and context vectors when those are known."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from polysemy.support.arrays import Array, Memo, index_of
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.text.tokens import key_of
from polysemy.vectors.formats import read_vectors

UNKNOWN = -1
"""The row of a word that has no vector."""
FUNCTION_WORD_SHARE = 1.5e-3
TELLING_SIZE = 5_000
"""A smaller vocabulary says too little about how common its words are."""


@dataclass(frozen=True, eq=False, repr=False)
class WordVectors:
    """A vector for each word. `vectors["bank"]` gives one.

    Args:
        words: The vocabulary. Without `counts`, the commonest words must come first.
        matrix: The vectors, of shape (words, dimensions).
        counts: How often each word occurred.
        contexts: word2vec's output vectors, shaped like `matrix`, which the `probability` method
            reads.
    """

    words: list[str]
    matrix: Array
    counts: Array | None = None
    contexts: Array | None = None

    def __post_init__(self) -> None:
        if np.ndim(self.matrix) != 2 or len(self.matrix) != len(self.words):
            raise PolysemyError("Word vectors need a matrix with one row for each word.")
        object.__setattr__(self, "matrix", np.asarray(self.matrix, np.float32))
        if self.counts is not None:
            object.__setattr__(self, "counts", np.asarray(self.counts))

    @classmethod
    def read(cls, path: StrPath, encoding: str = "utf-8") -> Self:
        """Read word2vec text or binary, GloVe or fastText `.vec`, compressed or not.

        Rows that cannot be used are left out, with a warning.

        Args:
            path: The file. Its content tells the format.
            encoding: The encoding of its words.
        """
        words, matrix = read_vectors(path, encoding)
        return cls(words, matrix)

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def __getitem__(self, word: str) -> Array:
        if word not in self.index:
            raise PolysemyError(f"There is no vector for {word!r}.")
        vector: Array = self.matrix[self.index[word]]
        return vector

    def __repr__(self) -> str:
        return f"WordVectors({len(self):,} words, {self.matrix.shape[1]} dimensions)"

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's row."""
        return index_of(self.words)

    def find(self, token: str) -> int:
        """The row for a token as it stands in a text: its own, or one in another case."""
        key = key_of(token)
        for spelling in (token, key, key.lower(), key.capitalize()):
            if spelling in self.index:
                return self.index[spelling]
            if spelling in self._respelled:
                return self._respelled[spelling]
        return UNKNOWN

    def rows(self, tokens: Iterable[str]) -> Array:
        """The row that `find` gives for each token."""
        found = self._found
        return np.fromiter([found[token] for token in tokens], np.int32)

    @cached_property
    def _respelled(self) -> dict[str, int]:
        """Rows by the spelling that tokens are looked up under, where that is not their own."""
        rows: dict[str, int] = {}
        for word in self.words:
            if word.isascii() and " " not in word:
                continue
            key = key_of(word)
            if key != word:
                rows.setdefault(key, self.index[word])
        return rows

    @cached_property
    def _found(self) -> Memo[str, int]:
        return Memo(self.find)

    @cached_property
    def frequencies(self) -> Array:
        """Each word's share of the text: from the counts, or else by Zipf's law."""
        counts = 1 / np.arange(3, len(self) + 3) if self.counts is None else self.counts
        shares: Array = counts / counts.sum()
        return shares

    def is_function_word(self, rows: Array) -> Array:
        """In any language, the few commonest words are grammar."""
        return (self.frequencies[rows] > FUNCTION_WORD_SHARE) & (len(self) >= TELLING_SIZE)

    def with_counts(self, counts: Mapping[str, float]) -> Self:
        """These vectors, commonest word first. Counts in one case serve words in another.

        Args:
            counts: How often words occur. A word without a count is taken as rarer than all others.
        """
        known = np.array([counts.get(word) or counts.get(word.lower(), 0) for word in self.words])
        if not known.any():
            raise PolysemyError("None of the counted words has a vector. Do the languages match?")
        known = np.where(known > 0, known, known[known > 0].min() / 2)
        order = np.argsort(-known, kind="stable")
        return replace(
            self,
            words=[self.words[row] for row in order],
            matrix=self.matrix[order],
            counts=known[order],
            contexts=None if self.contexts is None else self.contexts[order],
        )
