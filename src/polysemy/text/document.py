"""The text that every method reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self

import regex

from polysemy.support.errors import PolysemyError
from polysemy.text.tokens import TOKEN

SENTENCE_END = regex.compile(r"""[.!?…]["'”’)\]]*\s+(?!\p{Ll}|\s)|[。！？]|\n\s*\n""")


class Origin(NamedTuple):
    """Where a document was read."""

    file: str
    line: int | None
    """Its first line, its row in a sheet or its place in a JSON array; from 1."""
    field: str | None = None
    """The field of a record that held the text."""


class Document:
    """A text with its tokens and sentences, and with lemmas and tags when they are known.

    Args:
        text: The text as written. Every offset counts its characters.
        fields: Other data to carry along, such as the rest of a JSON record.
    """

    lemmas: Sequence[str | None] | None = None
    tags: Sequence[str | None] | None = None
    treebank: list[str] | None = None
    """The CoNLL-U that the sentences came from, so that it can be written back whole."""
    treebank_words: Sequence[int] = ()
    """For each token, the place among the treebank's words of the one that takes its sense."""
    origin: Origin | None = None

    def __init__(self, text: str, fields: dict[str, Any] | None = None) -> None:
        if not isinstance(text, str):
            raise PolysemyError(f"A text must be a str, not {type(text).__name__}.")
        self.text = text
        self.fields = fields or {}

    @classmethod
    def from_tokens(
        cls,
        tokens: Sequence[str],
        *,
        text: str | None = None,
        lemmas: Sequence[str | None] | None = None,
        tags: Sequence[str | None] | None = None,
        sentences: Sequence[int] | None = None,
    ) -> Self:
        """Keep another tokeniser's work.

        Args:
            tokens: The tokens, in order.
            text: The text that they came from. By default, the tokens joined by spaces.
            lemmas: Each token's lemma, or None where it is not known.
            tags: Each token's part of speech as a Universal or Penn tag, or None.
            sentences: The index of each sentence's first token. By default, punctuation decides.
        """
        if isinstance(tokens, str) or not all(isinstance(token, str) for token in tokens):
            raise PolysemyError("Tokens must be a list of str. For a text, use Document(text).")
        if any(column is not None and len(column) != len(tokens) for column in (lemmas, tags)):
            raise PolysemyError("There must be as many lemmas and tags as tokens.")
        document = cls(" ".join(tokens) if text is None else text)
        document._pieces = _gaps_and_tokens(document.text, tokens)
        if lemmas is not None:
            document.lemmas = list(lemmas)
        if tags is not None:
            document.tags = list(tags)
        if sentences is not None:
            document.sentences = sorted({0, *sentences})
        return document

    @cached_property
    def _pieces(self) -> list[str]:
        """Gaps and tokens in turn, from which offsets follow without a match object a token."""
        pieces: list[str] = TOKEN.split(self.text)
        return pieces

    @cached_property
    def tokens(self) -> list[str]:
        """The words and punctuation marks, as written."""
        return self._pieces[1::2]

    @cached_property
    def offsets(self) -> list[int]:
        """Token i is `text[offsets[2 * i] : offsets[2 * i + 1]]`."""
        return list(accumulate(map(len, self._pieces[:-1])))

    @cached_property
    def sentences(self) -> list[int]:
        """The first token of each sentence."""
        ends = (match.end() for match in SENTENCE_END.finditer(self.text))
        starts = {bisect_right(self.offsets, end) // 2 for end in ends}
        starts.discard(len(self.tokens))  # no sentence follows the last full stop
        return sorted({0, *starts})

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The characters of tokens `first` up to but not including `last`."""
        return self.offsets[2 * first], self.offsets[2 * last - 1]

    def tokens_in(self, start: int, end: int) -> tuple[int, int]:
        """The range of tokens that these characters touch."""
        # There are two offsets a token, so halving a place among them gives a token.
        first = bisect_right(self.offsets, start) // 2
        last = (bisect_left(self.offsets, end) + 1) // 2
        return first, last

    def lines_at(self, offsets: Sequence[int]) -> list[int | None]:
        """The line of the file for each of these ascending offsets; for a record, its first."""
        line = self.origin.line if self.origin else None
        is_plain = self.origin and self.origin.field is None and self.treebank is None
        if line is None or not is_plain:
            return [line] * len(offsets)
        lines: list[int | None] = []
        for start, end in pairwise([0, *offsets]):
            line += self.text.count("\n", start, end)
            lines.append(line)
        return lines

    def __repr__(self) -> str:
        return f"Document({self.text[:60]!r})"


def _gaps_and_tokens(text: str, tokens: Sequence[str]) -> list[str]:
    """The text cut at these tokens, with a gap, perhaps empty, before and after each."""
    pieces = []
    end = 0
    for token in tokens:
        start = text.find(token, end)
        if start < 0:
            raise PolysemyError(f"The token {token!r} is not in the text after offset {end}.")
        pieces += [text[end:start], token]
        end = start + len(token)
    pieces.append(text[end:])
    return pieces


def as_document(text: str | Document) -> Document:
    return text if isinstance(text, Document) else Document(text)
