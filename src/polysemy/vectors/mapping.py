"""Carrying vectors from one space into another, by the words that the two share."""

import numpy as np

from polysemy.support.arrays import Array, unit
from polysemy.support.errors import PolysemyError
from polysemy.vectors.space import Space

ANCHORS = 20_000
"""The commonest shared words, whose vectors are the most reliable."""
RIDGE = 1e-3


def mapping(source: Space, target: Space) -> Array:
    """The matrix that best turns the shared words' vectors in one space into those in the other."""
    index = target.vectors.index
    shared = [word for word in source.vectors.words if word in index][:ANCHORS]
    if not shared:
        raise PolysemyError("The two models' word vectors share no word. Do the languages match?")
    left = unit(source[source.vectors.rows(shared)]).astype(float)  # (anchors, source dimensions)
    right = unit(target[target.vectors.rows(shared)]).astype(float)
    identity = np.eye(left.shape[1])
    if left.shape == right.shape and np.allclose(left, right, atol=1e-6):
        return identity.astype(np.float32)
    matrix: Array = np.linalg.solve(left.T @ left + RIDGE * identity, left.T @ right)
    return matrix.astype(np.float32)
