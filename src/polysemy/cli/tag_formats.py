"""A tagged document in each output format.

Every writer takes the document's number in the input, the document and its tags.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from polysemy.cli.tag_table import as_csv
from polysemy.cli.terminal import paint, printable, table
from polysemy.support.exact_json import to_json
from polysemy.tagging.notebook import REASONS
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document

TAG_STYLES = ["bold", "cyan", ">green", "", "dim"]
CONLLU_COLUMNS = 10
EMPTY = "_"
"""A CoNLL-U cell that holds nothing."""
OWN_MISC = ("Sense=", "SenseStatus=")
SENTENCE_ID = re.compile(r"^#\s*sent_id\b", re.MULTILINE)
LINE_BREAK = re.compile(r"\r\n?|\n")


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
    has_text_field = document.origin and document.origin.field is not None
    if not has_text_field:
        record["text"] = document.text
    record["tags"] = [tag.to_dict() for tag in tags]
    return to_json(record) + "\n"


def as_inline(number: int, document: Document, tags: list[Tag]) -> str:
    """The text with `word#id` in place of each tagged word."""
    pieces = []
    written = 0
    for tag in tags:
        if tag.sense and tag.start >= written:
            pieces.append(document.text[written : tag.start])
            pieces.append(tag.sense.key)
            pieces += LINE_BREAK.findall(tag.text)  # a phrase may run over the end of a line
            written = tag.end
    pieces.append(document.text[written:].removesuffix("\n"))
    return "".join(pieces) + "\n"


def as_conllu(number: int, document: Document, tags: list[Tag]) -> str:
    """The sense, or the status that stands in its place, is in MISC on each of its tokens."""
    tag_of_token: dict[int, Tag] = {}
    for tag in tags:
        for token in range(*document.tokens_in(tag.start, tag.end)):
            if tag.sense or token not in tag_of_token:  # a hyphenated token may have several
                tag_of_token[token] = tag
    if document.treebank:
        words = document.treebank_words
        tag_of_word = {words[token]: tag for token, tag in tag_of_token.items()}
        lines = _treebank_lines(number, document.treebank, tag_of_word)
    else:
        lines = _new_conllu_lines(number, document, tag_of_token)
    return "".join(line + "\n" for line in lines)


WRITERS: dict[str, Callable[[int, Document, list[Tag]], str]] = {
    "text": as_text,
    "jsonl": as_jsonl,
    "csv": as_csv,
    "inline": as_inline,
    "conllu": as_conllu,
}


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
        mark = "none" if tag.status == "none" else "?"
        return [tag.text, mark, confidence, REASONS[tag.status], ""]
    name = tag.sense.synset or tag.sense.id
    clues = ", ".join(clue.text for clue in tag.clues)
    return [tag.text, name, confidence, tag.sense.label, f"← {clues}" if clues else ""]


def _new_conllu_lines(
    number: int, document: Document, tag_of_token: dict[int, Tag]
) -> Iterator[str]:
    """CoNLL-U for a document that did not come as CoNLL-U: only ID, FORM and MISC are filled."""
    unfilled = [EMPTY] * (CONLLU_COLUMNS - 3)
    for place, (first_token, end_token) in enumerate(_sentences(document), 1):
        start, end = document.span(first_token, end_token)
        yield _sentence_id(number, place)
        yield "# text = " + " ".join(document.text[start:end].split())
        for id, token in enumerate(range(first_token, end_token), 1):
            is_joined = token + 1 < end_token and _touches_next(document, token)
            misc = _with_tag("SpaceAfter=No" if is_joined else EMPTY, tag_of_token.get(token))
            yield "\t".join([str(id), document.tokens[token], *unfilled, misc])
        yield ""


def _sentence_id(document_number: int, place: int) -> str:
    return f"# sent_id = {document_number}-{place}"


def _touches_next(document: Document, token: int) -> bool:
    _, end = document.span(token, token + 1)
    next_start, _ = document.span(token + 1, token + 2)
    return end == next_start


def _treebank_lines(number: int, treebank: list[str], tag_of_word: dict[int, Tag]) -> Iterator[str]:
    """The input's own sentences, with senses in their words' MISC and any missing `sent_id`."""
    word = 0
    for place, sentence in enumerate(treebank, 1):
        if not SENTENCE_ID.search(sentence):
            yield _sentence_id(number, place)
        for line in sentence.split("\n"):
            cells = re.split(r"\t| {2,}", line)
            if not cells[0].isdigit():  # a comment, a multiword token or an empty node
                yield line
                continue
            cells = (cells + [EMPTY] * CONLLU_COLUMNS)[:CONLLU_COLUMNS]
            cells[-1] = _with_tag(cells[-1], tag_of_word.get(word))
            yield "\t".join(cells)
            word += 1
        yield ""


def _with_tag(misc: str, tag: Tag | None) -> str:
    """A MISC cell with this tag, or with none, in place of any that it had."""
    items = [item for item in misc.split("|") if item != EMPTY and not item.startswith(OWN_MISC)]
    if tag and tag.sense:
        escaped = tag.sense.id.replace("|", r"\p")
        items.append("Sense=" + "_".join(escaped.split()))
    elif tag:
        items.append(f"SenseStatus={tag.status}")
    return "|".join(items) or EMPTY
