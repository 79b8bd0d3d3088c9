"""The five measures of SemEval-2013 task 13, for answers that weigh several senses.

Jaccard, Tau and WNDCG compare each answer with its gold senses, after the system's senses have
been mapped to gold ones. Fuzzy NMI and Fuzzy B-Cubed compare two clusterings of a word's
instances, and need no mapping.
"""

from itertools import accumulate, combinations
from math import log2, sqrt
from statistics import mean
from typing import NamedTuple

import numpy as np
from scipy.special import entr

from polysemy.evaluation.report import Measures, harmonic_mean, precision_recall
from polysemy.support.arrays import Array

Weights = dict[str, float]
"""The weight of each sense in one instance, from 0 to 1."""
Key = dict[str, dict[str, Weights]]
"""Word, then instance, then sense."""

FOLDS = 5
BINS = 10
TINY = 1e-300
"""Stands in for a denominator of zero, whose numerator is zero too."""


class Comparison(NamedTuple):
    """One instance's gold senses, and the system's answer in the same terms."""

    gold: Weights
    answer: Weights
    sense_count: int
    """How many gold senses the word has."""


def graded_measures(system: Key, gold: Key, mapping: bool = True) -> Measures:
    """The five measures, and the headline: the geometric mean of the two fuzzy ones, of 100.

    Args:
        system: The answers to score.
        gold: The right answers.
        mapping: Map the system's senses to gold ones. Without it, they must be gold ones already.
    """
    comparisons = []
    bcubed_of_words = []
    nmi_of_words = []
    instance_count = 0
    for word, instances in gold.items():
        answered = system.get(word, {})
        gold_senses, truth = _matrix(list(instances.values()))
        senses, answers = _matrix([answered.get(id, {}) for id in instances])
        bcubed_of_words.append(_fuzzy_bcubed(truth, answers))
        nmi_of_words.append(_fuzzy_nmi(truth, answers))

        if mapping:
            # Folds are dealt through the whole key, not afresh for each word.
            folds = (instance_count + np.arange(len(instances))) % FOLDS  # (instances,)
            answers = _in_gold_senses(answers, truth, folds)
            senses = gold_senses
        for gold_weights, row in zip(instances.values(), answers.tolist(), strict=True):
            answer = {
                sense: weight for sense, weight in zip(senses, row, strict=True) if weight > 0
            }
            if answer:
                comparisons.append(Comparison(gold_weights, answer, len(gold_senses)))
        instance_count += len(instances)

    measures: Measures = {}
    for name, measure in {"Jaccard": _jaccard, "Tau": _tau, "WNDCG": _wndcg}.items():
        total = sum(measure(comparison) for comparison in comparisons)
        measures[name] = precision_recall(total, len(comparisons), instance_count)["F"]
    nmi = mean(nmi_of_words)
    bcubed = harmonic_mean(*np.mean(bcubed_of_words, axis=0).tolist())
    measures["Fuzzy NMI"] = nmi
    measures["Fuzzy B-Cubed"] = bcubed
    measures["headline"] = 100 * sqrt(max(nmi, 0) * bcubed)
    return measures


def _matrix(instances: list[Weights]) -> tuple[list[str], Array]:
    """The senses in order of appearance, and their weights as (instances, senses)."""
    senses = list(dict.fromkeys(sense for weights in instances for sense in weights))
    matrix = np.zeros((len(instances), len(senses)))
    for row, weights in enumerate(instances):
        matrix[row] = [weights.get(sense, 0) for sense in senses]
    return senses, matrix


def _in_gold_senses(answers: Array, truth: Array, folds: Array) -> Array:
    """Each answer in gold senses, by a table that is learned on the other folds."""
    mapped = np.zeros_like(truth)  # (instances, gold senses)
    for fold in range(FOLDS):
        held_out = folds == fold
        together = answers[~held_out].T @ truth[~held_out]  # (system senses, gold senses)
        table = together / np.maximum(together.sum(axis=1, keepdims=True), TINY)
        mapped[held_out] = answers[held_out] @ table
    return mapped


def _jaccard(comparison: Comparison) -> float:
    """How far the two sets of senses overlap, whatever their weights."""
    gold, answer, _ = comparison
    return len(gold.keys() & answer.keys()) / len(gold.keys() | answer.keys())


def _tau(comparison: Comparison) -> float:
    """Kendall's tau similarity of the two rankings, in which swaps near the top cost more."""
    gold, answer, sense_count = comparison
    senses = gold.keys() | answer.keys()
    if len(senses) == 1:
        return 1

    def ranked(weights: Weights) -> list[str]:
        return sorted(senses, key=lambda sense: (weights.get(sense, 0), sense), reverse=True)

    gold_ranking = ranked(gold)
    distance = _ranking_distance(gold_ranking, ranked(answer), sense_count)
    greatest_distance = _ranking_distance(gold_ranking, gold_ranking[::-1], sense_count)
    return 1 - distance / greatest_distance


def _ranking_distance(gold_ranking: list[str], ranking: list[str], sense_count: int) -> float:
    """The sum, over the pairs that are out of order, of the product of their senses' costs."""
    step_costs = (1 - rank / sense_count for rank in range(len(ranking)))
    depth = list(accumulate(step_costs, initial=1.0))
    ranks = [ranking.index(sense) for sense in gold_ranking]

    # A sense costs the mean of the steps between its two ranks.
    costs = []
    for gold_rank, rank in enumerate(ranks):
        moved = gold_rank - rank
        costs.append((depth[gold_rank] - depth[rank]) / moved if moved else 1)
    pairs = combinations(range(len(ranks)), 2)
    return sum(costs[upper] * costs[lower] for upper, lower in pairs if ranks[upper] > ranks[lower])


def _wndcg(comparison: Comparison) -> float:
    """Normalised discounted cumulative gain, weighted by how near each weight is to gold."""
    gold, answer, _ = comparison
    senses = gold.keys() | answer.keys()
    ranking = sorted(senses, key=lambda sense: (-answer.get(sense, 0), sense))
    gain = 0.0
    for rank, sense in enumerate(ranking):
        gold_weight = gold.get(sense, 0)
        weight = answer.get(sense, 0)
        nearness = min(gold_weight, weight) / max(gold_weight, weight)
        gain += nearness * (2 ** (1 + gold_weight) - 1) / log2(rank + 2)

    # Like the task's scorer, this leaves out the "- 1", so a perfect answer scores under 1.
    best_first = sorted(gold.values(), reverse=True)
    ideal = sum(2 ** (1 + weight) / log2(rank + 2) for rank, weight in enumerate(best_first))
    return gain / ideal


def _fuzzy_bcubed(truth: Array, answers: Array) -> tuple[float, float]:
    """The share of gold's pairwise agreement that the system has too, and the reverse."""
    gold_agreement, gold_partners = _agreement(truth)
    system_agreement, system_partners = _agreement(answers)
    common = np.minimum(gold_agreement, system_agreement)  # (instances, instances)

    def mean_share(agreement: Array, partners: Array) -> float:
        shares = common / np.maximum(agreement, TINY)  # (instances, instances)
        return float((shares.sum(axis=1) / np.maximum(partners, 1)).mean())

    return mean_share(gold_agreement, gold_partners), mean_share(system_agreement, system_partners)


def _agreement(weights: Array) -> tuple[Array, Array]:
    """How much each two instances agree, and how many others each shares a sense with."""
    first = weights[:, None]  # (instances, 1, senses)
    second = weights[None]  # (1, instances, senses)
    are_distinct = ~np.eye(len(weights), dtype=bool)[..., None]  # (instances, instances, 1)
    shared = (first > 0) & (second > 0) & are_distinct  # (instances, instances, senses)
    agreement = ((1 - np.abs(first - second)) * shared).sum(axis=2)  # (instances, instances)
    partners = np.sum(shared.any(axis=2), axis=1)  # (instances,)
    return agreement, partners


def _fuzzy_nmi(truth: Array, answers: Array) -> float:
    """Normalised mutual information, in which each sense is a variable over the instances."""
    gold_entropy, about_gold = _information(truth, answers)
    system_entropy, about_system = _information(answers, truth)
    return (about_gold + about_system) / 2 / (max(gold_entropy, system_entropy) or 1)


def _information(weights: Array, other_weights: Array) -> tuple[float, float]:
    """The entropy of one side's senses, and how much of it their best matches explain."""
    total = 0.0
    explained = 0.0
    for sense in weights.T:  # (instances,)
        entropy = _entropy(_binned(sense))
        remainders = [_conditional_entropy(sense, other) for other in other_weights.T]
        total += entropy
        explained += entropy - min([entropy, *remainders])
    return total, explained


def _conditional_entropy(sense: Array, given: Array) -> float:
    """What is left of a sense's entropy once the weights of another sense are known."""
    cells = 2 * (sense > 0) + (given > 0)  # (instances,)
    neither, only_given, only_sense, both = entr(np.bincount(cells, minlength=4) / len(sense))
    if both + neither < only_sense + only_given:  # a sense's opposite is no match for it
        return _entropy(_binned(sense))
    joint = BINS * _binned(sense) + _binned(given)
    return _entropy(joint) - _entropy(_binned(given))


def _binned(weights: Array) -> Array:
    return np.searchsorted(np.arange(1, BINS) / BINS, weights)


def _entropy(bins: Array) -> float:
    return float(entr(np.bincount(bins) / len(bins)).sum())
