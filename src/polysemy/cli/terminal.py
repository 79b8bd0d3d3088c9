"""Text for people: aligned columns, in colour on a terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text with spaces for control characters, which could otherwise drive the terminal."""
    return _CONTROLS.sub(" ", text)


def paint(text: str, style: str) -> str:
    if not (style and sys.stdout.isatty()) or os.environ.get("NO_COLOR"):
        return printable(text)
    from rich.style import Style

    return Style.parse(style).render(printable(text))


def table(rows: Iterable[Sequence[str]], styles: Sequence[str], indent: str = "") -> str:
    """Lines of aligned cells. A style that starts with `>` aligns its column to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, style: str) -> str:
        padding, painted = " " * (width - cell_len(cell)), paint(cell, style.lstrip(">"))
        return padding + painted if style.startswith(">") else painted + padding

    return "".join(
        f"{indent}{'  '.join(map(padded, row, widths, styles))}".rstrip() + "\n" for row in cells
    )


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))
