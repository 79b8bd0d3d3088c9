"""Scoring senses that were merged, dropped or added, with a method that knows them as built."""

from dataclasses import replace
from itertools import chain

import numpy as np

from polysemy.lexicon.lexicon import Senses
from polysemy.senses.edits import Origins
from polysemy.support.arrays import Array, Memo, bounds_of, log_sums, owners, ranges
from polysemy.tagging.batch import Batch, Method, Scores
from polysemy.tagging.weighted import context_fits

STAND_IN = (0,)
"""The candidates of a target that has only taught senses, since every target needs one."""
MOST_RIVALS = 3
"""A taught sense starts as likely as the average built one, or as one of this many."""


def score_edited(method: Method, origins: Origins, batch: Batch) -> Scores:
    """A merged sense has the probability of all its parts. A taught one has no evidence yet."""
    parts_of = Memo(origins.parts)
    as_built = Memo[Senses, Senses](
        lambda senses: tuple(chain.from_iterable(parts_of[row] for row in senses)) or STAND_IN
    )
    places = [
        [place._replace(senses=as_built[place.senses]) for place in own] for own in batch.places
    ]
    built = Batch(origins.built, batch.documents, places)
    scores = method.score(built)

    # The parts of a candidate lie together, in the order of the candidates.
    sizes = np.array([len(parts_of[row]) for row in batch.senses.tolist()])  # (candidates,)
    before = sizes.cumsum() - sizes
    starts = built.bounds[batch.target_of] + before - before[batch.bounds[batch.target_of]]
    rivals = np.bincount(batch.target_of, sizes > 0).clip(1, MOST_RIVALS)  # (targets,)
    of_taught = log_sums(scores.logits, built.bounds) - np.log(rivals)

    built_fits = context_fits(built) if scores.fits is None else scores.fits
    # A taught sense has its target's best fit, and any of its target's parts for the clues.
    logits = of_taught[batch.target_of]  # (candidates,)
    fits = np.maximum.reduceat(built_fits, built.bounds[:-1])[batch.target_of]
    best_parts = built.bounds[batch.target_of]
    is_built = sizes > 0
    if is_built.any():
        parts = ranges(starts[is_built], (starts + sizes)[is_built])
        bounds = bounds_of(sizes[is_built])
        logits[is_built] = log_sums(scores.logits[parts], bounds)
        fits[is_built] = np.maximum.reduceat(built_fits[parts], bounds[:-1])
        likeliest_first = np.lexsort((-scores.logits[parts], owners(bounds)))
        best_parts[is_built] = parts[likeliest_first[bounds[:-1]]]

    def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
        assert scores.explain is not None
        positions, pulls = scores.explain(targets, best_parts[winners], best_parts[rivals])
        are_built = (sizes[winners] > 0) & (sizes[rivals] > 0)
        return positions, pulls * are_built[:, None]

    return replace(scores, logits=logits, fits=fits, explain=explain if scores.explain else None)
