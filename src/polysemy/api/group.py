"""A concordance: the uses of a word, grouped into new senses."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, groupby, islice
from typing import Literal

import numpy as np

from polysemy.analysis.grouping import Grain, contrasted, memberships
from polysemy.api.loading import load
from polysemy.api.model import SenseModel
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.encoder.senses import encoded_senses
from polysemy.lexicon.targets import Target, locate
from polysemy.senses.inventory import Inventory, Meanings, numbered
from polysemy.support.arrays import Array, Strings, bounds_of, top, unit
from polysemy.support.bags import Bags
from polysemy.support.errors import choose
from polysemy.support.files import StrPath
from polysemy.support.parallel import blocks
from polysemy.tagging import contextual, weighted
from polysemy.tagging.batch import Batch, Scores
from polysemy.tagging.tagger import as_target
from polysemy.tagging.tags import Tag, Verdicts
from polysemy.text.document import Document, as_document
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.language import lemma_of
from polysemy.text.tokens import is_word

# Chosen on SemCor by benchmarks/tune_grouping.py.
GRAINS = {"default": Grain(0.01, 0.05, 10), "contextual": Grain(0, 0.05, 10)}
STATIC_SHARED, ENCODED_SHARED = 0.45, 0.95
CLOSE = 5
WINDOW = 12
TELLING_WORDS = 20
EXAMPLES = 5

Use = tuple[Document, int, int]
"""A text, and the word's first token and the one after its last."""


def group(
    targets: Iterable[Target],
    *,
    model: SenseModel | StrPath | None = None,
    method: Literal["default", "contextual"] = "default",
    encoder: str = DEFAULT_ENCODER,
) -> list[Tag]:
    """A tag for each target, whose sense is a group of like uses. The model lends its vectors."""
    grain = choose("method", method, GRAINS)
    model = model if isinstance(model, SenseModel) else load(model)
    tags: dict[int, Tag] = {}
    for word, uses in uses_by_word(model, targets).items():
        batch = batch_of(model.inventory, list(uses.values()), 1)
        vectors = use_vectors(model, word, batch, encoder if method == "contextual" else None)
        groups = _Groups(word, batch, memberships(vectors, grain), vectors)
        verdicts = Verdicts(batch_of(groups.inventory(), list(uses.values()), groups.count), groups)
        tags |= zip(uses, verdicts.tags(0), strict=True)
    return [tags[number] for number in range(len(tags))]


def uses_by_word(model: SenseModel, targets: Iterable[Target]) -> dict[str, dict[int, Use]]:
    """Each word's uses, under their places among the targets."""
    uses: dict[str, dict[int, Use]] = defaultdict(dict)
    document, language = Document(""), model.inventory.language
    for number, target in enumerate(map(as_target, targets)):
        document = document if target.text == document.text else as_document(target.text)
        first, last, _ = locate(document, model.inventory.lexicon, target)
        word = target.word or lemma_of(" ".join(document.tokens[first:last]).lower(), language)
        uses[word if word.isupper() else word.lower()][number] = document, first, last
    return uses


def batch_of(inventory: Inventory, uses: list[Use], senses: int) -> Batch:
    runs = [(document, list(own)) for document, own in groupby(uses, lambda use: use[0])]
    candidates = tuple(range(senses))
    places = [[(first, last, candidates) for _, first, last in own] for _, own in runs]
    return Batch(inventory, [document for document, _ in runs], places)


def use_vectors(model: SenseModel, word: str, batch: Batch, encoder: str | None) -> Array:
    method, space = model.method, model.inventory.working_space
    reader = method if isinstance(method, weighted.WeightedContext) else weighted.WeightedContext()
    windows = (batch.window(block, reader.window) for block in blocks(len(batch), weighted.BLOCK))
    features = (
        weighted.features(space, window.pick(batch.rows), window.distances) for window in windows
    )
    forms = [batch.tokens[at].lower() for at in batch.first.tolist()]
    views = [
        contrasted(unit(np.vstack(list(map(reader.expected, features)))), forms, STATIC_SHARED)
    ]
    if encoder is not None:
        senses = model.inventory.derived(encoded_senses)[encoder]
        encoded = contextual.read(batch, senses, 0)[0], senses.centred(*_close_ups(word, batch))[1]
        views += [contrasted(view, forms, ENCODED_SHARED) for view in encoded]
    return unit(np.hstack(views))


def _close_ups(word: str, batch: Batch) -> tuple[list[list[str]], Array]:
    """The word, uninflected, with only its nearest tokens: grammar shows there, and not topic."""
    starts, ends = (
        np.maximum(batch.low, batch.first - CLOSE),
        np.minimum(batch.high, batch.last + CLOSE),
    )
    sides = zip(starts, batch.first, batch.last, ends, strict=True)
    texts = [[*batch.tokens[a:b], word, *batch.tokens[c:d]] for a, b, c, d in sides]
    places = bounds_of(list(map(len, texts)))[:-1] + batch.first - starts
    return texts, places[:, None] + [0, 1]


class _Groups:
    """One word's groups, which serve as an inventory and as the method that tags with it."""

    def __init__(self, word: str, batch: Batch, logits: Array, vectors: Array) -> None:
        self.word, self.batch, self.logits, self.count = word, batch, logits, logits.shape[1]
        self.members = [np.flatnonzero(logits.argmax(1) == group) for group in range(self.count)]
        self.vectors = vectors
        self.window = batch.window(slice(0, len(batch)), WINDOW)
        self.words = [token.lower() for token in batch.tokens]
        self.telling = self._telling_words()

    def inventory(self) -> Inventory:
        entries = numbered(self.word, list(map(len, self.members)), 0)
        examples = Strings.of(map(self._examples, self.members))
        return Inventory.of(entries, Meanings(Bags.of(self.telling), examples=examples))

    def score(self, batch: Batch) -> Scores:
        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            positions, bags = (
                self.window.positions[targets],
                (self.telling[g] for g in winners % self.count),
            )
            pulls = [
                [bag.get(self.words[at], 0) for at in row]
                for bag, row in zip(bags, positions.tolist(), strict=True)
            ]
            return positions, np.array(pulls) * self.window.inside[targets]

        return Scores(self.logits.ravel(), explain)

    def _telling_words(self) -> list[dict[str, float]]:
        """Words that a group has far more often than the other groups and ordinary text do."""
        space, dull = self.batch.inventory.working_space, {*FUNCTION_WORDS, ""}
        dull.update(self.words[at] for at in self.batch.first.tolist())
        contexts = self.window.pick(np.array(self.words, object), "")
        counts = [
            Counter(chain.from_iterable(map(set, contexts[own].tolist()))) for own in self.members
        ]
        totals, bags = sum(counts, Counter[str]()), []
        for own, found in zip(self.members, counts, strict=True):
            words = [word for word in found if word not in dull and is_word(word)]
            inside, everywhere = (
                np.array([side[word] for word in words]) for side in (found, totals)
            )
            usual = WINDOW * np.append(space.vectors.frequencies, 0)[space.vectors.rows(words)]
            expected = (everywhere - inside + 1) / (len(self.batch) - len(own) + 100) + usual
            scores = (
                inside
                * np.log(1 + inside / len(own) / expected)
                * (inside / everywhere)
                / (1 + 100 * usual)
            )
            bags.append(
                {words[at]: float(scores[at] / len(own)) for at in top(scores, TELLING_WORDS)}
            )
        return bags

    def _examples(self, members: Array) -> str:
        """The uses nearest to the group's centre, each with some words on either side."""
        typical = members[top(self.vectors[members] @ self.vectors[members].sum(0), 10 * EXAMPLES)]
        lines = []
        for use in typical:
            document, low = self.batch.documents[self.batch.document_of[use]], self.batch.low[use]
            first, last = self.batch.first[use] - low - WINDOW, self.batch.last[use] - low + WINDOW
            start, end = document.span(max(first, 0), min(last, len(document.tokens)))
            lines.append(
                "… " * int(first > 0)
                + " ".join(document.text[start:end].split())
                + " …" * int(last < len(document.tokens))
            )
        return "\n".join(islice(dict.fromkeys(lines), EXAMPLES))
