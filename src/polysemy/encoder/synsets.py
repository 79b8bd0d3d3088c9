"""The vectors of WordNet's synsets that ship in the package, and finding them for a wordnet."""

import numpy as np

from polysemy.senses.interlingual import recognised_rows, rows_of
from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted, read_fitted_arrays
from polysemy.support.arrays import Array, unit

ENCODING = "sense space"


def space_name() -> str:
    """Vectors can be compared only if they come from the same teacher, which this names."""
    return str(read_fitted("encoders")["space"])


def name_vectors() -> Array:
    """Where the names of people, of places and of groups lie: (3, dimensions)."""
    return np.array(read_fitted("encoders")["names"], np.float32)


def synset_vectors(inventory: Inventory) -> Array:
    """For each meaning, its synset's unit vector, or zeros if WordNet 3.0 has no such synset."""
    stored = inventory.encoding(ENCODING, space_name())
    if stored is not None:
        return stored
    rows = rows_of(inventory.ilis)  # (meanings,)
    if inventory.language == "en":  # a reworded or split synset still lies where it did
        glosses = list(inventory.meanings.glosses or [""] * len(rows))
        recognised, _ = recognised_rows(glosses, inventory.ids, inventory.meaning_of)
        rows = np.where(rows >= 0, rows, recognised)
    return vectors_at(rows)


def vectors_at(rows: Array) -> Array:
    """The unit vectors of these rows of the synsets that ship, and zeros for -1."""
    vectors: Array = unit(read_fitted_arrays("synsets").array("vectors")[rows])
    vectors[rows < 0] = 0
    return vectors
