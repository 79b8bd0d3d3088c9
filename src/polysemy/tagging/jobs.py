"""What is to be tagged in some documents, and which of a batch's targets answers each part."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from polysemy.lexicon.phrases import Phrase
from polysemy.lexicon.scanning import with_phrases
from polysemy.lexicon.targets import Place
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import bounds_of, groups
from polysemy.tagging.batch import Batch
from polysemy.tagging.contests import NO_TARGET, Contest, place_of, rival_of, winners
from polysemy.tagging.verdicts import Verdicts
from polysemy.text.document import Document

Choice = tuple[Place, int | None, float]
"""A place to tag; the target that answers for it, unless it has no senses; and the probability
that it is the right reading."""


class Job(NamedTuple):
    """A document, and the places in it that are to be tagged."""

    document: Document
    places: list[Place]
    phrases: Sequence[Phrase] = ()
    """Readings that compete with the places that they cover."""
    is_asked: bool = False
    """Whether a caller named the places, so that each gets exactly one tag."""
    settled: frozenset[Place] = frozenset()
    """The places whose lemma a caller has given, which no phrase replaces."""
    is_foreign: bool = False


class Layout:
    """Some jobs as one batch, which holds each reading that has senses.

    Attributes:
        batch: None if there is no such reading.
        contests: Those of each job.
    """

    def __init__(self, inventory: Inventory, jobs: list[Job]) -> None:
        self._jobs = jobs
        self._targets: list[dict[Place, int] | None] = []
        self.contests: list[list[Contest]] = []
        scored = []
        first_target = 0
        for job in jobs:
            places = [place for place in job.places if place.senses]
            target_of = None
            contests = []
            if job.phrases:
                rivals = [rival_of(job.document, inventory.lexicon, own) for own in job.phrases]
                readings = chain(places, map(place_of, job.phrases), filter(None, rivals))
                places = sorted(dict.fromkeys(readings), key=lambda place: place.first)
                target_of = dict(zip(places, count(first_target)))
                for phrase, rival in zip(job.phrases, rivals, strict=True):
                    target = target_of[place_of(phrase)]
                    of_rival = NO_TARGET if rival is None else target_of[rival]
                    contests.append(Contest(job.document, phrase, target, of_rival))
            scored.append(places)
            self._targets.append(target_of)
            self.contests.append(contests)
            first_target += len(places)
        self._sizes = [len(places) for places in scored]
        documents = [job.document for job in jobs]
        self.batch = Batch(inventory, documents, scored) if first_target else None

    def choices(self, verdicts: Verdicts) -> Iterator[list[Choice]]:
        """The readings that win in each job."""
        chances = verdicts.of_phrases(list(chain.from_iterable(self.contests)))
        of_jobs = groups(bounds_of([len(contests) for contests in self.contests]))
        first_target = 0
        for number, own in enumerate(of_jobs):
            job = self._jobs[number]
            target_of = self._targets[number]
            if target_of is None:
                targets = count(first_target)
                yield [(place, next(targets) if place.senses else None, 1) for place in job.places]
            else:
                won = winners(self.contests[number], chances[own])
                yield (
                    _replaced(job, won, target_of) if job.is_asked else _merged(job, won, target_of)
                )
            first_target += self._sizes[number]


def _merged(
    job: Job, won: list[tuple[Contest, float]], target_of: dict[Place, int]
) -> list[Choice]:
    """The phrases that won, among the words that they do not hide."""
    chance_of = {contest.target: chance for contest, chance in won}
    places = with_phrases(job.places, [contest.phrase for contest, _ in won])
    targets = [target_of[place] for place in places]
    return [
        (place, target, chance_of.get(target, 1))
        for place, target in zip(places, targets, strict=True)
    ]


def _replaced(
    job: Job, won: list[tuple[Contest, float]], target_of: dict[Place, int]
) -> list[Choice]:
    """Each place that was asked about, or the phrase that it turned out to open."""
    opened_by = {contest.phrase.first: (contest, chance) for contest, chance in won}
    choices: list[Choice] = []
    for place in job.places:
        is_open = place.last - place.first == 1 and place not in job.settled
        if is_open and place.first in opened_by:
            contest, chance = opened_by[place.first]
            choices.append(
                (place_of(contest.phrase)._replace(span=place.span), contest.target, chance)
            )
        else:
            choices.append((place, target_of.get(place), 1))
    return choices
