"""The default method for induced senses that have a place in the sense space."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from polysemy.encoder.synsets import ENCODING
from polysemy.senses.lookup import form_weights
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, dots, softmax
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import MIN_PRIOR, Batch, Explain, Scores
from polysemy.tagging.clues import summed_pulls
from polysemy.tagging.predictor import Prediction, Predictor
from polysemy.tagging.regression import Features, chances
from polysemy.tagging.weighted import WeightedContext

BLOCK = 4_096

Weights = dict[str, dict[str, float]]
"""Under "choice" for `PlacedEvidence.features`, and under "absence" for its `signs`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacedContext(WeightedContext):
    """Adds the predictor's guess at a use's vector to the evidence of the weighted context."""

    predictor: Predictor
    space: str
    """The name of the space that the predictor learned, in which the senses have their vectors."""
    weights: Weights

    def score(self, batch: Batch) -> Scores:
        prediction = Prediction(self.predictor, batch, self.window)
        places = batch.inventory.encoding(ENCODING, self.space)
        assert places is not None
        meanings = batch.inventory.meaning_of[batch.senses]

        def pulls(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            return prediction.pulls(targets, places[meanings[winners]] - places[meanings[rivals]])

        return PlacedEvidence(batch, self, prediction.uses(), places).scores(self.weights, pulls)

    def to_record(self) -> Record:
        record = super().to_record()
        record.settings |= {"space": self.space, "weights": self.weights}
        record.add_part("predictor", self.predictor.to_record())
        return record

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(
            **vars(WeightedContext.from_record(record)),
            predictor=Predictor.from_record(record.part("predictor")),
            space=record.settings["space"],
            weights=record.settings["weights"],
        )


class PlacedEvidence:
    """What the vectors of a batch's uses, and the words around them, say about the candidates.

    Args:
        uses: A vector for each target, from the predictor or from an encoder.
        places: A vector for each meaning, in the same space.
    """

    def __init__(self, batch: Batch, method: WeightedContext, uses: Array, places: Array) -> None:
        self._batch = batch
        self._method = method
        meanings = batch.inventory.meaning_of[batch.senses]  # (candidates,)
        parts = blocks(len(meanings), BLOCK)
        fits = [dots(uses[batch.target_of[part]], places[meanings[part]]) for part in parts]
        products, self._cosines = method.fits(batch)
        # Unlike priors, counts compare across the lemmas that a form can have.
        counts = np.maximum(form_weights(batch.inventory, batch.senses), MIN_PRIOR)
        self.features = {
            "use": np.concatenate(fits),
            "context": products,
            "prior": batch.log_priors,
            "count": np.log(counts),
            "case": batch.case_evidence(),
        }
        self._lengths = np.linalg.norm(uses, axis=1)

    def scores(self, weights: Weights, use_pulls: Explain) -> Scores:
        """`use_pulls` gives each word's share in a winner's lead in the feature "use"."""
        batch = self._batch
        choice = weights["choice"]
        logits = self.logits(choice)

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            positions, pulls = use_pulls(targets, winners, rivals)
            contrasts = choice["context"] * batch.contrasts(winners, rivals)
            of_context = self._method.pulls(batch, targets, contrasts)
            return summed_pulls(batch, targets, [(positions, choice["use"] * pulls), of_context])

        absent = chances(self.signs(logits), weights["absence"])
        return Scores(logits, explain, self.features["use"], absent=absent)

    def logits(self, choice: dict[str, float]) -> Array:
        weights = np.array([choice[name] for name in self.features])
        logits: Array = weights @ list(self.features.values())
        return logits

    def signs(self, logits: Array) -> Features:
        """For each target, the evidence that none of its senses is meant."""
        batch = self._batch
        probabilities = softmax(logits, batch.bounds)

        def expected(of_candidates: Array) -> Array:
            return np.add.reduceat(probabilities * of_candidates, batch.bounds[:-1])

        return {
            "likely fit": expected(self.features["use"]),
            "length": self._lengths,
            "vector fit": expected(self._cosines),
            "case": np.log(2 * expected(np.exp(self.features["case"]))),
        }
