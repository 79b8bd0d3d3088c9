"""`polysemy group`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

import polysemy
from polysemy.cli.options import Encoding, Field, ModelName
from polysemy.cli.tag_formats import csv_lines
from polysemy.cli.terminal import paint, printable
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.lexicon.lexicon import Lexicon
from polysemy.lexicon.targets import Target, find
from polysemy.support.errors import PolysemyError
from polysemy.support.files import files_in
from polysemy.tagging.tags import Tag
from polysemy.text.document import as_document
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
    encoder: str = DEFAULT_ENCODER,
    format: Literal["text", "jsonl", "csv"] = "text",
    encoding: Encoding = "utf-8",
    field: Field = "text",
) -> None:
    """Group the uses of a word in some files into senses.

    Args:
        word: A word or phrase; its inflections count too.
        files: Files or folders. With several, each sense's share in each is shown.
        method: contextual is more accurate, and needs the extra of that name.
        encoder: The contextual method's transformer: a Hugging Face name or a folder.
        format: text sums up each sense; jsonl and csv list every use.
    """
    opened = polysemy.load(model)
    uses = list(_uses(word, files, opened.inventory.lexicon, encoding, field))
    if not uses:
        raise PolysemyError(f"{word!r} does not occur in {', '.join(files)}.")
    tags = polysemy.group(
        [use.target for use in uses], model=opened, method=method, encoder=encoder
    )
    records = map(_record, uses, tags)
    if format == "jsonl":
        sys.stdout.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    elif format == "csv":
        header = list(_record(uses[0], tags[0]))
        rows = [list(record.values()) for record in records]
        sys.stdout.write(csv_lines([header, *rows]))
    else:
        print(*_summary(uses, tags), sep="\n")


def _uses(
    word: str, sources: list[str], lexicon: Lexicon, encoding: str, field: str
) -> Iterator[Use]:
    for source in dict.fromkeys(sources):
        for file in files_in(source):
            documents = read_documents([file], encoding=encoding, field=field)
            for number, document in enumerate(documents, 1):
                for place in find(document, lexicon, word):
                    target = Target(document, word, place.characters(document))
                    yield Use(source, str(file), number, target)


def _record(use: Use, tag: Tag) -> dict[str, Any]:
    text = as_document(use.target.text).text
    return {
        "file": use.file,
        "document": use.document,
        **tag.to_dict(details=False),
        "left": text[max(tag.start - CONTEXT_CHARACTERS, 0) : tag.start],
        "right": text[tag.end : tag.end + CONTEXT_CHARACTERS],
    }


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
