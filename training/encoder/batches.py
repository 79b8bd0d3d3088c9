"""From sentences of the dataset to padded batches of a transformer's pieces."""

from typing import NamedTuple

import numpy as np
from transformers import AutoTokenizer

from polysemy.support.arrays import Array, bounds_of, owners, ranges
from training.encoder.dataset import Dataset

MAX_PIECES = 6
"""Of one token."""
MAX_JOINED = 4
MAX_PAIR = 70
"""Two sentences with more tokens than this are not read together."""


class Passages(NamedTuple):
    """Runs of sentences that are each read as one input."""

    first: Array
    last: Array
    """The sentence after each passage."""

    def take(self, chosen: Array) -> "Passages":
        return Passages(self.first[chosen], self.last[chosen])


class Inputs(NamedTuple):
    ids: Array  # (passages, pieces)
    attended: Array  # (passages, pieces)
    capitals: Array  # (passages, pieces) 1 where the piece's token starts with a capital
    token_of: Array  # (passages, pieces) a place in `tokens`, or the place after the last
    tokens: Array  # (tokens,) places in the dataset


def single(sentences: Array) -> Passages:
    return Passages(sentences, sentences + 1)


def joined(
    dataset: Dataset, sentences: Array, chance: float, random: np.random.Generator
) -> Passages:
    """These sentences, each read with the one before it with this chance, if it continues it."""
    lengths = np.diff(dataset.sentence_bounds)
    joins = dataset.continues[sentences] & (random.random(len(sentences)) < chance)
    joins &= np.diff(sentences, prepend=-2) == 1
    joins &= lengths[sentences] + lengths[sentences - 1] <= MAX_PAIR
    joins &= (sentences + random.integers(MAX_JOINED)) % MAX_JOINED > 0
    starts = np.flatnonzero(~joins)
    sizes = np.diff(starts, append=len(sentences))
    return Passages(sentences[starts], sentences[starts] + sizes)


class Pieces:
    """The dataset as one base model's tokeniser splits it."""

    def __init__(self, dataset: Dataset, base: str) -> None:
        self.dataset = dataset
        self.tokenizer = AutoTokenizer.from_pretrained(base)
        pieces = self._split(dataset.words)
        self._ids = np.array([piece for own in pieces for piece in own])
        self._bounds = bounds_of([len(own) for own in pieces])
        self._capitals = np.array([word.strip()[:1].isupper() for word in dataset.words])
        sizes = np.diff(self._bounds).astype(np.int32)[dataset.tokens]
        self._sentence_ends = bounds_of(np.add.reduceat(sizes, dataset.sentence_bounds[:-1]))

    def _split(self, spellings: list[str]) -> list[list[int]]:
        """Each spelling's pieces. It is put after a neighbour, as it would stand in a text."""
        texts = [("(" if word[:1].isalnum() else "a") + word for word in spellings]
        tokenizer = self.tokenizer.backend_tokenizer
        tokenizer.no_padding()
        pieces = []
        for encoding in tokenizer.encode_batch(texts, add_special_tokens=False):
            own = [
                id for id, (_, end) in zip(encoding.ids, encoding.offsets, strict=True) if end > 1
            ]
            pieces.append(own[:MAX_PIECES] or [self.tokenizer.unk_token_id])
        return pieces

    def lengths(self, passages: Passages) -> Array:
        """In pieces, with the opening and closing marks."""
        return self._sentence_ends[passages.last] - self._sentence_ends[passages.first] + 2

    def batches(self, passages: Passages, size: int, random: np.random.Generator) -> list[Passages]:
        """Batches of about `size` pieces in random order, each of passages of like length."""
        lengths = self.lengths(passages)
        order = np.argsort(-lengths + random.random(len(lengths)))
        batches = []
        done = 0
        while done < len(order):
            count = max(size // lengths[order[done]], 1)
            batches.append(passages.take(order[done : done + count]))
            done += count
        return [batches[at] for at in random.permutation(len(batches))]

    def inputs(self, passages: Passages) -> Inputs:
        bounds = self.dataset.sentence_bounds
        tokens = ranges(bounds[passages.first], bounds[passages.last])
        spellings = self.dataset.tokens[tokens]
        starts = self._bounds[spellings]
        ends = self._bounds[spellings + 1]
        token_of_piece = owners(bounds_of(ends - starts))

        lengths = self.lengths(passages)[:, None]
        steps = np.arange(lengths.max())
        inside = (steps > 0) & (steps < lengths - 1)  # (passages, pieces)
        ids = np.full(inside.shape, self.tokenizer.pad_token_id)
        ids[:, 0] = self.tokenizer.cls_token_id
        ids[steps == lengths - 1] = self.tokenizer.sep_token_id
        ids[inside] = self._ids[ranges(starts, ends)]
        token_of = np.full(inside.shape, len(tokens))
        token_of[inside] = token_of_piece
        capitals = np.append(self._capitals[spellings], False)[token_of].astype(np.int64)
        return Inputs(ids, steps < lengths, capitals, token_of, tokens)

    def mask(self, inputs: Inputs, places: Array) -> None:
        """Hide the tokens at these places in `inputs.tokens`."""
        hidden = np.isin(inputs.token_of, places)
        inputs.ids[hidden] = self.tokenizer.mask_token_id
        inputs.capitals[hidden] = 0
