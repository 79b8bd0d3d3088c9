"""Texts or targets in, tags out, a batch at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from numbers import Real

from polysemy.lexicon.phrases import phrases_in, verbs_at
from polysemy.lexicon.scanning import scan, words_in
from polysemy.lexicon.targets import Place, Target, document_of, find, locate, occurrences
from polysemy.senses.edits import Origins
from polysemy.senses.inventory import Inventory
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.parallel import batched
from polysemy.tagging.batch import Method
from polysemy.tagging.encoder_only import EncoderOnly
from polysemy.tagging.foreign import LanguageCheck
from polysemy.tagging.jobs import Job, Layout
from polysemy.tagging.recall import Recall
from polysemy.tagging.tags import Tag
from polysemy.tagging.verdicts import Verdicts
from polysemy.text.document import Document

BATCH_TOKENS = 8_192


class Tagger:
    """Serves one call.

    Args:
        inventory: The senses.
        method: What scores them.
        min_confidence: Under this probability, a tag is "unsure".
        force_choice: Always choose a sense: never "none", and in a text of any language.
        is_plain: Take the method's scores as they are, with the longest phrases and no "none".
        origins: The senses as the method knows them, if they have been edited since.
        recall: The model's lessons, if it has any. They can say "none" even for a plain method.
    """

    def __init__(
        self,
        inventory: Inventory,
        method: Method,
        min_confidence: float = 0,
        force_choice: bool = False,
        is_plain: bool = False,
        origins: Origins | None = None,
        recall: Recall | None = None,
    ) -> None:
        _check_probability(min_confidence)
        self._inventory = inventory
        self._lexicon = inventory.lexicon
        self._method = method
        self._min_confidence = min_confidence
        self._force_choice = force_choice or is_plain
        self._allows_none = not force_choice and (not is_plain or recall is not None)
        self._is_plain = is_plain
        self._origins = origins
        self._recall = recall
        self._holds_contests = self._lexicon.is_english_wordnet and not is_plain
        self._has_warned = False

    def text(self, document: Document, word: str | None, all_words: bool) -> list[Tag]:
        """The tags of one text, in which `word`, if it is given, must occur."""
        if word is None:
            job = self.scanned(document, all_words)
        else:
            job = self._asked(document, occurrences(document, self._lexicon, word))
        return self._tag_batch([job])[0]

    def texts(
        self, documents: Iterable[Document], word: str | None, all_words: bool
    ) -> Iterator[list[Tag]]:
        """The tags of each text."""

        def job(document: Document) -> Job:
            if word is None:
                return self.scanned(document, all_words)
            return self._asked(document, find(document, self._lexicon, word))

        return self._tag_stream(map(job, documents))

    def targets(self, targets: Iterable[Target]) -> Iterator[Tag]:
        """A tag for each target. Neighbours that have the same text are read together."""

        def jobs() -> Iterator[Job]:
            for text, together in groupby(map(as_target, targets), lambda target: target.text):
                document = document_of(text)
                places = []
                settled = set()
                for target in together:
                    place = locate(document, self._lexicon, target)
                    places.append(place)
                    if _names_its_lemma(document, target):
                        settled.add(place)
                yield self._asked(document, places, frozenset(settled))

        return chain.from_iterable(self._tag_stream(jobs()))

    def scanned(self, document: Document, all_words: bool) -> Job:
        """The job of tagging whatever in the document is worth a tag."""
        lexicon = self._lexicon
        is_foreign = self._is_foreign(document)
        if is_foreign and not lexicon.is_glossary:
            return Job(document, [])
        # Every term of a glossary is worth a tag, even one with a single sense.
        fewest = 1 if all_words or lexicon.is_glossary else 2
        # So is a word that was taught, which only a search for every word finds.
        seeks_taught = fewest > 1 and self._recall is not None and self._recall.has_lone_senses
        least = 1 if seeks_taught else fewest
        if self._holds_contests:
            words = words_in(document, lexicon, least, all_words)
            job = Job(document, words, phrases_in(document, lexicon))
        else:
            places = scan(document, lexicon, least, not all_words)
            job = Job(document, places, is_foreign=is_foreign)
        if seeks_taught:
            return job._replace(places=list(filter(self._is_worth_a_tag, job.places)))
        return job

    def _is_worth_a_tag(self, place: Place) -> bool:
        assert self._recall is not None
        is_phrase = place.last - place.first > 1
        return len(place.senses) > 1 or is_phrase or bool(self._recall.is_taught[place.senses[0]])

    def _asked(
        self, document: Document, places: list[Place], settled: frozenset[Place] = frozenset()
    ) -> Job:
        """The job of tagging these places. A verb among them may turn out to be a phrasal one."""
        is_foreign = bool(places) and self._is_foreign(document)
        if is_foreign and not self._lexicon.is_glossary:
            return Job(document, [place._replace(senses=()) for place in places], is_asked=True)
        phrases = []
        if self._holds_contests:
            open_places = [place for place in places if place not in settled]
            for first in sorted({place.first for place in open_places if self._is_verb(place)}):
                phrases += verbs_at(document, self._lexicon, first)
        return Job(document, places, phrases, True, settled, is_foreign)

    def _is_verb(self, place: Place) -> bool:
        return place.last - place.first == 1 and bool(self._lexicon.only(place.senses, "v"))

    def _is_foreign(self, document: Document) -> bool:
        """Whether the text is in another language, of which the first such text gives warning."""
        if self._lexicon.is_glossary and isinstance(self._method, EncoderOnly):
            return False  # a term is the same in any text, and the encoder reads them all
        if self._force_choice or not self._inventory.derived(LanguageCheck).is_foreign(document):
            return False
        if not self._has_warned:
            self._has_warned = True
            outcome = "gets no senses"
            if self._lexicon.is_glossary:
                outcome = "says little about which sense of a term is meant"
            warn(
                f"Some text is not in the model's language ({self._inventory.language}), "
                f"so it {outcome}. Use a model for its language."
            )
        return True

    def _tag_stream(self, jobs: Iterable[Job]) -> Iterator[list[Tag]]:
        for batch in batched(jobs, lambda job: len(job.document.tokens), BATCH_TOKENS):
            yield from self._tag_batch(batch)

    def _tag_batch(self, jobs: list[Job]) -> list[list[Tag]]:
        """The tags of each job."""
        layout = Layout(self._inventory, jobs)
        if layout.batch is None:
            return [[_unknown(job.document, place) for place in job.places] for job in jobs]
        verdicts = Verdicts(layout.batch, self._method, self._is_plain, self._origins, self._recall)
        if self._allows_none:
            verdicts.allow_none([not (job.is_foreign or self._is_plain) for job in jobs])

        least = self._min_confidence
        tagged = []
        for job, choices in zip(jobs, layout.choices(verdicts), strict=True):
            document = job.document
            tags = [
                _unknown(document, place)
                if target is None
                else verdicts.tag(document, place, target, least, chance)
                for place, target, chance in choices
            ]
            tagged.append(tags)
        return tagged


def _check_probability(min_confidence: object) -> None:
    if not (isinstance(min_confidence, Real) and 0 <= float(min_confidence) <= 1):
        raise PolysemyError(f"min_confidence is from 0 to 1, not {min_confidence!r}.")


def _unknown(document: Document, place: Place) -> Tag:
    start, end = place.characters(document)
    return Tag(start, end, document.text[start:end])


def _names_its_lemma(document: Document, target: Target) -> bool:
    """Whether the caller has said what the word is, as a benchmark does, and not only where."""
    if target.span is None or target.word is None:
        return False
    start, end = target.span
    return bool(target.pos) or target.word.lower() != document.text[start:end].lower()


def as_target(target: Target) -> Target:
    """A plain tuple will do for a target."""
    if not (isinstance(target, tuple) and 2 <= len(target) <= 4):
        raise PolysemyError(f"Expected a Target(text, word), not {type(target).__name__}.")
    return target if isinstance(target, Target) else Target(*target)
