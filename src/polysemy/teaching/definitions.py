"""Making a glossary's default method read a definition that was changed."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from polysemy.dictionary.dictionary import Concept
from polysemy.dictionary.gloss_words import GlossWords
from polysemy.senses.inventory import Inventory
from polysemy.senses.pooling import mean_vectors
from polysemy.support.arrays import Array, unit
from polysemy.support.bags import Bags, scaled_rows, with_values
from polysemy.tagging.batch import Method
from polysemy.tagging.glosses import GlossContext


def with_evidence_of(
    concepts: Mapping[int, Concept], inventory: Inventory, method: Method
) -> tuple[Inventory, Method]:
    """Replace the vectors, the words and the stems of these senses, which are given by row."""
    space = inventory.working_space
    words = GlossWords(list(concepts.values()), space.vectors, inventory.language, is_glossary=True)
    meanings = inventory.meaning_of[list(concepts)]
    vectors = inventory.meaning_vectors.copy()
    vectors[meanings] = unit(mean_vectors(words.words, space))
    bags = inventory.meanings.bags
    if bags is not None:
        counts = words.bags(concept.definition for concept in concepts.values())
        weighted = counts.scaled(words.idf[space.vectors.rows(counts.terms)])
        bags = _with_rows(bags, meanings, weighted)
    inventory = replace(inventory, meanings=replace(inventory.meanings, vectors=vectors, bags=bags))

    if isinstance(method, GlossContext):
        stems = words.stems.weights
        roots = Bags(words.stems.terms, scaled_rows(with_values(stems, np.sqrt(stems.data)), 2))
        overlaps = _with_rows(Bags(method.tables.stems, method.tables.overlaps), meanings, roots)
        tables = replace(method.tables, stems=overlaps.terms, overlaps=overlaps.weights)
        method = replace(method, tables=tables)
    return inventory, method


def _with_rows(bags: Bags, rows: Array, new: Bags) -> Bags:
    """The bags with these rows replaced. A row beyond them is a taught sense's, and is left out."""
    joined = bags.followed_by(new[row] for row in range(len(new)))
    order = np.arange(len(bags))
    is_known = rows < len(bags)
    order[rows[is_known]] = len(bags) + np.flatnonzero(is_known)
    return Bags(joined.terms, joined.weights[order])
