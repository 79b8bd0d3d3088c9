"""From a corpus, or from any later stage, to a model."""

import os
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

import numpy as np

from polysemy.columns import Strings
from polysemy.disambiguation.thesis import Similarity
from polysemy.disambiguation.weighted import WeightedContext
from polysemy.errors import PolysemyError
from polysemy.files import StrPath
from polysemy.induction.corpus_senses import refine
from polysemy.induction.ego import cluster_thesaurus
from polysemy.induction.headwords import eligible, inflections_among, subset
from polysemy.induction.seeds import seed_senses
from polysemy.inventory.inventory import Inventory
from polysemy.inventory.pooling import pool
from polysemy.model import loading
from polysemy.model.model import SenseModel
from polysemy.model.recipe import Recipe, recipe_of
from polysemy.parallel import blocks, run, worker_count
from polysemy.progress import track
from polysemy.text.corpus import Corpus, Texts, documents_in
from polysemy.text.phrases import join_phrases
from polysemy.thesaurus.jobimtext import by_features
from polysemy.thesaurus.thesaurus import Thesaurus
from polysemy.vectors.neighbours import FrequentWords
from polysemy.vectors.space import Space
from polysemy.vectors.training import train
from polysemy.vectors.words import WordVectors

FEATURES = "trigram", "bigram", "dependency"


def induce(
    corpus: Texts | None = None,
    *,
    vectors: loading.VectorSource | None = None,
    context_vectors: loading.VectorSource | None = None,
    counts: loading.CountSource | None = None,
    thesaurus: Thesaurus | StrPath | None = None,
    inventory: Inventory | StrPath | None = None,
    preset: str = "default",
    encoding: str = "utf-8",
    field: str = "text",
    workers: int | None = None,
    **settings: Unpack[Recipe],
) -> SenseModel:
    """Find senses in a corpus: files, folders or texts. Each stage that is given is skipped."""
    recipe, workers = recipe_of(preset, settings), worker_count(workers)
    if corpus is None and vectors is None:
        raise PolysemyError("Give a corpus to train word vectors on, or ready vectors (--vectors).")
    if corpus is None and (recipe["phrases"] or recipe["graph"] in FEATURES):
        raise PolysemyError("Phrases and JoBimText's features are counted in a corpus. Give one.")
    if thesaurus is not None and inventory is not None:
        raise PolysemyError("Give a thesaurus or an inventory: an inventory needs no thesaurus.")
    if isinstance(thesaurus, str | os.PathLike):
        thesaurus = Thesaurus.read(thesaurus, encoding)
    if isinstance(inventory, str | os.PathLike):
        inventory = Inventory.read(inventory, encoding)
    if inventory is not None and "min_size" in settings:
        inventory = _without_small_clusters(inventory, recipe["min_size"])
    words = None if vectors is None else loading.load_vectors(vectors, encoding)
    if words is not None and context_vectors is not None:
        words = loading.with_contexts(words, loading.load_vectors(context_vectors, encoding))
    if words is not None and counts is not None:
        words = loading.with_counts(words, counts, encoding)
    with TemporaryDirectory(prefix="polysemy-", ignore_cleanup_errors=True) as folder:
        text = None
        if corpus is not None:
            text = Corpus.spool(
                documents_in(corpus, encoding, field), Path(folder), recipe["ignore"]
            )
            text = join_phrases(text, recipe) if recipe["phrases"] else text
            if thesaurus is None and inventory is None and recipe["graph"] in FEATURES:
                thesaurus = _feature_thesaurus(text, recipe, workers)
            words = train(text, recipe, workers) if words is None else _counted(words, text)
        assert words is not None
        model = _build(text, words, thesaurus, inventory, recipe, workers)
        tokens = text and int(text.counts.sum())
    about = {"built by": "induce", "preset": preset, "corpus tokens": tokens, "settings": recipe}
    return replace(model, about=about)


def _build(
    corpus: Corpus | None,
    vectors: WordVectors,
    thesaurus: Thesaurus | None,
    given: Inventory | None,
    recipe: Recipe,
    workers: int,
) -> SenseModel:
    # Ready sense vectors lie among the raw word vectors, where the thesis's method reads them.
    whiten = recipe["whiten"] and (given is None or given.meanings.bags is not None)
    space = Space(vectors)
    if whiten:
        loading.require_frequencies(vectors)
        space = Space.whitened(vectors, 0.5 if corpus else 0.25)
    senses = given or _find_senses(space, thesaurus, recipe, workers)
    senses = pool(replace(senses, language=recipe["language"]), space, recipe)
    model = SenseModel(senses, WeightedContext() if whiten else Similarity())
    if whiten and corpus:
        model = SenseModel(*refine(senses, corpus, recipe, given is not None, workers))
    return replace(model, inventory=_labelled(model.inventory, workers))


def _find_senses(
    space: Space, thesaurus: Thesaurus | None, recipe: Recipe, workers: int
) -> Inventory:
    if thesaurus is not None:
        return cluster_thesaurus(thesaurus, recipe, workers)
    vectors, language = space.vectors, recipe["language"]
    chosen = eligible(vectors.words, vectors.counts, recipe)
    if not chosen.any():
        raise PolysemyError(
            f"No word occurs {recipe['sense_count']} times. Give more text, or lower --sense-count."
        )
    if recipe["graph"] == "cosine":
        size = max(recipe["neighbours"], recipe["edges"])
        thesaurus = Thesaurus.by_cosine(subset(vectors, chosen), size, workers)
        return cluster_thesaurus(thesaurus, recipe, workers)
    loading.require_frequencies(vectors)
    words = [vectors.words[row] for row in np.flatnonzero(chosen)]
    lemmas = inflections_among(words, space, language)
    headwords = [word for word in words if word not in lemmas]
    senses = seed_senses(headwords, FrequentWords(space, language), recipe, workers)
    return senses.with_inflections((form, lemma, "") for form, lemma in lemmas.items())


def _feature_thesaurus(corpus: Corpus, recipe: Recipe, workers: int) -> Thesaurus:
    size = max(recipe["neighbours"], recipe["edges"])
    chosen = partial(eligible, settings=recipe)
    return by_features(corpus, recipe["graph"], chosen, size, recipe, workers)


def _counted(vectors: WordVectors, corpus: Corpus) -> WordVectors:
    if vectors.counts is not None:
        return vectors
    counts: Counter[str] = Counter()
    for form, count in zip(corpus.forms, corpus.counts.tolist(), strict=True):
        counts[vectors.words[row] if (row := vectors.find(form)) >= 0 else ""] += count
    return vectors.with_counts(counts)


def _without_small_clusters(inventory: Inventory, min_size: int) -> Inventory:
    if (bags := inventory.meanings.bags) is None:
        return inventory
    sizes = np.diff(bags.weights.indptr)
    large = (entry for entry in inventory.entries() if sizes[entry.meaning] >= min_size)
    return Inventory.of(large, inventory.meanings)


def _labelled(inventory: Inventory, workers: int) -> Inventory:
    """Labels are shown with every tag, so those that take a search are stored."""
    if inventory.meanings.bags is not None:
        return inventory
    frequent, vectors = inventory.frequent, inventory.meaning_vectors
    word_of = dict(zip(inventory.meaning_of.tolist(), inventory.words, strict=True))
    words, spans = [word_of.get(row, "") for row in range(len(vectors))], blocks(len(vectors), 256)
    found = run(lambda block: frequent.labels(vectors[block], words[block]), spans, workers)
    labels = Strings.of(x for block in track(found, "Labelling senses", len(spans)) for x in block)
    return replace(inventory, meanings=replace(inventory.meanings, labels=labels))
