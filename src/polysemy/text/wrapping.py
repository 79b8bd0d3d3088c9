"""Telling hard-wrapped prose from files that have one record a line.

A wrapped line stops in the middle of a sentence because the next word does not fit. Records may
also lack a full stop, but their lengths have nothing to do with a margin.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from polysemy.text.english import FUNCTION_WORDS

STRETCH = 20_000
"""So many characters are judged together, so a file may change its layout."""
MIN_WIDTH = 35
MAX_WIDTH = 160
NEARLY = 0.9
"""A line that reaches this share of the width is full: people and `fmt` break a little early."""
LINES_A_SENTENCE = 12
"""Prose ends a sentence at least once in so many lines."""
MAX_PARAGRAPH = 10_000
"""In lines, so that memory stays bounded in a file without paragraphs."""

_STOP = re.compile(r"""[.!?…。！？।؟]["'”’»)\]*_]*(?:\s|$)""")
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s")
_CLOSERS = "\"'”’»)]*_"
_STOPS = tuple(".!?…:。！？।؟")


class Layout(NamedTuple):
    width: int
    spaced: bool
    """Whether blank lines separate the paragraphs."""


def paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """The lines of each hard-wrapped paragraph together, and every other line alone."""
    paragraph: list[str] = []
    earlier: list[str] = []
    for stretch in _stretches(lines):
        layout = _layout(stretch)
        if layout is None and len(stretch) < len(earlier) / 2:
            layout = _layout(earlier + stretch)  # the end of a file may be too short to judge
        for line in stretch:
            goes_on = layout and paragraph and _continues(paragraph[-1], line, layout)
            if paragraph and (not goes_on or len(paragraph) == MAX_PARAGRAPH):
                yield paragraph
                paragraph = []
            paragraph.append(line)
        earlier = stretch
    if paragraph:
        yield paragraph


def _stretches(lines: Iterable[str]) -> Iterator[list[str]]:
    stretch = []
    characters = 0
    for line in lines:
        stretch.append(line)
        characters += len(line) + 1
        if characters >= STRETCH:
            yield stretch
            stretch = []
            characters = 0
    if stretch:
        yield stretch


def _layout(lines: list[str]) -> Layout | None:
    """How these lines were wrapped; None if they were not."""
    lines = [line.rstrip() for line in lines]
    neighbours = [(line, after) for line, after in pairwise(lines) if line and after]
    cuts = [(line, after) for line, after in neighbours if not _ends_sentence(line)]
    if not cuts:
        return None

    # Not the very longest, since an address or a table may stick out.
    lengths = sorted(len(line) for line, _ in cuts)
    width = lengths[len(lengths) * 9 // 10]
    overlong = sum(len(line) * NEARLY > width + 5 for line in lines)
    if not MIN_WIDTH <= width <= MAX_WIDTH or overlong > len(lines) / 20:
        return None

    full = [(line, after) for line, after in cuts if _reach(line, after) > NEARLY * width]
    running_on = sum(_runs_on(line, after) for line, after in full)
    stops = sum(bool(_STOP.search(after)) for _, after in full)
    is_wrapped = (
        len(full) >= 0.6 * len(cuts)
        and running_on >= len(full) / 3
        and stops >= len(full) / LINES_A_SENTENCE
    )
    if not is_wrapped:
        return None
    short_ends = sum(_reach(line, after) < 0.75 * width for line, after in neighbours)
    return Layout(width, spaced=lines.count("") > 2 * short_ends)


def _continues(line: str, after: str, layout: Layout) -> bool:
    """Whether the break between two lines of wrapped text is inside a paragraph."""
    line = line.rstrip()
    if not line or not after.strip() or len(line) > 2 * layout.width:
        return False
    reach = _reach(line, after)
    if layout.spaced and reach > 0.75 * layout.width:
        return True
    if _ends_sentence(line):
        opens_paragraph = _indent(after) > _indent(line) or _LIST_ITEM.match(after)
        return reach > layout.width and not opens_paragraph
    return reach > layout.width or (reach > layout.width / 2 and _runs_on(line, after))


def _reach(line: str, after: str) -> int:
    """How long the line would be with the next one's first word."""
    first_word = after.split(maxsplit=1)[0]
    return len(line) + 1 + len(first_word)


def _runs_on(line: str, after: str) -> bool:
    """Whether the words around a break show that one sentence goes across it."""
    last_word = line.rsplit(maxsplit=1)[-1]
    first = after.lstrip()[0]
    starts_small = first.isalpha() and not first.isupper()
    return starts_small or last_word.endswith(",") or last_word.lower() in FUNCTION_WORDS


def _ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
