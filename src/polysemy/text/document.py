"""The text that every method reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

import regex

from polysemy.support.errors import PolysemyError
from polysemy.text.tokens import TOKEN

SENTENCE_END = regex.compile(r"""[.!?…]["'”’)\]]*\s+(?!\p{Ll}|\s)|[。！？]|\n\s*\n""")


class Document:
    """A text with its tokens and sentences, and with lemmas and tags when they are known."""

    lemmas: Sequence[str | None] | None = None
    tags: Sequence[str | None] | None = None
    treebank: list[str] | None = None
    """The CoNLL-U that the sentences came from, so that it can be written back whole."""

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
        """Keep another tokeniser's work. `sentences` holds each sentence's first token."""
        if isinstance(tokens, str) or not all(isinstance(token, str) for token in tokens):
            raise PolysemyError("Tokens must be a list of str. For a text, use Document(text).")
        if any(column is not None and len(column) != len(tokens) for column in (lemmas, tags)):
            raise PolysemyError("There must be as many lemmas and tags as tokens.")
        document = cls(" ".join(tokens) if text is None else text)
        pieces, end = [], 0
        for token in tokens:
            start = document.text.find(token, end)
            if start < 0:
                raise PolysemyError(f"The token {token!r} is not in the text after offset {end}.")
            pieces += [document.text[end:start], token]
            end = start + len(token)
        document._pieces = [*pieces, document.text[end:]]
        document.lemmas, document.tags = (None if c is None else list(c) for c in (lemmas, tags))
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
        return sorted({0, *starts - {len(self.tokens)}})

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The characters of tokens `first` up to but not including `last`."""
        return self.offsets[2 * first], self.offsets[2 * last - 1]

    def tokens_in(self, start: int, end: int) -> tuple[int, int]:
        """The range of tokens that these characters touch."""
        return bisect_right(self.offsets, start) // 2, (bisect_left(self.offsets, end) + 1) // 2

    def __repr__(self) -> str:
        return f"Document({self.text[:60]!r})"


def as_document(text: str | Document) -> Document:
    return text if isinstance(text, Document) else Document(text)
