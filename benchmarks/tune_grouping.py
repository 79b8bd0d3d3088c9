"""Score `group`'s settings on SemCor's common ambiguous words, by SemEval-2013's headline figure.

python benchmarks/tune_grouping.py SEMCOR
"""

import sys
from collections import defaultdict
from itertools import product

import numpy as np
from scipy.special import softmax
from semcor import documents

import polysemy
from polysemy.analysis.grouping import Grain, memberships
from polysemy.api.group import batch_of, use_vectors, uses_by_word
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.evaluation.graded import graded_measures
from polysemy.evaluation.semeval2013 import MIN_WEIGHT

USES, WORDS = 100, 60


def lexical_sample(folder):
    """For each word, sentences with their gold keys."""
    found = defaultdict(list)
    for targets, gold, _ in documents(folder):
        for (document, word, (start, end), pos), keys in zip(targets, gold, strict=True):
            low = max(document.text.rfind("\n", 0, start) + 1, 0)
            sentence = document.text[low:].partition("\n")[0]
            found[word, pos].append(
                (polysemy.Target(sentence, word, (start - low, end - low)), min(keys))
            )
    dice = np.random.default_rng(0)
    common = [uses for (_, pos), uses in found.items() if pos != "r" and len(uses) >= USES]
    samples = [[uses[at] for at in dice.permutation(len(uses))[:USES]] for uses in common]
    return [uses for uses in samples if len({key for _, key in uses}) > 3][:WORDS]


def vectors_of(model, sample, encoder):
    [(word, uses)] = uses_by_word(model, [target for target, _ in sample]).items()
    return use_vectors(model, word, batch_of(model.inventory, list(uses.values()), 1), encoder)


def score(samples, vectors, grain):
    gold, system, groups = {}, {}, []
    for word, (sample, own) in enumerate(zip(samples, vectors, strict=True)):
        chances = softmax(memberships(own, grain).astype(float), axis=1)
        weights = chances / chances.max(1, keepdims=True)
        gold[word] = {at: {key: 1} for at, (_, key) in enumerate(sample)}
        system[word] = {
            at: {g: w for g, w in enumerate(row) if w > MIN_WEIGHT}
            for at, row in enumerate(weights)
        }
        groups.append(chances.shape[1])
    return round(graded_measures(system, gold)["headline"], 1), round(float(np.mean(groups)), 1)


if __name__ == "__main__":
    model, samples = polysemy.load(), lexical_sample(sys.argv[1])
    for encoder, cosines in (
        (None, [0, 0.01, 0.02]),
        (DEFAULT_ENCODER, [0, 0.01, 0.02, 0.04]),
    ):
        vectors = [vectors_of(model, sample, encoder) for sample in samples]
        for grain in map(Grain._make, product(cosines, [0.03, 0.05], [10, 20])):
            print(encoder, grain, "headline and groups:", score(samples, vectors, grain))
