"""Fitting a weight for each feature, so that the right candidates become likeliest."""

import sys
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from polysemy.support.arrays import Array, owners, softmax


class Choices(NamedTuple):
    """Targets whose right senses are known."""

    columns: tuple[str, ...]
    """The features' names."""
    features: Array  # (candidates, columns)
    is_right: Array  # (candidates,)
    bounds: Array  # (targets + 1,)


def fit(choices, names, offset=0, importance=1, limits=None, decay=0):
    """The weights of the features with these names.

    Args:
        choices: The `Choices` to learn from.
        names: The features that get a weight.
        offset: A logit for each candidate, to which the weighted features are added.
        importance: How much each target counts.
        limits: For some names, the least and the greatest weight; either may be None.
        decay: The penalty on the squares of the weights, with the features at unit scale.
    """
    bounds = choices.bounds
    is_right = choices.is_right
    target_of = owners(bounds)
    importance = importance * np.ones(len(bounds) - 1)
    importance /= importance.sum()
    features = choices.features[:, [choices.columns.index(name) for name in names]].astype(float)
    scales = features.std(axis=0) + 1e-9  # features of like size let the search converge
    features /= scales

    def loss_and_gradient(weights):
        chances = softmax(features @ weights + offset, bounds)  # (candidates,)
        hits = np.bincount(target_of, chances * is_right)  # (targets,)
        slopes = (chances - chances * is_right / hits[target_of]) * importance[target_of]
        loss = -np.log(hits) @ importance + decay * weights @ weights / 2
        return loss, slopes @ features + decay * weights

    start = np.zeros(len(names))
    ranges = [
        [limit and limit * scale for limit in (limits or {}).get(name, (None, None))]
        for name, scale in zip(names, scales, strict=True)
    ]
    search = {"jac": True, "method": "L-BFGS-B", "tol": 1e-7, "bounds": ranges}
    weights = minimize(loss_and_gradient, start, **search).x
    winners = np.lexsort((-(features @ weights + offset), target_of))[bounds[:-1]]
    print(f"{len(winners)} targets, accuracy {is_right[winners] @ importance:.4f}", file=sys.stderr)
    return {
        name: round(float(weight), 3) for name, weight in zip(names, weights / scales, strict=True)
    }
