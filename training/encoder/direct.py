"""Make an encoder that ships from the teacher itself, if its base is small enough.

That saves training a student, which takes days on a CPU.
"""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from polysemy.support.arrays import Array
from training.encoder import packing
from training.encoder.batches import Inputs, Pieces
from training.encoder.dataset import Dataset, Source
from training.encoder.labels import SYNSETS
from training.encoder.loop import DEVICE, on_device
from training.encoder.transformer import passage_means, pretrained, read_sentences, states_of

DESCRIPTIONS = 24_000
SENTENCES = 2_500
RIDGE = 1e-4
FINENESS = 6
ADAPTER = "adapter.npz"

Heads = dict[str, tuple[Tensor, Tensor]]
"""The weight and the bias of each."""


def write_adapter(data: Path, folder: Path, base: str) -> None:
    """Write adapter.npz into the teacher's folder. `base` is that of its reader of uses."""
    dataset = Dataset.read(data)
    pieces = Pieces(dataset, base)
    trained = torch.load(folder / "teacher.pt", map_location=DEVICE)["network"]
    tuned = pretrained(base, dropout=0).eval()
    tuned.load_state_dict({name: trained[f"use_reader.{name}"] for name in tuned.state_dict()})
    sentences = _sample(dataset, DESCRIPTIONS, Source.DEFINITION, Source.DESCRIPTION)
    synsets = on_device(np.load(folder / SYNSETS)[dataset.described[sentences]])
    heads = {
        "use": (trained["use_head.weight"], trained["use_head.bias"]),
        "definition": regression(_mean_states(tuned, pieces, sentences), synsets),
    }
    packing.write(folder / ADAPTER, adapter_of(tuned, base, pieces, heads), FINENESS)


@torch.no_grad()
def adapter_of(tuned: nn.Module, base: str, pieces: Pieces, heads: Heads) -> dict[str, Array]:
    """A network's change from its base, these heads, and one for the base's sentence vectors."""
    untuned = pretrained(base, dropout=0).eval()
    describing = _sample(pieces.dataset, SENTENCES, Source.DEFINITION, Source.DESCRIPTION)
    sentences = np.union1d(describing, _sample(pieces.dataset, SENTENCES, Source.CORPUS))
    topics = normalize(_mean_states(untuned, pieces, sentences))  # (sentences, width)
    states = _mean_states(tuned, pieces, sentences)
    heads = heads | {"topic": regression(states, normalize(topics - topics.mean(0)))}
    arrays = {}
    for name, (weight, bias) in heads.items():
        arrays[f"head/{name}.weight"] = weight.half()
        arrays[f"head/{name}.bias"] = bias.half()
    for name, weight in untuned.state_dict().items():
        change = tuned.state_dict()[name] - weight
        if change.any():
            arrays[f"change/{name}"] = change
    return {name: own.cpu().numpy() for name, own in arrays.items()}


def _sample(dataset: Dataset, size: int, *sources: Source) -> Array:
    """Some sentences of these sources, in their order."""
    return np.sort(np.random.default_rng(0).permutation(dataset.sentences_of(*sources))[:size])


def _mean_states(network: nn.Module, pieces: Pieces, sentences: Array) -> Tensor:
    def means(inputs: Inputs) -> Tensor:
        return passage_means(states_of(network, inputs), inputs)

    return read_sentences(means, pieces, sentences)


def regression(inputs: Tensor, outputs: Tensor, ridge: float = RIDGE) -> tuple[Tensor, Tensor]:
    """The weight and the bias of a linear layer, by ridge regression."""
    centred = (inputs - inputs.mean(0)).double()
    moments = centred.T @ centred
    moments += ridge * moments.diagonal().mean() * torch.eye(len(moments), device=DEVICE)
    weight = torch.linalg.solve(moments, centred.T @ outputs.double()).T.float()
    bias = outputs.mean(0) - weight @ inputs.mean(0)
    cosines = (normalize(inputs @ weight.T + bias) * outputs).sum(1)
    print(f"mean cosine with the wanted vectors: {cosines.mean():.3f}")
    return weight, bias
