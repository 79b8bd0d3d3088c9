"""Fit the default dictionary method's weights on SemCor, by conditional logit.

python benchmarks/fit_weights.py SEMCOR > src/polysemy/dictionary/weights.py
"""

import sys
from itertools import islice

import numpy as np
from scipy.optimize import minimize
from semcor import documents

import polysemy
from polysemy.lexicon.targets import locate
from polysemy.support.arrays import bounds_of, dots, owners, softmax
from polysemy.tagging.batch import Batch
from polysemy.tagging.glosses import FEATURES, Reading
from polysemy.text.pos import OPEN_CLASSES

CLASS_FEATURES = [name for name in FEATURES if name.startswith(("class cue", "is "))]


def examples(model, folder, raw, read, step=1):
    """`read`'s features for every ambiguous target; whether each candidate is right; the bounds."""
    inventory, features, right, sizes = model.inventory, [], [], []
    ids = list(inventory.ids)
    for targets, gold, counts in islice(documents(folder, raw), 0, None, step):
        document = targets[0].text
        places = [locate(document, inventory.lexicon, target) for target in targets]
        usable = [
            (place, keys)
            for place, keys in zip(places, gold, strict=True)
            if len(place[2]) > 1 and any(ids[sense] in keys for sense in place[2])
        ]
        batch = Batch(inventory, [document], [[place for place, _ in usable]])
        # WordNet's counts and order come from SemCor: take out each document's own tags.
        tallies = np.maximum(
            inventory.tallies[batch.senses] - [counts[ids[s]] for s in batch.senses], 0
        )
        features.append(read(batch, tallies).astype(np.float32))
        right += [ids[sense] in keys for place, keys in usable for sense in place[2]]
        sizes += [len(place[2]) for place, _ in usable]
    return np.vstack(features), np.array(right), bounds_of(sizes)


def dictionary_features(model, batch, tallies):
    """The default method's features under these counts, and each candidate's part of speech."""
    reading = Reading(batch, model.method.tables, model.method.window)
    features = reading.features()
    features[:, FEATURES.index("count")] = np.log(tallies + 0.5)
    features[:, FEATURES.index("number")] = np.log(_numbers(batch, tallies))
    return features, reading.classes.argmax(1)


def _numbers(batch, tallies):
    """Sense numbers by the remaining counts; a sense whose count fell loses ties at random."""
    inventory = batch.inventory
    fell = tallies < inventory.tallies[batch.senses]
    numbers = inventory.numbers[batch.senses]
    ties = np.where(fell, np.random.default_rng(0).random(len(fell)), 0)
    entry = batch.target_of * 256 + inventory.pos[batch.senses]
    last = np.zeros(entry.max() + 1)
    np.maximum.at(last, entry, numbers)
    order = np.lexsort((np.where(fell, 0.5 + ties * last[entry], numbers), -tallies, entry))
    ranks = np.empty(len(order))
    ranks[order] = np.arange(len(order)) - np.searchsorted(entry[order], entry[order]) + 1
    return ranks


def fit(features, right, bounds, names, offset=0, columns=FEATURES, importance=1):
    """The weights of `names` that make the right senses likeliest, when added to `offset`."""
    owner, importance = owners(bounds), importance * np.ones(len(bounds) - 1)
    importance /= importance.sum()
    free = features[:, [columns.index(name) for name in names]].astype(float)
    scales = free.std(0) + 1e-9
    free /= scales

    def loss(weights):
        chances = softmax(free @ weights + offset, bounds)
        hit = np.bincount(owner, chances * right)
        slopes = (chances - chances * right / hit[owner]) * importance[owner]
        return -np.log(hit) @ importance, slopes @ free

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-7).x
    winners = np.lexsort((-(free @ weights + offset), owner))[bounds[:-1]]
    accuracy = right[winners] @ importance
    print(f"{len(winners)} targets, accuracy {accuracy:.4f}", file=sys.stderr)
    return {n: round(float(w), 3) for n, w in zip(names, weights / scales, strict=True)}


def fit_by_class(tagged, raw, absent):
    """Each feature's weight for each part of speech; then those that choose among the parts."""
    features, right, bounds = tagged
    names, rows = [name for name in FEATURES if name not in absent + CLASS_FEATURES], []
    classes = [FEATURES.index(f"is {pos}") for pos in OPEN_CLASSES]
    for column in classes:
        own = features[:, column] > 0
        sizes = np.diff(bounds)[own[bounds[:-1]]]
        weights = fit(features[own], right[own], bounds_of(sizes), names)
        rows.append([weights.get(name, 0) for name in FEATURES])
    features, right, bounds = raw
    offset = dots(features, np.array(rows)[features[:, classes].argmax(1)])
    shared = fit(features, right, bounds, CLASS_FEATURES, offset)
    return {n: [shared.get(n, row[at]) for row in rows] for at, n in enumerate(FEATURES)}


def main(folder):
    model = polysemy.load("wordnet")

    def read(batch, tallies):
        return dictionary_features(model, batch, tallies)[0]

    tagged, raw = (examples(model, folder, raw, read) for raw in (False, True))
    print('"""Default weights for n, v, a and r, fitted by benchmarks/fit_weights.py."""\n')
    print("WITH_COUNTS =", fit_by_class(tagged, raw, []))
    print("WITHOUT_COUNTS =", fit_by_class(tagged, raw, ["count", "number"]))


if __name__ == "__main__":
    main(sys.argv[1])
