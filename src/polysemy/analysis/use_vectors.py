"""A vector for each use of a word, in which uses of one meaning lie close together."""

import numpy as np

from polysemy.analysis.grouping import contrasted
from polysemy.encoder.senses import encoded_senses
from polysemy.support.arrays import Array, bounds_of, unit
from polysemy.support.parallel import blocks
from polysemy.tagging import contextual, weighted
from polysemy.tagging.batch import Batch, Method

# How much of what all uses share is taken out. Chosen on SemCor by benchmarks/tune_grouping.py.
STATIC_SHARED = 0.45
ENCODED_SHARED = 0.95
CLOSE_UP_TOKENS = 5


def use_vectors(word: str, batch: Batch, method: Method, encoder: str | None) -> Array:
    """Unit vectors that hold several views of each use side by side: (uses, dimensions)."""
    forms = [batch.tokens[first].lower() for first in batch.first.tolist()]
    views = [contrasted(_static_view(batch, method), forms, STATIC_SHARED)]
    if encoder is not None:
        encoded = _encoded_views(word, batch, encoder)
        views += [contrasted(view, forms, ENCODED_SHARED) for view in encoded]
    return unit(np.hstack(views))


def _static_view(batch: Batch, method: Method) -> Array:
    """The word that each context leads one to expect, by the model's projection if it has one."""
    reader = method if isinstance(method, weighted.WeightedContext) else weighted.WeightedContext()
    space = batch.inventory.working_space
    expected = []
    for block in blocks(len(batch), weighted.BLOCK):
        window = batch.window(block, reader.window)
        features = weighted.features(space, window.pick(batch.rows), window.distances)
        expected.append(reader.expected(features))
    return unit(np.vstack(expected))


def _encoded_views(word: str, batch: Batch, encoder: str) -> list[Array]:
    """The transformer's vector for each use in its sentence, and in a close-up."""
    senses = batch.inventory.derived(encoded_senses)[encoder]
    in_sentence = contextual.read(batch, senses, 0)[0]
    close_up = senses.centred(*_close_ups(word, batch))[1]
    return [in_sentence, close_up]


def _close_ups(word: str, batch: Batch) -> tuple[list[list[str]], Array]:
    """The word, uninflected, with only its nearest tokens: grammar shows there, and not topic.

    Returns the texts, and the word's span among all their tokens: (uses, 2).
    """
    starts = np.maximum(batch.low, batch.first - CLOSE_UP_TOKENS)
    ends = np.minimum(batch.high, batch.last + CLOSE_UP_TOKENS)
    texts = [
        [*batch.tokens[start:first], word, *batch.tokens[last:end]]
        for start, first, last, end in zip(starts, batch.first, batch.last, ends, strict=True)
    ]
    text_starts = bounds_of([len(text) for text in texts])[:-1]
    places = text_starts + batch.first - starts
    return texts, places[:, None] + [0, 1]
