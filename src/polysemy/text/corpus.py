"""A corpus, tokenised once and kept on disk as numbers."""

import os
from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import regex

from polysemy.columns import Array, Memo, Strings
from polysemy.errors import PolysemyError
from polysemy.files import StrPath, writing
from polysemy.progress import track
from polysemy.text.document import Document
from polysemy.text.sources import read_documents
from polysemy.text.tokens import normalize, tokenize

Texts = StrPath | Iterable[StrPath | Document]

BREAK = 0
BLOCK = 2_000_000
# In characters. word2vec trainers silently drop what follows a line's 10,000th token.
MAX_PASSAGE = 8_000


@dataclass(frozen=True)
class Corpus:
    forms: list[str]
    """Every spelling of every token. The first is a line feed, which ends a passage."""
    ids: Array
    """The whole text, as places in `forms`."""
    passages: Strings
    folder: Path
    """Where the corpus lies, and where later stages may keep their own large files."""

    trees: Path | None = None
    """The CoNLL-U of the whole corpus, if that is how it came."""

    @classmethod
    def spool(cls, documents: Iterable[Document], folder: Path, ignore: str | None = None) -> Self:
        """Tokenise the documents into `folder`, leaving out tokens that match `ignore`."""
        forms = {"\n": BREAK}
        ignored = _pattern(ignore).fullmatch

        def encode(chunk: str) -> bytes:
            tokens = (normalize(token) for token in tokenize(chunk) if not ignored(token))
            return array("I", [forms.setdefault(token, len(forms)) for token in tokens]).tobytes()

        # No token holds a space, so the tokeniser sees each distinct chunk only once.
        encoded = Memo(encode, limit=3_000_000).__getitem__
        end, all_parsed = array("I", [BREAK]).tobytes(), True
        with writing(folder), ExitStack() as stack:
            ids, raw, trees = (
                stack.enter_context((folder / n).open("wb")) for n in ("ids", "text", "trees")
            )
            for document in track(documents, "Reading the corpus"):
                if all_parsed := all_parsed and document.treebank is not None:
                    trees.writelines(f"{lines}\n\n".encode() for lines in document.treebank or ())
                for passage in _passages(document.text):
                    if tokens := b"".join(map(encoded, passage.split())):
                        ids.write(tokens + end)
                        raw.write(Strings.pack(passage))
        if len(forms) == 1:
            raise PolysemyError("The corpus has no text.")
        passages = Strings(np.asarray(np.memmap(folder / "text", mode="r")))
        return cls(
            list(forms),
            map_ids(folder / "ids"),
            passages,
            folder,
            folder / "trees" if all_parsed else None,
        )

    def blocks(self) -> Iterator[tuple[int, Array]]:
        """The ids, a bounded number of whole passages at a time, each block with its start."""
        start = 0
        while start < len(self.ids):
            end = min(start + BLOCK, len(self.ids) - 1)
            end += int((self.ids[end : end + MAX_PASSAGE + 1] == BREAK).argmax()) + 1
            yield start, self.ids[start:end]
            start = end

    @cached_property
    def counts(self) -> Array:
        counts = np.zeros(len(self.forms), np.int64)
        for _, ids in self.blocks():
            counts += np.bincount(ids, minlength=len(counts))
        counts[BREAK] = 0
        return counts

    def vocabulary(self, lowercase: bool, min_count: int) -> tuple[list[str], Array, Array]:
        """The words, commonest first; their counts; and each form's word, or -1."""
        index: dict[str, int] = {}
        spellings = map(str.lower, self.forms) if lowercase else self.forms
        word_of_form = np.array([index.setdefault(word, len(index)) for word in spellings])
        counts = np.bincount(word_of_form, self.counts).astype(np.int64)
        kept = np.argsort(-counts, kind="stable")[: (counts >= max(min_count, 1)).sum()]
        ranks = np.full(len(index), -1, np.int32)
        ranks[kept] = np.arange(len(kept))
        words = list(index)
        return [words[word] for word in kept], counts[kept], ranks[word_of_form]

    @cached_property
    def breaks(self) -> Array:
        """Where each passage ends."""
        return np.concatenate([at + np.flatnonzero(ids == BREAK) for at, ids in self.blocks()])


def map_ids(path: Path) -> Array:
    return np.asarray(np.memmap(path, np.uint32, mode="r"))


def documents_in(source: Texts, encoding: str = "utf-8", field: str = "text") -> Iterator[Document]:
    """The documents of a path, of several paths, or of any iterable of texts."""
    items = [source] if isinstance(source, str | os.PathLike) else source
    named = items is not source or (isinstance(items, list | tuple) and _are_paths(items))
    for item in items:
        if isinstance(item, Document):
            yield item
        elif named or not isinstance(item, str):
            yield from read_documents([item], encoding=encoding, field=field)
        else:
            yield Document(item)


def _are_paths(items: Iterable[object]) -> bool:
    names = (item for item in items if isinstance(item, str))
    return all(os.path.exists(n) or (n.isascii() and " " not in n) for n in names)  # noqa: PTH110


def _pattern(ignore: str | None) -> "regex.Pattern[str]":
    try:
        return regex.compile(ignore or "")
    except regex.error as error:
        raise PolysemyError(f"{ignore!r} is not a regular expression: {error}.") from None


def _passages(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > MAX_PASSAGE:
        limit = start + MAX_PASSAGE
        cuts = (text.rfind(mark, start + MAX_PASSAGE // 2, limit) + 1 for mark in (". ", " "))
        end = next(filter(None, cuts), limit)
        yield text[start:end]
        start = end
    yield text[start:]
