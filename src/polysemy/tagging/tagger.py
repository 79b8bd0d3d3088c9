"""Streams of documents or targets in, tags out, a batch at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice
from numbers import Real

from polysemy.lexicon.targets import Place, Target, find, locate, occurrences, scan
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import batched
from polysemy.tagging.batch import Batch, Method
from polysemy.tagging.tags import Tag, Verdicts
from polysemy.text.document import Document, as_document

BATCH_TOKENS = 8_192

Job = tuple[Document, list[Place]]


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
        return next(self._batch([(document, places)]))

    def texts(
        self, documents: Iterable[Document], word: str | None, all_words: bool
    ) -> Iterator[list[Tag]]:
        """The tags of each text."""
        if word is None:
            jobs = ((document, self._scan(document, all_words)) for document in documents)
        else:
            lexicon = self.inventory.lexicon
            jobs = ((document, find(document, lexicon, word)) for document in documents)
        return self.documents(jobs)

    def _scan(self, document: Document, all_words: bool) -> list[Place]:
        # Every term of a glossary is worth a tag, even one with a single sense, and even "IT".
        is_glossary = self.inventory.kind is Kind.GLOSSARY
        fewest = 1 if all_words or is_glossary else 2
        content_only = self.inventory.language == "en" and not is_glossary
        return scan(document, self.inventory.lexicon, fewest, content_only)

    def targets(self, targets: Iterable[Target]) -> Iterator[Tag]:
        spans: deque[tuple[Document, tuple[int, int] | None]] = deque()

        def jobs() -> Iterator[Job]:
            for text, together in groupby(map(as_target, targets), lambda target: target.text):
                document, own = as_document(text), list(together)
                spans.extend((document, target.span) for target in own)
                yield document, [locate(document, self.inventory.lexicon, t) for t in own]

        for tag in chain.from_iterable(self.documents(jobs())):
            document, span = spans.popleft()
            if span:  # it may be only part of a token, as in "river-bank"
                tag.start, tag.end = map(int, span)
                tag.text = document.text[tag.start : tag.end]
            yield tag

    def documents(self, jobs: Iterable[Job]) -> Iterator[list[Tag]]:
        batches = batched(jobs, lambda job: len(job[0].tokens), BATCH_TOKENS)
        return (tags for batch in batches for tags in self._batch(batch))

    def _batch(self, jobs: list[Job]) -> Iterator[list[Tag]]:
        known = [[place for place in places if place[2]] for _, places in jobs]
        tags: Iterator[Tag] = iter(())
        if any(known):
            batch = Batch(self.inventory, [document for document, _ in jobs], known)
            tags = Verdicts(batch, self.method).tags(self.min_confidence)
        for (document, places), scored in zip(jobs, known, strict=True):
            if len(scored) == len(places):
                yield list(islice(tags, len(places)))
            else:
                yield [next(tags) if place[2] else _unknown(document, place) for place in places]


def _unknown(document: Document, place: Place) -> Tag:
    start, end = document.span(place[0], place[1])
    return Tag(start, end, document.text[start:end])


def as_target(target: Target) -> Target:
    if not (isinstance(target, tuple) and 2 <= len(target) <= 4):
        raise PolysemyError(f"Expected a Target(text, word), not {type(target).__name__}.")
    return target if isinstance(target, Target) else Target(*target)
