"""Documents out of plain text, tables, JSON and CoNLL-U."""

from collections.abc import Iterable, Iterator
from typing import Literal

from polysemy.support.errors import PolysemyError
from polysemy.support.exact_json import Number
from polysemy.support.files import StrPath, files_in, kind_of, name_of, numbered_lines
from polysemy.support.records import FORMATS, Record, column_key, read_records
from polysemy.support.signatures import other_than_prose
from polysemy.text.document import Document, Origin
from polysemy.text.wrapping import paragraphs

InputFormat = Literal["text", "lines", "jsonl", "json", "csv", "tsv", "xlsx", "conllu"]

SUFFIX_FORMATS = {**FORMATS, ".conllu": "conllu", ".conll": "conllu"}
PLAIN_FORMATS = ("text", "lines")
SHOWN_FIELDS = 10


def read_documents(
    paths: Iterable[StrPath],
    *,
    encoding: str = "utf-8",
    field: str = "text",
    whole: bool = False,
    format: str | None = None,
) -> Iterator[Document]:
    """A document for each line, hard-wrapped paragraph, record or CoNLL-U sentence.

    Args:
        paths: Files or folders, or "-" for standard input.
        encoding: The files' text encoding.
        field: The column or field that holds a record's text, in any case. Naming another than
            "text" has files of an unknown suffix read as JSON Lines.
        whole: Make one document of each file instead.
        format: One of `InputFormat`; "lines" is plain text whose lines are never joined.
            By default, each file's suffix decides.
    """
    for path in paths:
        for file in files_in(path):
            yield from _read_file(file, encoding, field, whole, format)


def format_of(file: StrPath, field: str, format: str | None) -> str:
    """The format in which `read_documents` reads this file."""
    unknown = "text" if column_key(field) == "text" else "jsonl"
    return format or SUFFIX_FORMATS.get(kind_of(file), unknown)


def _read_file(
    file: StrPath, encoding: str, field: str, whole: bool, named_format: str | None
) -> Iterator[Document]:
    format = format_of(file, field, named_format)
    if format == "conllu":
        # Imported here so that plain text does not wait for the CoNLL-U parser.
        from polysemy.text.treebanks import read_conllu

        yield from read_conllu(file, encoding, whole)
    elif format in PLAIN_FORMATS:
        lines = (line for _, line in numbered_lines(file, encoding, ends=whole))
        checked = lines if named_format else _unless_markup(lines, file)
        if whole:
            yield _document("".join(checked), Origin(str(file), 1))
        else:
            yield from _plain_documents(checked, file, unwrap=format == "text")
    elif whole:
        texts = [record.text for record in _records(file, encoding, field, format)]
        yield _document("\n\n".join(texts), Origin(str(file), None))
    else:
        yield from _records(file, encoding, field, format)


def _unless_markup(lines: Iterator[str], file: StrPath) -> Iterator[str]:
    """The lines, unless they are HTML, XML or JSON, whose syntax would be read as words."""
    for line in lines:
        cause = other_than_prose(kind_of(file), line)
        if cause:
            raise PolysemyError(f"{name_of(file)} is {cause}")
        yield line
        if line.strip():
            break
    yield from lines


def _plain_documents(lines: Iterable[str], file: StrPath, unwrap: bool) -> Iterator[Document]:
    name = str(file)
    groups = paragraphs(lines) if unwrap else ([line] for line in lines)
    number = 1
    for group in groups:
        yield _document("\n".join(group), Origin(name, number))
        number += len(group)


def _records(file: StrPath, encoding: str, field: str, format: str) -> Iterator[Document]:
    key = column_key(field)

    def is_header(names: list[str]) -> bool:
        return key in map(column_key, names)

    no_header = f"a column {field!r}. Add one, or name the column of text with --field."
    for record in read_records(file, encoding, is_header, no_header, format):
        name = _text_field(record, field)
        text = record.fields[name]
        if not isinstance(text, str | Number | None):
            raise PolysemyError(
                f"{record.place}: the field {name!r} is not text. Name another with --field."
            )
        document = Document("" if text is None else str(text), record.fields)
        document.origin = Origin(str(file), record.number, name)
        yield document


def _text_field(record: Record, field: str) -> str:
    """The field's name as this record writes it."""
    if field in record.fields:
        return field
    names = [name for name in record.fields if column_key(name) == column_key(field)]
    if len(names) == 1:
        return names[0]
    choices = ", ".join(names or list(record.fields)[:SHOWN_FIELDS])
    problem = "several fields are called" if names else "no text in a field"
    raise PolysemyError(f"{record.place}: {problem} {field!r}. Name one with --field: {choices}.")


def _document(text: str, origin: Origin) -> Document:
    document = Document(text)
    document.origin = origin
    return document
