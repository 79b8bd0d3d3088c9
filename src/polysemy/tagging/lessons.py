"""What a model keeps of the examples that it was taught."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from polysemy.storage.record import Record
from polysemy.support.arrays import Array
from polysemy.tagging.lesson_views import ENCODED_VIEWS
from polysemy.tagging.predictor import Predictor

NONE = ""
"""The sense of an example that no listed sense fits."""


@dataclass(frozen=True, eq=False)
class Lessons:
    """A row for each example. Lessons are kept singly, so that any edit can regroup them."""

    headwords: list[str]
    senses: list[str]
    """Ids, or `NONE`."""
    digests: Array
    """By which each example's sentence is known again."""
    views: Mapping[str, Array]
    """In half precision. An example that the encoder has not read has zeros in its views."""
    sentences: list[str]
    """Empty, unless the user asked for the sentence to be kept."""
    spans: Array
    """Where the word stands in each sentence that was kept: (lessons, 2)."""
    doubts: Array
    """The probability of none that a glossary gave each example before it was taught: (lessons, 2),
    under the default and the contextual method."""
    is_free: Array
    """Whether each came from a corpus that labels itself, and not from a person."""
    predictor: Predictor | None = None
    """The one that made the view "predicted". With it, no later release outdates that view."""
    encoder: str | None = None
    """Names the weights that made the `ENCODED_VIEWS`."""

    def __len__(self) -> int:
        return len(self.senses)

    def picked(self, rows: Sequence[int]) -> Self:
        chosen = np.array(rows, int)
        return replace(
            self,
            headwords=[self.headwords[row] for row in rows],
            senses=[self.senses[row] for row in rows],
            digests=self.digests[chosen],
            views={name: vectors[chosen] for name, vectors in self.views.items()},
            sentences=[self.sentences[row] for row in rows],
            spans=self.spans[chosen],
            doubts=self.doubts[chosen],
            is_free=self.is_free[chosen],
        )

    def by_people(self) -> Self:
        return self.picked(np.flatnonzero(~self.is_free).tolist())

    def followed_by(self, later: Self) -> Self:
        """Both sets, of which the later corrects the earlier where they have the same use."""
        repeated = set(later.uses())
        earlier = self.picked([row for row, use in enumerate(self.uses()) if use not in repeated])
        views = dict(earlier.views)
        if later.encoder not in (None, self.encoder):
            views = {name: views[name] for name in views if name not in ENCODED_VIEWS}
        joined = {}
        for name, sample in {**views, **later.views}.items():
            parts = [
                own.get(name, np.zeros((size, sample.shape[1])))
                for own, size in [(views, len(earlier)), (later.views, len(later))]
            ]
            joined[name] = np.vstack(parts, dtype=np.float16)
        return replace(
            later,
            headwords=earlier.headwords + later.headwords,
            senses=earlier.senses + later.senses,
            digests=np.concatenate([earlier.digests, later.digests]),
            views=joined,
            sentences=earlier.sentences + later.sentences,
            spans=np.vstack([earlier.spans, later.spans]),
            doubts=np.vstack([earlier.doubts, later.doubts]),
            is_free=np.concatenate([earlier.is_free, later.is_free]),
            encoder=later.encoder or self.encoder,
        )

    def uses(self) -> list[tuple[int, str]]:
        """What tells each example from every other. The parts of "PM-QA" share a digest."""
        return list(zip(self.digests.tolist(), self.headwords, strict=True))

    def to_record(self) -> Record:
        record = Record({"views": list(self.views), "encoder": self.encoder})
        record.add_strings("headwords", self.headwords)
        record.add_strings("senses", self.senses)
        record.add_array("digests", self.digests)
        record.add_strings("sentences", self.sentences)
        record.add_array("spans", self.spans)
        record.add_array("doubts", self.doubts)
        record.add_array("is_free", self.is_free.astype(np.uint8))
        for name, vectors in self.views.items():
            record.add_array(f"views.{name}", vectors)
        if self.predictor is not None:
            record.add_part("predictor", self.predictor.to_record())
        return record

    @classmethod
    def from_record(cls, record: Record) -> Self:
        has_predictor = "predictor" in record.settings
        return cls(
            headwords=record.string_list("headwords"),
            senses=record.string_list("senses"),
            digests=record.array("digests"),
            views={name: record.array(f"views.{name}") for name in record.settings["views"]},
            sentences=record.string_list("sentences"),
            spans=record.array("spans"),
            doubts=record.array("doubts"),
            is_free=record.array("is_free").astype(bool),
            predictor=Predictor.from_record(record.part("predictor")) if has_predictor else None,
            encoder=record.settings["encoder"],
        )
