"""CoNLL-U files."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import conllu
from conllu.exceptions import ParseException

from polysemy.support.arrays import bounds_of
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines
from polysemy.text.document import Document, Origin
from polysemy.text.pos import CLOSED, known_pos

Word = dict[str, Any]


class Sentence(NamedTuple):
    words: Sequence[Word]
    """Each word's columns by name."""
    comments: dict[str, str]
    lines: str
    multiwords: dict[int, Word]
    """The line of each multiword token, such as "am" for "an dem", by the id of its first word."""
    start: int = 1
    """Its first line in the file."""


class Token(NamedTuple):
    """A piece of the text as it is written."""

    form: str
    word: int
    """The place in its sentence of the word that gives it a lemma and a tag."""
    space_after: bool


def read_sentences(path: StrPath, encoding: str = "utf-8") -> Iterator[Sentence]:
    for start, lines in _paragraphs(path, encoding):
        try:
            sentence = parse_sentence(lines)
        except ParseException as error:
            raise PolysemyError(f"{path}, sentence at line {start}: not CoNLL-U. {error}") from None
        if sentence.words:
            yield sentence._replace(start=start)


def parse_sentence(lines: str) -> Sentence:
    parsed = conllu.parse_token_and_metadata(lines)
    # Multiword tokens (1-2) and empty nodes (1.1) have ids that are not whole numbers.
    words = [word for word in parsed if isinstance(word["id"], int)]
    ranges = [word for word in parsed if isinstance(word["id"], tuple) and word["id"][1] == "-"]
    multiwords: dict[int, Word] = {word["id"][0]: word for word in ranges}
    return Sentence(words, parsed.metadata, lines, multiwords)


def read_conllu(path: StrPath, encoding: str, whole: bool) -> Iterator[Document]:
    """A document for each sentence or, with `whole`, one for the file."""
    sentences = read_sentences(path, encoding)
    if whole:
        yield _document(list(sentences), Origin(str(path), None))
    else:
        for sentence in sentences:
            yield _document([sentence], Origin(str(path), sentence.start))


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


def _document(sentences: list[Sentence], origin: Origin) -> Document:
    all_words: list[Word] = []
    forms = []
    places = []
    texts = []
    lengths = []
    for sentence in sentences:
        tokens = list(_tokens(sentence))
        forms += [token.form for token in tokens]
        places += [len(all_words) + token.word for token in tokens]
        all_words += sentence.words
        texts.append(_text(sentence, tokens))
        lengths.append(len(tokens))

    words = [all_words[place] for place in places]
    document = Document.from_tokens(
        forms,
        text="\n".join(texts),
        lemmas=[None if word.get("lemma") == "_" else word.get("lemma") for word in words],
        tags=[word.get("upos") for word in words],
        sentences=bounds_of(lengths)[:-1].tolist(),
    )
    if len(sentences) == 1 and "sent_id" in sentences[0].comments:
        document.fields = {"sent_id": sentences[0].comments["sent_id"]}
    document.treebank = [sentence.lines for sentence in sentences]
    document.treebank_words = places
    document.origin = origin
    return document


def _tokens(sentence: Sentence) -> Iterator[Token]:
    place = 0
    while place < len(sentence.words):
        word = sentence.words[place]
        multiword = sentence.multiwords.get(word["id"])
        if multiword is None:
            yield Token(word["form"], place, _has_space_after(word))
            place += 1
            continue
        first_id, _, last_id = multiword["id"]
        parts = sentence.words[place : place + max(last_id - first_id, 0) + 1]
        yield from _multiword_tokens(multiword, parts, place)
        place += len(parts)


def _multiword_tokens(multiword: Word, parts: Sequence[Word], place: int) -> Iterator[Token]:
    """Its words if they spell it, as in "bank's"; or else itself, standing for its content word."""
    space_after = _has_space_after(multiword)
    if "".join(part["form"] for part in parts) == multiword["form"]:
        for number, part in enumerate(parts):
            yield Token(part["form"], place + number, space_after and part is parts[-1])
        return
    is_content = [known_pos(part.get("upos")) not in ("", CLOSED) for part in parts]
    content_word = is_content.index(True) if any(is_content) else 0
    yield Token(multiword["form"], place + content_word, space_after)


def _has_space_after(word: Word) -> bool:
    misc = word.get("misc") or {}
    return misc.get("SpaceAfter") != "No"


def _text(sentence: Sentence, tokens: list[Token]) -> str:
    """The sentence's `# text`; or its tokens, if it has none that agrees with them."""
    text = sentence.comments.get("text") or ""
    end = 0
    for token in tokens:
        start = text.find(token.form, end)
        if start < 0 or text[end:start].strip():
            pieces = [token.form + " " * token.space_after for token in tokens[:-1]]
            return "".join(pieces) + tokens[-1].form
        end = start + len(token.form)
    return text
