"""Train the default method's small network, which guesses the teacher's vector for a use.

`polysemy.tagging.predictor` is the same network in NumPy.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, normalize, relu

import polysemy
from polysemy.support.arrays import Array, Strings, index_of, owners
from polysemy.tagging.predictor import (
    ADJACENT,
    MARKS,
    OUTPUT_SCALE,
    OUTSIDE,
    UNKNOWN,
    row_of,
    shipped_predictor,
)
from training.encoder import packing, scoring
from training.encoder.dataset import DEVELOPMENT, LABELLED, Dataset, Source
from training.encoder.labels import Labels
from training.encoder.loop import DEVICE, fit, half_precision, on_device

COMMON_WORD = 1_500
WORD_LENGTH = 4


@dataclass(frozen=True)
class Recipe:
    words: int = 60_000
    width: int = 128
    hidden: int = 384
    heads: int = 2
    window: int = 16
    steps: int = 12_000
    batch: int = 16_384
    rate: float = 3e-3
    word_rate: float = 6e-3
    dropped: float = 0.05
    """The chance that a context word is read as unknown."""
    dropout: float = 0.05
    cosine: float = 1
    static: float = 1
    """What the starter's word vectors count for, beside the labels, in a word's first vector."""
    known_senses: float = 1
    """How much more often a token is drawn if people labelled it, or substitution did."""
    written: float = 1
    """The same, over and above that, for the model-written sentences."""
    start: bool = False
    """Go on from the predictor that ships, with its vocabulary. The sizes must be its own."""
    fineness: float = 5


class Predictor(nn.Module):
    def __init__(self, dataset: Dataset, labels: Labels, recipe: Recipe) -> None:
        super().__init__()
        self.labels = labels
        self.recipe = recipe
        if recipe.start:
            self.vocabulary = shipped_predictor().vocabulary
        else:
            self.vocabulary = _vocabulary(dataset, labels, recipe.words)
        index = index_of(self.vocabulary)
        word_of_form = np.array([row_of(form, index) for form in labels.forms], np.int32)
        self._word_of_spelling = word_of_form[labels.form_of]
        self.word_of = on_device(self._word_of_spelling[dataset.tokens])  # (tokens,)
        self.sentence_of = on_device(owners(dataset.sentence_bounds).astype(np.int32))
        self.has_capital = on_device(np.array([w.strip()[:1].isupper() for w in dataset.words]))
        self.steps = torch.arange(-recipe.window, recipe.window + 1, device=DEVICE)

        # Words with several senses are drawn, the commonest less often than they occur.
        chances = labels.weights(COMMON_WORD) * (
            0.1 * (labels.sense_counts == 1) + (labels.sense_counts > 1)
        )
        left_out = (*DEVELOPMENT, Source.DEFINITION, Source.DESCRIPTION, Source.ACRONYM)
        usable = on_device(~dataset.tokens_from(*left_out)) & labels.is_labelled
        self.usable = usable.nonzero()[:, 0]
        is_known = on_device(dataset.tokens_from(*LABELLED))[self.usable]
        favour = torch.where(is_known, recipe.known_senses, 1)
        is_written = on_device(dataset.tokens_from(Source.WRITTEN))[self.usable]
        favour = favour * torch.where(is_written, recipe.written, 1)
        self.draws = (favour * chances[labels.spelling_of[self.usable]]).double().cumsum(0)

        width = recipe.width
        dimensions = labels.synsets.shape[1]
        self.words = nn.Parameter(self._first_vectors(dataset))
        self.capital = nn.Parameter(torch.zeros(width))
        self.queries = nn.Linear(width, recipe.heads * width)
        distances = self.steps.abs().clamp(min=1).log()
        self.nearness = nn.Parameter(-0.5 * distances.repeat(recipe.heads, 1))
        self.hidden = nn.Linear((2 * ADJACENT + 1 + recipe.heads) * width, recipe.hidden)
        self.gate = nn.Linear(width, recipe.hidden)
        self.output = nn.Linear(recipe.hidden + (1 + recipe.heads) * width, dimensions)
        if recipe.start:
            shipped = {"words": shipped_predictor().words, **shipped_predictor().layers}
            self.load_state_dict({name: torch.from_numpy(own) for name, own in shipped.items()})
        self.to(DEVICE)

    def _first_vectors(self, dataset: Dataset) -> Tensor:
        """Where each word starts. Most are too rare among the labels to move far from there."""
        labels = self.labels
        sums = torch.zeros(len(self.vocabulary), labels.steps.shape[1], device=DEVICE)
        for tokens in labels.is_labelled.nonzero()[:, 0].split(2**20):
            sums.index_add_(0, self.word_of[tokens], labels.vectors(tokens))
        spellings = np.flatnonzero(np.diff(dataset.spelling_bounds))
        first_synsets = dataset.spelling_synsets[dataset.spelling_bounds[spellings]]
        sums.index_add_(
            0, on_device(self._word_of_spelling[spellings]), labels.synsets[first_synsets]
        )
        features = normalize(sums)  # (vocabulary, dimensions)
        if self.recipe.static:
            space = polysemy.load().inventory.working_space
            static = on_device(space[space.vectors.rows(self.vocabulary)])
            features = torch.cat([features, self.recipe.static * static], 1)
        axes = torch.linalg.eigh(features.T @ features).eigenvectors.flip(1)  # the main one first
        columns = torch.arange(self.recipe.width) % len(axes)
        return WORD_LENGTH * normalize(features @ axes[:, columns])

    def forward(self, tokens: Tensor) -> Tensor:
        """A vector for each token. It is short where the context leaves the sense open."""
        recipe = self.recipe
        middle = recipe.window
        wanted = tokens[:, None] + self.steps
        places = wanted.clamp(0, len(self.word_of) - 1)
        inside = (self.sentence_of[places] == self.sentence_of[tokens][:, None]) & (
            places == wanted
        )
        words = self.word_of[places]  # (targets, places)
        capitals = self.has_capital[self.labels.spelling_of[tokens]] & inside[:, middle - 1]
        if self.training:
            dropped = torch.rand(words.shape, device=DEVICE) < recipe.dropped
            words = words.masked_fill(dropped & (self.steps != 0), UNKNOWN)
        words = words.masked_fill(~inside, OUTSIDE)
        with half_precision(DEVICE.type == "cuda"):  # on a CPU, small products are slower so
            around = nn.functional.embedding(words, self.words)
            target = around[:, middle] + capitals[:, None] * self.capital  # (targets, width)
            queries = self.queries(target).unflatten(1, (recipe.heads, -1))
            attention = queries @ around.mT / recipe.width**0.5 + self.nearness
            attention = attention.masked_fill(~inside[:, None], -1e4).softmax(2)
            context = (attention @ around).flatten(1)  # (targets, heads * width)
            left = around[:, middle - ADJACENT : middle].flatten(1)
            right = around[:, middle + 1 : middle + ADJACENT + 1].flatten(1)
            hidden = relu(self.hidden(torch.cat([target, context, left, right], 1)))
            hidden = dropout(hidden * (1 + self.gate(target)), recipe.dropout, self.training)
            return self.output(torch.cat([target, context, hidden], 1)).float() * OUTPUT_SCALE

    def loss(self, _: object) -> Tensor:
        chances = torch.rand(self.recipe.batch, device=DEVICE, dtype=torch.double)
        tokens = self.usable[torch.searchsorted(self.draws, chances * self.draws[-1])]
        uses = self(tokens)
        errors = (uses - self.labels.vectors(tokens)).square().sum(1)
        return (self.labels.divergence(tokens, uses) + self.recipe.cosine * errors).mean()


def _vocabulary(dataset: Dataset, labels: Labels, size: int) -> list[str]:
    """The marks, and the commonest words."""
    vocabulary = list(MARKS)
    counts = np.bincount(labels.form_of[dataset.tokens], minlength=len(labels.forms))
    commonest = labels.forms[np.argsort(-counts, kind="stable")]
    vocabulary += [form for form in commonest if not form[:1].isdigit()][:size]
    return vocabulary


def train(data: Path, teacher: Path, folder: Path, recipe: Recipe) -> None:
    """Train, or go on training, and write predictor.npz into `folder`."""
    torch.manual_seed(0)
    dataset = Dataset.read(data)
    labels = Labels(dataset, teacher)
    predictor = Predictor(dataset, labels, recipe)
    layers = [value for name, value in predictor.named_parameters() if name != "words"]
    rates = [
        {"params": [predictor.words], "lr": recipe.word_rate},
        {"params": layers, "lr": recipe.rate, "weight_decay": 0.02},
    ]
    fit(predictor, rates, range(recipe.steps), int, folder / "predictor.pt")

    arrays = {name: value.detach().cpu().numpy() for name, value in predictor.named_parameters()}
    arrays |= {name: value.astype(np.float16) for name, value in arrays.items() if name != "words"}
    arrays["vocabulary"] = Strings.of(predictor.vocabulary).utf8
    packing.write(folder / "predictor.npz", arrays, recipe.fineness)

    @torch.no_grad()
    def read(source: Source, tokens: Array) -> Array:
        return predictor(on_device(tokens)).cpu().numpy()

    print(scoring.report(dataset, read, labels.synsets.cpu().numpy()))
