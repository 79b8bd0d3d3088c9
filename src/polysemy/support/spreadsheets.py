"""The rows of a CSV file, a TSV file or an Excel workbook, from its header on."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from itertools import chain, islice, tee
from math import isnan
from typing import Any, NamedTuple

from polysemy.support.errors import PolysemyError
from polysemy.support.files import MAX_LINE, StrPath, numbered_lines, reading

TITLE_LINES = 50
"""The header is sought in this many lines."""
QUOTED_LINES = 1_000
"""In TSV, a quotation mark that is not closed within this many lines is an ordinary character."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")

IsHeader = Callable[[list[str]], bool]


class Row(NamedTuple):
    number: int
    """Its row in a sheet or its line in a file: the first, if a quoted cell holds several."""
    cells: list[str]


class Table(NamedTuple):
    rows: Iterator[Row]
    """The header, and then every row below it."""
    above: list[str]
    """The cells of the row just above the header."""
    delimiter: str | None = None


def delimited_table(
    path: StrPath, encoding: str, delimiters: str, is_header: IsHeader
) -> Table | None:
    """The table whose header is found with one of the delimiters; None if there is none."""
    # The default limit would refuse a cell that holds a long article.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = (line for _, line in numbered_lines(path, encoding, ends=True))
    start = list(islice(lines, TITLE_LINES))
    above: dict[str, list[str]] = {}
    for skipped in range(len(start)):
        for delimiter in delimiters:
            cells = next(csv.reader(start[skipped:], delimiter=delimiter, skipinitialspace=True))
            if not is_header(cells):
                above[delimiter] = cells
                continue
            rest = chain(start[skipped:], lines)
            if delimiter == "\t":
                rows = _tab_rows(rest, skipped + 1)
            else:
                rows = _quoted_rows(rest, skipped + 1, delimiter, path)
            return Table(rows, above.get(delimiter, []), delimiter)
    return None


def workbook_table(path: StrPath, is_header: IsHeader) -> Table | None:
    """The table on the first visible sheet that has the header; None if no sheet has."""
    for sheet in _open_workbook(path).worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows = _sheet_rows(sheet, path)
        above: list[str] = []
        for row in islice(rows, TITLE_LINES):
            if is_header(row.cells):
                return Table(chain([row], rows), above)
            above = row.cells
    return None


def guarded(text: str) -> str:
    """An apostrophe goes before any text that a spreadsheet would take for a formula."""
    if not text.lstrip(" ").startswith(FORMULA_STARTS):
        return text
    is_negative_number = text[0] == "-" and text[1:].replace(".", "", 1).isdecimal()
    return text if is_negative_number else f"'{text}"


def without_guard(cell: str) -> str:
    """The text from which `guarded` made this cell."""
    return cell[1:] if cell.startswith("'") and guarded(cell[1:]) == cell else cell


def _quoted_rows(lines: Iterable[str], first: int, delimiter: str, path: StrPath) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = first
    try:
        for cells in reader:
            yield Row(number, cells)
            number = first + reader.line_num
    except csv.Error as error:
        raise PolysemyError(
            f"{path}, line {number}: a quotation mark is unclosed or misplaced ({error})."
        ) from None


def _tab_rows(lines: Iterator[str], number: int) -> Iterator[Row]:
    """Spreadsheets quote cells of TSV as they do those of CSV, and most programs quote nothing."""
    while True:
        lines, ahead = tee(lines)
        reader = csv.reader(
            islice(ahead, QUOTED_LINES), delimiter="\t", skipinitialspace=True, strict=True
        )
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield Row(number, next(lines).rstrip("\r\n").split("\t"))
            number += 1
        else:
            yield Row(number, cells)
            number += len(list(islice(lines, reader.line_num)))


def _open_workbook(path: StrPath) -> Any:
    from openpyxl import load_workbook  # slow to import

    with reading(path, None) as file:
        content = io.BytesIO(file.read())
    try:
        with warnings.catch_warnings(action="ignore"):  # they concern styles and extensions
            return load_workbook(content, read_only=True, data_only=True)
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise _damaged(path, error) from None


def _sheet_rows(sheet: Any, path: StrPath) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs declare a size that would cut the sheet short
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            # Excel writes a carriage return as _x000D_.
            yield Row(number, [unescape(cell_text(value)) for value in values])
    except Exception as error:
        raise _damaged(path, error) from None


def cell_text(value: object) -> str:
    """A cell as CSV would have it."""
    if value is None or (isinstance(value, float) and isnan(value)):  # as pandas has an empty one
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _damaged(path: StrPath, error: Exception) -> PolysemyError:
    return PolysemyError(
        f"{path} is damaged, has a password or is not an Excel workbook ({error}). "
        "Save it again as .xlsx, or as CSV UTF-8."
    )
