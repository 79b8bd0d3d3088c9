"""The default method for dictionaries: a weighted sum of evidence from glosses and examples."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from polysemy.storage.record import Record
from polysemy.support.arrays import Array, dots
from polysemy.support.errors import PolysemyError
from polysemy.tagging.batch import Batch, Explain, Scores
from polysemy.tagging.clues import CLUE_WINDOW, summed_pulls
from polysemy.tagging.gloss_evidence import FAR, GLOSS_FEATURES, GlossEvidence
from polysemy.tagging.gloss_tables import GlossTables
from polysemy.tagging.term_evidence import TERM_FEATURES, TermEvidence
from polysemy.text.pos import OPEN_CLASSES


@dataclass(frozen=True, eq=False)
class GlossContext:
    """Weighs each candidate's features with the weights for its part of speech."""

    tables: GlossTables
    weights: Array
    """`OPEN_CLASSES` by `GLOSS_FEATURES`."""
    window: int = 2 * FAR
    term_weights: dict[str, float] = field(default_factory=dict)
    """For each of `TERM_FEATURES`, in a glossary."""

    def score(self, batch: Batch) -> Scores:
        evidence = GlossEvidence(batch, self.tables, self.window)
        logits = dots(evidence.features(), self.weights[evidence.classes])  # (candidates,)

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            window = batch.window(targets, min(self.window, CLUE_WINDOW))
            for_winners = evidence.shares(targets, window, winners, self.weights)
            for_rivals = evidence.shares(targets, window, rivals, self.weights)
            return window.positions, for_winners - for_rivals

        if not batch.inventory.lexicon.is_glossary:
            return Scores(logits, explain)
        return self._with_terms(batch, logits, explain)

    def _with_terms(self, batch: Batch, logits: Array, explain: Explain) -> Scores:
        terms = TermEvidence(batch, self.window)
        weights = dict.fromkeys(TERM_FEATURES, 0.0) | self.term_weights
        for name, weight in weights.items():
            logits = logits + weight * terms.features[name]

        def explain_all(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            parts = terms.pulls(targets, winners, rivals, weights)
            return summed_pulls(batch, targets, [explain(targets, winners, rivals), *parts])

        return Scores(logits, explain_all, signs=terms.signs())

    def to_record(self) -> Record:
        record = self.tables.to_record()
        record.settings = {"window": self.window, "features": list(GLOSS_FEATURES)}
        if self.term_weights:
            record.settings["term_weights"] = self.term_weights
        record.add_array("weights", self.weights)
        return record

    @classmethod
    def from_record(cls, record: Record) -> Self:
        by_feature = dict(zip(record.settings["features"], record.array("weights").T, strict=True))
        tables = GlossTables.from_record(record)
        term_weights = record.settings.get("term_weights", {})
        _require_known(term_weights, TERM_FEATURES)
        return cls(tables, weight_matrix(by_feature), record.settings["window"], term_weights)


def weight_matrix(by_feature: Mapping[str, ArrayLike]) -> Array:
    """`GlossContext.weights` from each feature's weights.

    A feature that is left out weighs nothing, so a model keeps its tags when features are added.
    """
    weights = np.zeros((len(OPEN_CLASSES), len(GLOSS_FEATURES)))
    _require_known(by_feature, GLOSS_FEATURES)
    for name, of_classes in by_feature.items():
        weights[:, GLOSS_FEATURES.index(name)] = of_classes
    return weights


def _require_known(names: Iterable[str], known: tuple[str, ...]) -> None:
    for name in names:
        if name not in known:
            raise PolysemyError(
                f"This release lacks the model's feature {name!r}. Upgrade polysemy."
            )
