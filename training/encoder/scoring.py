"""Scores on the development sets, by which one run is preferred to another."""

from collections.abc import Callable

import numpy as np

from polysemy.support.arrays import Array, bounds_of, dots, groups, owners, ranges, unit
from training.encoder.dataset import DEVELOPMENT, Dataset, Source

SHARPNESS = 20
"""A logit is this many times a cosine."""
PRIOR = 0.5
"""The weight of ln(count + 1) when a sense is chosen."""


def report(dataset: Dataset, read: Callable[[Source, Array], Array], synsets: Array) -> str:
    """The share of right answers on each set, where `read(source, tokens)` gives use vectors."""
    scores = []
    for source in DEVELOPMENT:
        targets = dataset.targets_of(source)
        uses = read(source, dataset.targets[targets])
        scores.append(f"{source.name} {accuracy(dataset, targets, uses, synsets):.4f}")
        if source != Source.DEV_EXAMPLE:
            scores.append(f"together {togetherness(dataset, targets, uses):.4f}")
    return ", ".join(scores)


def accuracy(dataset: Dataset, targets: Array, uses: Array, synsets: Array) -> float:
    starts = dataset.candidate_bounds[targets]
    ends = dataset.candidate_bounds[targets + 1]
    candidates = ranges(starts, ends)
    bounds = bounds_of(ends - starts)
    target_of = owners(bounds)
    logits = SHARPNESS * dots(uses[target_of], synsets[dataset.candidate_synsets[candidates]])
    logits += PRIOR * np.log1p(dataset.candidate_counts[candidates])
    winners = np.lexsort((-logits, target_of))[bounds[:-1]]
    return float(dataset.candidate_is_gold[candidates[winners]].mean())


def togetherness(dataset: Dataset, targets: Array, uses: Array) -> float:
    """For a lemma, how often two uses of one sense lie closer than two of different senses."""
    senses = dataset.gold_synsets(targets)
    lemmas = dataset.target_lemmas[targets]
    order = np.argsort(lemmas, kind="stable")
    shares = []
    for group in groups(bounds_of(np.unique(lemmas, return_counts=True)[1])):
        own = order[group][:40]
        pairs = np.triu_indices(len(own), 1)
        cosines = (unit(uses[own]) @ unit(uses[own]).T)[pairs]
        same = (senses[own, None] == senses[own])[pairs]
        if same.any() and not same.all():
            shares.append((cosines[same, None] > cosines[~same]).mean())
    return float(np.mean(shares or [0]))
