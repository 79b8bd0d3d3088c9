"""Train the teacher on labelled sentences, and let it label every token of the dataset.

The teacher is two large transformers, one for uses and one for definitions. It is too slow to
ship, but it makes the space that the small networks learn, and WordNet's vectors in it.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from polysemy.support.arrays import Array, owners
from polysemy.support.progress import track
from training.encoder import scoring
from training.encoder.batches import Inputs, Passages, Pieces, joined, single
from training.encoder.choices import Choices, LossWeights, choice_loss, choices_in
from training.encoder.dataset import LABELLED, Dataset, Source
from training.encoder.labels import LABELLED_TOKENS, LABELS, SYNSETS, as_steps
from training.encoder.loop import DEVICE, QUICKEST, fit, loaded, on_device, save
from training.encoder.transformer import (
    READING_BATCH,
    passage_means,
    pretrained,
    read_sentences,
    read_tokens,
    states_of,
    token_vectors,
)

LEXICOGRAPHER_FILES = 45
LENGTH_GROUPS = 3


@dataclass(frozen=True)
class Recipe(LossWeights):
    use_base: str = "FacebookAI/roberta-large"
    definition_base: str = "intfloat/e5-base-v2"
    dimensions: int = 128
    passes: int = 3
    batch: int = 6_144
    """Pieces of labelled text in a step."""
    use_rate: float = 4e-5
    definition_rate: float = 5e-5
    """0 leaves the definitions' transformer as it is."""
    head_rate: float = 7e-4
    masked: float = 0.04
    joined: float = 0.5
    without: tuple[str, ...] = ()
    """Sources to leave out, such as MASC."""


class Batch(NamedTuple):
    inputs: Inputs
    choices: Choices
    definitions: list[Inputs]
    """Of the choices' synsets, the shortest first, in a few groups of like length."""
    definition_of: Array  # (synsets,) places in those groups, laid end to end


class Teacher(nn.Module):
    def __init__(self, dataset: Dataset, recipe: Recipe, folder: Path) -> None:
        super().__init__()
        self.dataset = dataset
        self.recipe = recipe
        self.use_pieces = Pieces(dataset, recipe.use_base)
        self.definition_pieces = Pieces(dataset, recipe.definition_base)
        self.definitions = dataset.sentences_of(Source.DEFINITION)  # (synsets,)
        self.use_reader = pretrained(recipe.use_base, dropout=0.1)
        self.definition_reader = pretrained(recipe.definition_base, dropout=0.05)
        self.use_reader.embeddings.word_embeddings.requires_grad_(False)
        # A step reads ten times more definition than text, so only the upper layers learn.
        layers = self.definition_reader.encoder.layer
        self.definition_reader.requires_grad_(False)
        layers[len(layers) // 2 :].requires_grad_(True)

        untuned = self._untuned_means(folder / "untuned.pt")
        self.centre = untuned.mean(0)
        self.untuned = normalize(untuned - self.centre)  # (synsets, width)
        linked = on_device(owners(dataset.link_bounds))
        sums = torch.zeros_like(untuned).index_add(0, linked, self.untuned[dataset.links])
        self.neighbourhoods = normalize(sums)  # (synsets, width)
        self.files = on_device(dataset.lexicographer_files)

        width = untuned.shape[1]
        size = recipe.dimensions
        self.use_head = nn.Linear(self.use_reader.config.hidden_size, size)
        self.own = nn.Linear(width, size, bias=False)
        self.near = nn.Linear(width, size, bias=False)
        self.file = nn.Embedding(LEXICOGRAPHER_FILES, size)
        self.mixer = nn.Sequential(nn.Linear(2 * width, 1024), nn.GELU(), nn.Linear(1024, size))
        self.threshold = nn.Parameter(torch.tensor(0.45))
        # Start from the definitions' own main axes, so that unlabelled synsets are placed well.
        axes = torch.linalg.eigh((self.untuned.T @ self.untuned).cpu()).eigenvectors[:, -size:].T
        with torch.no_grad():
            self.own.weight.copy_(axes)
            self.near.weight.copy_(0.4 * axes)
            self.file.weight.zero_()
            self.mixer[-1].weight.mul_(0.01)
            self.mixer[-1].bias.zero_()
        self.to(DEVICE)

    def _untuned_means(self, path: Path) -> Tensor:
        """These take minutes on a CPU, so they are kept for when a run is resumed."""
        if not path.exists():
            means = read_sentences(self._mean, self.definition_pieces, self.definitions)
            save(path, means=means)
        return torch.load(path, map_location=DEVICE)["means"]

    def uses(self, inputs: Inputs) -> Tensor:
        return token_vectors(self.use_head(states_of(self.use_reader, inputs)), inputs)

    def senses(self, synsets: Tensor, means: Tensor) -> Tensor:
        """Unit vectors from the definitions' mean states, and from WordNet's graph."""
        own = normalize(means - self.centre)
        # Without the graph at times, so that a definition alone says nearly as much.
        kept = torch.rand(len(synsets), 1, device=DEVICE) > (0.3 if self.training else -1)
        near = kept * self.neighbourhoods[synsets]
        mixed = self.mixer(torch.cat([own, near], 1))
        return normalize(
            self.own(own) + self.near(near) + kept * self.file(self.files[synsets]) + mixed
        )

    @torch.no_grad()
    def all_senses(self) -> Array:
        means = self.untuned + self.centre
        if self.recipe.definition_rate:
            means = read_sentences(self._mean, self.definition_pieces, self.definitions)
        return self.senses(torch.arange(len(means), device=DEVICE), means).cpu().numpy()

    def _mean(self, inputs: Inputs) -> Tensor:
        return passage_means(states_of(self.definition_reader, inputs), inputs)

    def make_batch(self, passages: Passages) -> Batch:
        inputs = self.use_pieces.inputs(passages)
        choices = choices_in(self.dataset, inputs)
        random = np.random.default_rng(passages.first)
        hidden = choices.targets[random.random(len(choices.targets)) < self.recipe.masked]
        self.use_pieces.mask(inputs, hidden)

        synsets = choices.synsets
        lengths = self.definition_pieces.lengths(single(self.definitions[synsets]))
        order = np.argsort(lengths)
        # Most definitions are short, so the groups of long ones are small.
        cuts = [len(order) - len(order) // 2**group for group in range(1, LENGTH_GROUPS + 1)]
        parts = np.split(self.definitions[synsets[order]], cuts)
        definitions = [self.definition_pieces.inputs(single(part)) for part in parts if len(part)]
        return Batch(inputs, choices, definitions, order.argsort())

    def loss(self, batch: Batch) -> Tensor:
        recipe = self.recipe
        choices = batch.choices
        uses = self.uses(batch.inputs)[choices.targets]
        if recipe.definition_rate:
            means = torch.cat([self._mean(part) for part in batch.definitions])[batch.definition_of]
        else:
            means = self.untuned[choices.synsets] + self.centre
        senses = self.senses(choices.synsets, means)
        return choice_loss(uses, senses, choices, self.threshold, recipe) / (recipe.batch / 10)


def train(data: Path, folder: Path, recipe: Recipe, label: bool = True) -> None:
    """Train, or go on training, and write WordNet's vectors and the labels into `folder`.

    Args:
        label: Whether to label the dataset, which takes hours without a GPU.
    """
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    dataset = Dataset.read(data)
    teacher = Teacher(dataset, recipe, folder)
    sources = [source for source in LABELLED if source.name not in recipe.without]
    labelled = np.unique(dataset.sentence_bounds.searchsorted(dataset.targets, "right") - 1)
    sentences = np.intersect1d(dataset.sentences_of(*sources), labelled)
    plans = []
    for _ in range(recipe.passes):
        passages = joined(dataset, sentences, recipe.joined, random)
        plans += teacher.use_pieces.batches(passages, recipe.batch, random)
    heads = [value for name, value in teacher.named_parameters() if "_reader." not in name]
    rates = [
        {"params": teacher.use_reader.parameters(), "lr": recipe.use_rate},
        {"params": teacher.definition_reader.parameters(), "lr": recipe.definition_rate},
        {"params": heads, "lr": recipe.head_rate},
    ]
    fit(teacher, rates, plans, teacher.make_batch, folder / "teacher.pt")

    def read(source: Source, tokens: Array) -> Array:
        passages = joined(dataset, dataset.sentences_of(source), 1, random)
        return read_tokens(teacher.uses, teacher.use_pieces, passages, tokens).cpu().numpy()

    synsets = teacher.all_senses()
    np.save(folder / SYNSETS, synsets)
    print(scoring.report(dataset, read, synsets), flush=True)
    if label:
        _label(teacher, folder, random)


@torch.no_grad()
def _label(teacher: Teacher, folder: Path, random: np.random.Generator) -> None:
    """Write the vector of every token of the dataset."""
    dataset = teacher.dataset
    passages = joined(dataset, np.arange(len(dataset.sources)), 1, random)
    batches = teacher.use_pieces.batches(passages, READING_BATCH, random)
    shape = (len(dataset.tokens), teacher.recipe.dimensions)
    labels = torch.zeros(shape, dtype=torch.int8, device=DEVICE)
    teacher.use_reader.to(QUICKEST)  # quicker than casting at each layer
    for inputs in track(loaded(batches, teacher.use_pieces.inputs), "Labelling", len(batches)):
        labels[inputs.tokens] = as_steps(teacher.uses(inputs))
    np.save(folder / LABELLED_TOKENS, np.ones(len(labels), bool))
    np.save(folder / LABELS, labels.cpu().numpy())
