"""A sample of each word's uses that hardly changes when the corpus grows or is reordered.

A sentence's luck comes from its own words. All its words share that luck, so few sentences serve
many words.
"""

from typing import NamedTuple

import numpy as np

from polysemy.senses.interlingual import digests
from polysemy.support.arrays import Array, owners
from polysemy.tagging.passages import MAX_TOKENS
from polysemy.text.corpus import BREAK, Corpus

SENTENCE_ENDS = frozenset(".!?…。！？")


class Sample(NamedTuple):
    """Positions in a corpus, in order, each with the bounds of its sentence."""

    positions: Array
    starts: Array
    ends: Array


def sample_uses(corpus: Corpus, chances: Array, seed: int) -> Sample:
    """Pick each form's uses with its own chance. A repeated sentence is taken only once."""
    hashes = digests(f"{seed} {form}" for form in corpus.forms)  # (forms,)
    is_end = np.array([form in SENTENCE_ENDS for form in corpus.forms])
    is_lower = np.array([form[:1].islower() for form in corpus.forms])
    parts = []
    part_hashes = []
    for start, ids in corpus.blocks():
        bounds = _sentence_bounds(ids, is_end, is_lower)
        of_sentences = np.add.reduceat(hashes[ids], bounds[:-1])  # sums wrap around
        sentence_of = owners(bounds)  # (tokens,)
        luck = of_sentences / 2.0**64
        picked = np.flatnonzero(luck[sentence_of] < chances[ids])
        sentences = sentence_of[picked]
        parts.append(start + np.array([picked, bounds[sentences], bounds[sentences + 1]]))
        part_hashes.append(of_sentences[sentences])
    positions, starts, ends = np.hstack(parts)
    _, first_use, kind_of = np.unique(
        np.concatenate(part_hashes), return_index=True, return_inverse=True
    )
    is_first = starts == starts[first_use][kind_of]
    return Sample(positions[is_first], starts[is_first], ends[is_first])


def _sentence_bounds(ids: Array, is_end: Array, is_lower: Array) -> Array:
    """Where each sentence starts. A passage's end mark stands alone, and a long sentence is cut."""
    is_break = ids == BREAK
    follows_end = is_end[ids[:-1]] & ~is_lower[ids[1:]]
    is_start = np.append(True, follows_end | is_break[:-1]) | is_break
    places = np.arange(len(ids))
    offsets = places - np.maximum.accumulate(places * is_start)
    return np.append(np.flatnonzero(offsets % MAX_TOKENS == 0), len(ids))
