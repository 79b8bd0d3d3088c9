"""Word vectors for a corpus without word2vec: from ready ones, or from the encoder's."""

from collections import Counter
from dataclasses import replace

import numpy as np

from polysemy.induction.reading import ReadUses
from polysemy.induction.uses import Uses
from polysemy.support.arrays import Array, groups, unit
from polysemy.support.parallel import blocks
from polysemy.text.corpus import Corpus
from polysemy.text.tokens import is_word
from polysemy.vectors.space import Space
from polysemy.vectors.words import UNKNOWN, WordVectors

USES_FOR_A_VECTOR = 200
BLOCK = 65_536


def coverage(corpus: Corpus, vectors: WordVectors) -> float:
    """The share of the corpus's words, counted as they occur, that have a vector."""
    counts = corpus.counts * np.array([is_word(form) for form in corpus.forms])
    return float(counts @ (vectors.rows(corpus.forms) != UNKNOWN) / max(counts.sum(), 1))


def with_own_words(
    space: Space, projection: Array, corpus: Corpus, min_count: int, seed: int
) -> Space:
    """The space, and in it each new word of the corpus, where its contexts lead one to expect it.

    The corpus's counts and the earlier ones weigh alike in the words' frequencies.
    """
    known = space.vectors
    words, counts, word_of_form = corpus.vocabulary(lowercase=True, min_count=min_count)
    is_new = known.rows(words) == UNKNOWN
    new_of_word = np.append(np.where(is_new, is_new.cumsum() - 1, -1), -1)
    uses = Uses(corpus, space, seed)
    positions, bounds = uses.sample_by(new_of_word[word_of_form], is_new.sum(), USES_FOR_A_VECTOR)
    expected = np.zeros((is_new.sum(), known.matrix.shape[1]), np.float32)
    for row, own in enumerate(groups(bounds)):
        expected[row] = uses.features(positions[own]).sum(axis=0) @ projection

    new_words = [word for word, is_own in zip(words, is_new, strict=True) if is_own]
    matrix = np.vstack([known.matrix, _raw(unit(expected), space)])
    mixed = Counter(dict(zip(known.words, known.frequencies * counts.sum(), strict=True)))
    mixed.update(dict(zip(words, counts.tolist(), strict=True)))
    return replace(space, vectors=WordVectors(known.words + new_words, matrix).with_counts(mixed))


def _raw(directions: Array, space: Space) -> Array:
    """Unit vectors that the space whitens into these directions."""
    assert space.mean is not None
    assert space.basis is not None
    offsets = unit(directions @ np.linalg.inv(space.basis))  # from the mean
    along = offsets @ space.mean
    # The length at which mean + length * offset is a unit vector.
    lengths = np.sqrt(along**2 + 1 - space.mean @ space.mean) - along
    raw: Array = space.mean + lengths[:, None] * offsets
    return raw


def mean_uses(corpus: Corpus, read: ReadUses) -> WordVectors:
    """For each word that was read, the mean direction of its uses."""
    words, counts, word_of_form = corpus.vocabulary(lowercase=True, min_count=1)
    rows, row_of_use = np.unique(word_of_form[corpus.ids[read.positions]], return_inverse=True)
    sums = np.zeros((len(rows), read.vectors.shape[1]), np.float32)
    for block in blocks(len(row_of_use), BLOCK):
        np.add.at(sums, row_of_use[block], read.vectors[block].astype(np.float32))
    return WordVectors([words[row] for row in rows], unit(sums), counts[rows])
