"""A tagged document in each output format.

Every writer takes the document's number in the input, the document and its tags.
"""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from polysemy.cli.terminal import paint, printable, table
from polysemy.senses.sense import Sense
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document

CSV_FIELDS = ["start", "end", "text", "sense", "label", "confidence"]
CSV_HEADER = ",".join(["document", *CSV_FIELDS]) + "\r\n"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
TAG_STYLES = ["bold", "cyan", ">green", "", "dim"]
CONLLU_COLUMNS = 10
EMPTY = "_"
"""A CoNLL-U cell that holds nothing."""


def as_text(number: int, document: Document, tags: list[Tag]) -> str:
    """Each sentence that has tags, with a line for each of them."""
    pieces = []
    for span, sentence_tags in _tags_by_sentence(document, tags):
        if sentence_tags:
            pieces.append(_underlined(document.text, span, sentence_tags))
            pieces.append(table(map(_tag_cells, sentence_tags), TAG_STYLES, indent="  "))
            pieces.append("\n")
    return "".join(pieces)


def as_jsonl(number: int, document: Document, tags: list[Tag]) -> str:
    """The input's own fields, the text unless one of them holds it, and the tags."""
    record = dict(document.fields)
    if "tags" in record:
        free_name = "source_tags"
        while free_name in record:
            free_name = f"source_{free_name}"
        record[free_name] = record.pop("tags")
    if document.text not in record.values():
        record["text"] = document.text
    record["tags"] = [tag.to_dict() for tag in tags]
    return json.dumps(record, ensure_ascii=False) + "\n"


def as_csv(number: int, document: Document, tags: list[Tag]) -> str:
    """A row for each tag, to go under `CSV_HEADER`."""
    rows = []
    for tag in tags:
        record = tag.to_dict(details=False)
        rows.append([number] + [record[name] for name in CSV_FIELDS])
    return csv_lines(rows)


def as_inline(number: int, document: Document, tags: list[Tag]) -> str:
    """The text with `word#id` in place of each tagged word."""
    pieces = []
    written = 0
    for tag in tags:
        if tag.sense and tag.start >= written:
            pieces.append(document.text[written : tag.start])
            pieces.append(tag.sense.key)
            written = tag.end
    pieces.append(document.text[written:].removesuffix("\n"))
    return "".join(pieces) + "\n"


def as_conllu(number: int, document: Document, tags: list[Tag]) -> str:
    """The sense is in MISC, on each of its tokens."""
    sense_of_token = {}
    for tag in tags:
        if tag.sense:
            for token in range(*document.tokens_in(tag.start, tag.end)):
                sense_of_token[token] = tag.sense
    if document.treebank:
        lines = _treebank_lines(document.treebank, sense_of_token)
    else:
        lines = _new_conllu_lines(document, sense_of_token)
    return "".join(line + "\n" for line in lines)


WRITERS: dict[str, Callable[[int, Document, list[Tag]], str]] = {
    "text": as_text,
    "jsonl": as_jsonl,
    "csv": as_csv,
    "inline": as_inline,
    "conllu": as_conllu,
}


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """The rows as CSV that is safe to open in a spreadsheet."""
    output = io.StringIO()
    writer = csv.writer(output)
    for row in rows:
        writer.writerow([_never_a_formula(cell) for cell in row])
    return output.getvalue()


def _never_a_formula(cell: object) -> object:
    """An apostrophe goes before any text that a spreadsheet would take for a formula."""
    if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS):
        return f"'{cell}"
    return cell


def _sentences(document: Document) -> Iterable[tuple[int, int]]:
    """Each sentence's first token, and the token after its last."""
    if not document.tokens:
        return []
    return pairwise([*document.sentences, len(document.tokens)])


def _tags_by_sentence(
    document: Document, tags: list[Tag]
) -> Iterator[tuple[tuple[int, int], list[Tag]]]:
    """Each sentence's span of characters, with the tags that start in it."""
    next_tag = 0
    for first_token, end_token in _sentences(document):
        start, end = document.span(first_token, end_token)
        first_tag = next_tag
        while next_tag < len(tags) and tags[next_tag].start < end:
            next_tag += 1
        yield (start, end), tags[first_tag:next_tag]


def _underlined(text: str, span: tuple[int, int], tags: list[Tag]) -> str:
    """A span of the text as one line, with its tagged words underlined."""
    written, end = span
    pieces = []
    for tag in tags:
        pieces.append(printable(text[written : tag.start]))
        pieces.append(paint(tag.text, "bold underline"))
        written = tag.end
    pieces.append(printable(text[written:end]))
    return "".join(pieces) + "\n"


def _tag_cells(tag: Tag) -> list[str]:
    """The word, its sense, the confidence, the sense's label and the clues."""
    confidence = "" if tag.confidence is None else f"{tag.confidence:.0%}"
    if tag.sense is None:
        reason = "not in the model" if tag.confidence is None else "unsure"
        return [tag.text, "?", confidence, reason, ""]
    name = tag.sense.synset or tag.sense.id
    clues = ", ".join(clue.text for clue in tag.clues)
    return [tag.text, name, confidence, tag.sense.label, f"← {clues}" if clues else ""]


def _new_conllu_lines(document: Document, sense_of_token: dict[int, Sense]) -> Iterator[str]:
    """CoNLL-U for a document that did not come as CoNLL-U: only ID, FORM and MISC are filled."""
    unfilled = [EMPTY] * (CONLLU_COLUMNS - 3)
    for first_token, end_token in _sentences(document):
        start, end = document.span(first_token, end_token)
        yield "# text = " + " ".join(document.text[start:end].split())
        for number, token in enumerate(range(first_token, end_token), 1):
            is_joined = token + 1 < end_token and _touches_next(document, token)
            misc = _with_sense("SpaceAfter=No" if is_joined else EMPTY, sense_of_token.get(token))
            yield "\t".join([str(number), document.tokens[token], *unfilled, misc])
        yield ""


def _touches_next(document: Document, token: int) -> bool:
    _, end = document.span(token, token + 1)
    next_start, _ = document.span(token + 1, token + 2)
    return end == next_start


def _treebank_lines(treebank: list[str], sense_of_token: dict[int, Sense]) -> Iterator[str]:
    """The input's own CoNLL-U sentences, changed only in the MISC column of their words."""
    token = 0
    for sentence in treebank:
        for line in sentence.split("\n"):
            cells = re.split(r"\t| {2,}", line)
            if not cells[0].isdigit():  # a comment, a multiword token or an empty node
                yield line
                continue
            cells = (cells + [EMPTY] * CONLLU_COLUMNS)[:CONLLU_COLUMNS]
            cells[-1] = _with_sense(cells[-1], sense_of_token.get(token))
            yield "\t".join(cells)
            token += 1
        yield ""


def _with_sense(misc: str, sense: Sense | None) -> str:
    """A MISC cell with this sense, or none, in place of any that it had."""
    items = [item for item in misc.split("|") if item != EMPTY and not item.startswith("Sense=")]
    if sense:
        escaped = sense.id.replace("|", r"\p")
        items.append("Sense=" + "_".join(escaped.split()))
    return "|".join(items) or EMPTY
