"""A model as the files that SenseGram's users know."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from polysemy.api.model import SenseModel
from polysemy.sensegram.formats import write_clusters, write_sense_vectors
from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing
from polysemy.support.progress import track
from polysemy.support.tables import write_rows
from polysemy.veclesk.network import Network
from polysemy.vectors.formats import write_vectors


def export_model(model: SenseModel, folder: Path) -> None:
    """Word and sense vectors are both written in the model's working space."""
    _make_empty(folder)
    inventory, vectors = model.inventory, model.vectors
    write_clusters(inventory, folder / "model.clusters")
    write_sense_vectors(inventory, folder / "model.sense_vectors")
    words = inventory.working_space[np.arange(len(vectors))]
    write_vectors(folder / "model.word_vectors", vectors.words, words)
    if vectors.contexts is not None and inventory.working_space.basis is None:
        write_vectors(folder / "model.context_vectors", vectors.words, vectors.contexts)
    if vectors.counts is not None:
        write_rows(folder / "model.counts", zip(vectors.words, vectors.counts, strict=True), " ")


def export_network(
    model: SenseModel,
    folder: Path,
    lemma_threshold: float,
    sense_threshold: float,
    device: str | None,
) -> None:
    """A line for each sense: its id, and the meanings related to it, closest first."""
    _make_empty(folder)
    inventory, ids = model.inventory, list(model.inventory.ids)
    names = np.empty(len(inventory.meaning_vectors), object)
    names[inventory.meaning_of] = [inventory.views[row].synset or id for row, id in enumerate(ids)]
    related = inventory.derived(Network).related(
        np.arange(len(ids)), lemma_threshold, sense_threshold, device
    )

    def rows() -> Iterator[list[str]]:
        for id, (meanings, cosines) in zip(
            ids, track(related, "Linking senses", len(ids)), strict=True
        ):
            yield [id, *names[meanings[np.argsort(-cosines, kind="stable")]]]

    write_rows(folder / "model.network", rows())


def _make_empty(folder: Path) -> None:
    with writing(folder):
        if folder.exists() and any(folder.iterdir()):
            raise PolysemyError(f"{folder} is not empty. Choose another name.")
        folder.mkdir(parents=True, exist_ok=True)
