"""Records with named fields, out of CSV, TSV, xlsx, JSON and JSON Lines.

This is the one reader of users' tables. A caller says how to recognise its header, and gets each
row below that.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from json import JSONDecodeError
from typing import Any, NamedTuple

from polysemy.support.errors import PolysemyError
from polysemy.support.exact_json import from_json
from polysemy.support.files import StrPath, kind_of, numbered_lines
from polysemy.support.spreadsheets import IsHeader, Table, delimited_table, workbook_table

FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
"""The format that each suffix stands for."""


class Record(NamedTuple):
    place: str
    """The file and the line, for messages."""
    number: int
    """Its line, its row in a sheet, or its place in a JSON array; from 1."""
    fields: dict[str, Any]
    """A table's cells are all strings. JSON's numbers are `exact_json.Number`."""


def read_records(
    path: StrPath,
    encoding: str,
    is_header: IsHeader,
    no_header: str,
    format: str | None = None,
) -> Iterator[Record]:
    """The file's records, without any title, blank rows or repeated headers.

    Args:
        path: The file, or "-" for standard input.
        encoding: Its text encoding.
        is_header: Whether these names, as written, include the columns that the caller needs.
            JSON has no header, so the caller also checks the fields of each record.
        no_header: How the error for a table without that header goes on after "has no header
            row with".
        format: One of the values of `FORMATS`. By default the suffix decides, or else it is csv.
    """
    format = format or FORMATS.get(kind_of(path), "csv")
    if format == "jsonl":
        return _json_lines(path, numbered_lines(path, encoding))
    if format == "json":
        return _json(path, encoding, is_header)
    if format == "xlsx":
        table = workbook_table(path, is_header)
    else:
        table = delimited_table(path, encoding, "\t,;" if format == "tsv" else ",;\t", is_header)
    if table is None:
        raise PolysemyError(f"{path} has no header row with {no_header}")
    return _table_records(path, table, is_header)


def column_key(name: str) -> str:
    """A column's name without the differences of case and spacing that people make."""
    return " ".join(name.replace("\u200b", "").replace("\ufeff", "").lower().split())


def _table_records(path: StrPath, table: Table, is_header: IsHeader) -> Iterator[Record]:
    unit = "line" if table.delimiter else "row"
    number, header = next(table.rows)
    if _could_be_data(header, table.above, is_header):
        raise PolysemyError(
            f"{path}, {unit} {number}: this could be the header, or a row under another. "
            "Remove what is above the header, or name the right column (--field)."
        )
    while not header[-1].strip():
        header.pop()
    names = _distinct_names(header)
    keys = [column_key(name) for name in header]
    for number, cells in table.rows:
        place = f"{path}, {unit} {number}"
        if not any(cell.strip() for cell in cells) or _repeats_header(cells, keys):
            continue
        fields = dict(zip_longest(names, cells[: len(names)], fillvalue=""))
        for column, cell in enumerate(cells[len(names) :], len(names) + 1):
            if cell.strip() and table.delimiter:
                raise PolysemyError(
                    f"{place}: more cells than columns. Quote any with {table.delimiter!r}."
                )
            if cell.strip():  # a note beside a sheet's table
                fields[f"column_{column}"] = cell
        yield Record(place, number, fields)


def _could_be_data(header: list[str], above: list[str], is_header: IsHeader) -> bool:
    """A cell that says "text" does not make a header of a row that has a full row above it."""
    names = [cell for cell in header if cell.strip()]
    filled_above = sum(bool(cell.strip()) for cell in above)
    return filled_above >= len(names) > 1 and any(is_header([name]) for name in names)


def _repeats_header(cells: list[str], keys: list[str]) -> bool:
    """As it does where files were joined. Under a single column, that is an ordinary value."""
    if len(keys) == 1 or len(cells) < len(keys):
        return False
    return all(column_key(cell) == key for cell, key in zip(cells, keys, strict=False))


def _distinct_names(header: list[str]) -> list[str]:
    """A name for every column, so that one with a blank or repeated name is not lost."""
    names: dict[str, None] = {}  # an ordered set
    for column, cell in enumerate(header, 1):
        name = cell.strip() or f"column_{column}"
        while name in names:
            name = f"{name}_{column}"
        names[name] = None
    return list(names)


def _json_lines(path: StrPath, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    for number, line in lines:
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        fields = _object_in(line)
        if fields is None and line.lstrip().startswith("["):
            raise PolysemyError(f"{place}: an array is not JSON Lines. End the name in .json.")
        if fields is None:
            raise PolysemyError(f"{place}: expected one whole JSON object a line.")
        yield Record(place, number, fields)


def _object_in(line: str) -> dict[str, Any] | None:
    try:
        value = from_json(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _json(path: StrPath, encoding: str, is_header: IsHeader) -> Iterator[Record]:
    """One JSON value, or JSON Lines, which is often published under the suffix `.json`."""
    lines = numbered_lines(path, encoding)
    start = []
    filled = []
    for number, line in lines:
        start.append((number, line))
        if line.strip():
            filled.append(line)
        if len(filled) == 2:
            break
    if not filled:
        return
    if len(filled) == 2 and _object_in(filled[0]) is not None:
        yield from _json_lines(path, chain(start, lines))
        return

    value = _json_value(path, "\n".join(line for _, line in chain(start, lines)))
    for number, item in enumerate(_items(value, is_header), 1):
        place = f"{path}, record {number}"
        if not isinstance(item, dict | str):
            raise PolysemyError(f"{place}: expected a JSON object.")
        yield Record(place, number, {"text": item} if isinstance(item, str) else item)


def _json_value(path: StrPath, text: str) -> Any:
    try:
        return from_json(text)
    except JSONDecodeError as error:
        raise PolysemyError(f"{path}, line {error.lineno}: not JSON. {error.msg}.") from None
    except RecursionError:
        raise PolysemyError(f"{path} is nested too deeply.") from None


def _items(value: Any, is_header: IsHeader) -> list[Any]:
    """An array's items; an object itself, unless it only wraps one array, as in {"data": [...]}."""
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and not is_header(list(value)):
        arrays = [inner for inner in value.values() if _is_array_of_objects(inner)]
        if len(arrays) == 1:
            return list(arrays[0])
    return [value]


def _is_array_of_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
