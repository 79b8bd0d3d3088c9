"""Fitting one word's senses to the vectors of its uses, and finding those that are missing.

Nothing here is random. Seeds are senses that are known already, and a word need not have any.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from polysemy.support.arrays import Array, unit
from polysemy.tagging.case import case_likelihood

NEW = -1
"""The seed of a sense that only the corpus shows."""
USE_WEIGHT = 13
CONTEXT_WEIGHT = 6
ITERATIONS = 6
SEED_USES = 3
"""What the seeds' priors count for, in uses."""
MIN_USES = 4
MIN_NEW_USES = 8
MOST_CLUSTERED = 400
CLUSTER_DISTANCE = 0.3
PLACE_DRIFT = 0.5
VECTOR_DRIFT = 0.6
HALF_TRUST = 10
"""From this many uses, a sense drifts half as far as it may."""
NEW_LENGTH = 0.85
"""A cluster's centre fits its uses better than a seed fits its own, so it is made shorter."""


class Fineness(NamedTuple):
    min_share: float
    """A sense with a smaller share of the uses is dropped."""
    max_cosine: float
    """A cluster that is nearer than this to another sense is no sense of its own."""
    context_share: float = 0.5
    """The part of that cosine which comes from the contexts, and not from the uses' vectors."""


FINENESS = {
    "coarse": Fineness(0.04, 0.33),
    "medium": Fineness(0.006, 0.42),
    "fine": Fineness(0.002, 0.5),
}


class WordUses(NamedTuple):
    """A row for each use of a word."""

    vectors: Array
    """In the sense space."""
    expected: Array
    """The word that the context leads one to expect, among the word vectors."""
    cases: Array
    """1 for a capital, -1 for a small letter, 0 where the case says nothing."""
    weights: Array
    """How many of the corpus's uses each stands for."""


@dataclass(frozen=True, eq=False)
class PlacedSenses:
    """A row for each sense."""

    seeds: Array
    """Its row among the seeds, or `NEW`."""
    places: Array
    """In the sense space."""
    vectors: Array
    """Among the word vectors."""
    priors: Array
    capitalised: Array

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(*(getattr(self, column.name)[rows] for column in fields(self)))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        names = [column.name for column in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


Describe = Callable[[Array], Array]
"""From places in the sense space, to where such senses lie among the word vectors."""


def memberships(senses: PlacedSenses, uses: WordUses) -> Array:
    """Senses by uses: each one's probability, under the shares that suit these uses best."""
    logits = USE_WEIGHT * senses.places @ uses.vectors.T
    logits += CONTEXT_WEIGHT * senses.vectors @ uses.expected.T
    likelihoods = np.exp(logits - logits.max(axis=0))
    likelihoods *= case_likelihood(senses.capitalised[:, None], uses.cases)
    first_shares = senses.priors / senses.priors.sum()
    weights = uses.weights / uses.weights.mean()
    shares = first_shares
    for _ in range(ITERATIONS):
        chances: Array = likelihoods * shares[:, None]
        chances /= chances.sum(axis=0)
        shares = chances @ weights + SEED_USES * first_shares
    return chances


def place_word(
    seeds: PlacedSenses, uses: WordUses, is_kept: Array, fineness: Fineness, describe: Describe
) -> tuple[PlacedSenses, Array]:
    """The word's senses, and their memberships. Seeds that are not `is_kept` must show in use."""
    senses = PlacedSenses.joined([seeds, _new_senses(seeds, uses, fineness, describe)])
    is_kept = np.pad(is_kept, (0, len(senses) - len(seeds)))
    chances = memberships(senses, uses)  # (senses, uses)
    shares = chances @ uses.weights / uses.weights.sum()
    least = np.where(senses.seeds == NEW, MIN_NEW_USES, MIN_USES)
    is_kept |= (shares >= fineness.min_share) & ((chances > 0.5).sum(axis=1) >= least)
    is_kept[shares.argmax()] = True
    senses = senses[is_kept]
    chances = memberships(senses, uses)
    return _moved(senses, uses, chances), chances


def _new_senses(
    seeds: PlacedSenses, uses: WordUses, fineness: Fineness, describe: Describe
) -> PlacedSenses:
    """A sense for each large cluster of uses that is far from the seeds and the larger clusters."""
    step = -(-len(uses.vectors) // MOST_CLUSTERED)
    directions = unit(uses.vectors[::step])
    belongs = _clusters(directions)  # (clusters, uses)
    is_large = belongs.sum(axis=1) >= MIN_NEW_USES
    is_large[0] |= not len(seeds)
    belongs = belongs[is_large]
    centres = unit(belongs @ directions)

    # A network puts a familiar word near its known senses whatever the context, and contexts
    # alone differ by topic. So two senses are as alike as a mix of both views says.
    in_both = np.hstack([centres, unit(belongs @ uses.expected[::step])])
    taken = np.hstack([unit(seeds.places), seeds.vectors])
    shares = [1 - fineness.context_share, fineness.context_share]
    mix = np.repeat(shares, [centres.shape[1], uses.expected.shape[1]])
    is_new = np.zeros(len(centres), bool)
    for cluster, centre in enumerate(in_both):
        if (taken @ (mix * centre)).max(initial=-1) < fineness.max_cosine:
            is_new[cluster] = True
            taken = np.vstack([taken, centre])
    belongs = belongs[is_new]
    return PlacedSenses(
        seeds=np.full(len(belongs), NEW),
        places=NEW_LENGTH * centres[is_new],
        vectors=describe(centres[is_new]),
        priors=belongs.mean(axis=1),
        capitalised=_capital_rates(belongs, uses.cases[::step], 0.5),
    )


def _clusters(directions: Array) -> Array:
    """Clusters by uses, the largest first: 1 where a use belongs."""
    if len(directions) == 1:
        return np.ones((1, 1), np.float32)
    distances = squareform(1 - directions @ directions.T, checks=False).clip(0)
    labels = fcluster(linkage(distances, "average"), CLUSTER_DISTANCE, "distance")
    largest_first = np.argsort(-np.bincount(labels), kind="stable")[:-1]  # no label is 0
    belongs: Array = (labels == largest_first[:, None]).astype(np.float32)
    return belongs


def _moved(senses: PlacedSenses, uses: WordUses, chances: Array) -> PlacedSenses:
    """The senses, each drawn toward the uses that it explains."""
    sizes = chances.sum(axis=1, keepdims=True)  # (senses, 1)
    trust = sizes / (sizes + HALF_TRUST)
    lengths = np.linalg.norm(senses.places, axis=1, keepdims=True)
    places = senses.places + PLACE_DRIFT * trust * unit(chances @ uses.vectors)
    vectors = senses.vectors + VECTOR_DRIFT * trust * unit(chances @ uses.expected)
    return PlacedSenses(
        seeds=senses.seeds,
        places=lengths * unit(places),
        vectors=unit(vectors),
        priors=chances @ uses.weights + senses.priors / senses.priors.sum(),
        capitalised=_capital_rates(chances, uses.cases, senses.capitalised),
    )


def _capital_rates(chances: Array, cases: Array, usual: Array | float) -> Array:
    """A sense with few uses leans on its usual rate, and no rate is ever certain."""
    rates: Array = (chances @ (cases > 0) + 2 * usual) / (chances @ np.abs(cases) + 2)
    return rates.clip(0.02, 0.98)
