"""Writing CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from polysemy.support.exact_json import to_json
from polysemy.support.spreadsheets import guarded


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """The rows as CSV that is safe to open in a spreadsheet."""
    output = io.StringIO()
    writer = csv.writer(output)
    for row in rows:
        writer.writerow([_cell(value) for value in row])
    return output.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, list | dict | bool):
        return to_json(value)
    return guarded(value) if isinstance(value, str) else value
