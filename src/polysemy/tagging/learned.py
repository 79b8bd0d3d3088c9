"""The default method for English wordnets: the predictor's guess, with the evidence of glosses."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from polysemy.encoder.synsets import ENCODING
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, dots
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Scores
from polysemy.tagging.clues import summed_pulls
from polysemy.tagging.gloss_evidence import FAR
from polysemy.tagging.glosses import GlossContext
from polysemy.tagging.predictor import Prediction, Predictor

LEARNED_FEATURES = ("glosses", "prior", "predicted")
BLOCK = 4_096


@dataclass(frozen=True, eq=False)
class LearnedContext:
    glosses: GlossContext
    predictor: Predictor
    space: str
    """The name of the space that the predictor learned, in which the inventory has its synsets."""
    names: Array
    """Where the names of people, places and groups lie in that space."""
    weights: dict[str, float]
    """For each of `LEARNED_FEATURES`."""
    window: int = 2 * FAR

    def score(self, batch: Batch) -> Scores:
        weights = self.weights
        by_glosses = self.of_glosses().score(batch)
        prediction = Prediction(self.predictor, batch, self.window)
        uses = prediction.uses()  # (targets, dimensions)
        parts = [
            dots(uses[batch.target_of[block]], self.sense_vectors(batch, block))
            for block in blocks(len(batch.senses), BLOCK)
        ]
        fits = np.concatenate(parts)  # (candidates,)
        logits = weights["glosses"] * by_glosses.logits
        logits += weights["prior"] * batch.log_priors
        logits += weights["predicted"] * fits

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            assert by_glosses.explain is not None
            positions, pulls = by_glosses.explain(targets, winners, rivals)
            differences = self.sense_vectors(batch, winners) - self.sense_vectors(batch, rivals)
            contrasts = weights["predicted"] * differences
            parts = [(positions, weights["glosses"] * pulls), prediction.pulls(targets, contrasts)]
            return summed_pulls(batch, targets, parts)

        return Scores(logits, explain, fits, (uses @ self.names.T).max(axis=1))

    def of_glosses(self) -> GlossContext:
        """This method without its predictor."""
        return replace(self.glosses, window=self.window)

    def sense_vectors(self, batch: Batch, candidates: slice | Array) -> Array:
        """A sense that WordNet 3.0 lacks has the mean of its rivals', so its gloss decides."""
        synsets = batch.inventory.encoding(ENCODING, self.space)
        assert synsets is not None
        meaning_of = batch.inventory.meaning_of
        vectors: Array = synsets[meaning_of[batch.senses[candidates]]]
        targets = batch.target_of[candidates]
        for row in np.flatnonzero(~vectors.any(axis=1)).tolist():
            own = batch.candidates(slice(targets[row], targets[row] + 1))
            rivals = synsets[meaning_of[batch.senses[own]]]
            vectors[row] = rivals.sum(axis=0) / max(rivals.any(axis=1).sum(), 1)
        return vectors

    def to_record(self) -> Record:
        record = Record({"space": self.space, "weights": self.weights, "window": self.window})
        record.add_array("names", self.names)
        record.add_part("glosses", self.glosses.to_record())
        record.add_part("predictor", self.predictor.to_record())
        return record

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(
            glosses=GlossContext.from_record(record.part("glosses")),
            predictor=Predictor.from_record(record.part("predictor")),
            space=record.settings["space"],
            names=record.array("names"),
            weights=record.settings["weights"],
            window=record.settings["window"],
        )
