"""What a method reads, which is a batch of targets in columns, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple, Protocol, Self, runtime_checkable

import numpy as np

from polysemy.lexicon.spelling import is_unlike_a_word
from polysemy.lexicon.targets import Place
from polysemy.senses.inventory import Inventory
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, bounds_of, owners
from polysemy.tagging.case import CASE_OF, CONTINUES_SENTENCE, case_likelihood
from polysemy.text.document import Document

MIN_PRIOR = 1e-6
MOST_MARKS = 4
"""A word that stands alone has at most so many quotation marks and stops around it."""


class Batch:
    """Documents laid end to end, their targets, and the targets' candidates, likewise end to end.

    A position is a place in `tokens`. Every target has at least one candidate.

    Attributes:
        document_bounds: The position at which each document starts, and last the end.
        document_of: Each target's document.
        first: Each target's first position.
        last: The position after each target.
        low: The first position of each target's document.
        high: The position after each target's document.
        senses: Each candidate's row in the inventory.
        bounds: The candidate at which each target's candidates start, and last the end.
        target_of: Each candidate's target.
    """

    def __init__(
        self, inventory: Inventory, documents: Sequence[Document], places: Sequence[list[Place]]
    ) -> None:
        self.inventory = inventory
        self.documents = documents
        self.places = places
        self.tokens = list(chain.from_iterable(document.tokens for document in documents))
        self.document_bounds = bounds_of([len(document.tokens) for document in documents])

        targets = list(chain.from_iterable(places))
        self.document_of = np.arange(len(documents)).repeat([len(own) for own in places])
        self.low = self.document_bounds[self.document_of]  # (targets,)
        self.high = self.document_bounds[self.document_of + 1]
        self.first = self.low + np.array([target.first for target in targets])
        self.last = self.low + np.array([target.last for target in targets])

        senses = [target.senses for target in targets]
        self.senses = np.fromiter(chain.from_iterable(senses), np.int64)  # (candidates,)
        self.bounds = bounds_of([len(own) for own in senses])  # (targets + 1,)
        self.target_of = owners(self.bounds)  # (candidates,)

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def rows(self) -> Array:
        """Each token's row among the word vectors."""
        return self.inventory.working_space.vectors.rows(self.tokens)

    @cached_property
    def sentence_starts(self) -> Array:
        """The position at which each sentence starts."""
        starts = []
        for low, document in zip(self.document_bounds[:-1].tolist(), self.documents, strict=True):
            if document.tokens:
                starts += [low + first for first in document.sentences]
        return np.array(starts)

    @cached_property
    def log_priors(self) -> Array:
        """One for each candidate."""
        logs: Array = np.log(np.maximum(self.inventory.priors[self.senses], MIN_PRIOR))
        return logs

    @cached_property
    def is_alone(self) -> Array:
        """Whether each target is the only word of its document."""
        is_alone = self.high - self.low - (self.last - self.first) <= MOST_MARKS
        for target in np.flatnonzero(is_alone).tolist():
            before = self.tokens[self.low[target] : self.first[target]]
            after = self.tokens[self.last[target] : self.high[target]]
            is_alone[target] = not any(token[:1].isalnum() for token in before + after)
        alone: Array = is_alone
        return alone

    @cached_property
    def is_acronym(self) -> Array:
        """Whether each target is written as no plain word is, like "MRI", "mRNA" and "B12"."""
        return np.array([is_unlike_a_word(self.tokens[at]) for at in self.first.tolist()])

    def only(self, targets: Array) -> "Batch":
        """A batch of these targets, which must ascend, and of the documents that hold them."""
        every = list(chain.from_iterable(self.places))
        places: dict[int, list[Place]] = {}
        for target in targets.tolist():
            places.setdefault(int(self.document_of[target]), []).append(every[target])
        documents = [self.documents[number] for number in places]
        return Batch(self.inventory, documents, list(places.values()))

    def candidates(self, targets: slice) -> slice:
        """The candidates of a run of targets."""
        return slice(self.bounds[targets.start], self.bounds[targets.stop])

    def usable_width(self, window: int) -> int:
        """A window wider than the text would only take memory."""
        return max(1, min(window, len(self.tokens)))

    def window(self, targets: slice, width: int) -> "Window":
        """`width` tokens on each side of each of these targets."""
        return Window.around(
            self.first[targets], self.last[targets], self.low[targets], self.high[targets], width
        )

    def contrasts(self, winners: Array, rivals: Array) -> Array:
        """The differences between these candidates' vectors."""
        vectors_of = self.inventory.vectors_of
        differences: Array = vectors_of(self.senses[winners]) - vectors_of(self.senses[rivals])
        return differences

    def case_evidence(self) -> Array:
        """The log-likelihood of each target's first letter under each candidate."""
        tokens = self.tokens
        firsts = self.first.tolist()
        cases = np.array([CASE_OF[tokens[at]] for at in firsts], np.int8)  # (targets,)

        # Case says nothing at the start of a sentence, or in a text that has no capitals at all.
        is_continuation = np.array([CONTINUES_SENTENCE[tokens[at - 1]] for at in firsts])
        has_capitals = np.array([not document.text.islower() for document in self.documents])
        cases *= is_continuation & (self.first > self.low) & has_capitals[self.document_of]

        capitalised = self.inventory.capitalised[self.senses]  # (candidates,)
        evidence: Array = np.log(case_likelihood(capitalised, cases[self.target_of]))
        return evidence


class Window(NamedTuple):
    """The tokens around each target: a row for each, with the nearest in the middle."""

    positions: Array  # (targets, 2 * width)
    inside: Array
    """False beyond the text's ends, where `positions` is 0."""

    @classmethod
    def around(cls, first: Array, last: Array, low: Array, high: Array, width: int) -> "Window":
        """Around tokens `first` to `last`, in texts that run from `low` to `high`."""
        steps = np.arange(width)
        before = first[:, None] + (steps - width)
        after = last[:, None] + steps
        positions = np.concatenate([before, after], axis=1)
        inside = (positions >= low[:, None]) & (positions < high[:, None])
        return cls(positions * inside, inside)

    @property
    def distances(self) -> Array:
        """Each column's distance from the target: 3, 2, 1, 1, 2, 3 for a width of 3."""
        return _distances(self.positions.shape[1] // 2)

    def pick(self, values: Array, outside: int | str = -1) -> Array:
        """From a value for each token, those in the window; `outside` beyond the text's ends."""
        return np.where(self.inside, values[self.positions], outside)


@lru_cache(16)
def _distances(width: int) -> Array:
    outward = np.arange(1, width + 1, dtype=np.float32)
    return np.concatenate([outward[::-1], outward])


Explain = Callable[[slice, Array, Array], tuple[Array, Array]]
"""From some targets and two candidates of each: a row of positions for each target, and how much
the token at each favours the first candidate."""


@dataclass(frozen=True, eq=False)
class Scores:
    logits: Array
    """One for each candidate; a softmax over a target's gives their probabilities."""
    explain: Explain | None = None
    """Called only if someone looks at a tag's clues."""
    fits: Array | None = None
    """One for each candidate: its cosine with the use, which is low if it is not the sense."""
    names: Array | None = None
    """One for each target: the best cosine of its use with a person, a place or a group."""
    encoded: tuple[Array, Array] | None = None
    """An encoder's vectors of each target's use and topic, so that lessons need not ask again."""
    signs: dict[str, Array] | None = None
    """For a glossary, one for each target under each name: more evidence that some sense fits."""
    absent: Array | None = None
    """For each target, the probability that no sense fits, if the method judges that itself."""


class Method(Protocol):
    """A frozen dataclass whose fields are its options and what it has learned."""

    def score(self, batch: Batch) -> Scores: ...


@runtime_checkable
class FittedMethod(Method, Protocol):
    """A method that has learned something, which is saved with the model."""

    def to_record(self) -> Record: ...

    @classmethod
    def from_record(cls, record: Record) -> Self: ...
