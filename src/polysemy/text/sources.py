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
    """A document for each line, record or CoNLL-U sentence, or with `whole` for each file."""
    for file in (file for path in paths for file in files_in(path)):
        kind = f".{format}" if format else kind_of(file)
        if kind in (".conllu", ".conll"):
            from polysemy.text.treebanks import read_conllu

            yield from read_conllu(file, encoding, whole)
        elif kind in (".jsonl", ".ndjson") or (field != "text" and not format):
            records = _records(file, encoding, field)
            yield from [Document("\n\n".join(r.text for r in records))] if whole else records
        elif whole:
            yield Document("".join(line for _, line in numbered_lines(file, encoding, ends=True)))
        else:
            yield from (Document(line) for _, line in numbered_lines(file, encoding))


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
