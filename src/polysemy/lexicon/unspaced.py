"""Cutting text that has no spaces into a wordnet's words.

Each character of such a script is a token. Of all the ways to cover a run of them with entries,
function words and unknown characters, the one with the fewest and likeliest parts is taken.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.text.document import Document
from polysemy.text.grammar_words import grammar_words
from polysemy.text.japanese import is_hiragana, is_katakana
from polysemy.text.tokens import is_unspaced

UNSPACED_LANGUAGES = ("ja", "km", "lo", "my", "th", "yue", "zh")
LONGEST_WORD = 40
LONGEST_FUNCTION_WORD = 7
SHORTEST_LOAN_PART = 3
"""A run of katakana is one loanword, unless all of it is made of entries at least this long."""

# What each kind of part costs.
FUNCTION_WORD = 0.9
ENTRY = 1.0
HIRAGANA_ENTRY = 1.5
"""Words are mostly written with kanji, so hiragana that spells one may well be grammar."""
SHORT_HIRAGANA_ENTRY = 1.9
UNKNOWN_CHARACTER = 1.7
UNKNOWN_LOANWORD = 3.5


class Part(NamedTuple):
    first: int
    last: int
    """The token after its last."""
    senses: Senses
    """Empty for a function word, or for what the wordnet lacks."""
    cost: float


def unspaced_words(document: Document, lexicon: Lexicon) -> tuple[list[Part], set[int]]:
    """The entries that stand in the document's runs, and all the tokens of those runs."""
    words: list[Part] = []
    covered: set[int] = set()
    if document.lemmas or document.tags:  # another tokeniser has cut the text
        return words, covered
    for start, end in _runs(document):
        covered.update(range(start, end))
        # The token after the run is shown too, since a comma tells that a verb's stem ends there.
        is_before_comma = document.tokens[end : end + 1] == ["、"]
        parts = _cheapest(document.tokens[start : end + is_before_comma], lexicon)
        entries = [part for part in parts if part.senses]
        words += [own._replace(first=start + own.first, last=start + own.last) for own in entries]
    return words, covered


def _runs(document: Document) -> Iterator[tuple[int, int]]:
    """The stretches of letters that touch each other, and have some of an unspaced script."""
    tokens = document.tokens
    offsets = document.offsets
    start = 0
    for at in range(1, len(tokens) + 1):
        touches = at < len(tokens) and offsets[2 * at - 1] == offsets[2 * at]
        if touches and tokens[at][:1].isalpha() and tokens[at - 1][:1].isalpha():
            continue
        if any(map(is_unspaced, tokens[start:at])):
            yield start, at
        start = at


def _cheapest(tokens: list[str], lexicon: Lexicon) -> list[Part]:
    """The parts that cover the tokens at the least cost. In a tie, later parts are longer."""
    costs = [0.0] + [math.inf] * len(tokens)
    last_parts: dict[int, Part] = {}
    for first in range(len(tokens)):
        if costs[first] == math.inf:
            continue
        for part in _parts_at(tokens, first, lexicon):
            cost = costs[first] + part.cost
            if cost < costs[part.last] - 1e-9:
                costs[part.last] = cost
                last_parts[part.last] = part
    parts = [last_parts[len(tokens)]]
    while parts[-1].first:
        parts.append(last_parts[parts[-1].first])
    return parts[::-1]


def _parts_at(tokens: list[str], first: int, lexicon: Lexicon) -> Iterator[Part]:
    function_words = grammar_words(lexicon.language).words
    for last in range(first + 1, min(first + LONGEST_FUNCTION_WORD, len(tokens)) + 1):
        if "".join(tokens[first:last]) in function_words:
            yield Part(first, last, (), FUNCTION_WORD)

    entries = [(1, lexicon.of_token[tokens[first]])]
    entries += lexicon.phrases(tokens[first : first + LONGEST_WORD], 0)
    for length, senses in entries:
        if senses:
            yield Part(first, first + length, senses, _cost(tokens, first, first + length))

    if not is_katakana(tokens[first]):
        yield Part(first, first + 1, (), UNKNOWN_CHARACTER)
    elif not _splits_loanword(tokens, first):
        last = first + 1
        while _splits_loanword(tokens, last):
            last += 1
        yield Part(first, last, (), UNKNOWN_LOANWORD)


def _cost(tokens: list[str], first: int, last: int) -> float:
    """Of an entry that stands here."""
    length = last - first
    is_loan_part = _splits_loanword(tokens, first) or _splits_loanword(tokens, last)
    if is_loan_part and length < SHORTEST_LOAN_PART:
        return math.inf
    if not all(map(is_hiragana, tokens[first:last])):
        return ENTRY
    if length == 1:
        return math.inf
    return SHORT_HIRAGANA_ENTRY if length == 2 else HIRAGANA_ENTRY


def _splits_loanword(tokens: list[str], at: int) -> bool:
    return 0 < at < len(tokens) and is_katakana(tokens[at - 1]) and is_katakana(tokens[at])
