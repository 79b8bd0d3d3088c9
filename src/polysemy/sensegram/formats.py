"""Writing inventories as SenseGram's files: clusters, or sense vectors with their priors."""

from collections.abc import Iterator
from pathlib import Path

from polysemy.senses.files import PRIORS_SUFFIX
from polysemy.senses.inventory import Inventory
from polysemy.support.parallel import blocks
from polysemy.support.tables import write_rows
from polysemy.vectors.formats import write_vectors


def write_clusters(inventory: Inventory, path: Path) -> None:
    def rows() -> Iterator[tuple[str, ...]]:
        yield "word", "cid", "cluster", "isas"
        keys = sense_keys(inventory)
        for block in blocks(len(keys), 512):
            related = inventory.related(range(block.start, block.stop))
            for key, bag in zip(keys[block], related, strict=True):
                members = ", ".join(f"{word}:{weight:.6g}" for word, weight in bag.items())
                yield *key.rsplit("#", 1), members, ""

    write_rows(path, rows())


def write_sense_vectors(inventory: Inventory, path: Path) -> None:
    keys = sense_keys(inventory)
    write_vectors(path, keys, inventory.vectors_of(slice(None)))
    priors = (f"{prior:.6g}" for prior in inventory.priors.tolist())
    write_rows(Path(f"{path}{PRIORS_SUFFIX}"), zip(keys, priors, strict=True))


def sense_keys(inventory: Inventory) -> list[str]:
    """Each sense as one token, `word#id`."""
    keys = []
    for sense, word in enumerate(inventory.words):
        key = inventory.views[sense].key
        if word.isspace():  # a key holds no white space, which would leave nothing of this word
            key = word.replace(" ", "_") + key
        keys.append(key)
    return keys
