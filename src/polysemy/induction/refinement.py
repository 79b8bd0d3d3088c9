"""Fitting one word's senses to its uses."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from polysemy.support.arrays import Array, dots, unit
from polysemy.tagging.case import case_likelihood
from polysemy.tagging.weighted import WeightedContext

ITERATIONS = 3
MIN_USES = 8
MIN_LIFT = 1.1
DRIFT = 0.6
MIN_AGREEMENT = 0.65
STRAY_GROUPS = 8
STRAY_SHARE = 0.25
STRAY_ROUNDS = 5
STRAY_PRIOR = 0.03
TOPIC_MARGIN = 0.05

GranularityName = Literal["coarse", "medium", "fine"]


class Granularity(NamedTuple):
    min_share: float
    """A sense with a smaller share of the uses is dropped."""
    max_cosine: float
    """Two senses with a higher cosine are merged."""


GRANULARITIES = {
    "coarse": Granularity(0.05, 0.4),
    "medium": Granularity(0.015, 0.55),
    "fine": Granularity(0.01, 0.7),
}


class Contexts(NamedTuple):
    """A row for each use of a word."""

    expected: Array
    """The word that the context leads one to expect: (uses, dimensions)."""
    topics: Array
    """The context's own words, pooled: (uses, dimensions)."""
    cases: Array
    """1 for a capital, -1 for a small letter, 0 where the case says nothing: (uses,)."""


@dataclass
class Mixture:
    """A word's senses, a row each."""

    word: Array
    """The word's own vector: (dimensions,)."""
    seeds: Array
    """Where each sense started, which it never drifts far from: (senses, dimensions)."""
    vectors: Array  # (senses, dimensions)
    priors: Array  # (senses,)
    capitalised: Array  # (senses,)

    def memberships(self, contexts: Contexts) -> Array:
        """The probability of each sense, in rows, for each use, in columns."""
        logits = WeightedContext.sharpness * (self.vectors @ contexts.expected.T)
        powers = np.exp(logits - logits.max(0)) * self.priors[:, None]
        powers *= case_likelihood(self.capitalised[:, None], contexts.cases)
        memberships: Array = powers / powers.sum(0)
        return memberships

    def fit(self, contexts: Contexts) -> Array:
        """Move the senses toward the uses that they explain; returns the memberships."""
        capital = (contexts.cases > 0).astype(np.float32)  # (uses,)
        known = np.abs(contexts.cases)
        usual = (capital.sum() + 0.5) / (known.sum() + 1)
        for _ in range(ITERATIONS):
            memberships = self.memberships(contexts)
            self.priors = (memberships.sum(1) + 0.5) / (memberships.shape[1] + len(memberships) / 2)
            self.vectors = unit(self.seeds + DRIFT * unit(memberships @ contexts.expected))
            # A sense with few uses leans on the word's usual rate, and no rate is ever certain.
            rates = (memberships @ capital + 2 * usual) / (memberships @ known + 2)
            self.capitalised = 0.05 + 0.9 * rates
        return memberships

    def add(self, seeds: Array) -> None:
        """Add small senses, of which nothing is known but their seeds."""
        self.seeds = np.vstack([self.seeds, seeds])
        self.vectors = np.vstack([self.vectors, seeds])
        self.priors = np.append(self.priors, np.full(len(seeds), STRAY_PRIOR, np.float32))
        self.capitalised = np.append(self.capitalised, np.full(len(seeds), 0.5, np.float32))

    def keep(self, senses: Array) -> None:
        self.seeds = self.seeds[senses]
        self.vectors = self.vectors[senses]
        self.priors = self.priors[senses]
        self.capitalised = self.capitalised[senses]


def stray_contexts(mixture: Mixture, contexts: Contexts) -> Array:
    """Centres of the uses that fit no sense well, where a missed sense would show."""
    fits = (mixture.vectors @ contexts.expected.T).max(0)
    worst = np.argsort(fits)[: int(STRAY_SHARE * len(fits))]
    strays = unit(contexts.expected[worst])  # (strays, dimensions)
    # A few rounds of k-means, from strays at even steps.
    step = max(len(strays) // STRAY_GROUPS, 1)
    centres = strays[::step][:STRAY_GROUPS]
    for _ in range(STRAY_ROUNDS):
        nearest = (centres @ strays.T).argmax(0)
        belongs = nearest == np.arange(len(centres))[:, None]  # (centres, strays)
        centres = unit(belongs.astype(np.float32) @ strays)
    return centres


def simplify(
    mixture: Mixture, contexts: Contexts, background: Array, granularity: Granularity
) -> Array:
    """Fit, merge and drop until every sense holds its own; returns the memberships."""
    while True:
        memberships = mixture.fit(contexts)
        if len(memberships) == 1:
            return memberships
        # Merging comes first: the halves of a minor sense might each be too weak to stay.
        topics = unit(memberships @ contexts.topics)
        alike = np.maximum(mixture.vectors @ mixture.vectors.T, topics @ topics.T - TOPIC_MARGIN)
        kept, grown = merge(mixture.seeds, mixture.priors, alike, granularity.max_cosine)
        supported = _supported(mixture, memberships, contexts, background, granularity.min_share)
        kept &= grown | supported
        if kept.all():
            return memberships
        mixture.keep(kept)


def merge(seeds: Array, shares: Array, alike: Array, max_cosine: float) -> tuple[Array, Array]:
    """Fold each sense into a larger one like it. `seeds` and `shares` are changed in place.

    Returns which senses remain, and which have grown.
    """
    kept = np.ones(len(alike), bool)
    grown = np.zeros(len(alike), bool)
    order = np.argsort(-shares, kind="stable")
    for rank in range(len(order) - 1, 0, -1):
        sense = order[rank]
        larger = order[alike[sense, order[:rank]].argmax()]
        if alike[sense, larger] > max_cosine:
            seeds[larger] = unit(shares[[larger, sense]] @ seeds[[larger, sense]])
            shares[larger] += shares[sense]
            kept[sense] = False
            grown[larger] = True
    return kept, grown


def _supported(
    mixture: Mixture, memberships: Array, contexts: Contexts, background: Array, min_share: float
) -> Array:
    """Whether each sense has enough uses, and draws the word more than chance would.

    Any word is found in a medical context now and then; a medical sense makes that far likelier.
    """
    fits = mixture.vectors @ contexts.expected.T  # (senses, uses)
    sizes = memberships.sum(1)
    typical = (fits * memberships).sum(1) / np.maximum(sizes, 1e-9)
    by_chance = (mixture.vectors @ background.T > typical[:, None]).mean(1)
    supported: Array = (mixture.priors >= min_share) & (sizes >= MIN_USES)
    # A name beside a common noun is a sense of its own on far less evidence.
    same_case = 1 - np.abs(mixture.capitalised - mixture.capitalised[mixture.priors.argmax()])
    closeness = mixture.seeds @ mixture.word
    supported &= mixture.priors / 2 * closeness >= MIN_LIFT * by_chance * same_case
    # A small sense whose uses are unlike its words is only a bin for leftovers.
    agreement = dots(mixture.seeds, unit(memberships @ contexts.expected))
    supported &= agreement + mixture.priors >= MIN_AGREEMENT
    supported[mixture.priors.argmax()] = True
    return supported
