"""Linking each sense of one model to the sense of another that means the same."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from polysemy.analysis.reader import Reader, Reading
from polysemy.analysis.samples import Sample
from polysemy.senses.alignment import nearest
from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense

FEWEST_USES = 5
"""A sense with fewer uses in the corpus is linked by what the models say of it."""

Answers = Counter[str | None]
"""How often the second model gave each id, or no sense."""


class Link(NamedTuple):
    """A sense, and its match in another model.

    Attributes:
        sense: A sense of the first model.
        match: The sense of the second that means the same; None for "no match".
        score: From 0 to 1, for the nearest sense, also where that is no match.
        uses: The uses in a corpus on which the score rests; 0 if it rests on the senses alone.
    """

    sense: Sense
    match: Sense | None
    score: float
    uses: int = 0

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON."""
        return {
            "word": self.sense.word,
            "sense": self.sense.id,
            "label": self.sense.label,
            "match": self.match and self.match.id,
            "match_label": self.match and self.match.label,
            "score": self.score,
            "uses": self.uses,
        }


@dataclass(frozen=True, eq=False)
class DoubleTagger:
    """The task that workers run on each word."""

    first: Reader
    second: Reader

    def __call__(self, sample: Sample) -> dict[str, Answers]:
        """For each sense that the first model gave, the second's answers for the same uses."""
        one = Reading(self.first, sample, with_tags=True)
        other = Reading(self.second, sample, with_tags=True)
        answers: dict[str, Answers] = {}
        if one.is_tagged and other.is_tagged:
            for tag, other_tag in zip(one.tags, other.tags, strict=True):
                if tag.sense:
                    own = answers.setdefault(tag.sense.id, Counter())
                    own[other_tag.sense.id if other_tag.sense else None] += 1
        return answers


def links(
    first: Inventory,
    second: Inventory,
    rows: Iterable[int],
    answers: Mapping[str, Answers],
    least: float,
) -> list[Link]:
    """A link for each of these senses of the first inventory: by its answers, if it has enough."""
    rows = list(rows)
    pairs = {pair.first: pair for pair in nearest(first, second, rows)}
    found = []
    for row in rows:
        sense = first.views[row]
        own = answers.get(sense.id, Counter())
        uses = own.total() if own.total() >= FEWEST_USES else 0
        match = None
        score = 0.0
        if uses:
            id = max(filter(None, own), key=lambda id: own[id], default=None)
            if id:
                match = second.views[second.row_of(id)]
                score = own[id] / uses
        elif row in pairs:
            match = second.views[pairs[row].second]
            score = max(pairs[row].likeness, 0)
        found.append(Link(sense, match if score >= least else None, round(score, 4), uses))
    return found
