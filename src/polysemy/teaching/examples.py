"""Labelled examples, from Python, from a table, and from the table that `tag` wrote."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from polysemy.senses.sense import Sense
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import StrPath
from polysemy.support.records import column_key, read_records
from polysemy.support.spreadsheets import cell_text, without_guard
from polysemy.support.tables import number_in
from polysemy.text.document import Document

OTHER_NAMES = {
    "text": ("sentence", "context", "example"),
    "word": ("term", "target", "acronym", "abbreviation", "lemma"),
    "sense": ("sense id", "sense_id", "label", "meaning", "definition", "gold", "expansion"),
}
TAG_TABLE = frozenset({"text", "sense", "sentence", "position"})
"""The columns by which the output of `tag --format csv` is known. Its `text` is the word."""
NO_HEADER = "the columns text, word and sense. Add one."


class Example(NamedTuple):
    """A use of a word, and its right sense.

    Args:
        text: The text that holds the word.
        word: The word or phrase, in any inflection. With `span` it may be None.
        sense: A sense, or its id, label or definition; a name for a new sense; or, where no
            sense fits, None or "none".
        span: The word's first character and the one after its last. By default, where the word
            first occurs.
    """

    text: str | Document
    word: str | None
    sense: str | Sense | None
    span: tuple[int, int] | None = None


ExampleSource = StrPath | Iterable[Example | Mapping[str, Any] | StrPath]
"""A file; or examples, rows with their fields, or files."""


class Row(NamedTuple):
    place: str
    """The file and the line, for messages."""
    example: Example


def read_examples(source: ExampleSource, encoding: str = "utf-8") -> list[Row]:
    """Every example that has a sense. A row whose sense is blank is not labelled yet."""
    rows = []
    blank = []
    for place, example in _examples(source, encoding):
        if isinstance(example.sense, str) and not example.sense.strip():
            blank.append(place)
        else:
            rows.append(Row(place, example))
    if not rows:
        name = f"{source} has" if isinstance(source, str | os.PathLike) else "There are"
        raise PolysemyError(f"{name} no examples with a sense. Give a text, a word and a sense.")
    if blank:
        warn(f"Rows without a sense were left out: {len(blank):,}, starting at {blank[0]}.")
    return rows


def _examples(source: ExampleSource, encoding: str) -> Iterator[tuple[str, Example]]:
    is_one = isinstance(source, str | os.PathLike | Example | Mapping)
    items: Any = [source] if is_one else source
    if not isinstance(items, Iterable):
        raise PolysemyError(f"Examples are a file or an iterable, not {type(source).__name__}.")
    for number, item in enumerate(items, 1):
        place = f"Example {number}"
        if isinstance(item, str | os.PathLike):
            for record in read_records(item, encoding, _is_header, NO_HEADER):
                yield record.place, _from_fields(record.fields, record.place)
        elif isinstance(item, Mapping):
            yield place, _from_fields(item, place)
        elif isinstance(item, tuple | list) and 3 <= len(item) <= 4:
            yield place, Example(*item)
        else:
            raise PolysemyError(f"{place}: expected an Example(text, word, sense).")


def _is_header(cells: list[str]) -> bool:
    names = _columns(cells).keys()
    return {"text", "sense"} <= names and not names.isdisjoint({"word", "position", "start"})


def _columns(header: Iterable[str]) -> dict[str, str]:
    """Each column's name as written, under its standard name."""
    columns = {column_key(str(name)): name for name in reversed(list(header))}
    for standard, others in OTHER_NAMES.items():
        known = [columns[name] for name in (standard, *others) if name in columns]
        if known:
            columns[standard] = known[0]
    return columns


def _from_fields(fields: Mapping[str, Any], place: str) -> Example:
    cells = {name: fields[written] for name, written in _columns(fields).items()}
    for name in "text", "sense":
        if name not in cells:
            raise PolysemyError(f"{place}: the {name} is missing. Give a text, a word and a sense.")
    texts = {name: without_guard(cell_text(cell)) for name, cell in cells.items()}
    if {column_key(str(name)) for name in fields} >= TAG_TABLE:
        word = " ".join(texts["text"].split())
        span = _nearest(texts["sentence"], word, _offset(texts, "position", place))
        return Example(texts["sentence"], word, _corrected_sense(texts, place), span)

    text = texts["text"]
    word = texts.get("word", "").strip()
    sense = None if cells["sense"] is None else texts["sense"]
    start = _offset(texts, "start", place)
    end = _offset(texts, "end", place)
    span = cells.get("span") or _nearest(text, word, start)
    if span is None and start is not None and end is not None:
        span = (start, end)  # the word is a lemma, or is left out
    return Example(text, word or None, sense, span)


def _corrected_sense(cells: Mapping[str, str], place: str) -> str | None:
    """What a row of `tag`'s table says. People correct one cell, and leave the others stale."""
    sense = cells["sense"].strip()
    label = cells.get("label", "").strip()
    status = cells.get("status", "").strip().lower()
    tagged = cells.get("tagged", "").strip()
    is_sense_as_tagged = bool(sense) and tagged.startswith(f"{sense}: ")
    if tagged and label and not tagged.endswith(f": {label}") and (is_sense_as_tagged or not sense):
        return label
    if is_sense_as_tagged and status == "none":
        return None
    if status == "none" and label and sense and sense.lower() != "none":
        raise PolysemyError(
            f"{place}: the status is none, but the row has a sense and a label. "
            "Write none in the column sense, or clear the status."
        )
    if sense or status == "sense":
        return sense
    return label or (None if status == "none" else "")


def _offset(cells: Mapping[str, str], column: str, place: str) -> int | None:
    cell = cells.get(column, "").strip()
    if not cell:
        return None
    number = number_in(cell)
    if number is None or not number.is_integer():
        raise PolysemyError(f"{place}: the {column} {cell!r} is not a whole number.")
    return int(number)


def _nearest(text: str, word: str, start: int | None) -> tuple[int, int] | None:
    """Where the word stands nearest to `start`, since editing a cell shifts what follows."""
    if start is None or not word:
        return None
    around = [text.rfind(word, 0, max(start, 0) + len(word)), text.find(word, max(start, 0))]
    found = [at for at in around if at >= 0 and (at == start or _is_whole(text, at, len(word)))]
    if not found:
        return None
    nearest = min(found, key=lambda at: abs(at - start))
    return nearest, nearest + len(word)


def _is_whole(text: str, start: int, length: int) -> bool:
    """Whether no letter touches these characters."""
    return not (text[start - 1 : start].isalnum() or text[start + length :][:1].isalnum())
