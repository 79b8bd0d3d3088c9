"""Reading a batch with a pretrained transformer."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from transformers import AutoModel

from polysemy.support.arrays import Array
from training.encoder.batches import Inputs, Pieces, single
from training.encoder.loop import DEVICE, half_precision, loaded

READING_BATCH = 65_536 if DEVICE.type == "cuda" else 2_048


def pretrained(base: str, dropout: float) -> nn.Module:
    return AutoModel.from_pretrained(
        base,
        add_pooling_layer=False,
        hidden_dropout_prob=dropout,
        attention_probs_dropout_prob=0,
        dtype=torch.float32,
        attn_implementation="sdpa" if DEVICE.type == "cuda" else "eager",  # the quicker on each
    ).to(DEVICE)


def states_of(transformer: nn.Module, inputs: Inputs, capitals: bool = False) -> Tensor:
    """The last layer, (passages, pieces, width). The second token type may stand for a capital."""
    types = inputs.capitals if capitals else torch.zeros_like(inputs.ids)
    with half_precision(transformer.dtype == torch.float32):
        outputs = transformer(inputs.ids, attention_mask=inputs.attended, token_type_ids=types)
    return outputs.last_hidden_state.float()


def passage_means(states: Tensor, inputs: Inputs) -> Tensor:
    weights = inputs.attended[:, :, None]
    return (states * weights).sum(1) / weights.sum(1)


def token_vectors(vectors: Tensor, inputs: Inputs) -> Tensor:
    """From (passages, pieces, dimensions) to a unit vector for each token."""
    sums = vectors.new_zeros(len(inputs.tokens) + 1, vectors.shape[-1])
    sums = sums.index_add(0, inputs.token_of.flatten(), vectors.flatten(0, 1))
    return normalize(sums[:-1])


@torch.no_grad()
def read_sentences(read, pieces: Pieces, sentences: Array) -> Tensor:
    """The row that `read(inputs)` gives for each of these sentences, in their rising order."""
    batches = pieces.batches(single(sentences), READING_BATCH, np.random.default_rng(0))
    rows = torch.cat([read(inputs) for inputs in loaded(batches, pieces.inputs)])
    order = np.concatenate([batch.first for batch in batches]).argsort()
    return rows[order]


@torch.no_grad()
def read_tokens(read, pieces: Pieces, passages, tokens: Array) -> Tensor:
    """The vectors of these tokens, where `read(inputs)` gives one for every token of a batch."""
    batches = pieces.batches(passages, READING_BATCH, np.random.default_rng(0))
    places = []
    vectors = []
    for inputs in loaded(batches, pieces.inputs):
        places.append(inputs.tokens.cpu().numpy())
        vectors.append(read(inputs))
    everywhere = np.concatenate(places)
    order = everywhere.argsort()
    return torch.cat(vectors)[order[everywhere[order].searchsorted(tokens)]]
