"""The default method for induced senses: a weighted context against each sense, and its prior."""

from dataclasses import dataclass

import numpy as np

from polysemy.support.arrays import Array, dots, softmax
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Scores
from polysemy.vectors.space import Space

BLOCK = 1_024


@dataclass(frozen=True, eq=False)
class WeightedContext:
    window: int = 20
    sharpness: float = 20
    projection: Array | None = None
    """Learned on a corpus: from the context and the two adjacent words to the word between."""
    # This and `doubt` are fitted on TWSI by benchmarks/fit_contextual.py.
    calibration: float = 0.74
    """Scales the logits, so that confidence matches accuracy. It changes no choice."""
    doubt: float = 0.19
    """The share of probability that is spread evenly, since a context can always mislead."""

    def score(self, batch: Batch) -> Scores:
        space, fits = batch.inventory.working_space, []
        for targets in blocks(len(batch), BLOCK):
            window, candidates = (
                batch.window(targets, batch.usable_width(self.window)),
                batch.candidates(targets),
            )
            contexts = self.expected(features(space, window.pick(batch.rows), window.distances))
            senses = batch.inventory.vectors_of(batch.senses[candidates])
            fits.append(dots(contexts[batch.target_of[candidates] - targets.start], senses))
        fit = np.concatenate(fits)
        logits = self.sharpness * fit + batch.log_priors + batch.case_evidence()
        has_context = np.logical_or.reduceat(fit != 0, batch.bounds[:-1])
        calibration, doubt = np.where(has_context, [[self.calibration], [self.doubt]], [[1], [0]])[
            :, batch.target_of
        ]
        sizes = (batch.bounds[1:] - batch.bounds[:-1])[batch.target_of]
        chances = softmax(calibration * logits, batch.bounds)
        logits = np.log((1 - doubt) * chances + doubt / sizes + 1e-300)
        return Scores(logits, lambda *choice: self._explain(batch, *choice))

    def expected(self, features: Array) -> Array:
        """The vector that each context leads one to expect."""
        if self.projection is None:
            return features[:, : features.shape[1] // 3]
        expected: Array = features @ self.projection
        return expected

    def _explain(
        self, batch: Batch, targets: slice, winners: Array, rivals: Array
    ) -> tuple[Array, Array]:
        space, width = batch.inventory.working_space, batch.usable_width(self.window)
        window, contrasts = batch.window(targets, width), batch.contrasts(winners, rivals)
        rows = window.pick(batch.rows)
        words = space[rows]
        if self.projection is not None:
            contrasts, left, right = np.split(contrasts @ self.projection.T, 3, 1)
        pulls = weights(space, rows, window.distances) * (words @ contrasts[:, :, None])[:, :, 0]
        if self.projection is not None:
            pulls[:, width - 1] += dots(words[:, width - 1], left)
            pulls[:, width] += dots(words[:, width], right)
        return window.positions, pulls


def weights(space: Space, rows: Array, distances: Array) -> Array:
    """Rare and near words count most. Each row has unit length, so longer texts do not shout."""
    raw = space.salience[rows] * distances**-0.5
    scaled: Array = raw / np.sqrt(np.maximum(dots(raw, raw), 1e-2))[:, None]
    return scaled


def features(space: Space, rows: Array, distances: Array) -> Array:
    """For each row of a window: its weighted sum, the word to the left and the one to the right."""
    count, width = rows.shape
    bounds = np.arange(0, count * width + 1, width)
    sums = space.sums(rows.ravel(), weights(space, rows, distances).ravel(), bounds)
    adjacent = space[rows[:, width // 2 - 1 : width // 2 + 1]]
    return np.hstack([sums, adjacent.reshape(count, -1)])
