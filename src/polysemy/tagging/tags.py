"""What tagging returns."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Protocol

from polysemy.senses.sense import Sense
from polysemy.tagging.notebook import tag_html, tags_html

Status = Literal["sense", "none", "unsure", "unknown"]


class Clue(NamedTuple):
    """A context word that spoke for the chosen sense, against the runner-up."""

    text: str
    start: int
    end: int


class Details(Protocol):
    """Where a tag gets its scores and clues, if they are ever asked for."""

    def scores(self, target: int) -> dict[str, float]: ...

    def clues(self, target: int) -> list[Clue]: ...


class Tag:
    """A word of a text, and its sense.

    Attributes:
        start: The word's first character, in the text as it was given.
        end: The character after its last.
        text: The word as it stands there.
        sense: None unless the `status` is "sense".
        confidence: The probability that the answer is right, whether that is a sense or "none".
            It is None if the word is unknown.
    """

    __slots__ = ("_details", "_is_none", "_target", "confidence", "end", "sense", "start", "text")

    def __init__(
        self,
        start: int,
        end: int,
        text: str,
        sense: Sense | None = None,
        confidence: float | None = None,
        details: Details | None = None,
        target: int = 0,
        is_none: bool = False,
    ) -> None:
        self.start = start
        self.end = end
        self.text = text
        self.sense = sense
        self.confidence = confidence
        self._details = details
        self._target = target
        self._is_none = is_none

    @property
    def status(self) -> Status:
        """What kind of answer this is.

        It is "sense"; "none" if no listed sense fits; "unsure" if the confidence is under
        `min_confidence`; or "unknown" if the model has no entry for the word.
        """
        if self.sense is not None:
            return "sense"
        if self.confidence is None:
            return "unknown"
        return "none" if self._is_none else "unsure"

    @property
    def scores(self) -> dict[str, float]:
        """Each sense's probability by its id, given that one of them fits; likeliest first."""
        return self._details.scores(self._target) if self._details else {}

    @property
    def clues(self) -> list[Clue]:
        """The context words that decided, strongest first; none if only the prior did."""
        return self._details.clues(self._target) if self._details and self.sense else []

    def to_dict(self, details: bool = True) -> dict[str, Any]:
        """The tag, ready for JSON.

        Args:
            details: Include the scores and the clues.
        """
        sense = self.sense
        fields: dict[str, Any] = {"start": self.start, "end": self.end, "text": self.text}
        fields["status"] = self.status
        fields["sense"] = sense and sense.id
        if sense and sense.synset:
            fields["synset"] = sense.synset
        fields["label"] = sense and sense.label
        fields["confidence"] = self.confidence and round(self.confidence, 4)
        if details:
            fields["scores"] = {id: round(score, 4) for id, score in self.scores.items()}
            fields["clues"] = [
                {"text": text, "start": start, "end": end} for text, start, end in self.clues
            ]
        return fields

    def __reduce__(self) -> tuple[Any, ...]:
        details = CopiedDetails(self.scores, self.clues)
        answer = (self.sense, self.confidence, details, 0, self._is_none)
        return Tag, (self.start, self.end, self.text, *answer)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tag) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        verdict = f"{self.sense.id!r}, {self.sense.label!r}" if self.sense else self.status
        confidence = "" if self.confidence is None else f", {self.confidence:.0%}"
        return f"Tag({self.text!r}, {self.start}-{self.end}, {verdict}{confidence})"

    def _repr_html_(self) -> str:
        return tag_html(self)

    def _identity(self) -> tuple[object, ...]:
        return self.start, self.end, self.text, self.status, self.sense and self.sense.id


class CopiedDetails:
    """One tag's details, for a copy that leaves its batch and its model behind."""

    def __init__(self, scores: dict[str, float], clues: list[Clue]) -> None:
        self._scores = scores
        self._clues = clues

    def scores(self, target: int) -> dict[str, float]:
        return dict(self._scores)

    def clues(self, target: int) -> list[Clue]:
        return list(self._clues)


class TagList(list[Tag]):
    """A plain list, except that a notebook shows it as the marked text and a table."""

    def __init__(self, tags: Iterable[Tag] = (), text: str = "") -> None:
        super().__init__(tags)
        self._text = text

    def _repr_html_(self) -> str | None:
        return tags_html(self._text, self) if self else None
