"""Train an encoder that ships, on the teacher's labels, and write its change from its base."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize
from torch.nn.utils import parametrize

from polysemy.support.arrays import Array
from training.encoder import packing, scoring
from training.encoder.batches import Inputs, Passages, Pieces, joined, single
from training.encoder.dataset import LABELLED, Dataset, Source
from training.encoder.labels import Labels
from training.encoder.loop import DEVICE, QUICKEST, fit
from training.encoder.scoring import SHARPNESS
from training.encoder.transformer import (
    passage_means,
    pretrained,
    read_sentences,
    read_tokens,
    states_of,
    token_vectors,
)

COMMON_WORD = 3_000
REPEATS = 2
"""How often labelled sentences and definitions are read in a pass."""


@dataclass(frozen=True)
class Recipe:
    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    passes: int = 4
    corpus_share: float = 1
    """The share of the unlabelled sentences that a pass reads."""
    batch: int = 24_576
    rate: float = 5e-4
    rank: int = 0
    """The rank of the change to each matrix, or 0 for no limit."""
    tune_embeddings: bool = True
    capitals: bool = True
    """Tell the encoder which tokens have a capital, since its pieces have no case."""
    cosine: float = 3
    definitions: float = 0.25
    topics: float = 0.5
    """The weight of the loss that keeps the base's own sentence vectors within reach."""
    masked: float = 0.01
    fineness: float = 5


class Batch(NamedTuple):
    inputs: Inputs
    describing: Array  # (descriptions,) passages that describe a synset
    described: Array  # (descriptions,)


class LowRank(nn.Module):
    """Adds a product of two thin matrices to a weight."""

    def __init__(self, weight: Tensor, rank: int) -> None:
        super().__init__()
        rows, columns = weight.shape
        self.up = nn.Parameter(torch.zeros(rows, rank))
        self.down = nn.Parameter(torch.randn(rank, columns) / columns**0.5)

    def forward(self, weight: Tensor) -> Tensor:
        return torch.addmm(weight, self.up, self.down)


class Student(nn.Module):
    def __init__(self, dataset: Dataset, labels: Labels, recipe: Recipe) -> None:
        super().__init__()
        if not labels.is_labelled.all():
            raise SystemExit("A student needs a label for every token. Label them all first.")
        self.dataset = dataset
        self.labels = labels
        self.recipe = recipe
        self.pieces = Pieces(dataset, recipe.base)
        self.reader = pretrained(recipe.base, dropout=0)
        self.base_weights = copy.deepcopy(self.reader.state_dict())
        # In a list, so that it is neither trained nor saved.
        self._base = [copy.deepcopy(self.reader).to(QUICKEST)]
        sample = dataset.sentences_of(Source.CORPUS)
        sample = sample[:: len(sample) // 2_000 + 1]
        self.centre = read_sentences(self._base_topics, self.pieces, sample).mean(0)

        embeddings = self.reader.embeddings
        embeddings.word_embeddings.requires_grad_(recipe.tune_embeddings)
        with torch.no_grad():  # at first a capital changes nothing
            embeddings.token_type_embeddings.weight[1] = embeddings.token_type_embeddings.weight[0]
        if recipe.rank:
            embeddings.position_embeddings.requires_grad_(False)
            for layer in [m for m in self.reader.modules() if isinstance(m, nn.Linear)]:
                layer.weight.requires_grad_(False)
                change = LowRank(layer.weight, recipe.rank).to(DEVICE)
                parametrize.register_parametrization(layer, "weight", change)

        width = self.reader.config.hidden_size
        dimensions = labels.synsets.shape[1]
        self.heads = nn.ModuleDict(
            {
                "use": nn.Linear(width, dimensions),
                "definition": nn.Linear(width, dimensions),
                "topic": nn.Linear(width, width),
            }
        )
        with torch.no_grad():
            self.heads["topic"].weight.copy_(torch.eye(width))
            self.heads["topic"].bias.zero_()
        # A word that no dictionary has still needs a vector, but it matters less.
        self.token_weights = labels.weights(COMMON_WORD) * (0.3 + 0.7 * (labels.sense_counts > 0))
        self.to(DEVICE)

    def states(self, inputs: Inputs) -> Tensor:
        return states_of(self.reader, inputs, self.recipe.capitals)

    def uses(self, inputs: Inputs) -> Tensor:
        return token_vectors(self.heads["use"](self.states(inputs)), inputs)

    def definitions(self, inputs: Inputs) -> Tensor:
        return normalize(self.heads["definition"](passage_means(self.states(inputs), inputs)))

    @torch.no_grad()
    def _base_topics(self, inputs: Inputs) -> Tensor:
        return normalize(passage_means(states_of(self._base[0], inputs), inputs))

    def make_batch(self, passages: Passages) -> Batch:
        inputs = self.pieces.inputs(passages)
        random = np.random.default_rng(passages.first)
        hidden = random.random(len(inputs.tokens)) < self.recipe.masked
        self.pieces.mask(inputs, np.flatnonzero(hidden))
        inputs.capitals[random.random(len(inputs.ids)) < 0.1] = 0  # people skip the shift key
        described = self.dataset.described[passages.first].astype(np.int64)
        describing = np.flatnonzero(described >= 0)
        return Batch(inputs, describing, described[describing])

    def loss(self, batch: Batch) -> Tensor:
        recipe = self.recipe
        labels = self.labels
        inputs = batch.inputs
        states = self.states(inputs)
        uses = token_vectors(self.heads["use"](states), inputs)
        distances = 1 - (uses * labels.vectors(inputs.tokens)).sum(1)
        losses = labels.divergence(inputs.tokens, uses) + recipe.cosine * distances
        weights = self.token_weights[labels.spelling_of[inputs.tokens]]
        loss = (losses * weights).sum() / weights.sum()

        means = passage_means(states, inputs)
        topics = normalize(self.heads["topic"](means))
        wanted = normalize(self._base_topics(inputs) - self.centre)
        loss += recipe.topics * (1 - (topics * wanted).sum(1)).mean()
        if len(batch.described):
            definitions = normalize(self.heads["definition"](means[batch.describing]))
            cosines = definitions @ labels.synsets[batch.described].T
            own = torch.arange(len(cosines), device=DEVICE)
            mistakes = cross_entropy(SHARPNESS * cosines, own)
            distance = 1 - cosines.diagonal().mean()
            loss += recipe.definitions * (recipe.cosine * distance + 0.2 * mistakes)
        return loss

    def adapter(self) -> dict[str, Array]:
        """The heads, and what has to be added to each of the base's weights."""
        arrays = {f"head/{name}": value for name, value in self.heads.named_parameters()}
        for name, value in self.reader.named_parameters():
            if not value.requires_grad:
                continue
            layer, is_low_rank, factor = name.partition(".parametrizations.weight.0.")
            if is_low_rank:
                arrays[f"{factor}/{layer}.weight"] = value
            else:
                arrays[f"change/{name}"] = value - self.base_weights[name]
        return {name: value.detach().cpu().numpy() for name, value in arrays.items()}


def train(data: Path, teacher: Path, folder: Path, recipe: Recipe) -> None:
    """Train, or go on training, and write adapter.npz into `folder`."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    dataset = Dataset.read(data)
    labels = Labels(dataset, teacher)
    student = Student(dataset, labels, recipe)
    corpus = dataset.sentences_of(Source.CORPUS)
    core = dataset.sentences_of(*LABELLED, Source.DEFINITION, Source.DESCRIPTION)
    # The everyday set's definitions are never read, so that they can stand for a user's own.
    targets = dataset.targets_of(Source.DEV_EVERYDAY)
    first, last = dataset.candidate_bounds[[targets[0], targets[-1] + 1]]
    core = core[~np.isin(dataset.described[core], dataset.candidate_synsets[first:last])]
    plans = []
    for _ in range(recipe.passes):
        chosen = corpus[random.random(len(corpus)) < recipe.corpus_share]
        passages = joined(dataset, np.concatenate([chosen, *[core] * REPEATS]), 0.5, random)
        plans += student.pieces.batches(passages, recipe.batch, random)
    rates = [
        {"params": student.reader.parameters(), "lr": recipe.rate},
        {"params": student.heads.parameters(), "lr": 1e-3},
    ]
    fit(student, rates, plans, student.make_batch, folder / "student.pt")

    adapter = student.adapter()
    for name, value in adapter.items():
        if name.startswith("head/") or "token_type" in name:
            adapter[name] = value.astype(np.float16)  # too few and too delicate to be cut down
    packing.write(folder / "adapter.npz", adapter, recipe.fineness)

    def alone(source: Source, tokens: Array) -> Array:
        passages = single(dataset.sentences_of(source))
        return read_tokens(student.uses, student.pieces, passages, tokens).cpu().numpy()

    def in_context(source: Source, tokens: Array) -> Array:
        passages = joined(dataset, dataset.sentences_of(source), 1, random)
        return read_tokens(student.uses, student.pieces, passages, tokens).cpu().numpy()

    synsets = labels.synsets.cpu().numpy()
    definitions = dataset.sentences_of(Source.DEFINITION)
    own = read_sentences(student.definitions, student.pieces, definitions).cpu().numpy()
    print("one sentence:", scoring.report(dataset, alone, synsets))
    print("with neighbours:", scoring.report(dataset, in_context, synsets))
    print("its own definitions:", scoring.report(dataset, alone, own))
