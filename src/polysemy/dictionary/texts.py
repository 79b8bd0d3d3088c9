"""A dictionary's texts as counts of words, and the weights that follow from them."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import numpy as np

from polysemy.dictionary.dictionary import Concept
from polysemy.support.arrays import Array, Memo
from polysemy.support.bags import Bags
from polysemy.text.english import STOP_WORDS
from polysemy.text.language import stems_of
from polysemy.text.tokens import normalize, tokenize
from polysemy.vectors.words import TELLING_SIZE, UNKNOWN, WordVectors

LARGE = 5_000
"""Fewer definitions say too little about how common words are."""
TYPICAL_LENGTH = 15


class Texts:
    def __init__(self, concepts: list[Concept], vectors: WordVectors, language: str) -> None:
        self.vectors, self._language = vectors, language
        self._stop_words = _stop_words(vectors, language)
        self._words = Memo(self._content_words, limit=10_000_000)
        self.is_large = sum(bool(concept.definition) for concept in concepts) >= LARGE
        self._counts = self.bags(" ".join([c.definition, *c.examples, *c.lemmas]) for c in concepts)
        self._rows = vectors.rows(self._counts.terms)
        self._stems = Bags.of({stem: 1} for stem in stems_of(self._counts.terms, language))
        self.idf = self._idf()
        """For each word vector, and last for words that have none."""
        self.words = self._counts.scaled(self.idf[self._rows])
        """Each concept's definition, examples and lemmas, weighted by IDF."""
        self.stems = Bags(self._stems.terms, self.words.weights @ self._stems.weights)

    def bags(self, texts: Iterable[str]) -> Bags:
        """The content words of each text, in lower case, with their counts."""
        words = self._words.__getitem__
        return Bags.of(Counter(chain.from_iterable(map(words, text.split()))) for text in texts)

    def frequencies(self) -> Array | None:
        """How often a large dictionary has each word that has a vector."""
        known, counts = self._rows != UNKNOWN, self._counts.weights.sum(axis=0)
        totals: Array = np.bincount(self._rows[known], counts[known], len(self.vectors)) + 1e-6
        return totals if self.is_large else None

    def _idf(self) -> Array:
        words = self.vectors.words
        if self.is_large:
            stems = (self._counts.weights @ self._stems.weights).indices
            found = dict(zip(self._stems.terms, np.bincount(stems).tolist(), strict=True))
            counts = [found.get(stem, 0) for stem in stems_of(words, self._language)]
            shares = (np.append(counts, 0) + 1) / len(self._counts)
        else:
            frequencies = self.vectors.frequencies * (len(words) >= TELLING_SIZE)
            shares = TYPICAL_LENGTH * np.append(frequencies, 0) + 1e-5
        is_content = [word.lower() not in self._stop_words for word in words]
        idf: Array = (np.maximum(-np.log(shares), 0) * [*is_content, True]).astype(np.float32)
        return idf

    def _content_words(self, chunk: str) -> list[str]:
        words = (normalize(token).lower() for token in tokenize(chunk) if token[0].isalnum())
        return [word for word in words if word not in self._stop_words]


def _stop_words(vectors: WordVectors, language: str) -> set[str]:
    if language == "en":
        return STOP_WORDS
    common = vectors.is_function_word(np.arange(len(vectors)))
    return {vectors.words[row].lower() for row in np.flatnonzero(common)}
