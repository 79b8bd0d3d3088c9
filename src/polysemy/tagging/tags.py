"""What tagging returns."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from polysemy.senses.sense import Sense
from polysemy.support.arrays import Array, Memo, softmax
from polysemy.tagging.batch import Batch, Method
from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS

MAX_CLUES = 3
CLUE_SHARE = 0.25
CLUE_BLOCK = 128


class Clue(NamedTuple):
    """A context word that spoke for the chosen sense, against the runner-up."""

    text: str
    start: int
    end: int


class Tag:
    """A word of a text and its sense. `start` and `end` count characters of the text as given."""

    __slots__ = ("_target", "_verdicts", "confidence", "end", "sense", "start", "text")

    def __init__(
        self,
        start: int,
        end: int,
        text: str,
        sense: Sense | None = None,
        confidence: float | None = None,
        verdicts: "Verdicts | Copied | None" = None,
        target: int = 0,
    ) -> None:
        self.start, self.end, self.text = start, end, text
        self.sense, self.confidence = sense, confidence
        self._verdicts, self._target = verdicts, target

    @property
    def scores(self) -> dict[str, float]:
        """Each sense's probability by its id, likeliest first."""
        return self._verdicts.scores(self._target) if self._verdicts else {}

    @property
    def clues(self) -> list[Clue]:
        """The context words that decided, strongest first; none if only the prior did."""
        return self._verdicts.clues(self._target) if self._verdicts and self.sense else []

    def to_dict(self, details: bool = True) -> dict[str, Any]:
        """The tag, ready for JSON; with its scores and clues if `details`."""
        sense = self.sense
        record: dict[str, Any] = {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "sense": sense and sense.id,
            **({"synset": sense.synset} if sense and sense.synset else {}),
            "label": sense and sense.label,
            "confidence": self.confidence and round(self.confidence, 4),
        }
        if details:
            record["scores"] = {id: round(score, 4) for id, score in self.scores.items()}
            record["clues"] = [{"text": t, "start": at, "end": end} for t, at, end in self.clues]
        return record

    def __reduce__(self) -> tuple[Any, ...]:
        details = Copied(self.scores, self.clues)
        return Tag, (self.start, self.end, self.text, self.sense, self.confidence, details)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tag) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        verdict = f"{self.sense.id!r}, {self.sense.label!r}" if self.sense else "no sense"
        confidence = "" if self.confidence is None else f", {self.confidence:.0%}"
        return f"Tag({self.text!r}, {self.start}-{self.end}, {verdict}{confidence})"

    def _repr_html_(self) -> str:
        from polysemy.display.notebook import tag_html

        return tag_html(self)

    def _identity(self) -> tuple[object, ...]:
        return self.start, self.end, self.text, self.sense and self.sense.id


class Copied:
    """One tag's details, for a copy that leaves its batch and its model behind."""

    def __init__(self, scores: dict[str, float], clues: list[Clue]) -> None:
        self._scores, self._clues = scores, clues

    def scores(self, target: int) -> dict[str, float]:
        return dict(self._scores)

    def clues(self, target: int) -> list[Clue]:
        return list(self._clues)


class Verdicts:
    """A method's findings for a batch. Scores and clues become objects only when looked at."""

    def __init__(self, batch: Batch, method: Method) -> None:
        self._batch = batch
        self._clues: dict[int, list[tuple[Document, list[int]]]] = {}
        logits, self._explain = method.score(batch)
        self._probabilities = softmax(logits.astype(float), batch.bounds)
        self._ranked = np.lexsort((-logits, batch.target_of))

    def tags(self, min_confidence: float) -> Iterator[Tag]:
        batch, views = self._batch, self._batch.inventory.views
        winners = self._ranked[batch.bounds[:-1]]
        documents = map(batch.documents.__getitem__, batch.document_of.tolist())
        columns = batch.senses[winners].tolist(), self._probabilities[winners].tolist()
        verdicts = zip(documents, chain.from_iterable(batch.places), *columns, strict=True)
        for target, (document, (first, last, _), row, confidence) in enumerate(verdicts):
            offsets = document.offsets
            start, end = offsets[2 * first], offsets[2 * last - 1]
            sense = views[row] if confidence >= min_confidence else None
            yield Tag(start, end, document.text[start:end], sense, confidence, self, target)

    def scores(self, target: int) -> dict[str, float]:
        ids, probabilities, bounds = self._ranking
        own = slice(bounds[target], bounds[target + 1])
        return dict(zip(ids[own], probabilities[own], strict=True))

    def clues(self, target: int) -> list[Clue]:
        block, place = divmod(target, CLUE_BLOCK)
        if block not in self._clues:
            self._clues[block] = self._find_clues(
                slice(target - place, min(target - place + CLUE_BLOCK, len(self._batch)))
            )
        document, positions = self._clues[block][place]
        tokens, offsets = document.tokens, document.offsets
        return [
            Clue(tokens[at], offsets[2 * at], offsets[2 * at + 1]) for at in positions if at >= 0
        ]

    @cached_property
    def _ranking(self) -> tuple[list[str], list[float], list[int]]:
        batch = self._batch
        senses = map(batch.inventory.views.__getitem__, batch.senses[self._ranked].tolist())
        return (
            [s.id for s in senses],
            self._probabilities[self._ranked].tolist(),
            batch.bounds.tolist(),
        )

    @cached_property
    def _legible(self) -> Array:
        """Whether each token would make sense to a reader as a clue."""
        dull = FUNCTION_WORDS if self._batch.inventory.language == "en" else ()
        legible = Memo[str, bool](lambda token: token[:1].isalnum() and token.lower() not in dull)
        return np.fromiter(map(legible.__getitem__, self._batch.tokens), bool)

    def _find_clues(self, targets: slice) -> list[tuple[Document, list[int]]]:
        """Each target's document, and the tokens in it that pull hardest, or -1."""
        batch = self._batch
        documents = map(batch.documents.__getitem__, batch.document_of[targets].tolist())
        if self._explain is None:
            return [(document, []) for document in documents]
        first, end = batch.bounds[targets], batch.bounds[1:][targets]
        winners, rivals = self._ranked[first], self._ranked[np.minimum(first + 1, end - 1)]
        positions, pulls = self._explain(targets, winners, rivals)
        pulls = pulls * self._legible[positions]
        rows, best = np.arange(len(pulls))[:, None], np.argsort(-pulls)[:, :MAX_CLUES]
        strong = pulls[rows, best] > np.maximum(CLUE_SHARE * pulls[rows, best[:, :1]], 0)
        places = np.where(strong, positions[rows, best] - batch.low[targets, None], -1)
        return list(zip(documents, places.tolist(), strict=True))
