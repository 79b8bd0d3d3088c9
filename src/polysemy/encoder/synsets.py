"""The vectors of WordNet's synsets that ship in the package, and finding them for a wordnet."""

import re
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted, read_fitted_arrays
from polysemy.support.arrays import Array, unit

ENCODING = "sense space"
NOT_A_LETTER = re.compile(r"[\W_]+")
DIGEST_BYTES = 8
MIN_KNOWN = 0.5
"""A wordnet with a smaller share of WordNet's definitions is not a version of it."""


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
    shipped = read_fitted_arrays("synsets")
    glosses = inventory.meanings.glosses or [""] * len(inventory.meaning_vectors)
    rows = _find(definition_digests(glosses), shipped.array("definitions"))  # (meanings,)
    # In a later WordNet, a key outlasts a rewording. In an unrelated wordnet it means nothing.
    if (rows >= 0).mean() >= MIN_KNOWN:
        by_key = _find(digests(inventory.ids), shipped.array("keys"))  # (senses,)
        is_found = (by_key >= 0) & (rows[inventory.meaning_of] < 0)
        rows[inventory.meaning_of[is_found]] = by_key[is_found]
    vectors: Array = unit(shipped.array("vectors"))[rows] * (rows >= 0)[:, None]
    return vectors


def digests(texts: Iterable[str]) -> Array:
    """A number for each text. The package holds these, and none of WordNet's words."""
    hashes = (blake2b(text.encode(errors="replace"), digest_size=DIGEST_BYTES) for text in texts)
    return np.frombuffer(b"".join(own.digest() for own in hashes), "<u8")


def definition_digests(definitions: Iterable[str]) -> Array:
    """Copies of WordNet differ in spacing and punctuation."""
    return digests(NOT_A_LETTER.sub("", definition.lower()) for definition in definitions)


def _find(wanted: Array, known: Array) -> Array:
    """Each wanted digest's place among the known, or -1 unless it is there exactly once."""
    order = np.argsort(known)
    first = known[order].searchsorted(wanted)
    last = known[order].searchsorted(wanted, "right")
    return np.where(last - first == 1, order[first % len(known)], -1)
