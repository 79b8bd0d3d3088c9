"""How often each of a glossary's senses occurs in unlabelled text, from a survey of it."""

from collections.abc import Mapping

import numpy as np

from polysemy.dictionary.survey import NEAR, Survey
from polysemy.lexicon.lexicon import Senses
from polysemy.support.arrays import Array, softmax

USAGE_FEATURES = ("tagged", "written out", "words nearby")
"""The logarithms of how many uses the tagger gives the sense, of how often the text writes it
out, and of how much commoner than elsewhere its definition's words are near the term."""
LEAST_SHARE = 0.02
"""Of a term's uses, which every sense keeps, so that a clear context can still choose it."""


def usage_features(survey: Survey, senses: Senses, tagged: Array) -> Array:
    """A term's senses by `USAGE_FEATURES`. `tagged` has the sum of each one's probabilities."""
    near = survey.near_counts[senses]
    share_near = min(2 * NEAR * survey.uses[senses].seen / survey.tokens, 1)

    def lift(stem: str) -> float:
        return float(np.log1p(near[stem] / (1 + share_near * survey.stem_counts[stem])))

    lifts = [np.mean([lift(stem) for stem in survey.stems_of_sense[row]] or [0]) for row in senses]
    written = np.log1p([survey.written[row] for row in senses])
    # A sense that has no long form is never written out, however common it is.
    has_form = survey.can_be_written[list(senses)]
    written = np.where(has_form, written, written[has_form].mean() if has_form.any() else 0)
    return np.column_stack([np.log(tagged + 0.5), written, lifts])


def estimated_tallies(features: Array, uses: int, weights: Mapping[str, float]) -> Array:
    """How many of a term's uses each of its senses has."""
    logits = features @ [weights[name] for name in USAGE_FEATURES]
    shares = softmax(logits, np.array([0, len(logits)])) + LEAST_SHARE
    tallies: Array = uses * shares / shares.sum()
    return tallies
