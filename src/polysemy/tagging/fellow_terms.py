"""The evidence of a glossary's other terms near a target, as an encoder reads their entries."""

import numpy as np

from polysemy.encoder.meanings import EncodedMeanings
from polysemy.support.arrays import Array
from polysemy.tagging.batch import Batch
from polysemy.tagging.term_evidence import WINDOW


def fellow_fits(batch: Batch, encoded: EncodedMeanings) -> Array:
    """Each candidate's best cosine in topic with any sense of another term near it, or else 0.

    Acronyms come in families, and their letters say nothing to an encoder that reads the sentence.
    """
    meaning_of = batch.inventory.meaning_of
    senses_of = batch.inventory.lexicon.of_token
    terms = [senses_of[token] for token in batch.tokens]
    starts = np.maximum(batch.first - WINDOW, batch.low).tolist()
    ends = np.minimum(batch.last + WINDOW, batch.high).tolist()
    fits = np.zeros(len(batch.senses))
    for target, (start, end) in enumerate(zip(starts, ends, strict=True)):
        candidates = batch.candidates(slice(target, target + 1))
        own = batch.senses[candidates].tolist()
        around = terms[start : batch.first[target]] + terms[batch.last[target] : end]
        others = sorted({row for term in around if set(term).isdisjoint(own) for row in term})
        if others and len(own) > 1:
            cosines = encoded[meaning_of[own]].topics @ encoded[meaning_of[others]].topics.T
            fits[candidates] = cosines.max(axis=1)
    return fits
