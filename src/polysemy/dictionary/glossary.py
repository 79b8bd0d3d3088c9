"""Glossaries, as spreadsheets and programs save them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import isnan
from pathlib import Path
from typing import Any

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.terms import Term, term_of, with_one_spelling
from polysemy.senses.parts import Kind
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.records import column_key, read_records
from polysemy.support.tables import number_in
from polysemy.text.pos import pos_of
from polysemy.text.tokens import normalize

Row = tuple[str, Mapping[str, Any]]
"""Its place, for messages, and its cells by column."""

COLUMNS = {
    "word": ("term", "lemma", "headword"),
    "acronym": ("abbreviation", "short form"),
    "long form": ("full form", "full name", "expansion", "stands for"),
    "definition": ("gloss", "meaning", "description"),
    "examples": ("example",),
    "pos": ("part of speech",),
    "id": (),
    "count": (),
}
"""Each column's standard name, and its others."""
ALIAS_COLUMN = re.compile(r"(alias(es)?|synonyms?|variants?|aka|also known as|other names?) ?\d*")
"""There may be several of these."""
NO_ALIAS = ("-", "–", "—", "n/a", "none")
GROUPED_THOUSANDS = re.compile(r"[1-9]\d{0,2}([., ]\d{3})+")
"""A number as spreadsheets write it: 1,200 or 1.200 or 1 200."""


def read_glossary(path: Path, encoding: str) -> Dictionary:
    """Read a table or JSON with one row for each sense."""

    def is_header(cells: list[str]) -> bool:
        names = _columns(cells)
        if "word" not in names or {"definition", "long form", "acronym"}.isdisjoint(names):
            return False
        _require_distinct(names, path)
        return True

    records = read_records(path, encoding, is_header, "the columns word and definition. Add one.")
    return glossary_of((record.place, record.fields) for record in records)


def glossary_of(rows: Iterable[Row]) -> Dictionary:
    """A dictionary with one sense for each row."""
    table = [(place, _cells(row, place)) for place, row in rows]
    terms = with_one_spelling([_term(place, cells) for place, cells in table])
    _name_unread_columns(table)

    dictionary = Dictionary(kind=Kind.GLOSSARY)
    sense_counts: Counter[str] = Counter()
    ids: set[str] = set()
    for (place, word, aliases, definition), (_, cells) in zip(terms, table, strict=True):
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
        names = list(dict.fromkeys([word, *aliases]))
        dictionary.concepts.append(Concept(names, definition, _examples(cells.get("examples"))))
    return dictionary


def _term(place: str, cells: dict[str, Any]) -> Term:
    word = _text(cells.get("word"))
    acronyms = _aliases(cells.get("acronym"))
    long_form = _text(cells.get("long form"))
    definition = _text(cells.get("definition")) or long_form
    if not (word or acronyms):
        raise PolysemyError(f"{place}: the word is missing. Fill it in or drop the row.")
    if word and acronyms and not definition:
        definition = word

    aliases = [*acronyms, long_form] if long_form else acronyms
    for name, cell in cells.items():
        if ALIAS_COLUMN.fullmatch(name):
            aliases = aliases + _aliases(cell)
    term = term_of(place, word or aliases[0], aliases if word else aliases[1:], definition)
    if not term.definition:
        raise PolysemyError(f"{place}: the definition is missing. Fill it in or drop the row.")
    return term


def _name_unread_columns(table: list[tuple[str, dict[str, Any]]]) -> None:
    """A misspelled header would otherwise lose its column without a word."""
    first_places: dict[str, str] = {}
    for place, cells in table:
        for name, cell in cells.items():
            if name not in COLUMNS and not ALIAS_COLUMN.fullmatch(name) and _text(cell):
                first_places.setdefault(name, place)
    if first_places:
        names = ", ".join(map(repr, first_places))
        warn(
            f"{next(iter(first_places.values()))}: not understood, and left out: {names}. "
            f"A glossary's columns are {', '.join(COLUMNS)} and aliases."
        )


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


def _aliases(cell: object) -> list[str]:
    """Commas part them only where nothing else does, and never in "1,2-diol"."""
    text = str(cell or "")
    separator = r"[|;\r\n]" if re.search(r"[|;\r\n]", text.strip()) else r",(?!\d)"
    parts = cell if isinstance(cell, list | tuple) else re.split(separator, text)
    names = [_text(part) for part in parts]
    return [name for name in names if name and name.lower() not in NO_ALIAS]


def _columns(header: Iterable[str]) -> list[str]:
    """The columns' standard names. Another name counts only where the standard one is absent."""
    names = [column_key(_text(name).replace("_", " ").replace("(s)", "")) for name in header]
    for standard, others in COLUMNS.items():
        if standard not in names:
            names = [standard if name in others else name for name in names]
    if "word" not in names:
        return ["word" if name == "acronym" else name for name in names]
    return names


def _require_distinct(names: list[str], place: object) -> None:
    for name in "word", "definition":
        if names.count(name) > 1:
            raise PolysemyError(
                f"{place}: two columns could be the {name}. Call just one {name!r}."
            )
