"""The default method for dictionaries: a weighted sum of evidence from glosses and examples."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from polysemy.storage.record import Record
from polysemy.support.arrays import Array, dots
from polysemy.support.errors import PolysemyError
from polysemy.tagging.batch import Batch, Scores
from polysemy.tagging.clues import CLUE_WINDOW
from polysemy.tagging.gloss_evidence import FAR, GLOSS_FEATURES, GlossEvidence
from polysemy.tagging.gloss_tables import GlossTables
from polysemy.text.pos import OPEN_CLASSES


@dataclass(frozen=True, eq=False)
class GlossContext:
    """Weighs each candidate's features with the weights for its part of speech."""

    tables: GlossTables
    weights: Array
    """`OPEN_CLASSES` by `GLOSS_FEATURES`."""
    window: int = 2 * FAR

    def score(self, batch: Batch) -> Scores:
        evidence = GlossEvidence(batch, self.tables, self.window)
        logits = dots(evidence.features(), self.weights[evidence.classes])  # (candidates,)

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            window = batch.window(targets, min(self.window, CLUE_WINDOW))
            for_winners = evidence.shares(targets, window, winners, self.weights)
            for_rivals = evidence.shares(targets, window, rivals, self.weights)
            return window.positions, for_winners - for_rivals

        return Scores(logits, explain)

    def to_record(self) -> Record:
        record = self.tables.to_record()
        record.settings = {"window": self.window, "features": list(GLOSS_FEATURES)}
        record.add_array("weights", self.weights)
        return record

    @classmethod
    def from_record(cls, record: Record) -> Self:
        by_feature = dict(zip(record.settings["features"], record.array("weights").T, strict=True))
        tables = GlossTables.from_record(record)
        return cls(tables, weight_matrix(by_feature), record.settings["window"])


def weight_matrix(by_feature: Mapping[str, ArrayLike]) -> Array:
    """`GlossContext.weights` from each feature's weights.

    A feature that is left out weighs nothing, so a model keeps its tags when features are added.
    """
    weights = np.zeros((len(OPEN_CLASSES), len(GLOSS_FEATURES)))
    for name, of_classes in by_feature.items():
        if name not in GLOSS_FEATURES:
            raise PolysemyError(
                f"This release lacks the model's feature {name!r}. Upgrade polysemy."
            )
        weights[:, GLOSS_FEATURES.index(name)] = of_classes
    return weights
