"""A tagged document in each output format."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from polysemy.cli.terminal import paint, table
from polysemy.senses.sense import Sense
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document

CSV_HEADER = "document,start,end,text,sense,label,confidence\r\n"


def as_text(number: int, document: Document, tags: list[Tag]) -> str:
    """Each sentence that has tags, with a line for each of them."""
    return "".join(
        _marked(document, *sentence, own)
        + table(map(_cells, own), ["bold", "cyan", ">green", "", "dim"], "  ")
        + "\n"
        for sentence, own in _sentences(document, tags)
        if own
    )


def as_jsonl(number: int, document: Document, tags: list[Tag]) -> str:
    fields, moved = dict(document.fields), "tags"
    while moved in fields:
        moved = f"source_{moved}"
    if "tags" in fields:
        fields[moved] = fields.pop("tags")
    text = {} if document.text in fields.values() else {"text": document.text}
    record = fields | text | {"tags": [tag.to_dict() for tag in tags]}
    return json.dumps(record, ensure_ascii=False) + "\n"


def as_csv(number: int, document: Document, tags: list[Tag]) -> str:
    records = (tag.to_dict(details=False) for tag in tags)
    names = CSV_HEADER.strip().split(",")[1:]
    return csv_lines([number, *map(record.get, names)] for record in records)


def as_inline(number: int, document: Document, tags: list[Tag]) -> str:
    """The text with `word#id` in place of each tagged word."""
    pieces, end = [], 0
    for tag in tags:
        if tag.sense and tag.start >= end:
            pieces += [document.text[end : tag.start], tag.sense.key]
            end = tag.end
    return "".join(pieces) + document.text[end:].removesuffix("\n") + "\n"


def as_conllu(number: int, document: Document, tags: list[Tag]) -> str:
    """The sense is in MISC, on each of its tokens."""
    senses = {
        at: t.sense for t in tags if t.sense for at in range(*document.tokens_in(t.start, t.end))
    }
    if document.treebank:
        return "".join(_annotated(document.treebank, senses))
    lines = []
    for (first, last), _ in _sentences(document, []):
        lines.append(
            "# text = " + " ".join(document.text[slice(*document.span(first, last))].split())
        )
        for at in range(first, last):
            joined = at + 1 < last and document.offsets[2 * at + 1] == document.offsets[2 * at + 2]
            misc = _misc("SpaceAfter=No" if joined else "_", senses.get(at))
            lines.append("\t".join([str(at - first + 1), document.tokens[at], *"_" * 7, misc]))
        lines.append("")
    return "".join(line + "\n" for line in lines)


WRITERS: dict[str, Callable[[int, Document, list[Tag]], str]] = {
    "text": as_text,
    "jsonl": as_jsonl,
    "csv": as_csv,
    "inline": as_inline,
    "conllu": as_conllu,
}


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """An apostrophe goes before any text that a spreadsheet would take for a formula."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip(" ").startswith(tuple("=+-@\t\r\n"))
        return f"'{cell}" if risky else cell

    csv.writer(lines := io.StringIO()).writerows(map(inert, row) for row in rows)
    return lines.getvalue()


def _sentences(document: Document, tags: list[Tag]) -> Iterator[tuple[tuple[int, int], list[Tag]]]:
    done = 0
    for first, last in pairwise(
        [*document.sentences, len(document.tokens)] if document.tokens else []
    ):
        start, end = done, document.span(first, last)[1]
        while done < len(tags) and tags[done].start < end:
            done += 1
        yield (first, last), tags[start:done]


def _marked(document: Document, first: int, last: int, tags: list[Tag]) -> str:
    (start, end), pieces = document.span(first, last), []
    for tag in tags:
        pieces += [paint(document.text[start : tag.start], ""), paint(tag.text, "bold underline")]
        start = tag.end
    return "".join(pieces) + paint(document.text[start:end], "") + "\n"


def _cells(tag: Tag) -> list[str]:
    confidence = "" if tag.confidence is None else f"{tag.confidence:.0%}"
    if tag.sense is None:
        return [tag.text, "?", confidence, "unsure" if confidence else "not in the model", ""]
    clues = ", ".join(clue.text for clue in tag.clues)
    name = tag.sense.synset or tag.sense.id
    return [tag.text, name, confidence, tag.sense.label, clues and f"← {clues}"]


def _annotated(treebank: list[str], senses: dict[int, Sense]) -> Iterator[str]:
    at = 0
    for sentence in treebank:
        for line in sentence.split("\n"):
            cells = [*re.split(r"\t| {2,}", line), *"_" * 10][:10]
            if cells[0].isdigit():
                line = "\t".join([*cells[:9], _misc(cells[9], senses.get(at))])
                at += 1
            yield line + "\n"
        yield "\n"


def _misc(misc: str, sense: Sense | None) -> str:
    kept = [item for item in misc.split("|") if item != "_" and not item.startswith("Sense=")]
    own = ["Sense=" + "_".join(sense.id.replace("|", r"\p").split())] if sense else []
    return "|".join(kept + own) or "_"
