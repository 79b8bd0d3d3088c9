"""Score `group`'s settings on SemCor's common ambiguous words, by SemEval-2013's headline figure.

python -m benchmarks.tune_grouping SEMCOR
"""

import sys
from collections import defaultdict
from itertools import product

import numpy as np
from scipy.special import softmax

import polysemy
from polysemy.analysis.grouping import Grain, memberships
from polysemy.analysis.use_vectors import use_vectors
from polysemy.analysis.uses import batch_of, uses_by_word
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.evaluation.graded import graded_measures
from polysemy.evaluation.semeval2013 import MIN_WEIGHT
from training.semcor_targets import documents

USES = 100
WORDS = 60
COSINES = {None: [0, 0.01, 0.02], DEFAULT_ENCODER: [0, 0.01, 0.02, 0.04]}


def lexical_sample(folder):
    """For each word, sentences with their gold keys."""
    found = defaultdict(list)
    for targets, gold, _ in documents(folder):
        for (document, word, (start, end), pos), keys in zip(targets, gold, strict=True):
            low = document.text.rfind("\n", 0, start) + 1
            sentence = document.text[low:].partition("\n")[0]
            target = polysemy.Target(sentence, word, (start - low, end - low))
            found[word, pos].append((target, min(keys)))
    dice = np.random.default_rng(0)
    samples = []
    for (_, pos), uses in found.items():
        if pos != "r" and len(uses) >= USES:
            sample = [uses[at] for at in dice.permutation(len(uses))[:USES]]
            if len({key for _, key in sample}) > 3:
                samples.append(sample)
    return samples[:WORDS]


def vectors_of(model, sample, encoder):
    [(word, uses)] = uses_by_word(model.inventory, [target for target, _ in sample]).items()
    return use_vectors(word, batch_of(model.inventory, uses.values()), model.method, encoder)


def score(samples, vectors, grain):
    """The headline figure, and the mean number of groups."""
    gold = {}
    system = {}
    group_counts = []
    for word, (sample, own) in enumerate(zip(samples, vectors, strict=True)):
        chances = softmax(memberships(own, grain).astype(float), axis=1)  # (uses, groups)
        weights = chances / chances.max(axis=1, keepdims=True)
        gold[word] = {at: {key: 1} for at, (_, key) in enumerate(sample)}
        system[word] = {at: heavy_groups(row) for at, row in enumerate(weights)}
        group_counts.append(chances.shape[1])
    headline = graded_measures(system, gold)["headline"]
    return round(headline, 1), round(float(np.mean(group_counts)), 1)


def heavy_groups(weights):
    return {group: weight for group, weight in enumerate(weights) if weight > MIN_WEIGHT}


def main(folder):
    model = polysemy.load()
    samples = lexical_sample(folder)
    for encoder, cosines in COSINES.items():
        vectors = [vectors_of(model, sample, encoder) for sample in samples]
        for grain in map(Grain._make, product(cosines, [0.03, 0.05], [10, 20])):
            print(encoder, grain, "headline and groups:", score(samples, vectors, grain))


if __name__ == "__main__":
    main(sys.argv[1])
