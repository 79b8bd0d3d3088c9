"""Tags as a notebook shows them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Protocol
from xml.etree.ElementTree import Element

from polysemy.senses.sense import Sense, name_element
from polysemy.support.markup import PALETTE, element
from polysemy.support.notebook import Cell, bar, faint, output, table

REASONS = {"none": "no listed sense fits", "unsure": "unsure", "unknown": "not in the model"}
"""Why a tag of each status has no sense, in words for a reader."""
MOST_TAGS = 200
MOST_SCORES = 8
TRAILING_TEXT = 500
MARK_STYLE = f"color:inherit;background:{PALETTE[0]}33;border-radius:3px;padding:0 2px"


class ShownTag(Protocol):
    """What this module reads of a `Tag`, which imports it."""

    start: int
    end: int
    text: str
    sense: Sense | None
    confidence: float | None

    @property
    def status(self) -> str: ...

    @property
    def scores(self) -> dict[str, float]: ...

    @property
    def clues(self) -> Sequence[tuple[str, int, int]]: ...


def tag_html(tag: ShownTag) -> str:
    """The verdict, and the senses' scores if there was a choice."""
    scores = islice(tag.scores.items(), MOST_SCORES)
    rows = [[element("code", id), bar(score)] for id, score in scores]
    choices = table(["sense", "probability"], rows) if len(rows) > 1 else None
    return output(_verdicts([tag]), choices)


def tags_html(text: str, tags: Sequence[ShownTag]) -> str:
    """The text with its tagged words marked, and their verdicts."""
    shown = tags[:MOST_TAGS]
    left_out = len(tags) - len(shown)
    note = faint(f"and {left_out:,} more") if left_out else None
    return output(_marked(text, shown), _verdicts(shown), note)


def _marked(text: str, tags: Sequence[ShownTag]) -> Element:
    pieces: list[Element | str] = []
    end = 0
    for tag in sorted(tags, key=lambda tag: tag.start):
        if tag.start >= end:
            mark = element("mark", tag.text, title=tag.sense and tag.sense.label, style=MARK_STYLE)
            pieces += [text[end : tag.start], mark]
            end = tag.end
    pieces.append(text[end : end + TRAILING_TEXT])
    if len(text) > end + TRAILING_TEXT:
        pieces.append("…")
    return element("p", *pieces, style="white-space:pre-wrap;line-height:1.7")


def _verdicts(tags: Iterable[ShownTag]) -> Element:
    return table(["word", "sense", "confidence", "meaning", "clues"], map(_cells, tags))


def _cells(tag: ShownTag) -> list[Cell]:
    return [
        element("b", tag.text),
        name_element(tag.sense) if tag.sense else "?",
        None if tag.confidence is None else bar(tag.confidence),
        tag.sense.label if tag.sense else REASONS[tag.status],
        ", ".join(word for word, _, _ in tag.clues),
    ]
