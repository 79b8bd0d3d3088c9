"""Fitting one word's senses to its uses."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polysemy.columns import Array, unit

SHARPNESS = 20
ITERATIONS = 3
MIN_USES = 8
MIN_LIFT = 4
SAME_TOPIC = 0.7


class Granularity(NamedTuple):
    min_share: float
    """A sense with a smaller share of the uses is dropped."""
    max_cosine: float
    """Two senses with a higher cosine are merged."""


GRANULARITIES = {
    "coarse": Granularity(0.08, 0.45),
    "medium": Granularity(0.04, 0.7),
    "fine": Granularity(0.02, 0.8),
}


class Contexts(NamedTuple):
    """A row for each use of a word."""

    expected: Array
    topics: Array
    cases: Array


@dataclass
class Mixture:
    """A word's senses, a row each."""

    seeds: Array
    vectors: Array
    priors: Array
    capitalised: Array

    def memberships(self, contexts: Contexts) -> Array:
        """The probability of each sense, in rows, for each use, in columns."""
        logits = SHARPNESS * (self.vectors @ contexts.expected.T)
        powers = np.exp(logits - logits.max(0)) * self.priors[:, None]
        powers *= 0.5 + (self.capitalised[:, None] - 0.5) * contexts.cases
        memberships: Array = powers / powers.sum(0)
        return memberships

    def fit(self, contexts: Contexts) -> Array:
        """Move the senses toward the uses that they explain; returns the memberships."""
        capital, known = (contexts.cases > 0).astype("f"), np.abs(contexts.cases)
        usual = (capital.sum() + 0.5) / (known.sum() + 1)
        for _ in range(ITERATIONS):
            memberships = self.memberships(contexts)
            self.priors = (memberships.sum(1) + 0.5) / (memberships.shape[1] + len(memberships) / 2)
            self.vectors = unit(self.seeds + unit(memberships @ contexts.expected))
            rates = (memberships @ capital + 2 * usual) / (memberships @ known + 2)
            self.capitalised = 0.05 + 0.9 * rates
        return memberships

    def keep(self, senses: Array) -> None:
        self.seeds, self.vectors = self.seeds[senses], self.vectors[senses]
        self.priors, self.capitalised = self.priors[senses], self.capitalised[senses]


def simplify(
    mixture: Mixture, contexts: Contexts, background: Array, granularity: Granularity
) -> Array:
    """Fit, drop and merge until every sense holds its own; returns the memberships."""
    while True:
        memberships = mixture.fit(contexts)
        if len(memberships) == 1:
            return memberships
        kept = _supported(mixture, memberships, contexts, background, granularity.min_share)
        topics = unit(memberships @ contexts.topics)
        alike = np.maximum(
            mixture.vectors @ mixture.vectors.T - granularity.max_cosine,
            topics @ topics.T - max(SAME_TOPIC, granularity.max_cosine),
        )
        for sense in np.argsort(mixture.priors):
            others = np.where(kept & (np.arange(len(kept)) != sense), alike[sense], 0)
            if kept[sense] and others.max() > 0:
                pair = [int(others.argmax()), sense]
                mixture.seeds[pair[0]] = unit(mixture.priors[pair] @ mixture.seeds[pair])
                mixture.priors[pair[0]] += mixture.priors[sense]
                kept[sense] = False
        if kept.all():
            return memberships
        mixture.keep(kept)


def _supported(
    mixture: Mixture, memberships: Array, contexts: Contexts, background: Array, min_share: float
) -> Array:
    """Whether each sense has enough uses, and draws the word more than chance would.

    Any word is found in a medical context now and then; a medical sense makes that far likelier.
    """
    fits, sizes = mixture.vectors @ contexts.expected.T, memberships.sum(1)
    typical = (fits * memberships).sum(1) / np.maximum(sizes, 1e-9)
    by_chance = (mixture.vectors @ background.T > typical[:, None]).mean(1)
    supported: Array = (mixture.priors >= min_share) & (sizes >= MIN_USES)
    supported &= mixture.priors / 2 >= MIN_LIFT * by_chance
    supported[mixture.priors.argmax()] = True
    return supported
