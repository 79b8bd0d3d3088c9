"""A report: one HTML file with no script, which asks nothing of the network."""

from importlib.resources import files
from pathlib import PurePath
from xml.etree.ElementTree import Element

from polysemy.analysis.samples import Line
from polysemy.display.results import marked
from polysemy.support.markup import element, written

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
REPORTED = 100
"""A report describes so many results. The other formats hold them all."""


def page(title: str, *parts: Element | None) -> str:
    # The text of an element is escaped, so the style sheet has no angle bracket or ampersand.
    style = files("polysemy.display").joinpath("report.css").read_text(encoding="utf-8")
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=POLICY),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", title),
        element("style", style),
    )
    body = element("body", element("main", element("h1", title), *parts))
    markup = written(element("html", head, body, lang="en"))
    return f"<!doctype html>\n{markup.replace('</meta>', '')}\n"


def ranking(rows: list[tuple[str, float, str, bool]]) -> Element:
    """A bar chart that leads to the sections. A row is a name, a share, its figure and whether
    it stands out."""
    items = []
    for number, (name, share, figure, stands_out) in enumerate(rows, 1):
        fill = element("i", style=f"width:{share:.1%}", class_=None if stands_out else "muted")
        link = element("a", name, href=f"#result-{number}", title=name)
        items.append(element("li", link, element("span", fill, class_="track"), figure))
    return element("ol", *items, class_="ranking")


def section(number: int, title: str, note: str, *parts: Element | None) -> Element:
    heading = element("h2", element("bdi", title), " ", element("small", note))
    return element("section", heading, *parts, id=f"result-{number}")


def quotation(line: Line, side: str | None = None) -> Element:
    """An item of a list. A report is sent to others, so it has files' names but not their paths."""
    source = None
    if line.file:
        place = f":{line.line}" if line.line else ""
        source = element("cite", PurePath(line.file).name + place)
    name = element("span", side, class_="side") if side else None
    return element("li", name, marked(line), " ", source)
