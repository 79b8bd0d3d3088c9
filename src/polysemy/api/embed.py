"""From any dictionary to a model."""

import os
from pathlib import Path
from typing import Any, Literal

from polysemy.api.coarse import coarse_model
from polysemy.api.corpus_learning import (
    surveyed,
    with_corpus_profiles,
    with_free_examples,
    with_tallies,
)
from polysemy.api.dictionary_sources import DictionarySource, read_dictionary, stated_language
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
from polysemy.dictionary.learning import with_predictor
from polysemy.dictionary.sense_space import encoded_inventory
from polysemy.dictionary.senses import inventory_of
from polysemy.encoder.encoder import require_encoder
from polysemy.senses.parts import Kind
from polysemy.storage.fitted import STARTER
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.files import StrPath
from polysemy.support.progress import stage
from polysemy.tagging.batch import Method
from polysemy.tagging.encoder_only import EncoderOnly
from polysemy.text.corpus import Texts, documents_in
from polysemy.text.language import language_code
from polysemy.vectors.words import WordVectors


def embed(
    dictionary: DictionarySource,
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
        dictionary: "wordnet" or "wordnet:es", a wordnet's files, a glossary file, or rows that
            each have a `word` and a `definition`.
        corpus: For a glossary, unlabelled text to learn from: files, folders or texts. The
            acronyms that it defines and the glossary lacks are logged as a warning.
        vectors: Word vectors in the dictionary's language: a file, a model, or gensim's or
            spaCy's. By default, the starter's for English. Any other language then gets the
            multilingual encoder instead.
        counts: How often each word occurs, as a file or a mapping. Needed only for vectors that
            are not in order of frequency.
        language: The language of the text to be tagged. By default, the one that the dictionary
            names, or English. A glossary's definitions may be in another.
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
    language = language_code(language) if language else None
    # Whatever is missing is reported before a large dictionary is read.
    likely_language = language or stated_language(dictionary, encoding) or "en"
    words = _word_vectors(vectors, counts, likely_language, encoding)
    with stage("Reading the dictionary"):
        source = read_dictionary(dictionary, encoding, language)
    if not source.entries:
        raise PolysemyError("The dictionary has no senses.")
    if corpus is not None and source.kind is not Kind.GLOSSARY:
        raise PolysemyError("Only a glossary learns from a corpus. Leave out --corpus.")
    if not sense_counts:
        source.entries = [entry._replace(tally=0, number=1, weight=1) for entry in source.entries]
    about = _about(dictionary, source)
    text_language = language_code(language or source.language or "en")
    if vectors is None and text_language != likely_language:
        words = _word_vectors(vectors, counts, text_language, encoding)

    def build(source: Dictionary) -> SenseModel:
        if words is None:
            by_encoder = EncoderOnly()
            inventory = encoded_inventory(source, text_language, by_encoder.encoder)
            return SenseModel(inventory, by_encoder, about | {"encoder": by_encoder.encoder})
        with stage("Embedding glosses"):
            is_glossary = source.kind is Kind.GLOSSARY
            gloss_words = GlossWords(source.concepts, words, text_language, is_glossary)
            if not gloss_words.is_large:
                require_frequencies(words)
            inventory, around = inventory_of(source, gloss_words, text_language)
            by_glosses = default_method(source, inventory, gloss_words, around, workers)
            method: Method = by_glosses
            if learned and sense_counts:
                inventory, method = with_predictor(inventory, by_glosses)
        return SenseModel(inventory, method, about)

    model = build(source)
    if corpus is None:
        model = as_update(model, earlier)
    else:
        survey = surveyed(model.inventory, documents_in(corpus, encoding, field))
        counted = build(with_tallies(source, model, survey))
        model = with_free_examples(as_update(counted, earlier), survey, model.inventory)
        model = with_corpus_profiles(model, survey)
    return coarse_model(model) if is_coarse else model


def _word_vectors(
    vectors: VectorSource | None, counts: CountSource | None, language: str, encoding: str
) -> WordVectors | None:
    """None if the encoder is to take their place, once it is certain that it can."""
    if vectors is None and language != "en":
        if counts is not None:
            raise PolysemyError(
                "--counts belongs to word vectors. Give --vectors, or leave it out."
            )
        require_encoder(language)
        return None
    words = load_vectors(STARTER if vectors is None else vectors, encoding)
    return words if counts is None else with_counts(words, counts, encoding)


def _about(dictionary: DictionarySource, source: Dictionary) -> dict[str, Any]:
    """The dictionary's name, and what its files say of their makers and their licence."""
    name = Path(dictionary).name if isinstance(dictionary, str | os.PathLike) else None
    about = {"built by": "embed", "dictionary": name}
    credits = {
        "source": [f"{credit.name} {credit.url}".strip() for credit in source.credits],
        "licence": [credit.licence for credit in source.credits],
    }
    for title, texts in credits.items():
        if any(texts):
            about[title] = "; ".join(dict.fromkeys(filter(None, texts)))
    return about
