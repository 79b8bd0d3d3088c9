"""Fit the contextual method's weights, and the calibration of induced senses, on the dev sets.

python benchmarks/fit_contextual.py SEMCOR TWSI
"""

import sys

import numpy as np
from fit_weights import dictionary_features, examples, fit

import polysemy
from polysemy.columns import dots
from polysemy.disambiguation.batch import Batch
from polysemy.disambiguation.contextual import FEATURES, Contextual
from polysemy.disambiguation.targets import locate
from polysemy.evaluation.twsi import DataSet, nearest_gold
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


def twsi(folder):
    """The instances whose gold sense some, but not all, of the starter's senses map to."""
    model, data = polysemy.load(), DataSet(folder)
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
    features = Contextual(model.method).features(batch, model.method.score(batch).logits)
    return features, np.array(right), batch.bounds, np.array(weights)


if __name__ == "__main__":
    *induced, weights = twsi(sys.argv[2])
    print("default scale:", fit(*induced, ["default"], columns=FEATURES, importance=weights))
    print("INDUCED_WEIGHTS:", fit(*induced, FEATURES[:-1], columns=FEATURES, importance=weights))
    print("DICTIONARY_WEIGHTS:", fit(*semcor(sys.argv[1]), FEATURES, columns=FEATURES))
