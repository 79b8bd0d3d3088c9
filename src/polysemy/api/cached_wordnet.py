"""The model called "wordnet", which is built once into the user's cache."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from polysemy.api.model import SenseModel
from polysemy.dictionary.installed import copies
from polysemy.dictionary.weights import WITH_COUNTS
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import cache_folder
from polysemy.support.progress import logger

RECIPE = 1
"""Raised whenever the same sources would give a different model."""


def load_wordnet(starter: Path) -> SenseModel:
    source = next(copies())
    folder = cache_folder() / f"wordnet-{_hash(source.resolve())}"
    files = sorted(source.iterdir()) if source.is_dir() else [source]
    stamps = [(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file()]
    vectors = [file.name for file in sorted(starter.iterdir())]  # named after their content
    sources = _hash([stamps, vectors, WITH_COUNTS, RECIPE])
    with suppress(PolysemyError):
        if (model := SenseModel.open(folder)).about.get("sources") == sources:
            return model
    from polysemy.api.embed import embed

    logger.info("Building the WordNet model from %s. This is done once.", source)
    model = embed(source)
    model = replace(model, about=model.about | {"sources": sources})
    try:
        model.save(folder)
    except PolysemyError as error:
        warn(f"{error} Set POLYSEMY_CACHE to a folder that can keep the WordNet model.")
    return model


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
