"""Documents out of plain text, JSON Lines and CoNLL-U files."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, files_in, kind_of, numbered_lines
from polysemy.text.document import Document


def read_documents(
    paths: Iterable[StrPath],
    *,
    encoding: str = "utf-8",
    field: str = "text",
    whole: bool = False,
    format: str | None = None,
) -> Iterator[Document]:
    """A document for each line, record or CoNLL-U sentence.

    Args:
        paths: Files or folders, or "-" for standard input.
        encoding: The files' text encoding.
        field: The field that holds a JSON record's text. Naming another than "text" has files
            of any suffix read as JSON Lines.
        whole: Make one document of each file instead.
        format: "text", "jsonl" or "conllu". By default, each file's suffix decides.
    """
    for path in paths:
        for file in files_in(path):
            yield from _read_file(file, encoding, field, whole, format)


def _read_file(
    file: StrPath, encoding: str, field: str, whole: bool, format: str | None
) -> Iterator[Document]:
    kind = f".{format}" if format else kind_of(file)
    if kind in (".conllu", ".conll"):
        # Imported here so that plain text does not wait for the CoNLL-U parser.
        from polysemy.text.treebanks import read_conllu

        yield from read_conllu(file, encoding, whole)
    elif kind in (".jsonl", ".ndjson") or (field != "text" and not format):
        records = _records(file, encoding, field)
        if whole:
            yield Document("\n\n".join(record.text for record in records))
        else:
            yield from records
    elif whole:
        yield Document("".join(line for _, line in numbered_lines(file, encoding, ends=True)))
    else:
        for _, line in numbered_lines(file, encoding):
            yield Document(line)


def json_lines(path: StrPath, encoding: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record's place, for messages, and the record."""
    for number, line in numbered_lines(path, encoding):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise PolysemyError(f"{path}, line {number}: expected one whole JSON object a line.")
        yield f"{path}, line {number}", record


def _records(path: StrPath, encoding: str, field: str) -> Iterator[Document]:
    for place, record in json_lines(path, encoding):
        if not isinstance(record.get(field), str):
            raise PolysemyError(f"{place}: no text in a field {field!r}. Name it with --field.")
        yield Document(record[field], record)
