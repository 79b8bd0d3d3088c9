"""Make an encoder that ships from the teacher itself, if its base is small enough.

That saves training a student, which takes days on a CPU.
"""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from training.encoder import packing
from training.encoder.batches import Inputs, Pieces
from training.encoder.dataset import Dataset, Source
from training.encoder.labels import SYNSETS
from training.encoder.loop import DEVICE, on_device
from training.encoder.transformer import passage_means, pretrained, read_sentences, states_of

DESCRIPTIONS = 24_000
SENTENCES = 6_000
RIDGE = 1e-4
FINENESS = 6


def write_adapter(data: Path, folder: Path, base: str) -> None:
    """Write adapter.npz into the teacher's folder. `base` is that of its reader of uses."""
    dataset = Dataset.read(data)
    pieces = Pieces(dataset, base)
    trained = torch.load(folder / "teacher.pt", map_location=DEVICE)["network"]
    untuned = pretrained(base, dropout=0).eval()
    tuned = pretrained(base, dropout=0).eval()
    tuned.load_state_dict({name: trained[f"use_reader.{name}"] for name in tuned.state_dict()})

    def both_means(inputs: Inputs) -> Tensor:
        means = [passage_means(states_of(reader, inputs), inputs) for reader in (tuned, untuned)]
        return torch.stack(means, 1)

    random = np.random.default_rng(0)
    describing = dataset.sentences_of(Source.DEFINITION, Source.DESCRIPTION)
    chosen = [
        random.permutation(describing)[:DESCRIPTIONS],
        random.permutation(dataset.sentences_of(Source.CORPUS))[:SENTENCES],
    ]
    sentences = np.sort(np.concatenate(chosen))
    states, topics = read_sentences(both_means, pieces, sentences).unbind(1)  # (sentences, width)
    topics = normalize(topics)
    described = dataset.described[sentences]
    synsets = on_device(np.load(folder / SYNSETS)[described[described >= 0]])

    heads = {
        "use": (trained["use_head.weight"], trained["use_head.bias"]),
        "definition": _regression(states[described >= 0], synsets),
        "topic": _regression(states, normalize(topics - topics.mean(0))),
    }
    arrays = {}
    for name, (weight, bias) in heads.items():
        arrays[f"head/{name}.weight"] = weight.half()
        arrays[f"head/{name}.bias"] = bias.half()
    for name, weight in untuned.state_dict().items():
        change = tuned.state_dict()[name] - weight
        if change.any():
            arrays[f"change/{name}"] = change
    packing.write(
        folder / "adapter.npz", {name: own.cpu().numpy() for name, own in arrays.items()}, FINENESS
    )


def _regression(inputs: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor]:
    """The weight and the bias of a linear layer, by ridge regression."""
    centred = (inputs - inputs.mean(0)).double()
    moments = centred.T @ centred
    moments += RIDGE * moments.diagonal().mean() * torch.eye(len(moments), device=DEVICE)
    weight = torch.linalg.solve(moments, centred.T @ outputs.double()).T.float()
    bias = outputs.mean(0) - weight @ inputs.mean(0)
    cosines = (normalize(inputs @ weight.T + bias) * outputs).sum(1)
    print(f"mean cosine with the wanted vectors: {cosines.mean():.3f}")
    return weight, bias
