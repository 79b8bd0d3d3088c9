"""A corpus, tokenised once and kept on disk as numbers."""

import os
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Self

import numpy as np
import regex

from polysemy.support.arrays import Array, Memo, Strings
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, files_in, writing
from polysemy.support.parallel import Workers, batched, run
from polysemy.support.progress import track
from polysemy.text.document import Document
from polysemy.text.sources import read_documents
from polysemy.text.tokens import TOKEN, normalize, tokenize

Texts = StrPath | Iterable[StrPath | Document | list[str]]

BREAK = 0
MASK = "▒▒▒"
FILE_NAME = regex.compile(r"[!-~]+|\S+\.[a-z0-9]{2,6}")
BATCH_CHARACTERS = 8_000_000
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
    trees: Strings | None = None
    """Each sentence's CoNLL-U, if that is how the whole corpus came."""

    @classmethod
    def spool(
        cls,
        documents: Iterable[Document],
        folder: Path,
        ignore: str | None = None,
        workers: Workers = None,
    ) -> Self:
        """Tokenise the documents into `folder`, leaving out tokens that match `ignore`."""
        forms = {"\n": BREAK}
        all_parsed = True

        def passages() -> Iterator[str]:
            nonlocal all_parsed
            for document in track(documents, "Reading the corpus"):
                all_parsed = all_parsed and document.treebank is not None
                if all_parsed:
                    trees.writelines(map(Strings.pack, document.treebank or ()))
                for passage in _passages(document.text):
                    text.write(Strings.pack(passage))
                    yield passage

        _tokeniser(ignore)  # a bad pattern is refused before any reading
        with writing(folder), ExitStack() as stack:
            stack.callback(_tokeniser.cache_clear)
            ids = stack.enter_context((folder / "ids").open("wb"))
            text = stack.enter_context((folder / "text").open("wb"))
            trees = stack.enter_context((folder / "trees").open("wb"))
            batches = batched(passages(), len, BATCH_CHARACTERS)
            # Tokenising holds the interpreter's lock, so more threads would only queue for it.
            executor = 1 if isinstance(workers, int | None) else workers
            for own_forms, own_ids in run(partial(_encode, ignore), batches, executor):
                numbers = [forms.setdefault(form, len(forms)) for form in own_forms]
                ids.write(np.array(numbers, np.uint32)[own_ids].data)
        if len(forms) == 1:
            raise PolysemyError("The corpus has no text.")
        parsed = Strings(mapped(folder / "trees")) if all_parsed else None
        return cls(
            list(forms),
            mapped(folder / "ids", np.uint32),
            Strings(mapped(folder / "text")),
            folder,
            parsed,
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
        ends = [start + np.flatnonzero(ids == BREAK) for start, ids in self.blocks()]
        return np.concatenate(ends)


def masked(text: str, ignore: str | None) -> str:
    """The text with `MASK` in place of each token that matches `ignore`."""
    if not ignore:
        return text
    is_ignored = regex.compile(ignore).fullmatch
    shown: str = TOKEN.sub(lambda token: MASK if is_ignored(token[0]) else token[0], text)
    return shown


def without_folders(source: Texts, excluded: Iterable[StrPath]) -> Texts:
    """The source with its folders listed file by file, except for what lies in `excluded`."""
    items = [source] if isinstance(source, str | os.PathLike) else source
    if not (isinstance(items, list | tuple) and _are_paths(items) and all(map(_exists, items))):
        return source
    folders = [Path(folder).resolve() for folder in excluded]
    files: list[Path] = []
    for item in items:
        files += map(Path, files_in(item))
    return [file for file in files if not any(map(file.resolve().is_relative_to, folders))]


def mapped(path: Path, dtype: type = np.uint8) -> Array:
    """A file of bare numbers, memory-mapped."""
    return np.asarray(np.memmap(path, dtype, mode="r"))


def stamps_of(source: Texts) -> list[str]:
    """The name, size and time of each file; nothing if any text comes from elsewhere."""
    items = [source] if isinstance(source, str | os.PathLike) else source
    if not (isinstance(items, list | tuple) and all(map(_exists, items))):
        return []
    files = [Path(file).resolve() for item in items for file in files_in(item)]
    stamps = [f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files]
    return stamps if all(file.is_file() for file in files) else []


def documents_in(source: Texts, encoding: str = "utf-8", field: str = "text") -> Iterator[Document]:
    """The documents of a path, of several paths, or of any iterable of texts."""
    items = [source] if isinstance(source, str | os.PathLike) else source
    named = items is not source or (isinstance(items, list | tuple) and _are_paths(items))
    for item in items:
        if isinstance(item, Document):
            yield item
        elif isinstance(item, list | tuple):
            yield Document(" ".join(map(str, item)))
        elif named or not isinstance(item, str):
            yield from read_documents([item], encoding=encoding, field=field)
        else:
            yield Document(item)


def _are_paths(items: Iterable[object]) -> bool:
    """One real file, or a list of nothing but likely names, makes the strings paths."""
    names = [item for item in items if isinstance(item, str)]
    if any(_exists(name) and Path(name).suffix for name in names[:100]):
        return True
    return all(_exists(name) or FILE_NAME.fullmatch(name) for name in names)


def _exists(item: object) -> bool:
    # Unlike `Path.exists`, this does not raise for a text too long to be a name.
    return isinstance(item, str | os.PathLike) and os.path.exists(item)  # noqa: PTH110


@lru_cache(1)
def _tokeniser(ignore: str | None) -> tuple[Memo[str, bytes], dict[str, int]]:
    """From a run of text without spaces to its tokens' numbers; and each form's number."""
    try:
        ignored = regex.compile(ignore or "").fullmatch
    except regex.error as error:
        raise PolysemyError(f"{ignore!r} is not a regular expression: {error}.") from None
    forms = defaultdict(partial(next, count(1)), {"\n": BREAK})

    def encode(chunk: str) -> bytes:
        tokens = (normalize(token) for token in tokenize(chunk) if not ignored(token))
        return array("I", [forms[token] for token in tokens]).tobytes()

    # No token holds a space, so the tokeniser sees each distinct chunk only once.
    return Memo(encode, limit=3_000_000), forms


def _encode(ignore: str | None, passages: list[str]) -> tuple[list[str], Array]:
    """The passages' forms, sorted, and their tokens as places among these."""
    encoded, forms = _tokeniser(ignore)
    end = array("I", [BREAK]).tobytes()
    pieces = []
    for passage in passages:
        pieces.append(b"".join([encoded[chunk] for chunk in passage.split()]))
        pieces.append(end)
    ids = np.frombuffer(b"".join(pieces), np.uint32)  # (tokens,)
    spellings = list(forms)
    # Sorting makes the numbers independent of what else this worker has tokenised.
    used = sorted(np.flatnonzero(np.bincount(ids)).tolist(), key=lambda id: spellings[id])
    places = np.zeros(len(spellings), np.uint32)
    places[used] = np.arange(len(used))
    return [spellings[id] for id in used], places[ids]


def _passages(text: str) -> Iterator[str]:
    """The text in pieces of bounded length, cut after a sentence or else after a word."""
    start = 0
    while len(text) - start > MAX_PASSAGE:
        limit = start + MAX_PASSAGE
        cuts = (text.rfind(mark, start + MAX_PASSAGE // 2, limit) + 1 for mark in (". ", " "))
        end = next(filter(None, cuts), limit)
        yield text[start:end]
        start = end
    yield text[start:]
