"""Fit the contextual method's weights, and the calibration of induced senses, on the dev sets.

python benchmarks/fit_contextual.py SEMCOR TWSI
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from fit_weights import dictionary_features, examples, fit
from scipy.optimize import minimize

import polysemy
from polysemy.evaluation.twsi import DataSet, nearest_gold
from polysemy.lexicon.targets import locate
from polysemy.support.arrays import bounds_of, dots, softmax
from polysemy.tagging.batch import Batch
from polysemy.tagging.contextual import FEATURES, Contextual
from polysemy.text.document import Document

SEMCOR_STEP = 3


def semcor(folder):
    model = polysemy.load("wordnet")

    def read(batch, tallies):
        static, classes = dictionary_features(model, batch, tallies)
        features = Contextual(model.method).features(
            batch, dots(static, model.method.weights[classes])
        )
        features[:, FEATURES.index("prior")] = np.log(tallies + np.exp(-static[:, 1]))
        return features

    return examples(model, folder, False, read, SEMCOR_STEP)


def twsi(folder, model):
    """The instances whose gold sense some, but not all, of the model's senses map to."""
    data = DataSet(folder)
    words = {instance.word for instance in data.instances}
    mapped = {w: [nearest_gold(s, data.gold.get(w, {})) for s in model.senses(w)] for w in words}
    documents, places, right, weights = [], [], [], []
    for instance, weight in zip(data.instances, data.weights, strict=True):
        document, hits = (
            Document(instance.target.text),
            [g == instance.gold for g in mapped[instance.word]],
        )
        place = locate(document, model.inventory.lexicon, instance.target)
        if any(hits) and not all(hits) and len(hits) == len(place[2]):
            documents.append(document)
            places.append([place])
            right += hits
            weights.append(weight)
    batch = Batch(model.inventory, documents, places)
    plain = replace(model.method, calibration=1, doubt=0).score(batch).logits
    owner, weights, right = batch.target_of, np.array(weights) / sum(weights), np.array(right)

    def loss(point):
        calibration, doubt = point
        chances = (1 - doubt) * softmax(calibration * plain, batch.bounds) + doubt / np.bincount(
            owner
        )[owner]
        return -np.log(np.bincount(owner, chances * right)) @ weights

    print("calibration, doubt:", minimize(loss, [0.5, 0.1], bounds=[(0, 2), (0, 0.9)]).x.round(2))
    features = Contextual(model.method).features(batch, model.method.score(batch).logits)
    return features, right, batch.bounds, weights


def induced_weights(folder):
    """Fitted on the starter's senses and on TWSI's own together."""
    starter = polysemy.load()
    gold = polysemy.induce(vectors=starter, inventory=folder / "Inventory-TWSI-2.csv")
    features, right, bounds, weights = zip(*(twsi(folder, m) for m in (starter, gold)), strict=True)
    joined = np.vstack(features), np.hstack(right), bounds_of(np.hstack(list(map(np.diff, bounds))))
    return fit(*joined, FEATURES[:-1], columns=FEATURES, importance=np.hstack(weights))


if __name__ == "__main__":
    print("INDUCED_WEIGHTS:", induced_weights(Path(sys.argv[2])))
    print("DICTIONARY_WEIGHTS:", fit(*semcor(sys.argv[1]), FEATURES, columns=FEATURES))
