"""Lists of results that a notebook can show, and that can be written for people or programs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar
from xml.etree.ElementTree import Element

from polysemy.analysis.samples import Line
from polysemy.support import notebook
from polysemy.support.csv_text import csv_lines
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.exact_json import to_json
from polysemy.support.files import StrPath, writing
from polysemy.support.markup import element

NOTEBOOK_ROWS = 20
LINE_REACH = 110


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=Result)


class ResultList(list[R]):
    """A plain list, whose slices are of its own kind."""

    FORMATS: ClassVar[tuple[str, ...]] = ("csv", "jsonl", "html")

    def rows(self) -> list[dict[str, Any]]:
        """The rows of the CSV table, such as for `pandas.DataFrame`."""
        header = self._header()
        return [dict(zip(header, cells, strict=True)) for cells in self._cells()]

    def rendered(self, format: str) -> str:
        """The results as text in this format: csv, jsonl or html."""
        choose("format", format, dict.fromkeys(self.FORMATS))
        if format == "csv":
            return csv_lines([self._header(), *self._cells()])
        if format == "jsonl":
            return "".join(to_json(result.to_dict()) + "\n" for result in self)
        return self._report()

    def write(self, path: StrPath) -> None:
        """Write or replace a file, whose suffix says the format: .csv, .jsonl or .html."""
        text = self.rendered(self.format_of(path))
        with writing(path):
            Path(path).write_text(text, "utf-8", "backslashreplace", newline="")

    @classmethod
    def format_of(cls, path: StrPath) -> str:
        """The format that this file's name asks for."""
        format = Path(path).suffix.lower().removeprefix(".")
        if format not in cls.FORMATS:
            suffixes = ", ".join(f".{own}" for own in cls.FORMATS)
            raise PolysemyError(f"Cannot tell the format of {path}. End its name in: {suffixes}.")
        return format

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return type(self)(found) if isinstance(index, slice) else found

    def _repr_html_(self) -> str | None:
        if not self:
            return None
        hidden = len(self) - NOTEBOOK_ROWS
        rest = notebook.faint(f"… and {hidden:,} more") if hidden > 0 else None
        return notebook.output(self[:NOTEBOOK_ROWS]._notebook_table(), rest)

    def _header(self) -> list[str]:
        raise NotImplementedError

    def _cells(self) -> Iterator[list[Any]]:
        raise NotImplementedError

    def _notebook_table(self) -> Element:
        raise NotImplementedError

    def _report(self) -> str:
        raise NotImplementedError


def marked(line: Line) -> Element:
    """The line with its word in bold, in the direction of its own script."""
    before, word, after = line.parts(LINE_REACH)
    return element("bdi", before, element("b", word), after)
