"""The sentence around a word, for a person to read."""

import re
from bisect import bisect_right
from typing import NamedTuple

from polysemy.text.document import Document

REACH = 300
"""The characters kept on each side of the word, where a sentence goes on for longer."""

_SPACES = re.compile(r"\s+")


class Quotation(NamedTuple):
    sentence: str
    """On one line, with single spaces."""
    position: int
    """The word's first character in it."""


def quote(document: Document, start: int, end: int) -> Quotation:
    """The sentence that holds these characters."""
    first, last = document.tokens_in(start, end)
    starts = document.sentences
    following = bisect_right(starts, last - 1)
    opening = starts[bisect_right(starts, first) - 1]
    closing = starts[following] if following < len(starts) else len(document.tokens)
    near_first, near_last = document.tokens_in(start - REACH, end + REACH)
    low, high = document.span(max(opening, near_first), min(closing, near_last))

    before = _SPACES.sub(" ", document.text[low:start])
    rest = _SPACES.sub(" ", document.text[start:high])
    return Quotation(before + rest, len(before))
