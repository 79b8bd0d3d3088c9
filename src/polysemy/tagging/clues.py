"""Adding up the pulls of several kinds of evidence, token by token."""

from collections.abc import Iterable

import numpy as np
import regex

from polysemy.support.arrays import Array
from polysemy.tagging.batch import Batch
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.grammar_words import grammar_words
from polysemy.text.tokens import is_unspaced

IDEOGRAPH = regex.compile(r"\p{Han}")
CLUE_WINDOW = 20
"""Clues are sought this many tokens to each side."""


def can_be_clue(token: str, language: str) -> bool:
    """Whether the token means something to a reader. One kana or Thai letter does not."""
    grammar = FUNCTION_WORDS if language == "en" else grammar_words(language).words
    is_letter = is_unspaced(token) and len(token) <= 2 and not IDEOGRAPH.match(token)
    return token[:1].isalnum() and token.lower() not in grammar and not is_letter


def summed_pulls(
    batch: Batch, targets: slice, parts: Iterable[tuple[Array, Array]]
) -> tuple[Array, Array]:
    """One row of positions and pulls for each target, from several, as `Explain` gives them."""
    window = batch.window(targets, CLUE_WINDOW)
    first = batch.first[targets, None]
    last = batch.last[targets, None]
    total = np.zeros(window.positions.shape)
    for positions, pulls in parts:
        is_before = positions < first
        columns = CLUE_WINDOW + np.where(is_before, positions - first, positions - last)
        is_near = (is_before | (positions >= last)) & (columns >= 0) & (columns < 2 * CLUE_WINDOW)
        rows, _ = np.nonzero(is_near)
        np.add.at(total, (rows, columns[is_near]), pulls[is_near])
    return window.positions, total * window.inside
