"""Texts or targets in, tags out, a batch at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice
from numbers import Real
from typing import NamedTuple

from polysemy.lexicon.scanning import scan
from polysemy.lexicon.targets import Place, Target, document_of, find, locate, occurrences
from polysemy.senses.inventory import Inventory
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import batched
from polysemy.tagging.batch import Batch, Method
from polysemy.tagging.tags import Tag
from polysemy.tagging.verdicts import Verdicts
from polysemy.text.document import Document

BATCH_TOKENS = 8_192


class Job(NamedTuple):
    """A document, and the places in it that are to be tagged."""

    document: Document
    places: list[Place]


@dataclass(frozen=True)
class Tagger:
    inventory: Inventory
    method: Method
    min_confidence: float = 0

    def __post_init__(self) -> None:
        if not (isinstance(self.min_confidence, Real) and 0 <= self.min_confidence <= 1):
            raise PolysemyError(f"min_confidence is from 0 to 1, not {self.min_confidence!r}.")

    def text(self, document: Document, word: str | None, all_words: bool) -> list[Tag]:
        """The tags of one text, in which `word`, if it is given, must occur."""
        if word is None:
            places = self._scan(document, all_words)
        else:
            places = occurrences(document, self.inventory.lexicon, word)
        return next(self._tag_batch([Job(document, places)]))

    def texts(
        self, documents: Iterable[Document], word: str | None, all_words: bool
    ) -> Iterator[list[Tag]]:
        """The tags of each text."""

        def job(document: Document) -> Job:
            if word is None:
                return Job(document, self._scan(document, all_words))
            return Job(document, find(document, self.inventory.lexicon, word))

        return self._tag_stream(map(job, documents))

    def targets(self, targets: Iterable[Target]) -> Iterator[Tag]:
        """A tag for each target. Neighbours that have the same text are read together."""
        lexicon = self.inventory.lexicon

        def jobs() -> Iterator[Job]:
            for text, together in groupby(map(as_target, targets), lambda target: target.text):
                document = document_of(text)
                yield Job(document, [locate(document, lexicon, target) for target in together])

        return chain.from_iterable(self._tag_stream(jobs()))

    def _scan(self, document: Document, all_words: bool) -> list[Place]:
        # Every term of a glossary is worth a tag, even one with a single sense.
        lexicon = self.inventory.lexicon
        fewest = 1 if all_words or lexicon.is_glossary else 2
        return scan(document, lexicon, fewest, lexicon.language == "en")

    def _tag_stream(self, jobs: Iterable[Job]) -> Iterator[list[Tag]]:
        for batch in batched(jobs, lambda job: len(job.document.tokens), BATCH_TOKENS):
            yield from self._tag_batch(batch)

    def _tag_batch(self, jobs: list[Job]) -> Iterator[list[Tag]]:
        """The tags of each job. The method sees only the places that have candidates."""
        known = [[place for place in job.places if place.senses] for job in jobs]
        tags: Iterator[Tag] = iter(())
        if any(known):
            batch = Batch(self.inventory, [job.document for job in jobs], known)
            tags = Verdicts(batch, self.method).tags(self.min_confidence)
        for (document, places), scored in zip(jobs, known, strict=True):
            if len(scored) == len(places):
                yield list(islice(tags, len(places)))
            else:
                yield [
                    next(tags) if place.senses else _unknown(document, place) for place in places
                ]


def _unknown(document: Document, place: Place) -> Tag:
    start, end = place.characters(document)
    return Tag(start, end, document.text[start:end])


def as_target(target: Target) -> Target:
    """A plain tuple will do for a target."""
    if not (isinstance(target, tuple) and 2 <= len(target) <= 4):
        raise PolysemyError(f"Expected a Target(text, word), not {type(target).__name__}.")
    return target if isinstance(target, Target) else Target(*target)
