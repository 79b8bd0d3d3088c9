"""Fit data/calibration.json, which makes the confidence of induced senses honest, on TWSI.

python -m training.calibration DATA

DATA/induced is a model that was induced from scratch.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import polysemy
from polysemy.evaluation.twsi import DataSet, gold_mappings
from polysemy.lexicon.targets import locate
from polysemy.storage.fitted import write_fitted
from polysemy.support.arrays import Array
from polysemy.tagging.batch import Batch
from polysemy.tagging.weighted import calibrated


class Instances(NamedTuple):
    batch: Batch
    is_right: Array  # (candidates,)
    shares: Array
    """Each target's share of real text."""


def twsi_instances(folder, model):
    """The instances whose gold sense some, but not all, of the model's senses map to."""
    data = DataSet(folder)
    mappings = gold_mappings(model, data)
    documents = []
    places = []
    is_right = []
    weights = []
    for instance, weight in zip(data.instances, data.weights, strict=True):
        document = polysemy.Document(instance.target.text)
        place = locate(document, model.inventory.lexicon, instance.target)
        hits = [gold == instance.gold for gold in mappings[instance.word].values()]
        if any(hits) and not all(hits) and len(hits) == len(place.senses):
            documents.append(document)
            places.append([place])
            is_right += hits
            weights.append(weight)
    batch = Batch(model.inventory, documents, places)
    return Instances(batch, np.array(is_right), np.array(weights) / sum(weights))


def fit_calibration(model, instances):
    batch = instances.batch
    logits = replace(model.method, calibration=1, doubt=0).score(batch).logits

    def loss(point):
        calibration, doubt = point
        chances = calibrated(logits, batch.bounds, calibration, doubt)
        hits = np.bincount(batch.target_of, chances * instances.is_right)  # (targets,)
        return -np.log(hits) @ instances.shares

    calibration, doubt = minimize(loss, [0.5, 0.1], bounds=[(0, 2), (0, 0.9)]).x.round(2).tolist()
    return {"calibration": calibration, "doubt": doubt}


def main(data):
    model = polysemy.load(data / "induced")
    write_fitted("calibration", fit_calibration(model, twsi_instances(data / "twsi", model)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
