"""A small network over word vectors, which guesses the vector that a transformer would give a use.

training/encoder/predictor.py is the same network in PyTorch.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from polysemy.storage.fitted import read_fitted_arrays
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, Memo, bounds_of, index_of
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Window
from polysemy.text.tokens import normalize

OUTSIDE = 0
"""The word of a place beyond the sentence."""
UNKNOWN = 1
ENDINGS = ("s", "ed", "ing", "ly")
"""An unknown word with one of these is read as `<-s>`, `<-ed>` and so on."""
MARKS = ("<outside>", "<unknown>", "<number>", *(f"<-{end}>" for end in ENDINGS))
"""The vocabulary's first rows, which come before its words."""
ADJACENT = 2
OUTPUT_SCALE = 0.25
BLOCK = 256
LAYERS = (
    "capital",
    "nearness",
    *(
        f"{layer}.{part}"
        for layer in ("queries", "hidden", "gate", "output")
        for part in ("weight", "bias")
    ),
)


class Pass(NamedTuple):
    """Some targets' way through the network."""

    window: Window
    """With the target in the middle."""
    around: Array  # (targets, places, width)
    attention: Array  # (targets, heads, places)
    slopes: Array  # (targets, hidden) each hidden unit's gate, or 0 where the unit is off
    uses: Array  # (targets, dimensions)


@dataclass(frozen=True, eq=False)
class Predictor:
    vocabulary: list[str]
    words: Array  # (vocabulary, width)
    layers: dict[str, Array]

    @classmethod
    def from_record(cls, record: Record) -> Self:
        layers = {name: record.array(name).astype(np.float32, copy=False) for name in LAYERS}
        return cls(record.string_list("vocabulary"), record.array("words"), layers)

    def to_record(self) -> Record:
        record = Record({}, {"words": self.words, **self.layers})
        record.add_strings("vocabulary", self.vocabulary)
        return record

    def __reduce__(self) -> tuple[Any, ...]:
        """The fields, without the rows that have been looked up."""
        return Predictor, (self.vocabulary, self.words, self.layers)

    @cached_property
    def rows(self) -> Memo[str, int]:
        """Each token's row among the words."""
        index = index_of(self.vocabulary)
        return Memo(lambda token: row_of(normalize(token).lower(), index))


def row_of(word: str, index: dict[str, int]) -> int:
    """A lower-case word's row in the vocabulary, or that of the mark which stands for it."""
    if word in index:
        return index[word]
    if word[:1].isdigit():
        return index["<number>"]
    return next((index[f"<-{end}>"] for end in ENDINGS if word.endswith(end)), UNKNOWN)


@cache
def shipped_predictor() -> Predictor:
    return Predictor.from_record(read_fitted_arrays("predictor"))


class Prediction:
    """The predictor at work on one batch. It reads each target's own sentence."""

    def __init__(self, predictor: Predictor, batch: Batch, window: int) -> None:
        self._words = predictor.words
        self._layers = predictor.layers
        self._window = window
        rows = predictor.rows
        self._rows = np.array([rows[token] for token in batch.tokens])

        # A phrase is read at its rarest word.
        self._positions = batch.first.copy()  # (targets,)
        for target in np.flatnonzero(batch.last - batch.first > 1).tolist():
            self._positions[target] += self._rows[batch.first[target] : batch.last[target]].argmax()
        bounds = np.append(batch.sentence_starts, len(batch.tokens))
        sentences = bounds.searchsorted(self._positions, "right")
        self._low = bounds[sentences - 1]
        self._high = bounds[sentences]
        written = [batch.tokens[at] for at in self._positions.tolist()]
        has_capital = np.array([token[:1].isupper() for token in written])
        in_capitals = np.array([document.text.isupper() for document in batch.documents])
        self._has_capital = has_capital & (self._positions > self._low)
        self._has_capital &= ~in_capitals[batch.document_of]

    def uses(self) -> Array:
        """A vector for each target. It is short where the context leaves the sense open."""
        parts = blocks(len(self._positions), BLOCK)
        return np.vstack([self._forward(targets).uses for targets in parts])

    def knows_context(self) -> Array:
        """Whether each target's sentence has another word that the predictor knows."""
        is_known = self._rows >= len(MARKS)  # (tokens,)
        totals = bounds_of(is_known)
        knows: Array = totals[self._high] - totals[self._low] > is_known[self._positions]
        return knows

    def pulls(self, targets: slice, contrasts: Array) -> tuple[Array, Array]:
        """How much each word around adds to a use's product with its contrast.

        With its attention and its active units held fixed, the network is a sum over the words.
        A word's pull is its term in that sum, less that of an unknown word in its place.
        """
        state = self._forward(targets)
        _, heads, places = state.attention.shape
        width = self._words.shape[1]
        middle = places // 2
        direct = OUTPUT_SCALE * contrasts @ self._layers["output.weight"]
        _, on_context, on_hidden = np.split(direct, [width, (1 + heads) * width], axis=1)
        indirect = (on_hidden * state.slopes) @ self._layers["hidden.weight"]
        _, through, on_adjacent = np.split(indirect, [width, (1 + heads) * width], axis=1)

        words = state.around - self._words[UNKNOWN]  # (targets, places, width)
        on_heads = (on_context + through).reshape(-1, heads, width)
        pulls = (state.attention * (on_heads @ words.mT)).sum(axis=1)  # (targets, places)
        adjacent = _adjacent(middle)
        on_adjacent = on_adjacent.reshape(-1, len(adjacent), width)
        pulls[:, adjacent] += (words[:, adjacent] * on_adjacent).sum(axis=2)
        pulls[:, middle] = 0
        return state.window.positions, pulls * state.window.inside

    def _forward(self, targets: slice) -> Pass:
        layers = self._layers
        heads, places = layers["nearness"].shape
        middle = places // 2
        steps = np.arange(places) - middle
        positions = self._positions[targets, None] + steps
        inside = (positions >= self._low[targets, None]) & (positions < self._high[targets, None])
        inside &= np.abs(steps) <= self._window
        window = Window(positions * inside, inside)
        around = self._words[window.pick(self._rows, OUTSIDE)]  # (targets, places, width)
        count, _, width = around.shape
        target = around[:, middle] + self._has_capital[targets, None] * layers["capital"]

        queries = self._dense("queries", target).reshape(count, heads, width)
        attention = queries @ around.mT / width**0.5 + layers["nearness"]
        attention = np.where(inside[:, None], attention, -np.inf)
        attention = np.exp(attention - attention.max(axis=2, keepdims=True))
        attention /= attention.sum(axis=2, keepdims=True)
        context = (attention @ around).reshape(count, -1)  # (targets, heads * width)

        adjacent = around[:, _adjacent(middle)].reshape(count, -1)
        hidden = self._dense("hidden", np.hstack([target, context, adjacent]))
        slopes = (hidden > 0) * (1 + self._dense("gate", target))
        uses = self._dense("output", np.hstack([target, context, hidden * slopes]))
        return Pass(window, around, attention, slopes, OUTPUT_SCALE * uses)

    def _dense(self, layer: str, values: Array) -> Array:
        outputs: Array = values @ self._layers[f"{layer}.weight"].T + self._layers[f"{layer}.bias"]
        return outputs


def _adjacent(middle: int) -> list[int]:
    return [*range(middle - ADJACENT, middle), *range(middle + 1, middle + ADJACENT + 1)]
