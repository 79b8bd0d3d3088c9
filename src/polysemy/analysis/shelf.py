"""Corpora on disk, sentence by sentence, so that any word's uses can be fetched again."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

from polysemy.support.arrays import Array, top
from polysemy.support.errors import PolysemyError
from polysemy.support.files import STANDARD_INPUT
from polysemy.text.corpus import MAX_PASSAGE, Corpus
from polysemy.text.document import SENTENCE_END, Document

LONGEST_SENTENCE = 1_000
"""In characters. Text without full stops is cut at a space."""
NO_LINE = 0
COMMON_FORMS = 5_000


@dataclass(frozen=True, eq=False)
class Shelf:
    """Each passage of `corpus` is one sentence, and the arrays have a row for each."""

    corpus: Corpus
    sides: list[str]
    """The names of the corpora, periods or groups."""
    side_of: Array
    document_of: Array
    """A long document counts as several, since its far parts are as good as independent."""
    digests: Array
    """Equal for sentences that differ only in case."""
    is_shouted: Array
    files: list[str | None]
    file_of: Array
    lines: Array

    @classmethod
    def spool(
        cls, documents: Iterable[tuple[str, Document]], folder: Path, are_sentences: bool = False
    ) -> Self:
        """Read the documents once. A side without text is left out.

        Args:
            documents: Each with the name of its side.
            folder: Where the text is kept.
            are_sentences: Take each document as one sentence.
        """
        sides: dict[str, int] = {}
        files: dict[str | None, int] = {}
        facts = array("I")
        digests = bytearray()

        def sentences() -> Iterator[Document]:
            number = 0
            for side, document in documents:
                origin = document.origin
                file = origin.file if origin and origin.file != STANDARD_INPUT else None
                file_number = files.setdefault(file, len(files))
                whole = [(0, len(document.text))]
                spans = whole if are_sentences else list(_sentence_spans(document.text))
                lines = document.lines_at([start for start, _ in spans])
                for (start, end), line in zip(spans, lines, strict=True):
                    # What UTF-8 cannot hold is replaced now, so that tokens keep their places.
                    utf8 = " ".join(document.text[start:end].split()).encode(errors="replace")
                    if not utf8:
                        continue
                    text = utf8.decode()
                    side_number = sides.setdefault(side, len(sides))
                    part = number + start // MAX_PASSAGE
                    facts.extend((side_number, part, text.isupper(), file_number, line or NO_LINE))
                    digests.extend(blake2b(utf8.lower(), digest_size=8).digest())
                    yield Document(text)
                number += 1 + len(document.text) // MAX_PASSAGE

        corpus = Corpus.spool(sentences(), folder)
        side_of, document_of, is_shouted, file_of, lines = np.asarray(facts).reshape(-1, 5).T
        return cls(
            corpus=corpus,
            sides=list(sides),
            side_of=side_of,
            document_of=document_of,
            digests=np.frombuffer(digests, "<u8"),
            is_shouted=is_shouted.astype(bool),
            files=list(files),
            file_of=file_of,
            lines=lines,
        )

    def regrouped(self, names: dict[str, str]) -> Self:
        """With the sides renamed, and in the order of `names`. Sides with one new name are one."""
        sides = list(dict.fromkeys(names.values()))
        numbers = np.array([sides.index(names[side]) for side in self.sides], np.uint32)
        return replace(self, sides=sides, side_of=numbers[self.side_of])

    @cached_property
    def starts(self) -> Array:
        """The position of each sentence's first token."""
        return np.append(0, self.corpus.breaks[:-1] + 1)

    @cached_property
    def is_repeat(self) -> Array:
        """Whether each sentence has come before on its side, as quotations and boilerplate do."""
        _, firsts = np.unique(self.digests + self.side_of, return_index=True)
        is_repeat = np.ones(len(self.digests), bool)
        is_repeat[firsts] = False
        return is_repeat

    def origins(self, sentences: Array) -> list[tuple[str | None, int | None]]:
        """Each sentence's file and line, where it has them."""
        files = [self.files[number] for number in self.file_of[sentences].tolist()]
        lines = [line or None for line in self.lines[sentences].tolist()]
        return list(zip(files, lines, strict=True))

    def known_share(self, is_known: Callable[[str], bool]) -> float:
        """The share of the running words that pass this test, judged by the commonest."""
        corpus = self.corpus
        forms = top(corpus.counts, COMMON_FORMS).tolist()
        words = [form for form in forms if corpus.forms[form].isalpha()]
        known = [form for form in words if is_known(corpus.forms[form])]
        return float(corpus.counts[known].sum() / max(corpus.counts[words].sum(), 1))


def with_text(documents: Iterable[Document], name: str = "") -> Iterator[tuple[str, Document]]:
    """The documents, each under this name. It is an error if none has any text."""
    has_text = False
    for document in documents:
        has_text = has_text or bool(document.text.strip())
        yield name, document
    if not has_text:
        corpus = f"The corpus {name!r}" if name else "The corpus"
        raise PolysemyError(f"{corpus} is empty: it has no text.")


def _sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    ends = [match.end() for match in SENTENCE_END.finditer(text)]
    for start, end in pairwise([0, *ends, len(text)]):
        while end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            cut = text.rfind(" ", start + LONGEST_SENTENCE // 2, limit) + 1 or limit
            yield start, cut
            start = cut
        yield start, end
