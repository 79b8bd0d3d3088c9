"""What `compare` finds out about one word."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np

from polysemy.analysis.divergence import (
    Divergence,
    Kernel,
    divergence_of_shares,
    largest_divergence,
)
from polysemy.analysis.grouping import Grain, memberships
from polysemy.analysis.reader import Reader, Reading
from polysemy.analysis.samples import Line, Sample
from polysemy.analysis.telling import labels_of
from polysemy.senses.sense import Sense
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, unit

LINES = 2
"""For each sense and side."""
RARE = 0.1
LEAST_GAIN = 0.15
"""A sense is gained if its share has grown by this much, from at most `RARE` of what it is now."""
MIN_SHARE = 0.08
EXPLAINED = 0.6
"""Senses must account for this part of a word's divergence, or finer ones are sought."""
WORTH_EXPLAINING = 3
"""A divergence of fewer standard deviations may be chance, and finer senses would show noise."""
COARSE_CUT = 0.85
"""As a part of the cosine at which two uses are as likely as not to have one sense."""
FINER_CUTS = (0.0, 0.1, 0.2)
"""Cosines between uses, once what they all share is taken out."""
NO_SENSE = "no listed sense"


class SenseShare(NamedTuple):
    """One sense of a compared word.

    Attributes:
        label: The model's label for it, or else the words that mark out its uses.
        shares: Its share of the word's uses on each side; None where the word has no use.
        lines: Its most typical uses on each side.
        trend: "gained", "lost" or None, from the first side to the last.
        sense: With a model, the sense that most of these uses have, if any.
    """

    label: str
    shares: dict[str, float | None]
    lines: dict[str, list[Line]]
    trend: str | None = None
    sense: Sense | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "sense": self.sense and self.sense.id,
            "trend": self.trend,
            "shares": {side: share and round(share, 4) for side, share in self.shares.items()},
            "lines": {side: [line._asdict() for line in own] for side, own in self.lines.items()},
        }


@dataclass(frozen=True)
class Change:
    """How the meaning of one word differs between corpora.

    Attributes:
        word: Its dictionary form, or as it was asked for.
        score: From 0, for no more difference than chance gives, to 1, for no sense in common.
        significant: Whether it differs by more than chance and the corpora's topics explain.
        q_value: The false discovery rate at which it would just be significant.
        between: The two sides that differ most, which the score is for.
        counts: Its uses on each side.
        sampled: How many of those were read.
        senses: The commonest first.
    """

    word: str
    score: float
    significant: bool
    q_value: float = field(repr=False)
    between: tuple[str, str] = field(repr=False)
    counts: dict[str, int] = field(repr=False)
    sampled: dict[str, int] = field(repr=False)
    senses: list[SenseShare] = field(repr=False)

    @property
    def gained(self) -> list[SenseShare]:
        """The senses that the first side all but lacks and the last has."""
        return [sense for sense in self.senses if sense.trend == "gained"]

    @property
    def lost(self) -> list[SenseShare]:
        """The senses that the first side has and the last all but lacks."""
        return [sense for sense in self.senses if sense.trend == "lost"]

    def judged(self, score: float, q_value: float, rate: float) -> Self:
        """With what depends on all the words. Unless significant, it gains and loses nothing."""
        significant = bool(q_value <= rate)
        senses = self.senses if significant else [own._replace(trend=None) for own in self.senses]
        return replace(
            self,
            score=round(float(score), 4),
            significant=significant,
            q_value=float(f"{q_value:.3g}"),
            senses=senses,
        )

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        senses = [sense.to_dict() for sense in self.senses]
        return vars(self) | {"between": list(self.between), "senses": senses}


class Measure(NamedTuple):
    """How uses become vectors, and vectors a divergence."""

    views: dict[str, float]
    """Each view's weight in a cosine."""
    kernel: Kernel

    @classmethod
    def fitted(cls, setting: str) -> "Measure":
        fitted = read_fitted("comparing")[setting]
        return cls(fitted["views"], Kernel(**fitted["kernel"]))

    def vectors(self, reading: Reading) -> Array:
        """The views side by side: (uses, dimensions)."""
        parts = [weight**0.5 * reading.view(name) for name, weight in self.views.items()]
        return unit(np.hstack(parts))


@dataclass(frozen=True, eq=False)
class Examiner:
    """The task that workers run on each word."""

    reader: Reader
    measure: Measure
    sides: list[str]
    fewest: int
    """A side with fewer uses is shown, but not scored."""
    with_tags: bool
    drift: Array | None = None
    """Sides by dimensions: how the vectors of any word's uses lean on each side."""

    def __call__(self, sample: Sample) -> tuple[Change, Divergence]:
        """The change, still to be judged, and the evidence for it."""
        reading = Reading(self.reader, sample, self.with_tags)
        vectors = self.without_drift(self.measure.vectors(reading), sample)
        divergence = self.divergence(vectors, sample)
        groups = self._groups(reading, vectors, divergence)
        first, second = divergence.sides
        sizes = np.bincount(sample.side_of, minlength=len(self.sides))
        change = Change(
            word=sample.word,
            score=divergence.distance,
            significant=False,
            q_value=1,
            between=(self.sides[first], self.sides[second]),
            counts=dict(zip(self.sides, sample.counts, strict=True)),
            sampled=dict(zip(self.sides, sizes.tolist(), strict=True)),
            senses=self._senses(reading, vectors, groups),
        )
        return change, divergence

    def without_drift(self, vectors: Array, sample: Sample) -> Array:
        return vectors if self.drift is None else unit(vectors - self.drift[sample.side_of])

    def divergence(self, vectors: Array, sample: Sample) -> Divergence:
        sides = self._scored_sides(sample)
        return largest_divergence(vectors, sample.side_of, sides, self.measure.kernel)

    def _scored_sides(self, sample: Sample) -> list[int]:
        distinct = np.bincount(sample.side_of, minlength=len(self.sides))
        sides: list[int] = np.flatnonzero(
            has_enough(np.array(sample.counts), distinct, self.fewest)
        ).tolist()
        return sides

    def _groups(self, reading: Reading, vectors: Array, divergence: Divergence) -> "Groups":
        """The coarsest senses that account for the divergence, or else those that come nearest."""
        side_of = reading.sample.side_of
        is_real = divergence.sureness > WORTH_EXPLAINING
        tried = []
        for groups in self._groupings(reading, vectors):
            first, second = (groups.shares(side_of == side) for side in divergence.sides)
            explained = divergence_of_shares(first, second)
            if not is_real or explained >= EXPLAINED * divergence.excess:
                return groups
            tried.append((explained, groups))
        return max(tried, key=lambda pair: pair[0])[1]

    def _groupings(self, reading: Reading, vectors: Array) -> Iterator["Groups"]:
        if reading.is_tagged:
            ids = [tag.sense.id if tag.sense else "" for tag in reading.tags]
            yield Groups(np.unique(ids, return_inverse=True)[1], are_tags=True)
        midpoint = self.measure.kernel.midpoint
        for cut in COARSE_CUT * midpoint, midpoint:
            yield Groups(memberships(vectors, Grain(cut, MIN_SHARE, 1)).argmax(axis=1))
        contrasts = unit(vectors - vectors.mean(axis=0))
        for cut in FINER_CUTS:
            yield Groups(memberships(contrasts, Grain(cut, MIN_SHARE, 1)).argmax(axis=1))

    def _senses(self, reading: Reading, vectors: Array, groups: "Groups") -> list[SenseShare]:
        sample = reading.sample
        members = groups.members()
        on_side = [sample.side_of == side for side in range(len(self.sides))]
        shares = np.array([groups.shares(is_on) for is_on in on_side]).T  # (groups, sides)
        scored = self._scored_sides(sample)
        listed = [commonest_sense(reading, uses) for uses in members]
        if groups.are_tags:
            labels = [sense.label if sense else NO_SENSE for sense in listed]
        else:
            labels = labels_of(sample.word, reading.batch, members, self.reader.language)

        # A typical use is near its own group and far from the others.
        others = unit(vectors.mean(axis=0)) if len(members) > 1 else 0
        senses = []
        for group, uses in enumerate(members):
            fitness = vectors @ (unit(vectors[uses].sum(axis=0)) - others / 2)  # (uses,)
            lines = {}
            share_of: dict[str, float | None] = {}
            for side, name in enumerate(self.sides):
                own = uses[sample.side_of[uses] == side]
                lines[name] = list(map(sample.line, reading.typical(own, fitness[own], LINES)))
                share_of[name] = float(shares[group, side]) if sample.counts[side] else None
            trend = _trend(shares[group, scored[0]], shares[group, scored[-1]])
            senses.append(SenseShare(labels[group], share_of, lines, trend, listed[group]))
        return [senses[group] for group in np.argsort(-shares.sum(axis=1), kind="stable")]


class Groups(NamedTuple):
    """A word's uses, divided into senses."""

    group_of: Array  # (uses,)
    are_tags: bool = False

    def members(self) -> list[Array]:
        return [np.flatnonzero(self.group_of == group) for group in range(self.group_of.max() + 1)]

    def shares(self, is_counted: Array) -> Array:
        counts = np.bincount(self.group_of, is_counted)
        shares: Array = counts / max(counts.sum(), 1)
        return shares


def has_enough(counts: Array, distinct: Array, fewest: int) -> Array:
    """Whether so many uses, of which so many are in different sentences, can be scored."""
    is_enough: Array = (counts >= fewest) & (distinct >= max(fewest // 2, 2))
    return is_enough


def commonest_sense(reading: Reading, uses: Array) -> Sense | None:
    """The commonest tag of these uses, if they have tags."""
    if not reading.is_tagged:
        return None
    senses: list[Sense | None] = [reading.tags[use].sense for use in uses.tolist()]
    ids = [sense and sense.id for sense in senses]
    return senses[ids.index(max(dict.fromkeys(ids), key=ids.count))]


def _trend(early: float, late: float) -> str | None:
    if min(early, late) > RARE * max(early, late) or abs(late - early) < LEAST_GAIN:
        return None
    return "gained" if late > early else "lost"
