"""The results of `compare` as a table, in a notebook and as a report."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from polysemy.analysis.changes import Change, SenseShare
from polysemy.display.page import REPORTED, page, quotation, ranking, section
from polysemy.display.results import ResultList
from polysemy.support import notebook
from polysemy.support.markup import PALETTE, element, hue_of, percent

COLUMNS = ["word", "score", "significant", "q_value", "label", "sense", "trend"]
OF_EACH_SIDE = ("share", "uses", "line")
LEAST_SHOWN = 0.05
"""People are not shown the lines of a sense where its share is less."""
LEAST_LABELLED = 0.12
"""A narrower part of a bar has no room for its figure."""
MOST_QUOTED_SIDES = 3
EXPLANATION = (
    "A score runs from 0, for no more difference than chance gives, to 1, for no sense in common. "
    "A word is significant if it differs by more than chance explains, and by more than ordinary "
    "words do between these corpora. Shares are of a sample of the uses."
)


class ChangeList(ResultList[Change]):
    """A list of `Change`. Its table has a row for each sense of each word."""

    @property
    def sides(self) -> list[str]:
        """The names of the corpora, periods or groups."""
        return list(self[0].counts) if self else []

    def summary(self) -> str:
        """One sentence on how many words were compared, and how many differ."""
        significant = sum(change.significant for change in self)
        return f"Words compared: {len(self):,}. Significant: {significant:,}."

    def _header(self) -> list[str]:
        return COLUMNS + [f"{name} {side}" for name in OF_EACH_SIDE for side in self.sides]

    def _cells(self) -> Iterator[list[Any]]:
        for change in self:
            verdict = [change.word, change.score, change.significant, change.q_value]
            for sense in change.senses:
                names = [sense.label, sense.sense and sense.sense.id, sense.trend]
                shares = [share and round(share, 4) for share in sense.shares.values()]
                lines = [own[0].text if own else None for own in sense.lines.values()]
                yield [*verdict, *names, *shares, *change.counts.values(), *lines]

    def _notebook_table(self) -> Element:
        rows = []
        for change in self:
            word = element("b", change.word)
            score = f"{change.score:.2f}" + ("" if change.significant else " (not significant)")
            for place, sense in enumerate(change.senses):
                bars = [
                    None if share is None else notebook.bar(share, _colour(place))
                    for share in sense.shares.values()
                ]
                opening = [None, None] if place else [word, score]
                rows.append([*opening, sense.label, *bars, sense.trend])
        return notebook.table(["word", "score", "sense", *self.sides, "trend"], rows)

    def _report(self) -> str:
        shown = self[:REPORTED]
        sides = self.sides
        title = "Changes of meaning"
        if len(sides) > 1:
            title += f": {sides[0]} {'and' if len(sides) == 2 else 'to'} {sides[-1]}"
        summary = self.summary()
        if len(self) > len(shown):
            summary += f" The first {len(shown)} are shown."
        bars = [(own.word, own.score, f"{own.score:.2f}", own.significant) for own in shown]
        return page(
            title,
            element("p", summary),
            element("p", EXPLANATION, class_="note"),
            ranking(bars),
            *(_section(number, change) for number, change in enumerate(shown, 1)),
        )


def quoted_sides(sense: SenseShare, most: int) -> list[str]:
    """The sides on which the sense is commonest, in their own order."""
    shares = {side: share for side, share in sense.shares.items() if share}
    first, *others = sorted(shares, key=lambda side: -shares[side])[:most]
    chosen = {first, *(side for side in others if shares[side] >= LEAST_SHOWN)}
    return [side for side in shares if side in chosen]


def course(sense: SenseShare) -> str:
    """The sense's shares, side after side."""
    return " → ".join(map(share_text, sense.shares.values()))


def share_text(share: float | None) -> str:
    if share is None:
        return "–"
    return percent(share) if share else "0%"


def _section(number: int, change: Change) -> Element:
    note = f"score {change.score:.2f}"
    if len(change.counts) > 2:
        note += " between {} and {}".format(*change.between)
    note += ", significant" if change.significant else ", not significant"
    descriptions = []
    for place, sense in enumerate(change.senses):
        descriptions += _description(sense, _colour(place))
    return section(number, change.word, note, _chart(change), *descriptions)


def _chart(change: Change) -> Element:
    """A bar for each side, divided among the senses."""
    cells = []
    for side, count in change.counts.items():
        parts = []
        titles = []
        for place, sense in enumerate(change.senses):
            share = sense.shares[side]
            if share:
                titles.append(f"{sense.label}: {percent(share)}")
                figure = percent(share) if share >= LEAST_LABELLED else None
                style = f"width:{share:.2%};background:{_colour(place)}"
                parts.append(element("span", figure, style=style, title=titles[-1]))
        described = "; ".join(titles) or "no uses"
        cells += [
            element("bdi", side),
            element("div", *parts, class_="stack", role="img", aria_label=described),
            element("small", f"{count:,} use" + "s" * (count != 1)),
        ]
    return element("div", *cells, class_="shares")


def _description(sense: SenseShare, colour: str) -> list[Element | None]:
    swatch = element("span", class_="swatch", style=f"background:{colour}")
    trend = element("span", sense.trend, class_="trend") if sense.trend else None
    label = element("bdi", sense.label)
    heading = element("h3", swatch, label, " ", element("small", course(sense)), " ", trend)
    listed = None
    if sense.sense:
        listed = element("p", f"{sense.sense.id}: {sense.sense.gloss or sense.sense.label}")
        listed.set("class", "note")
    sides = quoted_sides(sense, MOST_QUOTED_SIDES)
    each = 1 if len(sides) > 2 else 2
    lines = [quotation(line, side) for side in sides for line in sense.lines[side][:each]]
    return [heading, listed, element("ul", *lines)]


def _colour(place: int) -> str:
    return PALETTE[hue_of(place)]
