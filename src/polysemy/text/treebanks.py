"""CoNLL-U files."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import conllu
from conllu.exceptions import ParseException

from polysemy.support.arrays import bounds_of
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines
from polysemy.text.document import Document

Word = dict[str, Any]


class Sentence(NamedTuple):
    words: Sequence[Word]
    """Each word's columns by name."""
    comments: dict[str, str]
    lines: str


def read_sentences(path: StrPath, encoding: str = "utf-8") -> Iterator[Sentence]:
    for start, lines in _paragraphs(path, encoding):
        try:
            sentence = parse_sentence(lines)
        except ParseException as error:
            raise PolysemyError(f"{path}, sentence at line {start}: not CoNLL-U. {error}") from None
        if sentence.words:
            yield sentence


def parse_sentence(lines: str) -> Sentence:
    parsed = conllu.parse_token_and_metadata(lines)
    # Multiword tokens (1-2) and empty nodes (1.1) have ids that are not whole numbers.
    words = [word for word in parsed if isinstance(word["id"], int)]
    return Sentence(words, parsed.metadata, lines)


def read_conllu(path: StrPath, encoding: str, whole: bool) -> Iterator[Document]:
    """A document for each sentence or, with `whole`, one for the file."""
    sentences = read_sentences(path, encoding)
    if whole:
        yield _document(list(sentences))
    else:
        yield from (_document([sentence]) for sentence in sentences)


def _paragraphs(path: StrPath, encoding: str) -> Iterator[tuple[int, str]]:
    """Each run of lines between blank ones, with the number of its first."""
    lines: list[str] = []
    start = 1
    for number, line in numbered_lines(path, encoding):
        if line.strip():
            lines.append(line)
            continue
        if lines:
            yield start, "\n".join(lines)
        lines = []
        start = number + 1
    if lines:
        yield start, "\n".join(lines)


def _document(sentences: list[Sentence]) -> Document:
    words = [word for sentence in sentences for word in sentence.words]
    document = Document.from_tokens(
        [word["form"] for word in words],
        text="\n".join(map(_text, sentences)),
        lemmas=[None if word.get("lemma") == "_" else word.get("lemma") for word in words],
        tags=[word.get("upos") for word in words],
        sentences=bounds_of([len(sentence.words) for sentence in sentences])[:-1].tolist(),
    )
    if len(sentences) == 1 and "sent_id" in sentences[0].comments:
        document.fields = {"sent_id": sentences[0].comments["sent_id"]}
    document.treebank = [sentence.lines for sentence in sentences]
    return document


def _text(sentence: Sentence) -> str:
    """The sentence as written, unless its words differ from that, as "de el" does from "del"."""
    text = sentence.comments.get("text") or ""
    forms = [word["form"] for word in sentence.words]
    end = 0
    for form in forms:
        start = text.find(form, end)
        if start < 0 or text[end:start].strip():
            return " ".join(forms)
        end = start + len(form)
    return text
