"""A word's ego network as SVG, with one colour a sense."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from numbers import Integral
from pathlib import Path
from typing import TypedDict
from xml.etree.ElementTree import Element

import numpy as np
from rich.cells import cell_len

from polysemy.display.graph import Graph, NetworkOf, Node, ego_graph
from polysemy.display.layout import arrange
from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, writing
from polysemy.support.markup import PALETTE, element, hue_of, percent, written

INK = "#1d2330"
PAPER = "#ffffff"
GREY = PALETTE[-1]
MOST_SENSES = len(PALETTE) - 1

# Sizes in pixels.
NARROWEST = 280
WIDEST = 1_600
FONT = 13
EGO_FONT = 19
LINE = 22
LONGEST_LABEL = 150
AREA_OF_NODE = 6_400
BOLD_WIDTH = 1.1
"""How much wider bold text is."""


class PlotOptions(TypedDict, total=False):
    pos: str | None
    """Only this part of speech."""
    sense: str | None
    """Only the sense with this id, with more of its neighbours."""
    width: int
    """In pixels. A wider picture has more neighbours."""
    legend: bool
    """List the senses under the picture."""


@dataclass(frozen=True)
class Plot:
    """A picture. A notebook shows it."""

    svg: str = field(repr=False)

    def save(self, path: StrPath) -> None:
        """Write the picture to a file.

        Args:
            path: A file name that ends in `.svg`. An existing file is replaced.
        """
        # No input ends in .svg, so a slip of the hand cannot destroy one.
        if Path(path).suffix.lower() != ".svg":
            raise PolysemyError(
                f"The picture is SVG. Give it a name that ends in .svg, not {path}."
            )
        with writing(path):
            Path(path).write_text(self.svg, "utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


def plot(
    inventory: Inventory,
    network_of: NetworkOf,
    word: str,
    pos: str | None = None,
    sense: str | None = None,
    width: int = 720,
    legend: bool = True,
) -> Plot:
    """Draw a word among its neighbours.

    Args:
        inventory: The model's senses.
        network_of: Gives the senses related to one that has a gloss.
        word: The word in the middle.
        pos: Draw only this part of speech.
        sense: Draw only the sense with this id or synset name.
        width: The picture's width in pixels.
        legend: Whether to list the senses under the picture.
    """
    if not (isinstance(width, Integral) and NARROWEST <= width <= WIDEST):
        raise PolysemyError(f"width is from {NARROWEST} to {WIDEST} pixels, not {width!r}.")
    senses = inventory.senses(word, pos)
    places = _chosen(senses, word, sense)
    drawn = [senses[place] for place in places]
    colours = [PALETTE[hue_of(place)] for place in places]

    height = max(460, round(0.72 * width))
    neighbour_count = min(width * height // AREA_OF_NODE, 16 + 16 * len(drawn))
    graph = ego_graph(inventory, drawn, neighbour_count, network_of)
    network = _network(inventory, graph, drawn, colours, np.array([width, height]))

    legend_rows = []
    full_height = height
    if legend:
        for row in _legend(drawn, colours, len(senses) - len(drawn), width):
            full_height += LINE
            legend_rows.append(element("g", *row, transform=_shift(16, full_height)))
        full_height += LINE  # a margin under the last row

    picture = element(
        "svg",
        element("rect", class_="paper", width=width, height=full_height, rx=8, fill=PAPER),
        element("g", *network, transform=_shift(width / 2, height / 2), text_anchor="middle"),
        *legend_rows,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {full_height}",
        width=width,
        height=full_height,
        role="group",
        aria_label=f"The neighbours of {senses[0].word}, by sense",
        font_family="Helvetica, Arial, sans-serif",
        font_size=FONT,
        fill=INK,
    )
    return Plot(written(picture))


def _chosen(senses: list[Sense], word: str, id: str | None) -> list[int]:
    """The places, among the word's senses, of those to draw."""
    if not senses:
        raise PolysemyError(f"The model has no senses for {word!r}.")
    places = [at for at, sense in enumerate(senses) if id is None or id in (sense.id, sense.synset)]
    if not places:
        known = ", ".join(sense.id for sense in senses[:MOST_SENSES])
        raise PolysemyError(f"{word!r} has no sense {id!r}. Try: {known}.")
    return places[:MOST_SENSES]


def _network(
    inventory: Inventory, graph: Graph, senses: list[Sense], colours: list[str], frame: Array
) -> Iterator[Element]:
    """Lines first, so that labels lie on top of them."""
    labels = [_label(node.word) for node in graph.nodes]
    boxes = np.array([(_length(label) + 16, LINE) for label in labels])  # (nodes, 2)
    ego_label = _label(senses[0].word)
    ego_box = np.array([BOLD_WIDTH * _length(ego_label) * EGO_FONT / FONT + 24, 34])
    groups = np.array([node.group for node in graph.nodes], int)
    centres = arrange(groups, graph.edges, boxes, ego_box, frame)  # (nodes, 2)
    shown = ~np.isnan(centres[:, 0])
    members = [np.flatnonzero(shown & (groups == group)) for group in range(len(senses))]

    for first, second in graph.edges:
        if shown[first] and shown[second]:
            colour = colours[groups[first]] if groups[first] == groups[second] else GREY
            yield _line(centres[first], centres[second], colour, 1)

    # A spoke from the ego to each sense's nearest word, thicker for a likelier sense.
    for sense, colour, own in zip(senses, colours, members, strict=True):
        if len(own):
            squared_distances = (centres[own] ** 2).sum(axis=1)
            nearest = own[squared_distances.argmin()]
            yield _line(np.zeros(2), centres[nearest], colour, 1.5 + 7 * sense.prior)

    for sense, colour, own in zip(senses, colours, members, strict=True):
        nodes = [
            _node(inventory, graph.nodes[at], labels[at], centres[at], boxes[at], colour)
            for at in own
        ]
        yield element("g", *nodes, class_="cluster", data_of=sense.id)

    name = element("text", ego_label, y=6.5, font_size=EGO_FONT, font_weight="bold", fill=PAPER)
    yield element("g", _pill(ego_box), name, class_="ego")


def _label(word: str) -> str:
    return _fitted(word.replace("_", " "), LONGEST_LABEL)


def _node(
    inventory: Inventory, node: Node, label: str, centre: Array, box: Array, colour: str
) -> Element:
    sense = node.sense
    # Dashes mark a word of the definition, which stands in for a related sense.
    dashes = "3 2" if inventory.kind.is_dictionary and not sense else None
    return element(
        "g",
        element("title", f"{node.word}: {sense.label}" if sense else node.word),
        _pill(box, class_="paper", fill=PAPER),
        _pill(
            box,
            class_="tint",
            fill=colour,
            fill_opacity=0.16,
            stroke=colour,
            stroke_dasharray=dashes,
        ),
        element("text", label, y=4.5),
        class_="node",
        transform=_shift(*centre),
        data_word=node.word if node.word in inventory else None,
        data_sense=sense and sense.id,
    )


def _legend(
    senses: list[Sense], colours: list[str], others: int, width: int
) -> Iterator[list[Element]]:
    for sense, colour in zip(senses, colours, strict=True):
        name = _fitted(sense.synset or sense.id, LONGEST_LABEL)
        label = _fitted(sense.label, width - 100 - BOLD_WIDTH * _length(name))
        yield [
            element("circle", cx=6, cy=-4.5, r=6, fill=colour),
            element("text", percent(sense.prior), x=52, text_anchor="end"),
            element("text", element("tspan", name, font_weight="bold"), f"\u2002{label}", x=62),
        ]
    if others:
        yield [element("text", f"{others} more not drawn", x=62, fill=GREY)]


def _line(start: Array, end: Array, colour: str, thickness: float) -> Element:
    path = "M{:g} {:g}L{:g} {:g}".format(*start, *end)
    return element("path", d=path, stroke=colour, stroke_width=f"{thickness:.1f}", opacity=0.5)


def _pill(box: Array, **attributes: object) -> Element:
    width, height = box.round().tolist()
    shape = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
    return element("rect", **shape, rx=height / 2, **attributes)


def _shift(x: float, y: float) -> str:
    return f"translate({x:g} {y:g})"


def _length(text: str) -> float:
    """In pixels, roughly: the viewer's font is not known."""
    return FONT * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if letter in "fijlrtI .,'-()":
        return 0.32
    if letter in "mwMW%":
        return 0.86
    if letter.isupper():
        return 0.72
    return 0.57 * cell_len(letter)


def _fitted(text: str, pixels: float) -> str:
    """The text, cut short with an ellipsis if it is wider than this."""
    right_edges = accumulate(_length(letter) for letter in text)
    fitting = sum(edge <= pixels for edge in right_edges)
    if fitting == len(text):
        return text
    return text[: max(fitting - 2, 0)].rstrip() + "…"
