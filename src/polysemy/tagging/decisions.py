"""The small fitted models that weigh a method's findings: is it a phrase, a name, or no sense?"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from polysemy.encoder.sources import own_encoders
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, softmax
from polysemy.tagging.batch import Batch, Method, Scores
from polysemy.tagging.contextual import Contextual
from polysemy.tagging.regression import Features
from polysemy.tagging.weighted import context_fits

BY_VECTORS = "vectors"
"""The source of fits that any model has: its word vectors."""


def source_of(method: Method, scores: Scores) -> str:
    """What measured the fits. Each source has a scale of its own, and so weights of its own."""
    if scores.fits is None or scores.names is None:
        return BY_VECTORS
    is_encoded = isinstance(method, Contextual) and method.encoder in own_encoders()
    return "encoder" if is_encoded else "predictor"


@dataclass(frozen=True, eq=False)
class Findings:
    """What a method found in a batch, in the terms that the decisions read."""

    batch: Batch
    logits: Array  # (candidates,)
    fits: Array  # (candidates,)
    names: Array | None  # (targets,)
    setting: str
    """The kind of model and the source of the fits, which together choose the weights."""
    signs: Features | None = None
    """As in `Scores`."""

    @classmethod
    def of(cls, batch: Batch, scores: Scores, source: str) -> "Findings":
        is_other_source = source == BY_VECTORS and scores.names is not None
        fits = context_fits(batch) if scores.fits is None or is_other_source else scores.fits
        names = None if source == BY_VECTORS else scores.names
        setting = f"{batch.inventory.kind}, {source}"
        return cls(batch, scores.logits, fits, names, setting, scores.signs)

    @classmethod
    def fitted(cls, batch: Batch, method: Method, scores: Scores) -> "Findings":
        """From the method's own fits if there are weights for them, or else from word vectors."""
        source = source_of(method, scores)
        has_weights = f"{batch.inventory.kind}, {source}" in read_fitted("decisions")
        return cls.of(batch, scores, source if has_weights else BY_VECTORS)

    @property
    def weights(self) -> dict[str, Any]:
        weights: dict[str, Any] = read_fitted("decisions")[self.setting]
        return weights

    @cached_property
    def probabilities(self) -> Array:
        """Each candidate's, given that one of its target's fits."""
        return softmax(self.logits.astype(float), self.batch.bounds)

    @cached_property
    def best_fits(self) -> Array:
        """Each target's."""
        return self.highest(self.fits)

    @cached_property
    def vector_fits(self) -> Array:
        """Each candidate's cosine with the words around it, whatever the source of `fits`."""
        return context_fits(self.batch)

    def highest(self, of_candidates: Array) -> Array:
        """The highest value among each target's candidates."""
        return np.maximum.reduceat(of_candidates, self.batch.bounds[:-1])

    def expected(self, of_candidates: Array) -> Array:
        """The mean over each target's candidates, weighted by their probabilities."""
        return np.add.reduceat(self.probabilities * of_candidates, self.batch.bounds[:-1])
