"""The models called "wordnet" and "wordnet:es", which are built once into the user's cache."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from polysemy.api.model import SenseModel
from polysemy.dictionary.installed import copies
from polysemy.dictionary.translations import tables_for, translation_named
from polysemy.encoder.encoder import require_extra
from polysemy.encoder.synsets import space_name
from polysemy.storage.fitted import STARTER, read_fitted
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import cache_folder
from polysemy.support.progress import logger

RECIPE = 5
"""Raised whenever the same sources would give a different model."""
TRANSLATION_RECIPE = 1


def load_wordnet(is_coarse: bool = False) -> SenseModel:
    source = next(copies())
    name = "wordnet-coarse" if is_coarse else "wordnet"
    folder = cache_folder() / f"{name}-{_digest(source.resolve())}"
    sources = _sources_digest(source)
    if is_coarse:
        sources = _digest([sources, read_fitted("plain-meanings")])

    def build() -> SenseModel:
        # Only building needs all that these import.
        from polysemy.api.coarse import coarse_model
        from polysemy.api.embed import embed

        logger.info("Building the model %s from %s. This is done once.", name, source)
        return coarse_model(load_wordnet()) if is_coarse else embed(source)

    return _cached(folder, sources, build)


def load_translation(name: str) -> SenseModel:
    """Another language's wordnet, by a name such as "wordnet:es"."""
    translation = translation_named(name)
    assert translation is not None
    if translation.language == "en":
        return load_wordnet()
    require_extra(translation.language)
    paths = [*tables_for(translation), next(copies())]
    place = _digest([translation.name, *(path.resolve() for path in paths)])
    folder = cache_folder() / f"wordnet-{translation.language}-{place}"

    def build() -> SenseModel:
        from polysemy.api.embed import embed

        logger.info("Building the model %s from %s. This is done once.", name, paths[0])
        return embed(translation.name)

    sources = _digest([[_stamps(path) for path in paths], space_name(), TRANSLATION_RECIPE])
    return _cached(folder, sources, build)


def _cached(folder: Path, sources: str, build: Callable[[], SenseModel]) -> SenseModel:
    """The model in the folder, which is built anew unless it was made from these sources."""
    with suppress(PolysemyError):
        cached = SenseModel.open(folder)
        if cached.about.get("sources") == sources:
            return cached
    model = build()
    model = replace(model, about=model.about | {"sources": sources})
    try:
        model.save(folder)
    except PolysemyError as error:
        warn(f"{error} Set POLYSEMY_CACHE to a folder that can keep the WordNet model.")
    return model


def _sources_digest(wordnet: Path) -> str:
    """Changes whenever anything that the model is built from does."""
    vectors = [file.name for file in STARTER.glob("arrays-*")]  # named after its content
    fitted = [read_fitted(name) for name in ("gloss-weights", "learned-weights", "encoders")]
    fitted[-1] = fitted[-1] | {"encoders": None}  # the model holds the predictor, but no encoder
    return _digest([_stamps(wordnet), vectors, fitted, RECIPE])


def _stamps(source: Path) -> list[tuple[str, int, int]]:
    files = sorted(source.iterdir()) if source.is_dir() else [source]
    return [
        (file.name, file.stat().st_size, file.stat().st_mtime_ns)
        for file in files
        if file.is_file()
    ]


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
