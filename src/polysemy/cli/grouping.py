"""`polysemy group`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

import polysemy
from polysemy.api.group import in_language
from polysemy.cli.inputs import input_files
from polysemy.cli.options import Encoding, Field, InputFormatName, ModelName
from polysemy.cli.tag_table import free_names, other_fields
from polysemy.cli.terminal import paint, printable
from polysemy.lexicon.lexicon import Lexicon
from polysemy.lexicon.targets import Target, find
from polysemy.support.csv_text import csv_lines
from polysemy.support.errors import PolysemyError
from polysemy.support.exact_json import to_json
from polysemy.support.files import StrPath
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document, as_document
from polysemy.text.sources import read_documents

CONTEXT_CHARACTERS = 100


class Use(NamedTuple):
    source: str
    """The file or folder as it was named."""
    file: str
    document: int
    target: Target


def group(
    word: str,
    files: list[str],
    /,
    *,
    model: ModelName = None,
    method: Literal["default", "contextual"] = "default",
    encoder: str | None = None,
    language: str | None = None,
    format: Literal["text", "jsonl", "csv"] = "text",
    input_format: InputFormatName = None,
    encoding: Encoding = "utf-8",
    field: Field = "text",
) -> None:
    """Group the uses of a word in some files into senses.

    Args:
        word: A word or phrase; its inflections count too.
        files: Files or folders. With several, each sense's share in each is shown.
        method: contextual is more accurate, and needs the extra of that name.
        encoder: The contextual method's transformer: a Hugging Face name or a folder.
        language: The text's ISO code, if it is not the model's. The multilingual encoder reads it.
        format: text sums up each sense; jsonl and csv list every use.
    """
    opened = polysemy.load(model)
    read = partial(read_documents, encoding=encoding, field=field, format=input_format)
    uses = list(_uses(word, files, in_language(opened.inventory, language).lexicon, read))
    if not uses:
        raise PolysemyError(f"{word!r} does not occur in {', '.join(files)}.")
    tags = polysemy.group(
        [use.target for use in uses],
        model=opened,
        method=method,
        encoder=encoder,
        language=language,
    )
    records = map(_record, uses, tags)
    if format == "jsonl":
        sys.stdout.writelines(to_json(record) + "\n" for record in records)
    elif format == "csv":
        sys.stdout.write(_table(list(records)))
    else:
        print(*_summary(uses, tags), sep="\n")


def _uses(
    word: str,
    sources: list[str],
    lexicon: Lexicon,
    read: Callable[[list[StrPath]], Iterator[Document]],
) -> Iterator[Use]:
    for source in dict.fromkeys(sources):
        for file in input_files([source]):
            for number, document in enumerate(read([file]), 1):
                for place in find(document, lexicon, word):
                    target = Target(document, word, place.characters(document))
                    yield Use(source, str(file), number, target)


def _record(use: Use, tag: Tag) -> dict[str, Any]:
    """The use and its group, and then the other fields of the record that it is in."""
    document = as_document(use.target.text)
    left = document.text[max(tag.start - CONTEXT_CHARACTERS, 0) : tag.start]
    right = document.text[tag.end : tag.end + CONTEXT_CHARACTERS]
    [line] = document.lines_at([tag.start])
    record = {
        "file": use.file,
        "document": use.document,
        **tag.to_dict(details=False),
        "left": left.replace("\n", " "),
        "right": right.replace("\n", " "),
        "line": line,
    }
    others = other_fields(document)
    names = free_names(list(others), list(record))
    return record | dict(zip(names, others.values(), strict=True))


def _table(records: list[dict[str, Any]]) -> str:
    header = list(dict.fromkeys(chain.from_iterable(records)))
    rows = [list(map(record.get, header)) for record in records]
    return csv_lines([header, *rows])


def _summary(uses: list[Use], tags: list[Tag]) -> Iterator[str]:
    totals = Counter(use.source for use in uses)
    counts = Counter((use.source, tag.sense) for use, tag in zip(uses, tags, strict=True))
    senses = {tag.sense for tag in tags if tag.sense}
    for sense in sorted(senses, key=lambda sense: (-sense.prior, sense.id)):
        size = sum(counts[source, sense] for source in totals)
        share = f"{sense.prior:.0%} ({size:,} uses)"
        words = printable(", ".join(islice(sense.related, 8)))
        yield "  ".join([paint(sense.id, "bold cyan"), paint(share, "green"), words])
        if len(totals) > 1:
            shares = [f"{source} {counts[source, sense] / totals[source]:.0%}" for source in totals]
            yield "  " + printable("; ".join(shares))
        for example in sense.examples[:3]:
            yield f"  {paint(example, 'dim')}"
        yield ""
