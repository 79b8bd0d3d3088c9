"""A vector for each use of a word, in which uses of one meaning lie close together."""

from typing import NamedTuple

import numpy as np

from polysemy.analysis.grouping import contrasted
from polysemy.encoder.encoder import load_encoder
from polysemy.support.arrays import Array, unit
from polysemy.tagging import weighted
from polysemy.tagging.batch import Batch, Method
from polysemy.tagging.passages import Passages
from polysemy.tagging.predictor import Prediction, shipped_predictor


class View(NamedTuple):
    """How one kind of vector counts."""

    weight: float
    shared: float
    """How much of what all the word's uses share is taken out."""


def use_vectors(batch: Batch, method: Method, encoder: str | None, views: dict[str, View]) -> Array:
    """Unit vectors that hold these views of each use side by side: (uses, dimensions)."""
    return combined(batch, {name: view_of(name, batch, method, encoder) for name in views}, views)


def combined(batch: Batch, vectors: dict[str, Array], views: dict[str, View]) -> Array:
    """A view in which all uses are alike has little left once contrasted, so it counts little."""
    forms = [batch.tokens[first].lower() for first in batch.first.tolist()]
    parts = [
        view.weight * contrasted(vectors[name], forms, view.shared) for name, view in views.items()
    ]
    return unit(np.hstack(parts))


def view_of(name: str, batch: Batch, method: Method, encoder: str | None) -> Array:
    """Unit vectors from the word vectors ("static"), the predictor, or the encoder."""
    if name == "static":
        return _static_view(batch, method)
    if name == "predicted":
        return unit(Prediction(shipped_predictor(), batch, len(batch.tokens)).uses())
    assert encoder is not None
    uses, _ = Passages(batch).read(load_encoder(encoder))
    return uses


def _static_view(batch: Batch, method: Method) -> Array:
    """The word that each context leads one to expect, by the model's projection if it has one."""
    reader = method if isinstance(method, weighted.WeightedContext) else weighted.WeightedContext()
    return unit(reader.expected_in(batch))
