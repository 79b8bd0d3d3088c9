"""How differently two sides use a word, from the vectors of its uses alone.

If each use had a known sense, this would be the Jensen-Shannon divergence between the two sides'
shares of the senses. Here each use's sense is the uses that are like it, so that no grouping has
to be right, and so that differences within a sense count little.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, entr, expit, ndtr

from polysemy.support.arrays import Array

SHUFFLES = 64
FREEDOM = 2
"""Under chance, a divergence is taken to have the long tail of χ² with these degrees of freedom."""
TINY = 1e-6


class Kernel(NamedTuple):
    """Turns the cosine of two uses into the degree to which they have one sense."""

    midpoint: float
    """The cosine at which that is a half."""
    slope: float


class Divergence(NamedTuple):
    """In bits, for one word and two sides."""

    sides: tuple[int, int]
    excess: float
    """Over what the same uses show when they are dealt to the sides at random."""
    deviation: float
    """The standard deviation of such deals."""
    error: float
    """The standard error of the divergence that was found."""
    pairs: int
    """It is the largest among so many pairs of sides."""

    @property
    def sureness(self) -> float:
        """The excess in standard deviations."""
        return self.excess / (self.deviation + TINY)

    @property
    def distance(self) -> float:
        """From 0 to 1."""
        return float(np.sqrt(max(self.excess, 0)))

    def p_value(self, margin: float = 0) -> float:
        """Against the hypothesis that the true distance is at most `margin`."""
        if self.distance <= margin:
            return 1
        by_chance = chdtrc(FREEDOM, FREEDOM + self.sureness * np.sqrt(2 * FREEDOM))
        # The error grows with the distance, and the test needs the one at the margin.
        error = np.hypot(self.error * margin / self.distance, self.deviation)
        within_margin = ndtr((margin**2 - self.excess) / (error + TINY))
        return min(1.0, self.pairs * float(max(by_chance, within_margin)))


def largest_divergence(
    vectors: Array, side_of: Array, sides: list[int], kernel: Kernel
) -> Divergence:
    """Among the pairs of these sides. The uses' unit vectors must come side after side."""
    cosines = vectors @ vectors.T  # (uses, uses)
    sameness = expit(kernel.slope * (cosines - kernel.midpoint))
    pairs = list(combinations(sides, 2))
    found = []
    for first, second in pairs:
        uses = np.flatnonzero((side_of == first) | (side_of == second))
        figures = _of_pair(sameness[np.ix_(uses, uses)], int((side_of == first).sum()))
        found.append(Divergence((first, second), *figures, len(pairs)))
    # A small side must not win by its noise.
    return max(found, key=lambda divergence: divergence.excess - divergence.deviation)


def scores_of(divergences: list[Divergence]) -> Array:
    """Each distance, times the probability that it is more than chance.

    Where few words have changed, the noise in a word of many senses would otherwise outrank a small
    change that is certain.
    """
    rates = false_discovery_rates(np.array([own.p_value() for own in divergences]))
    scores: Array = np.array([own.distance for own in divergences]) * (1 - rates)
    return scores


def divergence_of_shares(first: Array, second: Array) -> float:
    """The Jensen-Shannon divergence in bits."""
    apart = (entr(first).sum() + entr(second).sum()) / 2
    return float(entr((first + second) / 2).sum() - apart) / float(np.log(2))


def false_discovery_rates(p_values: Array) -> Array:
    """Benjamini and Hochberg's: the rate to accept for each result to count as a discovery."""
    order = np.argsort(-p_values, kind="stable")
    ranks = np.arange(len(order), 0, -1)
    rates = np.empty(len(order))
    rates[order] = np.minimum.accumulate(p_values[order] * len(order) / ranks)
    return rates


def _of_pair(sameness: Array, size: int) -> tuple[float, float, float]:
    """The excess, the deviation and the error, where the first `size` uses are of one side."""
    of_first, of_second = _deals(size, len(sameness) - size)  # (uses, deals) each
    near_first = sameness @ of_first
    near_second = sameness @ of_second
    shares = (near_first / (near_first + near_second + 1e-20)).clip(TINY, 1 - TINY)
    certainty = 1 + shares * np.log2(shares) + (1 - shares) * np.log2(1 - shares)
    observed, *by_chance = (certainty * (of_first + of_second)).sum(axis=0) / 2

    # A use moves the divergence by half the logarithm of its own side's share around it.
    pulls = [np.log2(shares[:size, 0]) / 2, np.log2(1 - shares[size:, 0]) / 2]
    variance = sum(own.var() / len(own) for own in pulls)
    return float(observed - np.mean(by_chance)), float(np.std(by_chance)), float(variance**0.5)


@lru_cache(256)
def _deals(first: int, second: int) -> tuple[Array, Array]:
    """Each use's weight in each side: as the uses really lie, and then in each shuffle."""
    is_first = np.arange(first + second) < first
    shuffled = np.random.default_rng(0).permuted(np.tile(is_first, (SHUFFLES, 1)), axis=1)
    deals = np.vstack([is_first, shuffled]).T.astype(np.float32)  # (uses, 1 + SHUFFLES)
    return deals / first, (1 - deals) / second
