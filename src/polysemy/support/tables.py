"""Lines of cells, as SenseGram's and the benchmarks' files have them."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines, writing


def read_rows(
    path: StrPath, layout: str, encoding: str = "utf-8"
) -> Iterator[tuple[str, list[str]]]:
    """Each line's place, for messages, and its cells, of which `layout` names those needed."""
    names = layout.split()
    for number, line in numbered_lines(path, encoding):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        cells = line.split("\t")
        if len(cells) < len(names):
            raise PolysemyError(f"{place}: expected {', '.join(names)}, separated by tabs.")
        all_quoted = _quotes_every_cell(line)
        yield place, [_unquoted(cell.strip(" "), all_quoted) for cell in cells]


def write_rows(path: Path, rows: Iterable[Iterable[object]], separator: str = "\t") -> None:
    """Write one line a row, without quoting."""
    with writing(path), path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(separator.join(map(str, row)) + "\n" for row in rows)


def number_in(cell: str) -> float | None:
    """The cell's number, if it has one that single precision can hold."""
    try:
        number = float(cell)
    except ValueError:
        return None
    return number if math.isfinite(number) and abs(number) < 1e38 else None


def read_numbers(path: StrPath, what: str, encoding: str = "utf-8") -> dict[str, float]:
    """Lines of a key and a number that is not negative, with or without a header."""
    numbers: dict[str, float] = {}
    for row, (place, cells) in enumerate(read_rows(path, "", encoding)):
        key, _, last = " ".join(cells).rstrip(" ").rpartition(" ")
        number = number_in(last)
        if key and number is not None and number >= 0:
            key = key.strip(" ")
            numbers[key] = numbers.get(key, 0) + number
        elif row > 0:  # the first row may be a header
            raise PolysemyError(f"{place}: expected {what}, separated by a tab or a space.")
    return numbers


def _quotes_every_cell(line: str) -> bool:
    tabs = line.count("\t")
    return line.startswith('"') and line.endswith('"') and tabs > 0 and line.count('"\t"') == tabs


def _unquoted(cell: str, all_quoted: bool) -> str:
    """Spreadsheets quote every cell, or those with a comma or a quote; other quotes are literal."""
    if len(cell) < 2 or not (cell.startswith('"') and cell.endswith('"')):
        return cell
    inner = cell[1:-1]
    has_lone_quote = '"' in inner.replace('""', "")
    needed_quoting = all_quoted or "," in inner or '"' in inner
    if needed_quoting and not has_lone_quote:
        return inner.replace('""', '"')
    return cell
