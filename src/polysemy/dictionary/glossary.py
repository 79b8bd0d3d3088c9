"""Glossaries, as spreadsheets and programs save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from math import isnan
from pathlib import Path
from typing import Any

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.senses.parts import Kind
from polysemy.support.errors import PolysemyError
from polysemy.support.files import kind_of, numbered_lines
from polysemy.support.tables import number_in
from polysemy.text.pos import pos_of
from polysemy.text.sources import json_lines
from polysemy.text.tokens import normalize

Row = tuple[str, Mapping[str, Any]]
"""Its place, for messages, and its cells by column."""

OTHER_NAMES = {
    "word": ("term", "acronym", "abbreviation", "lemma"),
    "definition": ("gloss", "meaning", "description"),
    "examples": ("example",),
    "pos": ("part of speech",),
}
TITLE_LINES = 50
"""The header is sought in this many lines."""
GROUPED_THOUSANDS = re.compile(r"[1-9]\d{0,2}([., ]\d{3})+")
"""A number as spreadsheets write it: 1,200 or 1.200 or 1 200."""


def read_glossary(path: Path, encoding: str) -> Dictionary:
    """Read CSV, TSV or JSON Lines with one row for each sense."""
    kind = kind_of(path)
    if kind in (".xlsx", ".xls", ".ods", ".numbers"):
        raise PolysemyError(f"{path} is a workbook. Save it as CSV UTF-8.")
    if kind in (".jsonl", ".ndjson", ".json"):
        return glossary_of(json_lines(path, encoding))
    return glossary_of(_table(path, encoding))


def glossary_of(rows: Iterable[Row]) -> Dictionary:
    """A dictionary with one sense for each row."""
    dictionary = Dictionary(kind=Kind.GLOSSARY)
    sense_counts: Counter[str] = Counter()
    ids: set[str] = set()
    for place, row in rows:
        cells = _cells(row, place)
        word = _text(cells.get("word"))
        definition = _text(cells.get("definition"))
        if not (word and definition):
            lacking = "definition" if word else "word"
            raise PolysemyError(f"{place}: the {lacking} is missing. Fill it in or drop the row.")

        sense_counts[word] += 1
        id = _id(word, _text(cells.get("id")), sense_counts[word])
        if id in ids:
            raise PolysemyError(f"{place}: the id {id} is used twice. Give each sense its own.")
        ids.add(id)

        try:
            tally = _tally(_text(cells.get("count")))
            pos = pos_of(_text(cells.get("pos")))
        except PolysemyError as error:
            raise PolysemyError(f"{place}: {error}") from None
        dictionary.add(word, id, len(dictionary.concepts), pos, tally=tally)
        dictionary.concepts.append(Concept([word], definition, _examples(cells.get("examples"))))
    return dictionary


def _cells(row: Mapping[str, Any], place: str) -> dict[str, Any]:
    """The row's cells under the columns' standard names."""
    names = _columns(row)
    _require_distinct(names, place)
    cells = {}
    for name, cell in zip(names, row.values(), strict=True):
        is_empty = isinstance(cell, float) and isnan(cell)  # as pandas writes an empty cell
        if not is_empty:
            cells[name] = cell
    return cells


def _tally(count: str) -> float:
    if not count:
        return 0.0
    if GROUPED_THOUSANDS.fullmatch(count):
        tally = number_in(re.sub(r"\D", "", count))
    else:
        tally = number_in(count.replace(",", "."))
    if tally is None or tally < 0:
        raise PolysemyError(f"the count {count!r} is not a number of 0 or more.")
    return tally


def _id(word: str, given: str, number: int) -> str:
    """A bare number counts within its word; any other id is kept as it is."""
    if given and not given.isdigit():
        return given
    return f"{word.replace(' ', '_')}#{given or number}"


def _text(cell: object) -> str:
    """A cell as one line, without stray or invisible spaces."""
    if cell is None:
        return ""
    visible = normalize(str(cell)).replace("\u200b", "")
    return " ".join(visible.split())


def _examples(cell: object) -> list[str]:
    """A list of examples, or a text that has `|` or line breaks between them."""
    parts = cell if isinstance(cell, list | tuple) else re.split(r"[|\r\n]", str(cell or ""))
    examples = [_text(part) for part in parts]
    return [example for example in examples if example]


def _columns(header: Iterable[str]) -> list[str]:
    """The columns' standard names. Another name counts only where the standard one is absent."""
    names = [_text(name).lower() for name in header]
    for standard, others in OTHER_NAMES.items():
        if standard not in names:
            names = [standard if name in others else name for name in names]
    return names


def _require_distinct(names: list[str], place: object) -> None:
    for name in "word", "definition":
        if names.count(name) > 1:
            raise PolysemyError(
                f"{place}: two columns could be the {name}. Call just one {name!r}."
            )


def _table(path: Path, encoding: str) -> Iterator[Row]:
    lines = (line for _, line in numbered_lines(path, encoding, ends=True))
    start = list(islice(lines, TITLE_LINES))
    lines_read = 0  # a quoted cell may hold several lines, and a row is named by its first
    try:
        skipped, delimiter = _header(start, path)
        table = chain(start[skipped:], lines)
        rows = csv.reader(table, delimiter=delimiter, skipinitialspace=True, strict=True)
        header = _columns(next(rows))
        while not header[-1]:
            header.pop()
        lines_read = skipped + rows.line_num
        for cells in rows:
            place = f"{path}, line {lines_read + 1}"
            lines_read = skipped + rows.line_num
            if any(cell.strip() for cell in cells[len(header) :]):
                raise PolysemyError(
                    f"{place}: more cells than columns. Quote any with {delimiter!r}."
                )
            is_blank = not any(cell.strip() for cell in cells)
            repeats_header = _columns(cells)[: len(header)] == header
            if not (is_blank or repeats_header):
                yield place, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise PolysemyError(
            f"{path}, line {lines_read + 1}: a quotation mark is unclosed or misplaced ({error})."
        ) from None


def _header(lines: list[str], path: Path) -> tuple[int, str]:
    """How many lines come before the header, and the delimiter that it uses."""
    for number, line in enumerate(lines):
        for delimiter in ",;\t":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            names = _columns(cells)
            if {"word", "definition"} <= set(names):
                _require_distinct(names, path)
                return number, delimiter
    raise PolysemyError(f"{path} has no header row with the columns word and definition. Add one.")
