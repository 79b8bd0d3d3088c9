"""Fit data/grouping.json, the settings of `group`, by SemEval-2013's measure on SemCor.

python -m training.grouping SEMCOR

Only the held-out documents are used, since the networks know the others' senses.
"""

import sys
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

import polysemy
from polysemy.analysis.grouping import Grain, memberships
from polysemy.analysis.use_vectors import View, combined, view_of
from polysemy.analysis.uses import batch_of, uses_by_word
from polysemy.evaluation.graded import graded_measures
from polysemy.evaluation.semeval2013 import MIN_WEIGHT
from polysemy.storage.fitted import write_fitted
from polysemy.tagging.batch import Batch
from training.contextual_weights import OTHER_ENCODER
from training.encoder.annotated import HELD_OUT_EVERY
from training.semcor_targets import documents

FEWEST_USES = 12
MOST_USES = 100
MIN_SHARE = 0.05
SETTINGS = {
    "default": (None, "predicted"),
    "contextual": ("english", "encoded"),
    "contextual, other encoder": (OTHER_ENCODER, "encoded"),
}
"""Each setting's encoder, and the view that it adds to the static one."""
STATIC_ONLY = {
    "views": {"static": {"weight": 1, "shared": 0.45}},
    "grain": {"min_cosine": 0.01, "min_share": MIN_SHARE, "sharpness": 10},
}
"""For other languages. The static view needs no held-out text, and was tuned on all of SemCor."""
CHOICES = {
    # Lower, what is left of the shared part can hold a word's plainly different uses together.
    "min_cosine": [0.05, 0.1, 0.15, 0.2, 0.3, 0.4],
    "shared": [0.5, 0.7, 0.85, 0.95],
    "static": [0, 0.15, 0.3, 0.5, 0.7, 1],
    "sharpness": [5, 10, 20],
}


class Sample(NamedTuple):
    """One word's uses."""

    batch: Batch
    keys: list[str]


def samples_of(folder, inventory):
    found = defaultdict(list)
    for targets, gold, _ in documents(folder, step=HELD_OUT_EVERY):
        for (document, word, (start, end), pos), keys in zip(targets, gold, strict=True):
            low = document.text.rfind("\n", 0, start) + 1
            sentence = document.text[low:].partition("\n")[0]
            target = polysemy.Target(sentence, word, (start - low, end - low))
            found[word, pos].append((target, min(keys)))
    random = np.random.default_rng(0)
    for (_, pos), uses in found.items():
        chosen = [uses[at] for at in random.permutation(len(uses))[:MOST_USES]]
        keys = [key for _, key in chosen]
        if pos != "r" and len(keys) >= FEWEST_USES and len(set(keys)) > 2:
            [own] = uses_by_word(inventory, [target for target, _ in chosen]).values()
            yield Sample(batch_of(inventory, own.values()), keys)


def headline(samples, vectors, views, grain):
    gold = {}
    system = {}
    for word, (sample, own) in enumerate(zip(samples, vectors, strict=True)):
        logits = memberships(combined(sample.batch, own, views), grain)  # (uses, groups)
        chances = softmax(logits.astype(float), axis=1)
        weights = chances / chances.max(axis=1, keepdims=True)
        gold[word] = {at: {key: 1} for at, key in enumerate(sample.keys)}
        system[word] = {at: heavy_groups(row) for at, row in enumerate(weights)}
    return graded_measures(system, gold)["headline"]


def heavy_groups(weights):
    return {group: weight for group, weight in enumerate(weights) if weight > MIN_WEIGHT}


def settings_at(point, view):
    views = {
        "static": View(point["static"], STATIC_ONLY["views"]["static"]["shared"]),
        view: View(1, point["shared"]),
    }
    views = {name: own for name, own in views.items() if own.weight}
    return views, Grain(point["min_cosine"], MIN_SHARE, point["sharpness"])


def tune(samples, method, encoder, view):
    """Try each setting's values in turn, twice over."""
    vectors = [
        {name: view_of(name, sample.batch, method, encoder) for name in ("static", view)}
        for sample in samples
    ]
    point = {"min_cosine": 0.05, "shared": 0.85, "static": 0.5, "sharpness": 10}
    for name, values in [*CHOICES.items()] * 2:
        trials = [settings_at(point | {name: value}, view) for value in values]
        scores = [headline(samples, vectors, *trial) for trial in trials]
        point[name] = values[np.argmax(scores)]
        print(encoder, name, np.round(scores, 1), file=sys.stderr)
    views, grain = settings_at(point, view)
    return {"views": {name: own._asdict() for name, own in views.items()}, "grain": grain._asdict()}


def main(folder):
    model = polysemy.load()
    samples = list(samples_of(folder, model.inventory))
    print(f"{len(samples)} words", file=sys.stderr)
    fitted = {name: tune(samples, model.method, *setting) for name, setting in SETTINGS.items()}
    write_fitted("grouping", fitted | {"default, other language": STATIC_ONLY})


if __name__ == "__main__":
    main(sys.argv[1])
