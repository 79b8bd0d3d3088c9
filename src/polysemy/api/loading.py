"""Opening models, and word vectors from wherever users have them."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from polysemy.api.model import SenseModel
from polysemy.storage.folder import is_model
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.support.tables import read_numbers
from polysemy.vectors.words import WordVectors

STARTER = Path(__file__).parents[1] / "data" / "starter"

VectorSource = WordVectors | SenseModel | StrPath | Any
"""Also a gensim `KeyedVectors` or a spaCy `Vocab`."""
CountSource = Mapping[str, float] | StrPath


def load(model: StrPath | None = None) -> SenseModel:
    """Open a model folder, the English starter (the default) or "wordnet"."""
    if model is None or (model == "starter" and not is_model(Path(model))):
        return SenseModel.open(STARTER)
    if model == "wordnet" and not is_model(Path(model)):
        from polysemy.api.cached_wordnet import load_wordnet

        return load_wordnet(STARTER)
    if not isinstance(model, str | os.PathLike):
        raise PolysemyError(f"A model is named by its folder, not by {type(model).__name__}.")
    return SenseModel.open(Path(model))


def load_vectors(source: VectorSource, encoding: str = "utf-8") -> WordVectors:
    if isinstance(source, str | os.PathLike):
        if not Path(source).is_dir() and (source != "starter" or Path(source).exists()):
            return WordVectors.read(source, encoding)
        source = load(source)
    if isinstance(source, SenseModel):
        return source.vectors
    if isinstance(source, WordVectors):
        return source
    if hasattr(source, "index_to_key"):
        return WordVectors(list(map(str, source.index_to_key)), source.vectors)
    if hasattr(source, "strings") and hasattr(source, "vectors"):
        keys, rows = zip(*source.vectors.key2row.items(), strict=True)
        return WordVectors([source.strings[key] for key in keys], source.vectors.data[list(rows)])
    raise PolysemyError(f"Cannot take word vectors from a {type(source).__name__}.")


def with_counts(vectors: WordVectors, counts: CountSource, encoding: str) -> WordVectors:
    if not isinstance(counts, Mapping):
        counts = read_numbers(counts, "a word and its count", encoding)
    return vectors.with_counts(counts)


def with_contexts(vectors: WordVectors, contexts: WordVectors) -> WordVectors:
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
