"""Cutting a batch into the passages that an encoder reads."""

from itertools import pairwise

import numpy as np

from polysemy.encoder.encoder import Encoder, Passage, spellings_of
from polysemy.support.arrays import Array, bounds_of, groups
from polysemy.tagging.batch import Batch

MAX_TOKENS = 96
"""A longer sentence is read in even parts."""


class Passages:
    """The sentences that hold a batch's targets. How a text is cut depends on that text alone."""

    def __init__(self, batch: Batch) -> None:
        bounds = _passage_bounds(batch)
        places, self.passage_of = np.unique(
            bounds.searchsorted(batch.first, "right") - 1, return_inverse=True
        )
        self.starts = bounds[places]  # (passages,)
        ends = bounds[places + 1]
        # Callers may give targets in any order.
        order = np.argsort(self.passage_of, kind="stable")
        self._row_of = order.argsort()
        self.spans = np.column_stack([batch.first, batch.last]) - self.starts[self.passage_of, None]
        """Each target's tokens, counted from the start of its passage."""

        self.passages = []
        for passage, own in enumerate(groups(bounds_of(np.bincount(self.passage_of)))):
            targets = order[own]
            document = batch.documents[batch.document_of[targets[0]]]
            low = batch.low[targets[0]]
            spellings = spellings_of(document, self.starts[passage] - low, ends[passage] - low)
            spans = [(first, last) for first, last in self.spans[targets].tolist()]
            self.passages.append(Passage(spellings, spans))

    def read(self, encoder: Encoder) -> tuple[Array, Array]:
        """For each target, the vector of its use and that of its passage's topic."""
        encoded = encoder.encode(self.passages)
        return encoded.uses[self._row_of], encoded.topics[self.passage_of]


def _passage_bounds(batch: Batch) -> Array:
    bounds = [0]
    for start, end in pairwise([*np.unique(batch.sentence_starts).tolist(), len(batch.tokens)]):
        parts = -(-(end - start) // MAX_TOKENS)
        bounds += [start + (end - start) * part // parts for part in range(1, parts + 1)]
    return np.array(bounds)
