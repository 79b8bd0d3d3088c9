"""From a corpus, or from any later stage, to a model."""

import os
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import numpy as np

from polysemy.api import loading
from polysemy.api.model import SenseModel
from polysemy.induction.pipeline import Pipeline
from polysemy.induction.recipe import Recipe, recipe_of
from polysemy.induction.stages import stages_in
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.senses.inventory import Inventory
from polysemy.support.dask_executor import Cluster
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.support.parallel import Workers, core_count
from polysemy.text.corpus import Texts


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
    scheduler: str | None = None,
    device: str | None = None,
    work: StrPath | None = None,
    **settings: Unpack[Recipe],
) -> SenseModel:
    """Find senses in a corpus: files, folders or texts. Each stage that is given is skipped.

    Finished stages are kept in the `work` folder, which a `scheduler`'s workers must share.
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
    if isinstance(thesaurus, str | os.PathLike):
        thesaurus = Thesaurus.read(thesaurus, encoding)
    if isinstance(inventory, str | os.PathLike):
        inventory = Inventory.read(inventory, encoding)
    if inventory is not None and inventory.space is not None and inventory.meanings.bags is None:
        inventory = inventory.with_bags()  # its vectors lie in another model's space
    if inventory is not None and "min_size" in settings:
        inventory = _without_small_clusters(inventory, recipe["min_size"])
    words = None if vectors is None else loading.load_vectors(vectors, encoding)
    if words is not None and not np.isfinite(words.matrix.sum(1)).all():
        raise PolysemyError("Some word vectors hold NaN or infinity. Leave those words out.")
    if words is not None and context_vectors is not None:
        words = loading.with_contexts(words, loading.load_vectors(context_vectors, encoding))
    if words is not None and counts is not None:
        words = loading.with_counts(words, counts, encoding)
    with stages_in(None if work is None else Path(work)) as stages, ExitStack() as stack:
        if scheduler:
            executor = stack.enter_context(closing(Cluster(scheduler, stages.scratch)))
        pipeline, text = Pipeline(recipe, stages, executor, device), None
        if corpus is not None:
            text = pipeline.corpus(corpus, encoding, field)
            words = pipeline.vectors(text, words)
        assert words is not None
        model = pipeline.model(
            text, words, inventory or thesaurus or pipeline.thesaurus(text, words)
        )
        tokens = text and int(text.counts.sum())
    about = {"built by": "induce", "preset": preset, "corpus tokens": tokens, "settings": recipe}
    return replace(model, about=about)


def _without_small_clusters(inventory: Inventory, min_size: int) -> Inventory:
    if (bags := inventory.meanings.bags) is None:
        return inventory
    sizes = np.diff(bags.weights.indptr)
    large = (entry for entry in inventory.entries() if sizes[entry.meaning] >= min_size)
    return Inventory.of(large, inventory.meanings)
