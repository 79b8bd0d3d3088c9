"""The default method's score, plus the evidence of a transformer."""

from dataclasses import dataclass

import numpy as np

from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.encoder.senses import EncodedSenses, encoded_senses
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, bounds_of, dots, owners, ranges, unit
from polysemy.support.bags import sparse
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Method, Scores
from polysemy.tagging.gloss_evidence import FAR

CONTEXTUAL_FEATURES = "default", "prior", "word to gloss", "word to word", "sentence", "topic"
REACH = 2 * FAR


@dataclass(frozen=True, eq=False)
class Contextual:
    default: Method
    encoder: str = DEFAULT_ENCODER

    def score(self, batch: Batch) -> Scores:
        logits, explain = self.default.score(batch)
        source = "dictionary" if batch.inventory.kind.is_dictionary else "induced"
        by_feature = read_fitted("contextual-weights")[source]
        weights = [by_feature[name] for name in CONTEXTUAL_FEATURES]
        return Scores(self.features(batch, logits) @ weights, explain)

    def features(self, batch: Batch, default: Array) -> Array:
        senses = batch.inventory.derived(encoded_senses)[self.encoder]
        words, sentences, topics = read(batch, senses, REACH)
        columns = []
        for block in blocks(len(batch.senses), 16_384):
            said, used = senses[batch.inventory.meaning_of[batch.senses[block]]].transpose(1, 0, 2)
            pairs = (words, said), (words, used), (sentences, said), (topics, said)
            columns.append([dots(text[batch.target_of[block]], sense) for text, sense in pairs])
        return np.column_stack([default, batch.log_priors, *np.hstack(columns)])


def read(batch: Batch, senses: EncodedSenses, reach: int) -> tuple[Array, Array, Array]:
    """For each target: its own vector, its sentence's, and that of the others within `reach`."""
    bounds = np.append(np.unique(batch.sentence_starts), len(batch.tokens))
    own, place = np.unique(bounds.searchsorted(batch.first, "right") - 1, return_inverse=True)
    document = batch.document_bounds.searchsorted(bounds[own], "right") - 1
    low = np.maximum(batch.document_bounds[document], bounds[own] - reach)
    high = np.minimum(batch.document_bounds[document + 1], bounds[own + 1] + reach)
    low, high = bounds.searchsorted(low), bounds.searchsorted(high)
    around, rows = ranges(low, high), bounds_of(high - low)
    needed, columns = np.unique(around, return_inverse=True)
    starts, ends = bounds[needed], bounds[needed + 1]
    home = needed.searchsorted(own)[place]
    shift = (bounds_of(ends - starts)[:-1] - starts)[home, None]
    spans = np.column_stack([batch.first, np.minimum(batch.last, ends[home])]) + shift
    tokens = [batch.tokens[start:end] for start, end in zip(starts, ends, strict=True)]
    sentences, words = senses.centred(tokens, spans)
    centre = own[owners(rows)]
    weights = np.exp(-np.abs(bounds[around] - bounds[centre]) / FAR) * (around != centre)
    topics = unit(sparse(weights.astype("f"), columns, rows, len(needed)) @ sentences)
    return words, sentences[home], topics[place]
