"""Train a reader of uses alone, against the vectors of a sense space that stays as it is.

This is how a second base, such as a multilingual one, joins the space on a CPU, and how an
encoder that has been shipped goes on learning.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from polysemy.encoder.encoder import DEFAULT_ENCODER, Passage, load_encoder
from polysemy.encoder.sources import merge, own_encoders
from polysemy.storage.fitted import read_fitted_arrays
from polysemy.support.arrays import Array, unit
from training.encoder import direct, packing, scoring
from training.encoder.batches import Inputs, Passages, Pieces, joined
from training.encoder.choices import Choices, LossWeights, best_threshold, choice_loss, choices_in
from training.encoder.dataset import Dataset, Source
from training.encoder.loop import DEVICE, fit, loaded, on_device
from training.encoder.scoring import SHARPNESS
from training.encoder.transformer import (
    passage_means,
    pretrained,
    read_tokens,
    states_of,
    token_vectors,
)

CHECKPOINT = "reader.pt"
SHARES = {
    "WRITTEN": 0,
    "SEMCOR": 0.55,
    "MASC": 0.1,
    "GLOSS_CORPUS": 0.25,
    "EXAMPLE": 0.9,
    "SUBSTITUTED": 0.06,
    "ACRONYM": 0.04,
    "DEFINITION": 0.1,
    "DESCRIPTION": 0.03,
}
"""How much of each source is read, unless the recipe says otherwise."""
RUN = 8
"""Sentences are drawn in runs of this many, so that neighbours can still be read together."""
STRANGERS = 2_000
"""Random synsets that each step adds as wrong answers. In another language a word's senses are
not those that any English word brings together."""
FIRST_BATCHES = 30
"""The threshold, and the heads of a new base, are first fitted on this many batches."""
HEAD_SPREAD = 0.03


@dataclass(frozen=True)
class Recipe(LossWeights):
    base: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    start: str | None = None
    """A shipped encoder to go on from, such as english. Its base is then the base."""
    shares: dict[str, float] = field(default_factory=dict)
    """The share to read of a source, as in --shares.MASC 0.5."""
    scale: float = 1
    """Multiplies every share."""
    passes: int = 1
    """Each pass draws its shares anew."""
    steps: int | None = None
    """Read only so many of the batches. It can be lowered when a run is resumed."""
    seed: int = 0
    frozen: int = 4
    """How many of the lowest layers stay as they are."""
    batch: int = 1_024
    rate: float = 1.8e-4
    head_rate: float = 5e-4
    dropout: float = 0
    imitated: str = DEFAULT_ENCODER
    """An encoder of this space, whose vector for every token is a further label."""
    imitation: float = 3
    """The weight of those labels. With 0 they are not made, which saves time."""
    definitions: float = 1
    masked: float = 0.03
    joined: float = 0.2
    fineness: float = direct.FINENESS
    """Of the adapter's numbers. Doubling it costs a bit a number."""


class Batch(NamedTuple):
    inputs: Inputs
    choices: Choices
    strangers: Array  # (STRANGERS,) synsets
    imitated: Array  # (tokens, dimensions), or zeros
    token_weights: Array  # (tokens,)
    describing: Array  # (descriptions,) passages that describe a synset
    described: Array  # (descriptions,)


class Reader(nn.Module):
    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        super().__init__()
        self.dataset = dataset
        self.recipe = recipe
        self.base = own_encoders()[recipe.start]["base"] if recipe.start else recipe.base
        self.pieces = Pieces(dataset, self.base)
        synsets = unit(read_fitted_arrays("synsets").array("vectors"))
        self.synsets = on_device(synsets)  # (synsets, dimensions)
        self.register_buffer("threshold", torch.zeros(()))
        self.use_reader = pretrained(self.base, recipe.dropout)
        self.use_reader.requires_grad_(False)
        self.use_reader.encoder.layer[recipe.frozen :].requires_grad_(True)
        width = self.use_reader.config.hidden_size
        self.use_head = nn.Linear(width, self.synsets.shape[1])
        self.definition_head = nn.Linear(width, self.synsets.shape[1])

        # Function words have no counterpart in many languages, and would be most of the loss.
        counts = np.bincount(dataset.tokens, minlength=len(dataset.words))
        damping = np.sqrt(3e-4 * len(dataset.tokens) / counts.clip(1)).clip(max=1)
        has_senses = np.diff(dataset.spelling_bounds) > 0
        self._spelling_weights = (damping * (0.3 + 0.7 * has_senses)).astype(np.float32)
        self.to(DEVICE)

    @torch.no_grad()
    def prepare(self, plans: list[Passages]) -> None:
        """Take the threshold and the first weights from the encoders that ship."""
        passages = plans[:FIRST_BATCHES]
        batches = list(loaded(passages, self.make_batch))
        imitated = [on_device(self._imitated(own)) for own in passages]
        choices = [batch.choices for batch in batches]
        self.threshold.fill_(best_threshold(imitated, self.synsets, choices))
        print(f"threshold {self.threshold:.2f}", flush=True)
        if self.recipe.start:
            self._take_over(self.recipe.start)
        else:
            self._fit_heads([batch.inputs for batch in batches], imitated)

    def _take_over(self, encoder: str) -> None:
        adapter = read_fitted_arrays(f"encoder-{encoder}")
        base = {name: own.cpu().numpy() for name, own in self.use_reader.state_dict().items()}
        merged = merge(base, adapter)
        self.use_reader.load_state_dict({name: on_device(own) for name, own in merged.items()})
        for name, head in self.heads().items():
            weight = on_device(adapter.arrays[f"head/{name}.weight"]).float()
            bias = on_device(adapter.arrays[f"head/{name}.bias"]).float()
            _set_head(head, weight, bias)

    def _fit_heads(self, batches: list[Inputs], imitated: list[Tensor]) -> None:
        states = []
        wanted = []
        for inputs, vectors in zip(batches, imitated, strict=True):
            in_token = inputs.token_of < len(inputs.tokens)  # (passages, pieces)
            states.append(states_of(self.use_reader, inputs)[in_token])
            wanted.append(vectors[inputs.token_of[in_token]])
        weight, bias = direct.regression(torch.cat(states), torch.cat(wanted), ridge=1e-2)
        for head in self.heads().values():
            _set_head(head, weight, bias)

    def heads(self) -> dict[str, nn.Linear]:
        return {"use": self.use_head, "definition": self.definition_head}

    def uses(self, inputs: Inputs) -> Tensor:
        return token_vectors(self.use_head(states_of(self.use_reader, inputs)), inputs)

    def make_batch(self, passages: Passages) -> Batch:
        dataset = self.dataset
        inputs = self.pieces.inputs(passages)
        choices = choices_in(dataset, inputs)
        random = np.random.default_rng(passages.first)
        hidden = choices.targets[random.random(len(choices.targets)) < self.recipe.masked]
        self.pieces.mask(inputs, hidden)
        strangers = random.integers(len(self.synsets), size=STRANGERS)
        described = dataset.described[passages.first].astype(np.int64)
        describing = np.flatnonzero(described >= 0)
        no_labels = np.zeros((len(inputs.tokens), 1), np.float32)
        return Batch(
            inputs,
            choices,
            np.setdiff1d(strangers, np.union1d(choices.synsets, described)),
            self._imitated(passages) if self.recipe.imitation else no_labels,
            self._spelling_weights[dataset.tokens[inputs.tokens]],
            describing,
            described[describing],
        )

    def _imitated(self, passages: Passages) -> Array:
        bounds = self.dataset.sentence_bounds
        read = []
        for first, last in zip(bounds[passages.first], bounds[passages.last], strict=True):
            spellings = [self.dataset.words[own] for own in self.dataset.tokens[first:last]]
            read.append(Passage(spellings, [(at, at + 1) for at in range(len(spellings))]))
        return load_encoder(self.recipe.imitated).encode(read).uses

    def loss(self, batch: Batch) -> Tensor:
        recipe = self.recipe
        choices = batch.choices
        states = states_of(self.use_reader, batch.inputs)
        uses = token_vectors(self.use_head(states), batch.inputs)
        strangers = self.synsets[batch.strangers]
        senses = torch.cat([self.synsets[choices.synsets], strangers])
        loss = choice_loss(uses[choices.targets], senses, choices, self.threshold, recipe)
        distances = 1 - (uses * batch.imitated).sum(1)
        loss += recipe.imitation * (distances * batch.token_weights).sum()

        means = passage_means(states, batch.inputs)[batch.describing]
        definitions = normalize(self.definition_head(means))
        cosines = definitions @ torch.cat([self.synsets[batch.described], strangers]).T
        own = torch.arange(len(cosines), device=DEVICE)
        mistakes = cross_entropy(SHARPNESS * cosines, own, reduction="sum")
        loss += recipe.definitions * (6 * (1 - cosines.diagonal()).sum() + 0.4 * mistakes)
        return loss / (recipe.batch / 10)


def _set_head(head: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    """Only the direction of a head's output counts, so it is scaled to suit its rate."""
    gain = HEAD_SPREAD / weight.std()
    head.load_state_dict({"weight": gain * weight, "bias": gain * bias})


def chosen_sentences(dataset: Dataset, recipe: Recipe, random: np.random.Generator) -> Array:
    """A share of each source's sentences, in their order."""
    chosen = []
    for name, share in (SHARES | recipe.shares).items():
        sentences = dataset.sentences_of(Source[name])
        run = RUN if dataset.continues[sentences].any() else 1
        luck = random.random(len(sentences))[np.arange(len(sentences)) // run]
        chosen.append(sentences[luck < recipe.scale * share])
    return np.sort(np.concatenate(chosen))


def train(data: Path, folder: Path, recipe: Recipe) -> None:
    """Train, or go on training, and write adapter.npz into `folder`."""
    torch.manual_seed(recipe.seed)
    random = np.random.default_rng(recipe.seed)
    dataset = Dataset.read(data)
    reader = Reader(dataset, recipe)
    plans = []
    for _ in range(recipe.passes):
        passages = joined(dataset, chosen_sentences(dataset, recipe, random), recipe.joined, random)
        plans += reader.pieces.batches(passages, recipe.batch, random)
    if not (folder / CHECKPOINT).exists():
        reader.prepare(plans)
    heads = [*reader.use_head.parameters(), *reader.definition_head.parameters()]
    layers = reader.use_reader.encoder.layer[recipe.frozen :]
    rates = [
        {"params": layers.parameters(), "lr": recipe.rate},
        {"params": heads, "lr": recipe.head_rate},
    ]
    fit(reader, rates, plans[: recipe.steps], reader.make_batch, folder / CHECKPOINT)
    trained = {name: (head.weight, head.bias) for name, head in reader.heads().items()}
    adapter = direct.adapter_of(reader.use_reader, reader.base, reader.pieces, trained)
    packing.write(folder / direct.ADAPTER, adapter, recipe.fineness)

    def read(source: Source, tokens: Array) -> Array:
        passages = joined(dataset, dataset.sentences_of(source), 1, random)
        return read_tokens(reader.uses, reader.pieces, passages, tokens).cpu().numpy()

    print(scoring.report(dataset, read, reader.synsets.cpu().numpy()), flush=True)
