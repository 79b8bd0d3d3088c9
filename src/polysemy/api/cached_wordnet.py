"""The model called "wordnet", which is built once into the user's cache."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from polysemy.api.model import SenseModel
from polysemy.dictionary.installed import copies
from polysemy.storage.fitted import STARTER, read_fitted
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import cache_folder
from polysemy.support.progress import logger

RECIPE = 4
"""Raised whenever the same sources would give a different model."""


def load_wordnet(is_coarse: bool = False) -> SenseModel:
    source = next(copies())
    name = "wordnet-coarse" if is_coarse else "wordnet"
    folder = cache_folder() / f"{name}-{_digest(source.resolve())}"
    sources = _sources_digest(source)
    if is_coarse:
        sources = _digest([sources, read_fitted("plain-meanings")])
    with suppress(PolysemyError):
        cached = SenseModel.open(folder)
        if cached.about.get("sources") == sources:
            return cached

    # Only building needs all that these import.
    from polysemy.api.coarse import coarse_model
    from polysemy.api.embed import embed

    logger.info("Building the model %s from %s. This is done once.", name, source)
    model = coarse_model(load_wordnet()) if is_coarse else embed(source)
    model = replace(model, about=model.about | {"sources": sources})
    try:
        model.save(folder)
    except PolysemyError as error:
        warn(f"{error} Set POLYSEMY_CACHE to a folder that can keep the WordNet model.")
    return model


def _sources_digest(wordnet: Path) -> str:
    """Changes whenever anything that the model is built from does."""
    files = sorted(wordnet.iterdir()) if wordnet.is_dir() else [wordnet]
    stamps = [
        (file.name, file.stat().st_size, file.stat().st_mtime_ns)
        for file in files
        if file.is_file()
    ]
    vectors = [file.name for file in STARTER.glob("arrays-*")]  # named after its content
    fitted = [read_fitted(name) for name in ("gloss-weights", "learned-weights", "encoders")]
    return _digest([stamps, vectors, fitted, RECIPE])


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
