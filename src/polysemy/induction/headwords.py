"""Which words get senses."""

from typing import TypedDict

import numpy as np

from polysemy.support.arrays import Array, dots
from polysemy.text.language import lemma_of
from polysemy.text.tokens import is_word
from polysemy.vectors.space import Space
from polysemy.vectors.words import WordVectors

SAME_WORD = 0.5


class Selection(TypedDict, total=False):
    sense_count: int
    """Find senses for words seen this often."""
    only_letters: bool
    """Find senses only for words of letters, points and dashes."""
    max_words: int | None
    """Find senses for at most this many of the commonest words."""


def eligible(words: list[str], counts: Array | None, settings: Selection) -> Array:
    """Whether each word passes the filters. Words come commonest first."""
    passed = np.array([not settings["only_letters"] or is_word(word) for word in words], bool)
    if counts is not None and counts.max() >= 1:  # smaller numbers are frequencies
        passed &= counts >= settings["sense_count"]
    passed &= passed.cumsum() <= (settings["max_words"] or len(words))
    return passed


def subset(vectors: WordVectors, kept: Array) -> WordVectors:
    return WordVectors([vectors.words[row] for row in np.flatnonzero(kept)], vectors.matrix[kept])


def inflections_among(words: list[str], space: Space, language: str) -> dict[str, str]:
    """The lemma of each word that is used just as its lemma is: "mice", but not "glasses"."""
    known = set(words)
    lemmas = {word: lemma_of(word, language) for word in words}
    pairs = [(word, lemma) for word, lemma in lemmas.items() if lemma != word and lemma in known]
    forms, bases = (space[space.vectors.rows(pair[side] for pair in pairs)] for side in (0, 1))
    alike = dict(
        p for p, cosine in zip(pairs, dots(forms, bases), strict=True) if cosine > SAME_WORD
    )
    return {word: lemma for word, lemma in alike.items() if lemma not in alike}
