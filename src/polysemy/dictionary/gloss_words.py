"""A dictionary's texts as counts of words, and the weights that follow from them."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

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
"""The words in a definition."""
SHORTEST_PART = 5
"""A shorter start or end of a word is too often another word by chance."""
LONGEST_PART = 30


class GlossWords:
    """The content words of each concept's definition, examples and lemmas.

    In a glossary, a term says nothing about which of its meanings it has, or whether it has any.
    So it is left out, and the parts of a word that has no vector stand beside that word.
    """

    def __init__(
        self,
        concepts: list[Concept],
        vectors: WordVectors,
        language: str,
        is_glossary: bool = False,
    ) -> None:
        self._is_glossary = is_glossary
        self.vectors = vectors
        self._language = language
        self._stop_words = _stop_words(vectors, language)
        self._words_of_chunk = Memo(self._content_words, limit=10_000_000)
        self.is_large = sum(bool(concept.definition) for concept in concepts) >= LARGE

        self._counts = self.bags(self._whole_text(concept) for concept in concepts)
        self._rows = vectors.rows(self._counts.terms)  # (terms,)
        self._stem_of_term = Bags.of({stem: 1} for stem in stems_of(self._counts.terms, language))

        self.idf = self._idf()
        """For each word vector, and last for words that have none."""
        self.words = self._counts.scaled(self.idf[self._rows])
        """Each concept's words, weighted by IDF."""
        self.stems = Bags(self._stem_of_term.terms, self.words.weights @ self._stem_of_term.weights)
        """The same, by their stems."""

    def bags(self, texts: Iterable[str]) -> Bags:
        """The content words of each text, in lower case, with their counts."""
        words_of = self._words_of_chunk

        def counted(text: str) -> Counter[str]:
            words = []
            for chunk in text.split():
                words += words_of[chunk]
            return Counter(words)

        return Bags.of(map(counted, texts))

    def frequencies(self) -> Array | None:
        """How often a large dictionary has each word that has a vector."""
        if not self.is_large:
            return None
        known = self._rows != UNKNOWN
        counts = self._counts.weights.sum(axis=0)  # (terms,)
        totals: Array = np.bincount(self._rows[known], counts[known], len(self.vectors)) + 1e-6
        return totals

    def _idf(self) -> Array:
        shares = self._counted_shares() if self.is_large else self._estimated_shares()
        is_content = [word.lower() not in self._stop_words for word in self.vectors.words]
        idf: Array = np.maximum(-np.log(shares), 0) * [*is_content, True]
        return idf.astype(np.float32)

    def _counted_shares(self) -> Array:
        """The share of the concepts that have each word's stem; last, that of an unknown word."""
        stems = self._stem_of_term
        concepts_by_stems = self._counts.weights @ stems.weights
        concept_counts = np.bincount(concepts_by_stems.indices).tolist()
        of_stem = dict(zip(stems.terms, concept_counts, strict=True))
        counts = [of_stem.get(stem, 0) for stem in stems_of(self.vectors.words, self._language)]
        shares: Array = (np.append(counts, 0) + 1) / len(self._counts)
        return shares

    def _estimated_shares(self) -> Array:
        """The same shares, as the words' frequencies in ordinary text suggest them."""
        frequencies = self.vectors.frequencies * (len(self.vectors) >= TELLING_SIZE)
        shares: Array = TYPICAL_LENGTH * np.append(frequencies, 0) + 1e-5
        return shares

    def _content_words(self, chunk: str) -> list[str]:
        words = (normalize(token).lower() for token in tokenize(chunk) if token[0].isalnum())
        if self._is_glossary:
            words = (part for word in words for part in [word, *self._known_parts(word)])
        return [word for word in words if word not in self._stop_words]

    def _known_parts(self, word: str) -> list[str]:
        """For a word without a vector: its hyphenated parts, or its longest start or end."""
        find = self.vectors.find
        if find(word) != UNKNOWN:
            return []
        if "-" in word:
            return [part for part in word.split("-") if find(part) != UNKNOWN]
        sizes = range(min(len(word) - 1, LONGEST_PART), SHORTEST_PART - 1, -1)
        parts = (part for size in sizes for part in (word[:size], word[-size:]))
        return list(islice((part for part in parts if find(part) != UNKNOWN), 1))

    def _whole_text(self, concept: Concept) -> str:
        texts = [concept.definition, *concept.examples, *concept.lemmas]
        term = concept.lemmas[0] if self._is_glossary else ""
        if not term or " " in term:
            return " ".join(texts)
        tokens = [token for token in tokenize(" ".join(texts)) if token[0].isalnum()]
        others = " ".join(token for token in tokens if token.lower() != term.lower())
        words = [word for chunk in others.split() for word in self._words_of_chunk[chunk]]
        return others if (self.vectors.rows(words) != UNKNOWN).any() else " ".join(texts)


def _stop_words(vectors: WordVectors, language: str) -> set[str]:
    if language == "en":
        return STOP_WORDS
    is_common = vectors.is_function_word(np.arange(len(vectors)))
    return {vectors.words[row].lower() for row in np.flatnonzero(is_common)}
