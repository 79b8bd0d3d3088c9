"""From any dictionary to a model."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from polysemy.api.coarse import coarse_model
from polysemy.api.corpus_learning import surveyed, with_free_examples, with_tallies
from polysemy.api.model import SenseModel
from polysemy.api.updating import as_update, model_to_update
from polysemy.api.vector_sources import (
    CountSource,
    VectorSource,
    load_vectors,
    require_frequencies,
    with_counts,
)
from polysemy.dictionary.dictionary import Dictionary
from polysemy.dictionary.evidence import default_method
from polysemy.dictionary.gloss_words import GlossWords
from polysemy.dictionary.glossary import glossary_of, read_glossary
from polysemy.dictionary.installed import copies
from polysemy.dictionary.learning import with_predictor
from polysemy.dictionary.lmf import read_lmf
from polysemy.dictionary.omw import is_omw, read_omw
from polysemy.dictionary.senses import inventory_of
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.senses.parts import Kind
from polysemy.storage.fitted import STARTER
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.files import StrPath, kind_of
from polysemy.support.progress import stage
from polysemy.tagging.batch import Method
from polysemy.text.corpus import Texts, documents_in
from polysemy.text.language import language_code


def embed(
    dictionary: StrPath | Iterable[Mapping[str, Any]],
    *,
    corpus: Texts | None = None,
    vectors: VectorSource | None = None,
    counts: CountSource | None = None,
    language: str | None = None,
    granularity: Literal["fine", "coarse"] = "fine",
    sense_counts: bool = True,
    learned: bool = True,
    update: SenseModel | StrPath | None = None,
    encoding: str = "utf-8",
    field: str = "text",
    workers: int | None = None,
) -> SenseModel:
    """Make a model of a dictionary.

    Args:
        dictionary: "wordnet", a wordnet's files, a glossary file, or rows that each have a
            `word` and a `definition`.
        corpus: For a glossary, unlabelled text to learn from: files, folders or texts. The
            acronyms that it defines and the glossary lacks are logged as a warning.
        vectors: Word vectors in the dictionary's language: a file, a model, or gensim's or
            spaCy's. By default, the starter's, which are English.
        counts: How often each word occurs, as a file or a mapping. Needed only for vectors that
            are not in order of frequency.
        language: The dictionary's language, if it does not say. By default, English.
        granularity: "fine" keeps the dictionary's senses. "coarse" merges those that have one
            plain meaning, and lists them in `Sense.members`.
        sense_counts: Use the dictionary's counts and its order of senses.
        learned: For an English wordnet, add the network that learned from annotated text. It
            knows which senses are common, so `sense_counts=False` leaves it out too.
        update: An earlier model of this dictionary, whose ids, edits and lessons are kept.
        encoding: The encoding of the files.
        field: The column or field that holds the text of the corpus's records.
        workers: How many cores to use. By default, all.
    """
    is_coarse = choose("granularity", granularity, {"fine": False, "coarse": True})
    earlier = model_to_update(update, is_dictionary=True)
    with stage("Reading the dictionary"):
        source = _read(dictionary, encoding)
    if not source.entries:
        raise PolysemyError("The dictionary has no senses.")
    if corpus is not None and source.kind is not Kind.GLOSSARY:
        raise PolysemyError("Only a glossary learns from a corpus. Leave out --corpus.")
    if not sense_counts:
        source.entries = [entry._replace(tally=0, number=1, weight=1) for entry in source.entries]
    language = language_code(language or source.language or "en")
    if vectors is None and language != "en":
        raise PolysemyError(f"The starter's vectors are English. Give --vectors for {language}.")
    words = load_vectors(STARTER if vectors is None else vectors, encoding)
    if counts is not None:
        words = with_counts(words, counts, encoding)
    name = Path(dictionary).name if isinstance(dictionary, str | os.PathLike) else None

    def build(source: Dictionary) -> SenseModel:
        with stage("Embedding glosses"):
            gloss_words = GlossWords(source.concepts, words, language, source.kind is Kind.GLOSSARY)
            if not gloss_words.is_large:
                require_frequencies(words)
            inventory, around = inventory_of(source, gloss_words, language)
            by_glosses = default_method(source, inventory, gloss_words, around, workers)
            method: Method = by_glosses
            if learned and sense_counts:
                inventory, method = with_predictor(inventory, by_glosses)
        return SenseModel(inventory, method, {"built by": "embed", "dictionary": name})

    model = build(source)
    if corpus is None:
        model = as_update(model, earlier)
    else:
        survey = surveyed(model.inventory, documents_in(corpus, encoding, field))
        counted = build(with_tallies(source, model, survey))
        model = with_free_examples(as_update(counted, earlier), survey, model.inventory)
    return coarse_model(model) if is_coarse else model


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
