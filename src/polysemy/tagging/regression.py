"""Applying a logistic regression whose weights are kept by name."""

from collections.abc import Mapping

import numpy as np

from polysemy.support.arrays import Array

Features = dict[str, Array]
"""A value for each case, under each feature's name."""


def chances(features: Features, weights: Mapping[str, float]) -> Array:
    """A logistic regression's probability for each case. A feature without a weight is ignored."""
    table = np.array(list(features.values()), float)  # (features, cases)
    log_odds = np.array([weights.get(name, 0.0) for name in features]) @ table + weights["bias"]
    probabilities: Array = 1 / (1 + np.exp(-log_odds.clip(-30, 30)))
    return probabilities
