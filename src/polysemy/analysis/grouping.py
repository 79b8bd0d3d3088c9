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
    """A group with a smaller share of the uses is dissolved, unless it is large enough anyway."""
    sharpness: float
    """Turns cosines into logits."""


def contrasted(uses: Array, forms: list[str], shared: float) -> Array:
    """The uses without this part of what all share, and some of what an inflection's uses share."""
    mean = uses.mean(0)  # (dimensions,)
    _, form_of_use, counts = np.unique(forms, return_inverse=True, return_counts=True)
    offsets = np.array([(uses[form_of_use == form] - mean).sum(0) for form in range(len(counts))])
    offsets /= counts[:, None] + 3  # a rare form's mean is mostly chance, so it is shrunk
    contrasts: Array = uses - shared * mean - INFLECTION * offsets[form_of_use]
    return contrasts


def memberships(uses: Array, grain: Grain) -> Array:
    """Logits, with a row for each of these unit vectors and a column for each group."""
    # Linkage is quadratic, so it sees a sample; all uses then go to the nearest centres.
    sample = uses[np.random.default_rng(0).permutation(len(uses))[:SAMPLE]]
    if len(sample) < 2:
        return np.zeros((len(uses), 1))
    distances = squareform(np.maximum(1 - sample @ sample.T, 0), checks=False)
    labels = fcluster(linkage(distances, "average"), 1 - grain.min_cosine, "distance")
    sizes = np.bincount(labels)
    largest = np.argsort(-sizes, kind="stable")[:MAX_GROUPS]
    min_size = max(2, min(grain.min_share * len(sample), LARGE_ENOUGH))
    count = max((sizes[largest] >= min_size).sum(), 1)
    belongs = labels == largest[:count, None]  # (groups, sample)
    centres = unit(belongs.astype(np.float32) @ sample)
    logits = grain.sharpness * uses @ centres.T  # (uses, groups)
    sizes = np.bincount(logits.argmax(1), minlength=len(centres))
    occupied = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]  # largest first
    kept: Array = logits[:, occupied]
    return kept
