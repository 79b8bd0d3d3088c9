"""The teacher's vectors for tokens, and the loss of a network that imitates it."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from polysemy.support.arrays import owners
from polysemy.text.tokens import normalize as normalize_word
from training.encoder.dataset import Dataset
from training.encoder.loop import on_device
from training.encoder.scoring import PRIOR, SHARPNESS

LABELS = "labels.npy"
LABELLED_TOKENS = "labelled.npy"
SYNSETS = "synsets.npy"
LABEL_SCALE = 320
"""Stored numbers are this many times those of a unit vector."""
MAX_CANDIDATES = 40
IMPOSSIBLE = -1e4


def as_steps(vectors: Tensor) -> Tensor:
    """Unit vectors in a byte a number."""
    return (LABEL_SCALE * vectors).round().clamp(-127, 127).to(torch.int8)


class Labels:
    def __init__(self, dataset: Dataset, folder: Path) -> None:
        self.synsets = on_device(np.load(folder / SYNSETS))  # (synsets, dimensions)
        self.steps = on_device(np.load(folder / LABELS))  # (labelled tokens, dimensions)
        is_labelled = np.load(folder / LABELLED_TOKENS)  # (tokens,)
        self.is_labelled = on_device(is_labelled)
        self._row_of = on_device(is_labelled.cumsum(dtype=np.int32) - 1)
        self.spelling_of = on_device(dataset.tokens)

        spelling = owners(dataset.spelling_bounds)
        rank = np.arange(len(spelling)) - dataset.spelling_bounds[spelling]
        kept = rank < MAX_CANDIDATES
        candidates = np.zeros((len(dataset.words), MAX_CANDIDATES), np.int32)
        candidates[spelling[kept], rank[kept]] = dataset.spelling_synsets[kept]
        priors = np.full(candidates.shape, IMPOSSIBLE, np.float32)
        priors[spelling[kept], rank[kept]] = PRIOR * np.log1p(dataset.spelling_counts[kept])
        self._candidates = on_device(candidates)
        self._priors = on_device(priors)
        self.sense_counts = on_device(np.diff(dataset.spelling_bounds))  # (spellings,)

        lowered = [normalize_word(word.strip()).lower() for word in dataset.words]
        self.forms, self.form_of = np.unique(np.array(lowered, object), return_inverse=True)
        self.form_counts = np.bincount(
            self.form_of[dataset.tokens[is_labelled]], minlength=len(self.forms)
        )

    def weights(self, common: int) -> Tensor:
        """For each spelling: 1, or less by the root of its count if it is commoner than this."""
        damping = np.minimum(np.sqrt(common / self.form_counts.clip(1)), 1).astype(np.float32)
        return on_device(damping[self.form_of])

    def vectors(self, tokens: Tensor) -> Tensor:
        return normalize(self.steps[self._row_of[tokens]].float())

    def divergence(self, tokens: Tensor, uses: Tensor) -> Tensor:
        """For each token, how far the choice of sense by `uses` is from the teacher's, in nats."""
        spellings = self.spelling_of[tokens]
        senses = self.synsets[self._candidates[spellings]]  # (tokens, candidates, dimensions)
        both = torch.stack([self.vectors(tokens), uses], 2)  # (tokens, dimensions, 2)
        logits = SHARPNESS * senses @ both + self._priors[spellings][:, :, None]
        teacher, student = logits.log_softmax(1).unbind(2)
        teacher = teacher.detach()
        return (teacher.exp() * (teacher - student)).sum(1)
