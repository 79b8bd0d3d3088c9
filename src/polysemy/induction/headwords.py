"""Which words get senses."""

from typing import TypedDict

import numpy as np

from polysemy.support.arrays import Array, dots
from polysemy.support.errors import PolysemyError
from polysemy.text.language import lemma_of
from polysemy.text.tokens import is_word
from polysemy.vectors.space import Space
from polysemy.vectors.words import WordVectors

SAME_WORD = 0.5
"""The cosine above which a form counts as used just as its lemma is."""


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
    if counts is not None and counts.max(initial=0) >= 1:  # smaller numbers are frequencies
        passed &= counts >= settings["sense_count"]
    passed &= passed.cumsum() <= (settings["max_words"] or len(words))
    return passed


def chosen_rows(vectors: WordVectors, settings: Selection) -> Array:
    """The rows of the words that are to get senses."""
    rows = np.flatnonzero(eligible(vectors.words, vectors.counts, settings))
    if not len(rows):
        raise too_few_uses(settings)
    return rows


def too_few_uses(settings: Selection) -> PolysemyError:
    count = settings["sense_count"]
    return PolysemyError(f"No word occurs {count} times. Give more text, or lower --sense-count.")


def inflections_among(words: list[str], space: Space, language: str) -> dict[str, str]:
    """The lemma of each word that is used just as its lemma is: "mice", but not "glasses"."""
    known = set(words)
    lemmas = {}
    for word in words:
        lemma = lemma_of(word, language)
        if lemma != word and lemma in known:
            lemmas[word] = lemma
    form_vectors = space[space.vectors.rows(lemmas.keys())]  # (forms, dimensions)
    lemma_vectors = space[space.vectors.rows(lemmas.values())]
    cosines = zip(lemmas, dots(form_vectors, lemma_vectors), strict=True)
    alike = {form: lemmas[form] for form, cosine in cosines if cosine > SAME_WORD}
    # A lemma that is itself folded into another has no senses to lend.
    return {form: lemma for form, lemma in alike.items() if lemma not in alike}
