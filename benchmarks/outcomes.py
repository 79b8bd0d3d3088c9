"""How well confidence matches accuracy."""

from typing import NamedTuple

import numpy as np

BINS = 10


class Outcome(NamedTuple):
    """The answer for one ambiguous target."""

    confidence: float
    is_right: bool
    weight: float = 1


def calibration_error(outcomes):
    """The weighted mean gap between confidence and accuracy, over bins of confidence."""
    confidences, right, weights = np.array(outcomes).T  # each (targets,)
    bins = np.minimum(confidences * BINS, BINS - 1).astype(int)
    gaps = np.bincount(bins, (confidences - right) * weights)  # (bins,)
    return np.abs(gaps).sum() / weights.sum()
