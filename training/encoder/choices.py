"""The labelled targets of a batch, and the loss of choosing among their senses."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus

from polysemy.support.arrays import Array, bounds_of, owners, ranges
from training.encoder.batches import Inputs
from training.encoder.dataset import Dataset
from training.encoder.labels import IMPOSSIBLE
from training.encoder.loop import DEVICE
from training.encoder.scoring import SHARPNESS


@dataclass(frozen=True, kw_only=True)
class LossWeights:
    prior: float = 0.8
    """The weight of ln(count + 1) in training. It explains the labels' skew, so the vectors
    need not."""
    against_batch: float = 0.2
    absolute: float = 0.1
    """The weight of the loss that makes a low cosine mean "not this sense"."""
    together: float = 0.2
    """The weight of the loss that pulls two uses of one sense together."""


class Choices(NamedTuple):
    targets: Array  # (targets,) places in the inputs' tokens
    weights: Array  # (targets,)
    synsets: Array  # (synsets,) every candidate of the batch
    target_of: Array  # (candidates,)
    synset_of: Array  # (candidates,) places in `synsets`
    counts: Array  # (candidates,)
    is_gold: Array  # (candidates,)


def choices_in(dataset: Dataset, inputs: Inputs) -> Choices:
    found = dataset.targets.searchsorted(inputs.tokens).clip(max=len(dataset.targets) - 1)
    places = np.flatnonzero(dataset.targets[found] == inputs.tokens)
    targets = found[places]
    starts = dataset.candidate_bounds[targets]
    ends = dataset.candidate_bounds[targets + 1]
    candidates = ranges(starts, ends)
    synsets, synset_of = np.unique(dataset.candidate_synsets[candidates], return_inverse=True)
    return Choices(
        places,
        dataset.target_weights[targets],
        synsets.astype(np.int64),
        owners(bounds_of(ends - starts)),
        synset_of,
        dataset.candidate_counts[candidates],
        dataset.candidate_is_gold[candidates],
    )


def choice_loss(
    uses: Tensor, senses: Tensor, choices: Choices, threshold: Tensor, weights: LossWeights
) -> Tensor:
    """The weighted sum over the targets.

    Args:
        uses: (targets, dimensions)
        senses: A row for each of `choices.synsets`. Further rows are wrong for every target.
        threshold: The cosine that parts the right sense from the wrong ones.
    """
    logits = SHARPNESS * uses @ senses.T  # (targets, synsets)
    gold = _only(logits, choices, IMPOSSIBLE * ~choices.is_gold)
    with_priors = logits + _only(logits, choices, weights.prior * choices.counts.log1p())
    losses = with_priors.logsumexp(1) - (with_priors + gold).logsumexp(1)
    losses += weights.against_batch * (logits.logsumexp(1) - (logits + gold).logsumexp(1))
    losses += weights.absolute * _trespasses(logits, choices, threshold)
    losses += weights.together * _apartness(uses, (logits + gold).argmax(1))
    return (losses * choices.weights).sum()


def best_threshold(tokens: list[Tensor], synsets: Tensor, batches: list[Choices]) -> float:
    """The threshold that `choice_loss` would settle on, given each batch's vectors of tokens."""
    thresholds = torch.linspace(0, 1, 101, device=DEVICE)
    losses = torch.zeros_like(thresholds)
    for vectors, choices in zip(tokens, batches, strict=True):
        logits = SHARPNESS * vectors[choices.targets] @ synsets[choices.synsets].T
        losses += _trespasses(logits, choices, thresholds[:, None]) @ choices.weights
    return float(thresholds[losses.argmin()])


def _only(logits: Tensor, choices: Choices, values: Tensor) -> Tensor:
    """What to add to the logits so that nothing but the candidates counts."""
    nothing = torch.full_like(logits, IMPOSSIBLE)
    return nothing.index_put((choices.target_of, choices.synset_of), values)


def _trespasses(logits: Tensor, choices: Choices, threshold: Tensor) -> Tensor:
    """For each target, how far its right sense is below the threshold and its wrong ones above."""
    right = (logits + _only(logits, choices, IMPOSSIBLE * ~choices.is_gold)).logsumexp(1)
    wrong = (logits + _only(logits, choices, IMPOSSIBLE * choices.is_gold)).logsumexp(1)
    bar = SHARPNESS * threshold
    return softplus(bar - right) + softplus(wrong - bar)


def _apartness(uses: Tensor, senses: Tensor) -> Tensor:
    """For each use, the supervised contrastive loss: how far the others of its sense are."""
    itself = torch.eye(len(uses), dtype=torch.bool, device=DEVICE)
    chances = (SHARPNESS * uses @ uses.T).masked_fill(itself, IMPOSSIBLE).log_softmax(1)
    same = (senses[:, None] == senses) & ~itself
    return -(chances * same).sum(1) / same.sum(1).clamp(min=1)
