"""The five measures of SemEval-2013 task 13, for answers that weigh several senses."""

from collections.abc import Callable
from itertools import accumulate, combinations
from math import log2, sqrt
from statistics import mean

import numpy as np
from scipy.special import entr

from polysemy.evaluation.report import Measures, harmonic_mean, precision_recall
from polysemy.support.arrays import Array

Weights = dict[str, float]
Key = dict[str, dict[str, Weights]]
"""Word, then instance, then sense."""

FOLDS = 5
BINS = 10


def graded_measures(system: Key, gold: Key, mapping: bool = True) -> Measures:
    """Without `mapping`, the system already answers in gold senses."""
    mapped, bcubed, nmi, done = [], [], [], 0
    for word, instances in gold.items():
        gold_senses, truth = _matrix(list(instances.values()))
        senses, answers = _matrix([system.get(word, {}).get(id, {}) for id in instances])
        folds = (done + np.arange(len(instances))) % FOLDS
        names, rows = (
            (gold_senses, _mapped(answers, truth, folds)) if mapping else (senses, answers)
        )
        for weights, row in zip(instances.values(), rows, strict=True):
            if answer := {s: w for s, w in zip(names, row.tolist(), strict=True) if w > 0}:
                mapped.append((weights, answer, len(gold_senses)))
        bcubed.append(_fuzzy_bcubed(truth, answers))
        nmi.append(_fuzzy_nmi(truth, answers))
        done += len(instances)
    scorers: dict[str, Callable[[Weights, Weights, int], float]] = {
        "Jaccard": _jaccard,
        "Tau": _tau,
        "WNDCG": _wndcg,
    }
    measures = {
        name: precision_recall(sum(scorer(*case) for case in mapped), len(mapped), done)["F"]
        for name, scorer in scorers.items()
    }
    fuzzy = {"Fuzzy NMI": mean(nmi), "Fuzzy B-Cubed": harmonic_mean(*np.mean(bcubed, 0).tolist())}
    return (
        measures
        | fuzzy
        | {"headline": 100 * sqrt(max(fuzzy["Fuzzy NMI"], 0) * fuzzy["Fuzzy B-Cubed"])}
    )


def _matrix(instances: list[Weights]) -> tuple[list[str], Array]:
    senses = list({sense: None for weights in instances for sense in weights})
    rows = [[weights.get(sense, 0) for sense in senses] for weights in instances]
    return senses, np.array(rows, float).reshape(len(instances), len(senses))


def _mapped(answers: Array, truth: Array, folds: Array) -> Array:
    """Each answer in gold senses, by a table learned on the other folds."""
    mapped = np.zeros_like(truth)
    for fold in range(FOLDS):
        table = answers[folds != fold].T @ truth[folds != fold]
        mapped[folds == fold] = answers[folds == fold] @ (
            table / np.maximum(table.sum(1, keepdims=True), 1e-300)
        )
    return mapped


def _jaccard(gold: Weights, answer: Weights, senses: int) -> float:
    return len(gold.keys() & answer.keys()) / len(gold.keys() | answer.keys())


def _tau(gold: Weights, answer: Weights, senses: int) -> float:
    names = gold.keys() | answer.keys()
    if len(names) == 1:
        return 1
    by_gold, by_answer = (
        sorted(names, key=lambda name: (weights.get(name, 0), name), reverse=True)
        for weights in (gold, answer)
    )
    steps = list(accumulate((1 - i / senses for i in range(len(names))), initial=1.0))

    def distance(ranking: list[str]) -> float:
        ranks = [ranking.index(name) for name in by_gold]
        costs = [(steps[i] - steps[t]) / (i - t) if i != t else 1 for i, t in enumerate(ranks)]
        pairs = combinations(range(len(ranks)), 2)
        return sum(costs[a] * costs[b] for a, b in pairs if ranks[a] > ranks[b])

    return 1 - distance(by_answer) / distance(by_gold[::-1])


def _wndcg(gold: Weights, answer: Weights, senses: int) -> float:
    gain = 0.0
    for rank, name in enumerate(
        sorted(gold.keys() | answer.keys(), key=lambda n: (-answer.get(n, 0), n))
    ):
        truth, given = gold.get(name, 0), answer.get(name, 0)
        gain += min(truth, given) / max(truth, given) * (2 ** (1 + truth) - 1) / log2(rank + 2)
    best = sorted(gold.values(), reverse=True)
    return gain / sum(2 ** (1 + truth) / log2(rank + 2) for rank, truth in enumerate(best))


def _fuzzy_bcubed(truth: Array, answers: Array) -> list[float]:
    def agreement(key: Array) -> tuple[Array, Array]:
        shared = (key[:, None] > 0) & (key[None] > 0) & ~np.eye(len(key), dtype=bool)[..., None]
        return ((1 - np.abs(key[:, None] - key[None])) * shared).sum(2), np.asarray(shared.any(2))

    sides = agreement(truth), agreement(answers)
    least = np.minimum(sides[0][0], sides[1][0])
    return [
        float(((least / np.maximum(own, 1e-300)).sum(1) / np.maximum(linked.sum(1), 1)).mean())
        for own, linked in sides
    ]


def _fuzzy_nmi(truth: Array, answers: Array) -> float:
    def entropy(values: Array) -> float:
        return float(entr(np.bincount(values) / len(values)).sum())

    def binned(weights: Array) -> Array:
        return np.searchsorted(np.arange(1, BINS) / BINS, weights)

    def given(x: Array, y: Array) -> float:
        neither, only_y, only_x, both = entr(
            np.bincount(2 * (x > 0) + (y > 0), minlength=4) / len(x)
        )
        if both + neither < only_x + only_y:
            return entropy(binned(x))
        return entropy(BINS * binned(x) + binned(y)) - entropy(binned(y))

    entropies, information = [], 0.0
    for own, other in (truth.T, answers.T), (answers.T, truth.T):
        alone = [entropy(binned(x)) for x in own]
        entropies.append(sum(alone))
        information += sum(
            h - min([h, *(given(x, y) for y in other)]) for h, x in zip(alone, own, strict=True)
        )
    return information / 2 / (max(entropies) or 1)
