"""Pieces of a notebook's output. Text takes the notebook's colour, so it suits light and dark."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from polysemy.support.markup import PALETTE, element, percent, written

Cell = Element | str | None


def faint(text: str) -> Element:
    return element("div", text, style="opacity:.7")


def bar(share: float, colour: str = PALETTE[0]) -> Element:
    """A bar that is filled up to this share, and the share as a percentage."""
    fill = f"linear-gradient(to right,{colour} {share:.0%},#8883 0)"
    style = f"display:inline-block;width:5em;height:.6em;border-radius:.3em;background:{fill}"
    gauge = element("span", style=style)
    return element("span", gauge, f" {percent(share)}", style="white-space:nowrap")


def table(header: list[str], rows: Iterable[Sequence[Cell]]) -> Element:
    head = element("thead", _row("th", header))
    body = element("tbody", *(_row("td", cells) for cells in rows))
    return element("table", head, body, style="color:inherit")


def output(*parts: Element | None) -> str:
    # Without these classes a notebook typesets whatever stands between two dollar signs.
    return written(element("div", *parts, class_="tex2jax_ignore mathjax_ignore"))


def _row(cell_name: str, cells: Sequence[Cell]) -> Element:
    style = "text-align:left;vertical-align:top;padding:.3em .6em"
    return element("tr", *(element(cell_name, cell, style=style) for cell in cells))
