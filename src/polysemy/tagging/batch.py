"""Targets in columns, which is how every method reads them."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple, Protocol, Self, runtime_checkable

import numpy as np

from polysemy.lexicon.targets import Place
from polysemy.senses.inventory import Inventory
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, Memo, bounds_of, owners
from polysemy.text.document import Document


class Batch:
    """Documents laid end to end, and their targets. Every target has at least one candidate."""

    def __init__(
        self, inventory: Inventory, documents: Sequence[Document], places: Sequence[list[Place]]
    ) -> None:
        self.inventory, self.documents, self.places = inventory, documents, places
        self.tokens = list(chain.from_iterable(document.tokens for document in documents))
        self.document_bounds = bounds_of([len(document.tokens) for document in documents])
        self.document_of = np.arange(len(documents)).repeat(list(map(len, places)))
        first, last, senses = zip(*chain.from_iterable(places), strict=True)
        self.low, self.high = self.document_bounds[[self.document_of, self.document_of + 1],]
        self.first, self.last = self.low + np.array([first, last])
        self.senses = np.fromiter(chain.from_iterable(senses), np.int64)
        self.bounds = bounds_of(list(map(len, senses)))
        self.target_of = owners(self.bounds)

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def rows(self) -> Array:
        """Each token's row among the word vectors."""
        return self.inventory.working_space.vectors.rows(self.tokens)

    @cached_property
    def sentence_starts(self) -> Array:
        documents = zip(self.document_bounds.tolist(), self.documents, strict=False)
        return np.array([low + at for low, d in documents if d.tokens for at in d.sentences])

    @cached_property
    def log_priors(self) -> Array:
        logs: Array = np.log(np.maximum(self.inventory.priors[self.senses], 1e-6))
        return logs

    def candidates(self, targets: slice) -> slice:
        return slice(self.bounds[targets.start], self.bounds[targets.stop])

    def usable_width(self, window: int) -> int:
        """A window wider than the text would only take memory."""
        return max(1, min(window, len(self.tokens)))

    def window(self, targets: slice, width: int) -> "Window":
        first, last = self.first[targets], self.last[targets]
        return Window.around(first, last, self.low[targets], self.high[targets], width)

    def contrasts(self, winners: Array, rivals: Array) -> Array:
        """The differences between these candidates' vectors."""
        vectors_of = self.inventory.vectors_of
        differences: Array = vectors_of(self.senses[winners]) - vectors_of(self.senses[rivals])
        return differences

    def case_evidence(self) -> Array:
        """The log-likelihood of each target's first letter under each candidate."""
        words, before = (
            map(self.tokens.__getitem__, at.tolist()) for at in (self.first, self.first - 1)
        )
        cases = np.fromiter(map(_CASES.__getitem__, words), np.int8)
        cases *= np.fromiter(map(_CONTINUES.__getitem__, before), bool) & (self.first > self.low)
        cases *= np.array([not document.text.islower() for document in self.documents])[
            self.document_of
        ]
        rates = self.inventory.capitalised[self.senses]
        evidence: Array = np.log(0.5 + cases[self.target_of] * (rates - 0.5))
        return evidence


def case_of(token: str) -> int:
    """1 for a capital, -1 for a small letter, 0 for neither."""
    return token[:1].isupper() - token[:1].islower()


def continues_sentence(token: str) -> bool:
    """Whether a capital after this token would say something about the word that has it."""
    return token == "," or token.islower()


_CASES, _CONTINUES = Memo(case_of, 50_000), Memo(continues_sentence, 50_000)


class Window(NamedTuple):
    """The tokens around each target: a row for each, with the nearest in the middle."""

    positions: Array
    inside: Array
    """False beyond the text's ends."""

    @classmethod
    def around(cls, first: Array, last: Array, low: Array, high: Array, width: int) -> "Window":
        steps = np.arange(width)
        positions = np.concatenate([first[:, None] + (steps - width), last[:, None] + steps], 1)
        inside = (positions >= low[:, None]) & (positions < high[:, None])
        return cls(positions * inside, inside)

    @property
    def distances(self) -> Array:
        return _distances(self.positions.shape[1] // 2)

    def pick(self, values: Array, outside: int | str = -1) -> Array:
        return np.where(self.inside, values[self.positions], outside)


@lru_cache(16)
def _distances(width: int) -> Array:
    distances: Array = np.abs(np.arange(2 * width, dtype=np.float32) - width + 0.5) + 0.5
    return distances


Explain = Callable[[slice, Array, Array], tuple[Array, Array]]
"""From some targets and two candidates of each: a row of tokens for each target, and how much
each token favours the first candidate."""


class Scores(NamedTuple):
    logits: Array
    """One for each candidate; a softmax over a target's gives their probabilities."""
    explain: Explain | None = None


class Method(Protocol):
    """A frozen dataclass whose fields are its options and what it has learned."""

    def score(self, batch: Batch) -> Scores: ...


@runtime_checkable
class FittedMethod(Method, Protocol):
    """A method that has learned something, which is saved with the model."""

    def to_record(self) -> Record: ...

    @classmethod
    def from_record(cls, record: Record) -> Self: ...
