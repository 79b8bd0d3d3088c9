"""Grouping the uses of one word, with no number of groups given."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from polysemy.support.arrays import Array, unit

SAMPLE = 2_000
MAX_GROUPS = 12
LARGE_ENOUGH = 30
INFLECTION = 0.6


class Grain(NamedTuple):
    min_cosine: float
    """Groups whose uses are on average more alike than this are one."""
    min_share: float
    sharpness: float


def contrasted(uses: Array, forms: list[str], shared: float) -> Array:
    """The uses without this part of what all share, and some of what an inflection's uses share."""
    mean, (_, form, counts) = (
        uses.mean(0),
        np.unique(forms, return_inverse=True, return_counts=True),
    )
    offsets = np.array([(uses[form == own] - mean).sum(0) for own in range(len(counts))])
    offsets /= counts[:, None] + 3
    return unit(uses - shared * mean - INFLECTION * offsets[form])


def memberships(uses: Array, grain: Grain) -> Array:
    """Logits, with a row for each of these unit vectors and a column for each group."""
    # Linkage is quadratic, so it sees a sample; all uses then go to the nearest centres.
    sample = uses[np.random.default_rng(0).permutation(len(uses))[:SAMPLE]]
    if len(sample) < 2:
        return np.zeros((len(uses), 1))
    distances = squareform(np.maximum(1 - sample @ sample.T, 0), checks=False)
    labels = fcluster(linkage(distances, "average"), 1 - grain.min_cosine, "distance")
    sizes = np.bincount(labels)
    large = np.argsort(-sizes, kind="stable")[:MAX_GROUPS]
    large = large[
        : max((sizes[large] >= max(2, min(grain.min_share * len(sample), LARGE_ENOUGH))).sum(), 1)
    ]
    centres = unit((labels == large[:, None]).astype(np.float32) @ sample)
    logits = grain.sharpness * uses @ centres.T
    sizes = np.bincount(logits.argmax(1), minlength=len(centres))
    kept: Array = logits[:, np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
    return kept
