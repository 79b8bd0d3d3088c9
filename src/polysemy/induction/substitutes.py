"""Where a sense lies among the word vectors, found from its place in the sense space."""

from dataclasses import dataclass

import numpy as np

from polysemy.support.arrays import Array, unit
from polysemy.support.parallel import blocks

NEIGHBOURS = 24
SHARPNESS = 8
BLOCK = 512


@dataclass(frozen=True, eq=False)
class Substitutes:
    """Things that lie in both spaces, a row each."""

    places: Array
    vectors: Array
    """Among the word vectors. A longer one counts for more."""

    def __call__(self, places: Array) -> Array:
        """For each place, the mean direction of the vectors of the things nearest to it."""
        means = np.zeros((len(places), self.vectors.shape[1]), np.float32)
        count = min(NEIGHBOURS, len(self.places))
        for block in blocks(len(places), BLOCK):
            cosines = places[block] @ self.places.T
            nearest = np.argpartition(cosines, -count)[:, -count:]  # (places, neighbours)
            weights = np.exp(SHARPNESS * np.take_along_axis(cosines, nearest, axis=1))
            means[block] = (weights[:, None] @ self.vectors[nearest])[:, 0]
        return unit(means)
