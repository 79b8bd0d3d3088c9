"""Dividing the records of a table into sides, by a column of dates or of groups."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from polysemy.support.errors import PolysemyError, warn
from polysemy.support.records import column_key
from polysemy.support.spreadsheets import cell_text
from polysemy.text.document import Document

Period = Literal["day", "month", "quarter", "year", "5 years", "decade", "50 years", "century"]

YEARS_IN = {"5 years": 5, "decade": 10, "50 years": 50, "century": 100}
PERIODS = ("day", "month", "quarter", "year", *YEARS_IN)
USUAL_SIDES = 12
"""Unless a period is named, it is the shortest that gives no more sides than this."""
MOST_SIDES = 40
ISO_DATE = re.compile(r"(\d{4})(?:\.0|[-/](\d\d?)(?:[-/](\d\d?)(?:[T ]\d.*)?)?)?")
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
OTHER_DATE = re.compile(
    rf"(?:\d\d?[-/.]\d\d?[-/.]|(?:\d\d?[- ])?{MONTH}[- ](?:\d\d?,? )?)(\d{{4}})(?: \d.*)?"
)
DIGITS = re.compile(r"(\d+)")


class Column:
    """Reads one column of each record, and afterwards says what the sides are.

    A date is kept as far as it is plain: "2024-03-05", "2024-03" or "2024". Of 05/03/2024 only
    the year is plain.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._dates: set[str] = set()
        self._groups: dict[str, str] = {}
        """Each group's first spelling, under its spelling without case."""
        self._first_group = ""

    def sides_of(self, documents: Iterable[Document]) -> Iterator[tuple[str, Document]]:
        """Each document with its date or group. One that has neither is left out."""
        blanks = 0
        is_found = False
        fields: list[str] = []
        for document in documents:
            fields = list(document.fields)
            names = [name for name in fields if column_key(name) == column_key(self._name)]
            if not fields and document.text.strip():
                break
            is_found = is_found or bool(names)
            value = " ".join(cell_text(document.fields[names[0]]).split()) if names else ""
            if value:
                yield self._side(value, document), document
            else:
                blanks += 1
        else:
            if is_found and not (self._dates or self._groups):
                raise PolysemyError(f"The column {self._name!r} is empty.")
            if is_found and blanks:
                warn(f"Records without a {self._name!r} were left out: {blanks:,}.")
            if is_found:
                return
        hint = f"Choose from: {', '.join(fields)}." if fields else "Give a table or JSON Lines."
        raise PolysemyError(f"The corpus has no column {self._name!r}. {hint}")

    def names(self, period: str | None) -> dict[str, str]:
        """For each date or group that was read, the side that it belongs to, in order."""
        if self._groups and (self._dates or period):
            raise PolysemyError(
                f"{self._first_group} is not a date such as 2024-03-05, 2024-03 or 2024."
            )
        if self._groups:
            names = {group: group for group in sorted(self._groups.values(), key=_naturally)}
        else:
            names = self._by_period(period)
        sides = set(names.values())
        if len(sides) < 2:
            raise PolysemyError(
                f"The column {self._name!r} puts all the text in {min(sides)!r}, "
                "and a comparison needs two sides."
            )
        if len(sides) > MOST_SIDES:
            raise PolysemyError(
                f"The column {self._name!r} gives {len(sides):,} sides, and the limit is "
                f"{MOST_SIDES}. Choose a longer --period."
            )
        return names

    def _side(self, value: str, document: Document) -> str:
        plain = _plain_date(value)
        if plain:
            self._dates.add(plain)
            return plain
        if not self._groups:
            origin = document.origin
            place = f"{origin.file}, line {origin.line}: " if origin else ""
            self._first_group = f"{place}{value!r} in the column {self._name!r}"
        group = self._groups.setdefault(value.casefold(), value)
        if len(self._groups) > MOST_SIDES:
            raise PolysemyError(
                f"The column {self._name!r} has over {MOST_SIDES} values, such as {value!r}. "
                "Give fewer groups, or dates such as 2024-03-05."
            )
        return group

    def _by_period(self, period: str | None) -> dict[str, str]:
        dates = sorted(self._dates)
        vaguest = min(dates, key=len)
        possible = {1: PERIODS[3:], 2: PERIODS[1:], 3: PERIODS}[len(vaguest.split("-"))]
        if period and period not in possible:
            raise PolysemyError(
                f"Some dates in the column {self._name!r} are plain only as far as {vaguest}, "
                f"so they have no {period}. Write them like 2024-03-05."
            )
        for choice in [period] if period else possible:
            names = {own: _period_of(own, choice) for own in dates}
            if len(set(names.values())) <= USUAL_SIDES:
                break
        return names


def _plain_date(value: str) -> str | None:
    match = ISO_DATE.fullmatch(value) or OTHER_DATE.fullmatch(value)
    if not match:
        return None
    year, *rest = (int(part) for part in match.groups() if part)
    try:
        whole = date(year, *[*rest, 1, 1][:2])
    except ValueError:
        return None
    return "-".join(whole.isoformat().split("-")[: 1 + len(rest)])


def _period_of(plain: str, period: str) -> str:
    year, *rest = plain.split("-")
    if period in YEARS_IN:
        first = int(year) - int(year) % YEARS_IN[period]
        return f"{first}-{first + YEARS_IN[period] - 1}"
    if period == "quarter":
        return f"{year} Q{(int(rest[0]) + 2) // 3}"
    return "-".join([year, *rest[: {"year": 0, "month": 1, "day": 2}[period]]])


def _naturally(name: str) -> list[str | int]:
    """A key by which "week 2" comes before "week 10"."""
    parts = DIGITS.split(name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
