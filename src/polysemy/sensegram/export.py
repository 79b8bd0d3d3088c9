"""A model as the files that SenseGram's users know."""

from pathlib import Path

import numpy as np

from polysemy.sensegram.formats import write_clusters, write_sense_vectors
from polysemy.senses.inventory import Inventory
from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing
from polysemy.support.tables import write_rows
from polysemy.vectors.formats import write_vectors


def export_model(inventory: Inventory, folder: Path) -> None:
    """Word and sense vectors are both written in the model's working space."""
    make_empty_folder(folder)
    vectors = inventory.working_space.vectors
    write_clusters(inventory, folder / "model.clusters")
    write_sense_vectors(inventory, folder / "model.sense_vectors")
    words = inventory.working_space[np.arange(len(vectors))]
    write_vectors(folder / "model.word_vectors", vectors.words, words)
    if vectors.contexts is not None and inventory.working_space.basis is None:
        write_vectors(folder / "model.context_vectors", vectors.words, vectors.contexts)
    if vectors.counts is not None:
        write_rows(folder / "model.counts", zip(vectors.words, vectors.counts, strict=True), " ")


def make_empty_folder(folder: Path) -> None:
    with writing(folder):
        if folder.exists() and any(folder.iterdir()):
            raise PolysemyError(f"{folder} is not empty. Choose another name.")
        folder.mkdir(parents=True, exist_ok=True)
