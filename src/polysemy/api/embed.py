"""From any dictionary to a model."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from polysemy.api import loading
from polysemy.api.model import SenseModel
from polysemy.dictionary.dictionary import Dictionary
from polysemy.dictionary.evidence import default_method
from polysemy.dictionary.glossary import glossary_of, read_glossary
from polysemy.dictionary.installed import copies
from polysemy.dictionary.lmf import read_lmf
from polysemy.dictionary.omw import is_omw, read_omw
from polysemy.dictionary.senses import inventory_of
from polysemy.dictionary.texts import Texts
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, kind_of
from polysemy.support.progress import stage
from polysemy.text.language import language_code


def embed(
    dictionary: StrPath | Iterable[Mapping[str, Any]],
    *,
    vectors: loading.VectorSource | None = None,
    counts: loading.CountSource | None = None,
    language: str | None = None,
    sense_counts: bool = True,
    encoding: str = "utf-8",
    workers: int | None = None,
) -> SenseModel:
    """Make a model of a wordnet, a glossary file, or rows with a `word` and a `definition`."""
    with stage("Reading the dictionary"):
        source = _read(dictionary, encoding)
    if not source.entries:
        raise PolysemyError("The dictionary has no senses.")
    if not sense_counts:
        source.entries = [e._replace(tally=0, number=1, weight=1) for e in source.entries]
    language = language_code(language or source.language or "en")
    if vectors is None and language != "en":
        raise PolysemyError(f"The starter's vectors are English. Give --vectors for {language}.")
    words = loading.load_vectors(loading.STARTER if vectors is None else vectors, encoding)
    if counts is not None:
        words = loading.with_counts(words, counts, encoding)
    with stage("Embedding glosses"):
        texts = Texts(source.concepts, words, language)
        if not texts.is_large:
            loading.require_frequencies(words)
        inventory, around = inventory_of(source, texts, language)
        method = default_method(source, inventory, texts, around, workers)
    name = Path(dictionary).name if isinstance(dictionary, str | os.PathLike) else None
    return SenseModel(
        inventory, method, source.is_glossary, {"built by": "embed", "dictionary": name}
    )


def _read(source: StrPath | Iterable[Mapping[str, Any]], encoding: str) -> Dictionary:
    if not isinstance(source, str | os.PathLike):
        rows = list(source) if isinstance(source, Iterable) else [source]
        if not all(isinstance(row, Mapping) for row in rows):
            raise PolysemyError("A dictionary is a path, or rows with a word and a definition.")
        return glossary_of((f"Row {number}", row) for number, row in enumerate(rows, 1))
    path = next(copies()) if source == "wordnet" and not Path(source).exists() else Path(source)
    if path.is_dir() or kind_of(path) == ".zip":
        return read_wordnet(path)[0]
    if kind_of(path) == ".xml":
        return read_lmf(path)
    if kind_of(path) in (".tab", ".tsv", ".txt") and is_omw(path, encoding):
        return read_omw(path, encoding)
    return read_glossary(path, encoding)
