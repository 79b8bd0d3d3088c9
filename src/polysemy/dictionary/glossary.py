"""Glossaries, as spreadsheets and programs save them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import isnan
from pathlib import Path
from typing import Any

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.senses.parts import Kind
from polysemy.support.errors import PolysemyError
from polysemy.support.records import read_records
from polysemy.support.tables import number_in
from polysemy.text.pos import pos_of
from polysemy.text.tokens import normalize

Row = tuple[str, Mapping[str, Any]]
"""Its place, for messages, and its cells by column."""

OTHER_NAMES = {
    "word": ("term", "acronym", "abbreviation", "lemma"),
    "definition": ("gloss", "meaning", "description"),
    "examples": ("example",),
    "pos": ("part of speech",),
}
GROUPED_THOUSANDS = re.compile(r"[1-9]\d{0,2}([., ]\d{3})+")
"""A number as spreadsheets write it: 1,200 or 1.200 or 1 200."""


def read_glossary(path: Path, encoding: str) -> Dictionary:
    """Read a table or JSON with one row for each sense."""

    def is_header(cells: list[str]) -> bool:
        names = _columns(cells)
        if not {"word", "definition"} <= set(names):
            return False
        _require_distinct(names, path)
        return True

    records = read_records(path, encoding, is_header, "the columns word and definition. Add one.")
    return glossary_of((record.place, record.fields) for record in records)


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
