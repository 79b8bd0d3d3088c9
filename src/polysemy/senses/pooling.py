"""From bags of words to sense vectors."""

from collections import Counter
from dataclasses import replace
from typing import TypedDict

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, unit
from polysemy.support.bags import Bags, binary, scaled_rows
from polysemy.support.errors import PolysemyError, warn
from polysemy.vectors.space import Space
from polysemy.vectors.words import UNKNOWN, WordVectors


class Pooling(TypedDict, total=False):
    weighted: bool
    """Weigh each word of a cluster by its score."""
    split_collocations: bool
    """Pool the words of a phrase that has no vector."""


def pool(inventory: Inventory, space: Space, settings: Pooling) -> Inventory:
    """The inventory with sense vectors, and with only the words that went into them."""
    meanings = inventory.meanings
    dimensions = space.vectors.matrix.shape[1]
    if meanings.bags is not None:
        bags = known_words(meanings.bags, space.vectors, settings["split_collocations"])
        if not bags.terms:
            raise PolysemyError("No word of any sense has a vector. Do the languages match?")
        empty = int((np.diff(bags.weights.indptr) == 0).sum())
        if empty:
            warn(f"{empty:,} of {len(bags):,} senses have no word with a vector.")
        means = mean_vectors(bags, space, settings["weighted"])
        # The thesis leaves the means as they are, among word vectors that are not whitened.
        vectors = means if space.basis is None else unit(means)
        meanings = replace(meanings, bags=bags, vectors=vectors)
    elif inventory.meaning_vectors.shape[1] != dimensions:
        raise PolysemyError(
            f"The sense vectors have {inventory.meaning_vectors.shape[1]} dimensions and the word "
            f"vectors {dimensions}. Give the word vectors that the senses were built from."
        )
    return replace(inventory, meanings=meanings, space=space)


def mean_vectors(bags: Bags, space: Space, weighted: bool = True) -> Array:
    """The mean of each bag's word vectors: (bags, dimensions)."""
    weights = bags.weights if weighted else binary(bags.weights)
    rows = space.vectors.rows(bags.terms)[weights.indices]
    return space.sums(rows, scaled_rows(weights, 1).data, weights.indptr)


def known_words(bags: Bags, vectors: WordVectors, split: bool) -> Bags:
    """The bags without words that have no vector."""

    def parts(term: str) -> list[str]:
        if vectors.find(term) != UNKNOWN:
            return [term]
        words = term.replace("_", " ").split() if split else []
        return [word for word in words if vectors.find(word) != UNKNOWN]

    replacements = list(map(parts, bags.terms))
    if all(words == [term] for words, term in zip(replacements, bags.terms, strict=True)):
        return bags
    known = Bags.of(map(Counter, replacements))  # (terms, known words)
    return Bags(known.terms, bags.weights @ known.weights)
