"""Word vectors, from wherever users have them."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from polysemy.api.model import SenseModel
from polysemy.storage.fitted import STARTER
from polysemy.storage.folder import is_model
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.support.tables import read_numbers
from polysemy.vectors.words import WordVectors

VectorSource = WordVectors | SenseModel | StrPath | Any
"""Also a gensim `KeyedVectors` or a spaCy `Vocab`."""
CountSource = Mapping[str, float] | StrPath


def load_vectors(source: VectorSource, encoding: str = "utf-8") -> WordVectors:
    if isinstance(source, str | os.PathLike):
        return _vectors_at(source, encoding)
    if isinstance(source, SenseModel):
        return source.vectors
    if isinstance(source, WordVectors):
        return source
    if hasattr(source, "index_to_key"):  # gensim
        return WordVectors([str(key) for key in source.index_to_key], source.vectors)
    if hasattr(source, "strings") and hasattr(source, "vectors"):  # spaCy
        row_of = source.vectors.key2row
        if not row_of:
            raise PolysemyError("This spaCy pipeline has no word vectors. Use one that has.")
        words = [source.strings[key] for key in row_of]
        return WordVectors(words, source.vectors.data[list(row_of.values())])
    raise PolysemyError(f"Cannot take word vectors from a {type(source).__name__}.")


def _vectors_at(source: StrPath, encoding: str) -> WordVectors:
    """Those of a file, of a model folder, or of the starter unless its name is taken."""
    path = Path(source)
    if source == "starter" and not path.is_file() and not is_model(path):
        return SenseModel.open(STARTER).vectors
    if path.is_dir():
        return SenseModel.open(path).vectors
    return WordVectors.read(source, encoding)


def with_counts(vectors: WordVectors, counts: CountSource, encoding: str) -> WordVectors:
    if not isinstance(counts, Mapping):
        counts = read_numbers(counts, "a word and its count", encoding)
    return vectors.with_counts(counts)


def with_contexts(vectors: WordVectors, contexts: WordVectors) -> WordVectors:
    """The vectors with their context vectors; zeros for a word that has none."""
    if contexts.matrix.shape[1] != vectors.matrix.shape[1]:
        raise PolysemyError("The context vectors and the word vectors differ in length.")
    rows = np.array([contexts.index.get(word, -1) for word in vectors.words])
    return replace(vectors, contexts=contexts.matrix[rows] * (rows >= 0)[:, None])


def require_frequencies(vectors: WordVectors) -> None:
    """Without counts, order stands in for frequency; common words are short, so it shows."""
    if vectors.counts is not None or len(vectors) < 2_000:
        return
    lengths = np.fromiter(map(len, vectors.words), float)
    if lengths[:200].mean() > 0.8 * lengths[len(lengths) // 2 :].mean():
        raise PolysemyError(
            "These vectors are not in order of frequency, so the common words cannot be told from "
            "the rare. Give word counts (--counts) or a corpus."
        )
