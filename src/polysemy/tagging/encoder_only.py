"""The default method of a model that was given no word vectors: the encoder, and nothing else."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from polysemy.encoder.encoder import MULTILINGUAL_ENCODER, load_encoder
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.storage.fitted import read_fitted
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, dots, owners, softmax
from polysemy.tagging.batch import Batch, Method, Scores
from polysemy.tagging.contextual import ENCODED_FEATURES, Contextual, EncodedEvidence
from polysemy.tagging.first_sense import FirstSense
from polysemy.tagging.regression import Features, chances

FEATURES = (*ENCODED_FEATURES, "prior", "count", "case", "links", "words")
"""The encoder's cosines; the logarithms of the sense's share of its word and of its count, which
in a translated wordnet is the English synset's; the evidence of the word's first letter; and
`_standing`."""
SETTINGS = ("wordnet", "glossary", "glossary, acronyms")


@dataclass(frozen=True, eq=False)
class EncoderOnly(Contextual):
    default: Method = field(default_factory=FirstSense)
    """What someone else's encoder is added to. Ours has weights of its own."""
    encoder: str = MULTILINGUAL_ENCODER

    def score(self, batch: Batch) -> Scores:
        if not load_encoder(self.encoder).is_trained:
            return super().score(batch)
        evidence = EncodedEvidence(batch, self.encoder)
        table = features_of(batch, evidence)  # (candidates, features)
        fitted: list[dict[str, Any]] = [read_fitted("language-weights")[own] for own in SETTINGS]
        settings = settings_of(batch)  # (targets,)
        by_setting = [[own["senses"].get(name, 0) for name in FEATURES] for own in fitted]
        weights = np.array(by_setting)[settings]  # (targets, features)
        logits = dots(table, weights[batch.target_of])
        fits = likely_fits(table, logits, batch.bounds)
        absent = np.choose(settings, [chances(fits, own["missing"]) for own in fitted])

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            return evidence.pulls(targets, winners, rivals, weights[:, : len(ENCODED_FEATURES)])

        return Scores(
            logits,
            explain,
            fits=table[:, FEATURES.index("definition")],
            encoded=(evidence.uses, evidence.topics),
            absent=absent,
        )

    def to_record(self) -> Record:
        return Record({"encoder": self.encoder})

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(encoder=record.settings["encoder"])


def settings_of(batch: Batch) -> Array:
    """Each target's place in `SETTINGS`."""
    if batch.inventory.kind is not Kind.GLOSSARY:
        return np.zeros(len(batch), int)
    return np.where(
        batch.is_acronym, SETTINGS.index("glossary, acronyms"), SETTINGS.index("glossary")
    )


def features_of(batch: Batch, evidence: EncodedEvidence) -> Array:
    """Candidates by `FEATURES`."""
    counts = np.log1p(batch.inventory.tallies[batch.senses])
    standing = batch.inventory.derived(_standing)[batch.inventory.meaning_of[batch.senses]]
    columns = [evidence.features(), batch.log_priors, counts, batch.case_evidence(), standing]
    return np.column_stack(columns)


def _standing(inventory: Inventory) -> Array:
    """For each meaning, the logarithms of how many links and how many words it has.

    A word is shared out among its senses. A meaning that has other words of its own is less often
    meant by an ambiguous one.
    """
    size = len(inventory.meaning_vectors)
    links = inventory.meanings.links
    link_counts = np.zeros(size) if links is None else np.diff(links.indptr)
    shares = 1 / np.diff(inventory.bounds)[owners(inventory.bounds)]  # (senses,)
    word_counts = np.bincount(inventory.meaning_of, shares, size)
    return np.column_stack([np.log1p(link_counts), np.log(np.maximum(word_counts, 1e-3))])


def likely_fits(table: Array, logits: Array, bounds: Array) -> Features:
    """For each target, each cosine's mean over its candidates, weighted by their probabilities."""
    cosines = table[:, : len(ENCODED_FEATURES)]
    weighted = softmax(logits.astype(float), bounds)[:, None] * cosines
    return dict(zip(ENCODED_FEATURES, np.add.reduceat(weighted, bounds[:-1]).T, strict=True))
