"""CSV for a spreadsheet: a row for each tag, with where it came from and its record's columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from polysemy.support.csv_text import csv_lines
from polysemy.support.errors import warn
from polysemy.support.files import STANDARD_INPUT
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document
from polysemy.text.sentences import quote

TAG_COLUMNS = ["start", "end", "text", "sense", "label", "confidence", "status"]
COLUMNS = ["document", *TAG_COLUMNS, "file", "line", "sentence", "position", "tagged"]


def csv_header(fields: Sequence[str]) -> str:
    """The header over the rows of `as_csv`."""
    return csv_lines([[*COLUMNS, *free_names(fields, COLUMNS)]])


def as_csv(number: int, document: Document, tags: list[Tag], fields: Sequence[str] = ()) -> str:
    """A row for each tag, which ends in these fields of the document's record."""
    file = document.origin.file if document.origin else None
    if file == STANDARD_INPUT:
        file = None
    others = other_fields(document)
    kept = [others.get(name) for name in fields]
    lines = document.lines_at([tag.start for tag in tags])
    rows = []
    for tag, line in zip(tags, lines, strict=True):
        record = tag.to_dict(details=False)
        verdict = [record[name] for name in TAG_COLUMNS]
        sentence, position = quote(document, tag.start, tag.end)
        # By this cell `teach` tells which of the others a person has corrected.
        tagged = f"{tag.sense.id}: {tag.sense.label}" if tag.sense else tag.status
        rows.append([number, *verdict, file, line, sentence, position, tagged, *kept])
    return csv_lines(rows)


def other_fields(document: Document) -> Mapping[str, Any]:
    """The fields of the document's record, apart from its text."""
    text_field = document.origin.field if document.origin else None
    return {name: value for name, value in document.fields.items() if name != text_field}


def field_names(documents: Iterable[Document]) -> list[str]:
    """The other fields that any of the documents has, in order of appearance."""
    names: dict[str, Any] = {}
    for document in documents:
        names.update(other_fields(document))
    return list(names)


def reporting_new_fields(documents: Iterable[Document], fields: list[str]) -> Iterator[Document]:
    """The documents, with a warning for each field that came too late for the header."""
    known = set(fields)
    for document in documents:
        for name in other_fields(document):
            if name not in known:
                known.add(name)
                warn(f"The field {name!r} has no column. Read from a file, or use --format jsonl.")
        yield document


def free_names(fields: Sequence[str], taken: Sequence[str]) -> list[str]:
    """The fields' names, with `source_` before any that the output has a use of its own for."""
    own = {name.lower() for name in taken}
    used = own | {name.lower() for name in fields}
    names = []
    for name in fields:
        if name.lower() in own:
            while name.lower() in used:
                name = f"source_{name}"
            used.add(name.lower())
        names.append(name)
    return names
