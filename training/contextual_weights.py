"""Fit data/contextual-weights.json: on SemCor for dictionaries, and on TWSI for induced senses.

python -m training.contextual_weights SEMCOR TWSI
"""

import sys
from pathlib import Path

import numpy as np

import polysemy
from polysemy.storage.fitted import write_fitted
from polysemy.support.arrays import bounds_of, dots
from polysemy.tagging.contextual import CONTEXTUAL_FEATURES, Contextual
from polysemy.tagging.gloss_evidence import GLOSS_FEATURES
from training.calibration import twsi_instances
from training.conditional_logit import Choices, fit
from training.gloss_weights import gloss_features, semcor_choices

SEMCOR_STEP = 3


def dictionary_weights(folder):
    model = polysemy.load("wordnet")

    def features_of(batch, tallies):
        static, classes = gloss_features(model, batch, tallies)
        default = dots(static, model.method.weights[classes])
        features = Contextual(model.method).features(batch, default)
        tie_breakers = np.exp(-static[:, GLOSS_FEATURES.index("number")])
        features[:, CONTEXTUAL_FEATURES.index("prior")] = np.log(tallies + tie_breakers)
        return features

    choices = semcor_choices(model, folder, False, CONTEXTUAL_FEATURES, features_of, SEMCOR_STEP)
    return fit(choices, CONTEXTUAL_FEATURES)


def induced_weights(folder):
    """Fitted on the starter's senses and on TWSI's own together."""
    starter = polysemy.load()
    gold = polysemy.induce(vectors=starter, inventory=Path(folder) / "Inventory-TWSI-2.csv")
    parts = [twsi_instances(folder, model) for model in (starter, gold)]
    features = [
        Contextual(model.method).features(part.batch, model.method.score(part.batch).logits)
        for model, part in zip((starter, gold), parts, strict=True)
    ]
    choices = Choices(
        CONTEXTUAL_FEATURES,
        np.vstack(features),
        np.hstack([part.is_right for part in parts]),
        bounds_of(np.hstack([np.diff(part.batch.bounds) for part in parts])),
    )
    # TWSI's texts are single sentences, which say nothing about the topic's weight.
    names = [name for name in CONTEXTUAL_FEATURES if name != "topic"]
    importance = np.hstack([part.shares for part in parts])
    return fit(choices, names, importance=importance) | {"topic": 0}


if __name__ == "__main__":
    weights = {
        "dictionary": dictionary_weights(sys.argv[1]),
        "induced": induced_weights(sys.argv[2]),
    }
    write_fitted("contextual-weights", weights)
