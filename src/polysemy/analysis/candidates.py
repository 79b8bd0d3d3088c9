"""What `discover` returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from polysemy.analysis.samples import Line
from polysemy.senses.sense import Sense
from polysemy.teaching.examples import Example


@dataclass(frozen=True)
class Candidate:
    """A meaning that the model seems to lack.

    Attributes:
        word: Its dictionary form, or as it was asked for.
        label: The words that mark out its uses.
        count: Its uses in the corpus; estimated from a sample if the word has many.
        score: From 0 to 1: how likely it is that no listed sense fits these uses.
        kind: "meaning", or "name" if the word is someone's or something's name in them.
        nearest: The listed sense that comes nearest; None if the word has no entry.
        lines: Its most typical uses, with their places.
    """

    word: str
    label: str
    count: int
    score: float
    kind: Literal["meaning", "name"]
    nearest: Sense | None = field(repr=False)
    lines: list[Line] = field(repr=False)

    @property
    def examples(self) -> list[str]:
        """The sentences of its `lines`."""
        return [line.text for line in self.lines]

    @property
    def sense(self) -> str:
        """What `teach` is told that its lines mean: its label, or "none" for a name."""
        return self.label if self.kind == "meaning" else "none"

    def as_examples(self, name: str | None = None) -> list[Example]:
        """Its lines, ready for `SenseModel.teach`.

        Args:
            name: The label of the new sense. Default: the candidate's `sense`.
        """
        return [
            Example(line.text, self.word, name or self.sense, (line.start, line.end))
            for line in self.lines
        ]

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return vars(self) | {
            "nearest": self.nearest and self.nearest.id,
            "nearest_label": self.nearest and self.nearest.label,
            "lines": [line._asdict() for line in self.lines],
            "examples": self.examples,
        }
