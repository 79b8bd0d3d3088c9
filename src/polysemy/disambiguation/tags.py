"""What tagging returns."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from polysemy.columns import softmax
from polysemy.disambiguation.batch import Batch, Method
from polysemy.inventory.sense import Sense

MAX_CLUES = 3
CLUE_SHARE = 0.25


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
        verdicts: "Verdicts | None" = None,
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
            record["clues"] = [clue._asdict() for clue in self.clues]
        return record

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


class Verdicts:
    """A method's findings for a batch. Scores and clues become objects only when looked at."""

    def __init__(self, batch: Batch, method: Method) -> None:
        self._batch = batch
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
            start, end = document.span(first, last)
            sense = views[row] if confidence >= min_confidence else None
            yield Tag(start, end, document.text[start:end], sense, confidence, self, target)

    def scores(self, target: int) -> dict[str, float]:
        batch = self._batch
        ranked = self._ranked[batch.bounds[target] : batch.bounds[target + 1]]
        pairs = zip(
            batch.senses[ranked].tolist(), self._probabilities[ranked].tolist(), strict=True
        )
        return {batch.inventory.views[row].id: probability for row, probability in pairs}

    def clues(self, target: int) -> list[Clue]:
        batch = self._batch
        ranked = self._ranked[batch.bounds[target] : batch.bounds[target + 1]]
        if self._explain is None or len(ranked) < 2:
            return []
        positions, pulls = self._explain(target, ranked[0], ranked[1])
        document, clues = batch.documents[batch.document_of[target]], list[Clue]()
        strong = np.flatnonzero(pulls > max(CLUE_SHARE * pulls.max(initial=0), 0))
        for at in (positions[strong[np.argsort(-pulls[strong])]] - batch.low[target]).tolist():
            if len(clues) < MAX_CLUES and document.tokens[at][0].isalnum():
                clues.append(Clue(document.tokens[at], *document.span(at, at + 1)))
        return clues
