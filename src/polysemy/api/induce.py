"""From a corpus, or from any later stage, to a model."""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Unpack, cast

import numpy as np

from polysemy.api.definitions import with_definitions
from polysemy.api.model import SenseModel
from polysemy.api.recipe import Recipe, recipe_of
from polysemy.api.route import Route, facts_of
from polysemy.api.updating import as_update, model_to_update
from polysemy.api.vector_sources import (
    CountSource,
    VectorSource,
    load_vectors,
    require_frequencies,
    with_contexts,
    with_counts,
)
from polysemy.induction.drafts import portable, without_small_clusters
from polysemy.induction.pipeline import DefaultPipeline, DefaultSettings
from polysemy.induction.preparation import Build, read_corpus, train_vectors, with_corpus_counts
from polysemy.induction.stages import settings_for
from polysemy.induction.work_folder import stages_in
from polysemy.sensegram.pipeline import (
    ThesisPipeline,
    ThesisSettings,
    build_thesaurus,
    ego_clusters,
)
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.senses.inventory import Inventory
from polysemy.support.dask_executor import Cluster
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.support.parallel import Workers, core_count
from polysemy.tagging.batch import Method
from polysemy.text.corpus import Corpus, Texts, without_folders
from polysemy.vectors.words import WordVectors


def induce(
    corpus: Texts | None = None,
    *,
    vectors: VectorSource | None = None,
    context_vectors: VectorSource | None = None,
    counts: CountSource | None = None,
    thesaurus: Thesaurus | StrPath | None = None,
    inventory: Inventory | StrPath | None = None,
    preset: str = "default",
    method: str = "default",
    from_scratch: bool = False,
    update: SenseModel | StrPath | None = None,
    encoding: str = "utf-8",
    field: str = "text",
    workers: int | None = None,
    scheduler: str | None = None,
    device: str | None = None,
    work: StrPath | None = None,
    **settings: Unpack[Recipe],
) -> SenseModel:
    """Find the senses of words in a corpus. Each stage that is given ready is skipped.

    Args:
        corpus: Files, folders or an iterable of texts.
        vectors: Word vectors to use instead of training them: a file, a model or its folder,
            a gensim `KeyedVectors` or a spaCy `Vocab`.
        context_vectors: word2vec's context vectors, for the probability method.
        counts: Each word's count, as a mapping or a file, for vectors not in order of frequency.
        thesaurus: Ready neighbours, or their file, whose ego networks are clustered.
        inventory: Ready senses, or a file of clusters or sense vectors. They keep their ids,
            labels, glosses and examples.
        preset: "default", "thesis" or "starter": the values of the settings that are not given.
        method: "contextual" finds the senses among a transformer's vectors of the uses.
        from_scratch: Learn from the corpus alone. Otherwise a small English corpus, and any English
            corpus under the contextual method, builds on the starter's word vectors and senses.
        update: An earlier model, whose ids, edits and lessons are kept where its senses recur.
        encoding: The encoding of every text file.
        field: The field of a record that holds its text.
        workers: How many cores to use. Default: all.
        scheduler: The address of a Dask scheduler to work on.
        device: A PyTorch device, such as "cuda", on which to find the cosine thesaurus.
        work: A folder that keeps finished stages, and with them a copy of the corpus.
            A scheduler's workers must share it.
        **settings: Any of those that `polysemy induce --help` lists, such as `granularity`.

    Returns:
        The model. It holds no sentence of the corpus unless `examples` is above 0.
    """
    recipe = recipe_of(preset, settings)
    executor: Workers = core_count(workers)
    if corpus is None and vectors is None:
        raise PolysemyError("Give a corpus to train word vectors on, or ready vectors (--vectors).")
    if corpus is None and (recipe["phrases"] or recipe["graph"] not in ("frequent", "cosine")):
        raise PolysemyError("Phrases and JoBimText's features are counted in a corpus. Give one.")
    if device and recipe["graph"] != "cosine":
        raise PolysemyError("A device serves the full cosine thesaurus only (--graph cosine).")
    if thesaurus is not None and inventory is not None:
        raise PolysemyError("Give a thesaurus or an inventory: an inventory needs no thesaurus.")

    ready = {"vectors": vectors, "thesaurus": thesaurus, "inventory": inventory}
    asked = {"preset": None if preset == "default" else preset, **ready, **settings}
    route = Route.of(method, from_scratch, recipe["language"], asked)

    if isinstance(thesaurus, str | os.PathLike):
        thesaurus = Thesaurus.read(thesaurus, encoding)
    given = None
    if inventory is not None:
        given = _given_senses(inventory, settings.get("min_size"), encoding)
    earlier = model_to_update(update, given is not None and given.kind.is_dictionary)
    words = None
    if vectors is not None:
        words = _given_vectors(vectors, context_vectors, counts, encoding)
    if corpus is not None and work is not None:
        corpus = without_folders(corpus, [work])

    with stages_in(None if work is None else Path(work)) as stages, ExitStack() as stack:
        if scheduler:
            executor = stack.enter_context(closing(Cluster(scheduler, stages.scratch)))
        build = Build(stages, executor, device)
        text = None
        by_uses = None
        about: dict[str, object] = {"built by": "induce", "preset": preset, "corpus tokens": None}
        if corpus is not None:
            text = read_corpus(corpus, encoding, field, recipe, build)
            by_uses = route.pipeline(text, recipe, build)
            about["corpus tokens"] = int(text.counts.sum())
        tagging: Method
        if by_uses:
            senses, tagging = by_uses.find_senses()
            about |= facts_of(by_uses)
        else:
            senses, tagging = _by_word_vectors(recipe, build, text, words, thesaurus, given)
            about["settings"] = recipe
    return as_update(SenseModel(with_definitions(senses), tagging, about=about), earlier)


def _by_word_vectors(
    recipe: Recipe,
    build: Build,
    corpus: Corpus | None,
    vectors: WordVectors | None,
    thesaurus: Thesaurus | None,
    given: Inventory | None,
) -> tuple[Inventory, Method]:
    """Senses from each word's neighbours among word vectors, which are trained unless given."""
    if corpus is not None and vectors:
        vectors = with_corpus_counts(vectors, corpus)
    elif corpus is not None:
        vectors = train_vectors(corpus, recipe, build)
    assert vectors is not None

    pipeline = _pipeline(recipe, build, vectors, corpus, given)
    needs_seeds = given is None and thesaurus is None and recipe["graph"] == "frequent"
    if needs_seeds or isinstance(pipeline, DefaultPipeline):
        require_frequencies(vectors)
    if given is not None:
        return pipeline.adopt_senses(given)
    if needs_seeds:
        return pipeline.find_senses()
    thesaurus = thesaurus or build_thesaurus(corpus, vectors, recipe, build)
    return pipeline.find_senses(ego_clusters(thesaurus, recipe, build))


def _pipeline(
    recipe: Recipe,
    build: Build,
    vectors: WordVectors,
    corpus: Corpus | None,
    given: Inventory | None,
) -> DefaultPipeline | ThesisPipeline:
    # Ready sense vectors lie among the raw word vectors, where the thesis's method reads them.
    has_ready_vectors = given is not None and given.meanings.bags is None
    if recipe["whiten"] and not has_ready_vectors:
        default = cast(DefaultSettings, settings_for(recipe, DefaultSettings))
        return DefaultPipeline(default, build, vectors, corpus)
    thesis = cast(ThesisSettings, settings_for(recipe, ThesisSettings))
    return ThesisPipeline(thesis, build, vectors)


def _given_senses(source: Inventory | StrPath, min_size: int | None, encoding: str) -> Inventory:
    if isinstance(source, str | os.PathLike):
        source = Inventory.read(source, encoding)
    inventory = portable(source)
    return inventory if min_size is None else without_small_clusters(inventory, min_size)


def _given_vectors(
    source: VectorSource,
    contexts: VectorSource | None,
    counts: CountSource | None,
    encoding: str,
) -> WordVectors:
    vectors = load_vectors(source, encoding)
    if not len(vectors):
        raise PolysemyError("The word vectors hold no words. Give others, or only a corpus.")
    if not np.isfinite(vectors.matrix.sum(1)).all():
        raise PolysemyError("Some word vectors hold NaN or infinity. Leave those words out.")
    if contexts is not None:
        vectors = with_contexts(vectors, load_vectors(contexts, encoding))
    if counts is not None:
        vectors = with_counts(vectors, counts, encoding)
    return vectors
