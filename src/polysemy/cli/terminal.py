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
    """The printable text, in a Rich style such as "bold cyan" if a terminal will show it."""
    if not style or not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return printable(text)
    from rich.style import Style  # slow to import, and a pipe never needs it

    return Style.parse(style).render(printable(text))


def table(rows: Iterable[Sequence[str]], styles: Sequence[str], indent: str = "") -> str:
    """Lines of aligned cells. A style that starts with `>` aligns its column to the right."""
    printable_rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*printable_rows, strict=True)]
    lines = []
    for row in printable_rows:
        line = indent + "  ".join(map(_padded, row, widths, styles))
        lines.append(line.rstrip() + "\n")
    return "".join(lines)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def _padded(cell: str, width: int, style: str) -> str:
    padding = " " * (width - cell_len(cell))
    if style.startswith(">"):
        return padding + paint(cell, style.removeprefix(">"))
    return paint(cell, style) + padding
