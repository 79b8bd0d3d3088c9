"""Tags and senses as HTML. Text takes the notebook's own colour, so it suits light and dark."""

from collections.abc import Iterable, Sequence
from itertools import islice
from xml.etree.ElementTree import Element

from polysemy.display.markup import PALETTE, element, hue_of, percent, written
from polysemy.senses.sense import Sense
from polysemy.tagging.tags import Tag

MOST_TAGS = 200
MOST_SCORES = 8
TRAILING_TEXT = 500
RELATED_WORDS = 10


def senses_html(senses: Sequence[Sense]) -> str:
    rows = (
        [_name(sense), _bar(sense.prior, PALETTE[hue_of(place)]), _description(sense)]
        for place, sense in enumerate(senses)
    )
    return _output(_table(["sense", "share", "meaning"], rows))


def tag_html(tag: Tag) -> str:
    scores = islice(tag.scores.items(), MOST_SCORES)
    rows = [[element("code", id), _bar(score)] for id, score in scores]
    return _output(_verdicts([tag]), _table(["sense", "probability"], rows) if rows[1:] else None)


def tags_html(text: str, tags: Sequence[Tag]) -> str:
    shown, end = tags[:MOST_TAGS], 0
    pieces: list[Element | str] = []
    for tag in sorted(shown, key=lambda tag: tag.start):
        if tag.start >= end:
            style = f"color:inherit;background:{PALETTE[0]}33;border-radius:3px;padding:0 2px"
            mark = element("mark", tag.text, title=tag.sense and tag.sense.label, style=style)
            pieces += [text[end : tag.start], mark]
            end = tag.end
    pieces += [text[end : end + TRAILING_TEXT], "…" * (len(text) > end + TRAILING_TEXT)]
    left_out = len(tags) - len(shown)
    return _output(
        element("p", *pieces, style="white-space:pre-wrap;line-height:1.7"),
        _verdicts(shown),
        _faint(f"and {left_out:,} more") if left_out else None,
    )


def _verdicts(tags: Iterable[Tag]) -> Element:
    def cells(tag: Tag) -> list[Element | str | None]:
        unsure = "not in the model" if tag.confidence is None else "unsure"
        return [
            element("b", tag.text),
            _name(tag.sense) if tag.sense else "?",
            None if tag.confidence is None else _bar(tag.confidence),
            tag.sense.label if tag.sense else unsure,
            ", ".join(clue.text for clue in tag.clues),
        ]

    return _table(["word", "sense", "confidence", "meaning", "clues"], map(cells, tags))


def _name(sense: Sense) -> Element:
    return element("code", sense.synset or sense.id, title=sense.id)


def _description(sense: Sense) -> Element:
    meaning = sense.gloss or ", ".join(islice(sense.related, RELATED_WORDS))
    return element("div", meaning, *(_faint(f"“{example}”") for example in sense.examples[:2]))


def _faint(text: str) -> Element:
    return element("div", text, style="opacity:.7")


def _bar(share: float, colour: str = PALETTE[0]) -> Element:
    fill = f"linear-gradient(to right,{colour} {share:.0%},#8883 0)"
    style = f"display:inline-block;width:5em;height:.6em;border-radius:.3em;background:{fill}"
    bar = element("span", style=style)
    return element("span", bar, f" {percent(share)}", style="white-space:nowrap")


def _table(header: list[str], rows: Iterable[Sequence[Element | str | None]]) -> Element:
    def row(kind: str, cells: Sequence[Element | str | None]) -> Element:
        style = "text-align:left;vertical-align:top;padding:.3em .6em"
        return element("tr", *(element(kind, cell, style=style) for cell in cells))

    body = element("tbody", *(row("td", cells) for cells in rows))
    return element("table", element("thead", row("th", header)), body, style="color:inherit")


def _output(*parts: Element | None) -> str:
    # Without these classes a notebook typesets whatever stands between two dollar signs.
    return written(element("div", *parts, class_="tex2jax_ignore mathjax_ignore"))
