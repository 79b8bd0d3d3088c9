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


def read_glossary(path: Path, encoding: str) -> Dictionary:
    if kind_of(path) in (".xlsx", ".xls", ".ods", ".numbers"):
        raise PolysemyError(f"{path} is a workbook. Save it as CSV UTF-8.")
    is_json = kind_of(path) in (".jsonl", ".ndjson", ".json")
    return glossary_of(json_lines(path, encoding) if is_json else _table(path, encoding))


def glossary_of(rows: Iterable[Row]) -> Dictionary:
    dictionary, senses, ids = Dictionary(is_glossary=True), Counter[str](), set[str]()
    for place, row in rows:
        _require_distinct(names := _columns(row), place)
        # pandas writes an empty cell as NaN.
        cells = {
            n: c
            for n, c in zip(names, row.values(), strict=True)
            if not (isinstance(c, float) and isnan(c))
        }
        word, definition, id, pos, count = (
            _text(cells.get(name)) for name in ("word", "definition", "id", "pos", "count")
        )
        if not (word and definition):
            lacking = "definition" if word else "word"
            raise PolysemyError(f"{place}: the {lacking} is missing. Fill it in or drop the row.")
        senses[word] += 1
        if (id := _id(word, id, senses[word])) in ids:
            raise PolysemyError(f"{place}: the id {id} is used twice. Give each sense its own.")
        ids.add(id)
        # Spreadsheets group thousands: 1,200 or 1.200 or 1 200.
        grouped = re.fullmatch(r"[1-9]\d{0,2}([., ]\d{3})+", count)
        tally = number_in(re.sub(r"\D", "", count) if grouped else count.replace(",", ".") or "0")
        if tally is None or tally < 0:
            raise PolysemyError(f"{place}: the count {count!r} is not a number of 0 or more.")
        try:
            dictionary.add(word, id, len(dictionary.concepts), pos_of(pos), tally=tally)
        except PolysemyError as error:
            raise PolysemyError(f"{place}: {error}") from None
        dictionary.concepts.append(Concept([word], definition, _examples(cells.get("examples"))))
    return dictionary


def _id(word: str, given: str, number: int) -> str:
    """A bare number counts within its word; any other id is kept as it is."""
    return given if given and not given.isdigit() else f"{word.replace(' ', '_')}#{given or number}"


def _text(cell: object) -> str:
    return "" if cell is None else " ".join(normalize(str(cell)).replace("\u200b", "").split())


def _examples(cell: object) -> list[str]:
    examples = cell if isinstance(cell, list | tuple) else re.split(r"[|\r\n]", str(cell or ""))
    return list(filter(None, map(_text, examples)))


def _columns(header: Iterable[str]) -> list[str]:
    names = [_text(name).lower() for name in header]
    for name, others in OTHER_NAMES.items():
        if name not in names:
            names = [name if other in others else other for other in names]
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
    line = 0
    try:
        skipped, delimiter = _header(start, path)
        rows = csv.reader(
            chain(start[skipped:], lines), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        header = _columns(next(rows))
        while not header[-1]:
            header.pop()
        line = skipped + rows.line_num
        for cells in rows:
            place, line = f"{path}, line {line + 1}", skipped + rows.line_num
            row = dict(zip(header, cells, strict=False))
            if any(map(str.strip, cells[len(header) :])):
                raise PolysemyError(
                    f"{place}: more cells than columns. Quote any with {delimiter!r}."
                )
            if any(map(str.strip, cells)) and _columns(cells)[: len(header)] != header:
                yield place, row
    except csv.Error as error:
        raise PolysemyError(
            f"{path}, line {line + 1}: a quotation mark is unclosed or misplaced ({error})."
        ) from None


def _header(lines: list[str], path: Path) -> tuple[int, str]:
    for number, line in enumerate(lines):
        for delimiter in ",;\t":
            names = _columns(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if {"word", "definition"} <= set(names):
                _require_distinct(names, path)
                return number, delimiter
    raise PolysemyError(f"{path} has no header row with the columns word and definition. Add one.")
