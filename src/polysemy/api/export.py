"""VecLesk's generated network of senses, as a file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from polysemy.sensegram.export import make_empty_folder
from polysemy.senses.inventory import Inventory
from polysemy.support.progress import track
from polysemy.support.tables import write_rows
from polysemy.veclesk.network import Network


def export_network(
    inventory: Inventory,
    folder: Path,
    lemma_threshold: float,
    sense_threshold: float,
    device: str | None,
) -> None:
    """Write a line for each sense: its id, and the meanings related to it, closest first."""
    make_empty_folder(folder)
    ids = list(inventory.ids)
    names = np.empty(len(inventory.meaning_vectors), object)  # (meanings,)
    names[inventory.meaning_of] = [inventory.views[row].synset or id for row, id in enumerate(ids)]
    network = inventory.derived(Network)
    related = network.related(np.arange(len(ids)), lemma_threshold, sense_threshold, device)

    def rows() -> Iterator[list[str]]:
        linked = track(related, "Linking senses", len(ids))
        for id, (meanings, cosines) in zip(ids, linked, strict=True):
            closest_first = meanings[np.argsort(-cosines, kind="stable")]
            yield [id, *names[closest_first]]

    write_rows(folder / "model.network", rows())
