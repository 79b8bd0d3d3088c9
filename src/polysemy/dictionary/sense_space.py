"""From a dictionary to an inventory in the sense space, which needs no word vectors."""

from dataclasses import replace

import numpy as np

from polysemy.dictionary.dictionary import Dictionary
from polysemy.dictionary.senses import plain_inventory
from polysemy.encoder.meanings import BLOCK, EncodedMeanings
from polysemy.encoder.synsets import ENCODING, space_name, vectors_at
from polysemy.senses.interlingual import rows_of
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.support.arrays import Array, unit
from polysemy.support.bags import sparse
from polysemy.support.parallel import blocks
from polysemy.support.progress import track
from polysemy.vectors.space import Space
from polysemy.vectors.words import WordVectors


def encoded_inventory(dictionary: Dictionary, language: str, encoder: str) -> Inventory:
    """A meaning has its synset's vector, or else the encoder's for its definition."""
    inventory = plain_inventory(_without_wordless(dictionary), language)
    vectors = vectors_at(rows_of(inventory.ilis))  # (meanings, dimensions)
    missing = np.flatnonzero(~vectors.any(axis=1))
    if len(missing):
        encoded = EncodedMeanings(inventory, encoder)
        parts = blocks(len(missing), BLOCK)
        for part in track(parts, "Encoding definitions", len(parts)):
            vectors[missing[part]] = encoded[missing[part]].definitions
    meanings = replace(inventory.meanings, vectors=vectors)
    inventory = replace(inventory, meanings=meanings, space=_space(inventory, vectors))
    if inventory.kind is Kind.WORDNET:
        return inventory.with_encoding(ENCODING, space_name(), vectors)
    return inventory


def _without_wordless(dictionary: Dictionary) -> Dictionary:
    """A translation has words for only some of its lender's concepts."""
    kept = sorted({entry.meaning for entry in dictionary.entries})
    row_of = {old: new for new, old in enumerate(kept)}
    links = [link for link in dictionary.links if link[0] in row_of and link[1] in row_of]
    return replace(
        dictionary,
        entries=[entry._replace(meaning=row_of[entry.meaning]) for entry in dictionary.entries],
        concepts=[dictionary.concepts[old] for old in kept],
        links=[(row_of[source], row_of[target]) for source, target in links],
    )


def _space(inventory: Inventory, vectors: Array) -> Space:
    """Each word lies at the mean of its senses, which gives senses their related words."""
    firsts = inventory.bounds[:-1]
    mixtures = sparse(inventory.priors, inventory.meaning_of, inventory.bounds, len(vectors))
    # A word that has a common meaning is taken for a common word.
    counts = 1 + np.maximum.reduceat(inventory.tallies, firsts)  # (headwords,)
    order = np.argsort(-counts, kind="stable")
    words = ["_".join(word.split()) for word in inventory.words.picked(firsts[order])]
    word_vectors = WordVectors(words, unit(mixtures[order] @ vectors), counts[order])
    dimensions = vectors.shape[1]
    return Space(
        word_vectors, np.zeros(dimensions, np.float32), np.eye(dimensions, dtype=np.float32)
    )
