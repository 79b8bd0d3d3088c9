"""Merging a dictionary's senses into the plain meanings that a learner's dictionary would list."""

from dataclasses import replace

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from polysemy.encoder.synsets import synset_vectors
from polysemy.senses.edits import Edits
from polysemy.senses.interlingual import digests, find_digests
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.senses.pooling import mean_vectors
from polysemy.senses.rearranging import without_senses
from polysemy.storage.fitted import read_fitted, read_fitted_arrays
from polysemy.support.arrays import Array, bounds_of, dots, groups, owners, ranges, unit
from polysemy.support.bags import binary, scaled_rows, sparse
from polysemy.support.parallel import blocks
from polysemy.tagging.regression import Features, chances

BLOCK = 32_768
NEVER = -1e6
"""A sameness so low that no average over other pairs outweighs it."""
SYNSET_FEATURES = ("synsets", "synsets, squared", "same file")
"""Only a wordnet whose synsets lie in the sense space has these."""


def coarsened(inventory: Inventory, edits: Edits) -> tuple[Inventory, Edits]:
    """The plain meanings. Each keeps the id and the definition of its commonest member."""
    heads = plain_meanings(inventory)
    fates = {row: head for row, head in enumerate(heads.tolist()) if row != head}
    if not fates:
        return inventory, edits
    merged, with_merges = without_senses(inventory, edits, fates)
    # No person made these merges, and a member's id still leads to its plain meaning.
    return merged, replace(edits, origins=with_merges.origins)


def plain_meanings(inventory: Inventory) -> Array:
    """For each sense, the row of the commonest sense that has the same plain meaning."""
    fitted = read_fitted("plain-meanings")
    rivals = Rivals(inventory)
    heads = np.arange(len(inventory.ids))
    if not len(rivals.first):
        return heads
    features, have_synsets = pair_features(inventory, rivals)
    sameness = np.where(
        have_synsets,
        chances(features, fitted["synsets"]),
        chances(features, fitted["definitions"]),
    )  # (pairs,)
    # Two people or two towns are never one, however alike their definitions are.
    is_name = (inventory.capitalised > 0.5) & (inventory.pos == ord("n"))
    sameness[is_name[rivals.first] | is_name[rivals.second]] = 0

    listed = _listed_meanings(inventory)
    are_listed = (listed[rivals.first] >= 0) & (listed[rivals.second] >= 0)
    is_same = listed[rivals.first] == listed[rivals.second]
    sameness[are_listed] = np.where(is_same, 1, NEVER)[are_listed]

    most_distance = 1 - fitted["threshold"]
    for senses, pairs in zip(groups(rivals.bounds), groups(rivals.pair_bounds), strict=True):
        distances = 1 - sameness[pairs]
        if len(distances) and distances.min() <= most_distance:
            rows = rivals.rows[senses]
            labels = fcluster(linkage(distances, "average"), most_distance, "distance")
            _, first_of_label = np.unique(labels, return_index=True)
            heads[rows] = rows[first_of_label[labels - 1]]
    return heads


def _listed_meanings(inventory: Inventory) -> Array:
    """For each sense, the number of the written plain meaning that has its key, or else -1."""
    listed = read_fitted_arrays("plain-meanings")
    rows = find_digests(digests(inventory.ids), listed.array("keys"))
    return np.where(rows >= 0, listed.array("meanings")[rows], -1)


class Rivals:
    """The senses that share a headword and a part of speech, in groups, and all their pairs.

    Attributes:
        rows: The senses, group after group, each group's likeliest first.
        first: One sense of each pair. A group's pairs are in the order that SciPy condenses to.
        second: The other.
        sizes: For each pair, the number of senses in its group.
    """

    def __init__(self, inventory: Inventory) -> None:
        keys = owners(inventory.bounds) * 256 + inventory.pos
        self.rows = np.argsort(keys, kind="stable")
        _, sizes = np.unique(keys, return_counts=True)  # (groups,)
        self.bounds = bounds_of(sizes)
        self.pair_bounds = bounds_of(sizes * (sizes - 1) // 2)
        places = np.arange(len(keys))
        ends = self.bounds[1:].repeat(sizes)  # (senses,)
        self.first = self.rows.repeat(ends - places - 1)
        self.second = self.rows[ranges(places + 1, ends)]
        self.sizes = sizes[owners(self.pair_bounds)]


def pair_features(inventory: Inventory, rivals: Rivals) -> tuple[Features, Array]:
    """The evidence that two senses have one meaning; and whether it includes `SYNSET_FEATURES`."""
    meanings = inventory.meanings
    first = inventory.meaning_of[rivals.first]
    second = inventory.meaning_of[rivals.second]

    def cosines(vectors: Array) -> Array:
        parts = blocks(len(first), BLOCK)
        return np.concatenate([dots(vectors[first[at]], vectors[second[at]]) for at in parts])

    def overlaps(matrix: csr_array) -> Array:
        products: Array = matrix[first].multiply(matrix[second]).sum(axis=1)
        return products

    assert meanings.bags is not None
    assert meanings.links is not None
    pos = inventory.pos[rivals.first]
    features = {
        "definitions": cosines(unit(mean_vectors(meanings.bags, inventory.working_space))),
        "shared words": overlaps(scaled_rows(meanings.bags.weights, 2)),
        "shared synonyms": np.log(overlaps(_words_of_meanings(inventory)).clip(1)),
        "shared links": overlaps(meanings.links) > 0,
        "linked": meanings.links[first, second] > 0,
        "senses": np.log(rivals.sizes),
        "verb": pos == ord("v"),
        "modifier": (pos == ord("a")) | (pos == ord("r")),
    }
    if inventory.kind is not Kind.WORDNET:
        return features, np.zeros(len(first), bool)

    synsets = synset_vectors(inventory)
    files = np.array([id.partition("%")[2][:4] for id in inventory.ids])
    features["synsets"] = cosines(synsets)
    features["synsets, squared"] = features["synsets"] ** 2
    has_file = files[rivals.first] != ""
    features["same file"] = has_file & (files[rivals.first] == files[rivals.second])
    has_synset = np.count_nonzero(synsets, axis=1) > 0  # (meanings,)
    return features, has_synset[first] & has_synset[second]


def _words_of_meanings(inventory: Inventory) -> csr_array:
    """Meanings by headwords: 1 where the word can have the meaning."""
    ones = np.ones(len(inventory.ids), np.float32)
    by_word = sparse(ones, inventory.meaning_of, inventory.bounds, len(inventory.meaning_vectors))
    return binary(by_word.T.tocsr())
