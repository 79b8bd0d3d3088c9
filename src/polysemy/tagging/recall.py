"""Bringing a model's lessons to bear on a batch, after its method has scored it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from polysemy.encoder.encoder import load_encoder
from polysemy.lexicon.lexicon import Senses
from polysemy.lexicon.targets import Place
from polysemy.senses.edits import Origins
from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, Memo, log_sums
from polysemy.support.errors import warn
from polysemy.tagging import lesson_evidence
from polysemy.tagging.batch import Batch, Method, Scores
from polysemy.tagging.clues import summed_pulls
from polysemy.tagging.contextual import Contextual
from polysemy.tagging.lesson_evidence import NO_SENSE, VIEWS_OF_SOURCE, WordLessons
from polysemy.tagging.lesson_views import (
    ENCODED_VIEWS,
    Views,
    context_pulls,
    digests_of,
    encoded_views,
    maker_of,
    static_views,
)
from polysemy.tagging.lessons import NONE, Lessons
from polysemy.text.document import Document

REMEMBERED = 7
"""The lead in logits of the answer that was taught for this very sentence."""
NOT_REMEMBERED = -2
CACHED_WORDS = 2_000


class Recall:
    """A model's lessons, filed by word.

    Attributes:
        is_taught: For each sense, whether its word has lessons.
        has_lone_senses: Whether any such word has a single sense.
    """

    def __init__(self, inventory: Inventory, lessons: Lessons, origins: Origins | None) -> None:
        self._inventory = inventory
        self._lessons = lessons
        self._origins = origins
        self._rows_of_headword: dict[int, list[int]] = defaultdict(list)
        for row, headword in enumerate(lessons.headwords):
            self._rows_of_headword[bisect_left(inventory.headwords, headword)].append(row)

        self.is_taught = np.zeros(len(inventory.ids), bool)
        self.has_lone_senses = False
        self._classes = np.zeros(len(lessons), int)
        self._answers: dict[tuple[int, int], int] = {}
        for place, rows in self._rows_of_headword.items():
            senses = range(inventory.bounds[place], inventory.bounds[place + 1])
            self.is_taught[senses] = True
            self.has_lone_senses |= len(senses) == 1
            row_of = {inventory.ids[sense]: sense for sense in senses} | {NONE: NO_SENSE}
            self._classes[rows] = [row_of[lessons.senses[row]] for row in rows]
            for row in rows:
                if not lessons.is_free[row]:  # only a person's word is final
                    self._answers[int(lessons.digests[row]), place] = int(self._classes[row])
        self._words = Memo(self._word_lessons, CACHED_WORDS)

    def judge(self, batch: Batch, method: Method, scores: Scores) -> "Taught | None":
        """None if no target of the batch has lessons."""
        is_taught = np.logical_or.reduceat(self.is_taught[batch.senses], batch.bounds[:-1])
        targets = np.flatnonzero(is_taught)
        if not len(targets):
            return None
        own = batch.only(targets)
        views = static_views(own, self._lessons.predictor)
        encoder = None
        if isinstance(method, Contextual) and scores.encoded is not None:
            encoder = method.encoder
            views |= zip(ENCODED_VIEWS, [rows[targets] for rows in scores.encoded], strict=True)
        taught = Taught(batch, scores)
        digests = digests_of(own).tolist()
        predicted = views.get("predicted", np.zeros((len(own), 1)))
        is_predicted = np.asarray(predicted.any(axis=1))  # (targets,)
        for senses, is_acronym, has_guess, uses in _alike(own, is_predicted):
            headwords = self._headwords_of(senses)
            lessons = self._words[headwords, encoder]
            source = self._source(lessons, encoder, has_guess)
            weights = read_fitted("lesson-weights")[setting_of(is_acronym, source)]
            word = TaughtWord(lessons, senses, self._are_new(senses), weights)
            vectors = {name: views[name][uses] for name in VIEWS_OF_SOURCE[source]}
            answers = [self._answer(digests[use], headwords) for use in uses]
            taught.add(word, targets[uses], vectors, answers)
        return taught

    def remembered(self, batch: Batch) -> Array:
        """Whether each target is an example that was taught."""
        places = chain.from_iterable(batch.places)
        answers = [
            self._answer(digest, self._headwords_of(place.senses))
            for digest, place in zip(digests_of(batch).tolist(), places, strict=True)
        ]
        return np.array([answer != NOT_REMEMBERED for answer in answers])

    def _answer(self, digest: int, headwords: tuple[int, ...]) -> int:
        for headword in headwords:
            if (digest, headword) in self._answers:
                return self._answers[digest, headword]
        return NOT_REMEMBERED

    def _headwords_of(self, senses: Senses) -> tuple[int, ...]:
        """Those of the senses' headwords that have lessons."""
        places = self._inventory.bounds.searchsorted(senses, "right") - 1
        return tuple(sorted(self._rows_of_headword.keys() & set(places.tolist())))

    def _are_new(self, senses: Senses) -> Array:
        origins = self._origins
        return np.array([origins is not None and not origins.parts(row) for row in senses])

    def _source(self, lessons: WordLessons, encoder: str | None, has_guess: bool) -> str:
        if encoder is not None and "use" in lessons.views:
            return "encoder" if load_encoder(encoder).is_trained else "other encoder"
        return "predictor" if has_guess and lessons.views["predicted"].any() else "vectors"

    def _word_lessons(self, key: tuple[tuple[int, ...], str | None]) -> WordLessons:
        headwords, encoder = key
        rows = [row for headword in headwords for row in self._rows_of_headword[headword]]
        own = self._lessons.picked(rows)
        views = {name: own.views[name] for name in own.views if name not in ENCODED_VIEWS}
        if encoder is not None:
            views |= self._encoded(own, encoder)
        return WordLessons(self._classes[rows], views, own.doubts[:, int("use" in views)])

    def _encoded(self, lessons: Lessons, encoder: str) -> Views:
        """The lessons as this encoder reads them; nothing if that cannot be had for all."""
        if lessons.encoder == maker_of(encoder) and lessons.views["topic"].any(axis=1).all():
            return {name: lessons.views[name] for name in ENCODED_VIEWS}
        if all(lessons.sentences):
            documents = [Document(sentence) for sentence in lessons.sentences]
            places = [
                [Place(*document.tokens_in(start, end), senses=(0,))]
                for document, (start, end) in zip(documents, lessons.spans.tolist(), strict=True)
            ]
            return encoded_views(Batch(self._inventory, documents, places), encoder)
        is_other = lessons.encoder not in (None, maker_of(encoder))
        how = "with another encoder or release" if is_other else "without the encoder"
        warn(
            f"Some examples were taught {how}, so they count only as much as under the default "
            "method. Teach them again, with --method contextual."
        )
        return {}


@dataclass(frozen=True)
class TaughtWord:
    """One list of candidates, with all that bears on it."""

    lessons: WordLessons
    senses: Senses
    is_new: Array
    weights: dict[str, float]


class Taught:
    """A batch's scores after its lessons. Targets that have none keep theirs exactly.

    Attributes:
        is_remembered: Whether each target is an example that was taught.
    """

    def __init__(self, batch: Batch, scores: Scores) -> None:
        self._batch = batch
        self._before = scores
        self._log_chances = scores.logits - log_sums(scores.logits, batch.bounds)[batch.target_of]
        self._logits = scores.logits.astype(float)
        self._words: dict[int, TaughtWord] = {}
        self._answers = np.full(len(batch), NOT_REMEMBERED)
        # The logit of none is the first, plus the second times the method's log-odds for it.
        self._none_logits = np.zeros(len(batch))
        self._none_slopes = np.zeros(len(batch))

    def add(self, word: TaughtWord, targets: Array, uses: Views, answers: list[int]) -> None:
        """Rescore some targets that have the same candidates."""
        candidates = self._batch.bounds[targets, None] + np.arange(len(word.senses))
        features = lesson_evidence.lesson_features(
            word.lessons, word.senses, word.is_new, uses, self._log_chances[candidates]
        )
        logits = np.zeros((len(targets), len(word.senses) + 1))  # (targets, choices)
        for name, values in features.items():
            logits += word.weights[name] * values
        is_answer = np.array(answers)[:, None] == word.senses
        lead = logits[:, :-1].max(axis=1, keepdims=True) + REMEMBERED
        self._logits[candidates] = np.where(is_answer, lead, logits[:, :-1])

        slopes = lesson_evidence.absence_features(word.lessons, word.senses)
        self._none_logits[targets] = logits[:, -1]
        self._none_slopes[targets] = sum(word.weights[name] * slopes[name] for name in slopes)
        self._answers[targets] = answers
        self._words.update(dict.fromkeys(targets.tolist(), word))

    @property
    def scores(self) -> Scores:
        return replace(self._before, logits=self._logits, explain=self._explain)

    @property
    def is_remembered(self) -> Array:
        remembered: Array = self._answers != NOT_REMEMBERED
        return remembered

    def absence(self, by_method: Array) -> Array:
        """Each target's probability of none, from the one that it had before the lessons."""
        targets = np.array(list(self._words))
        has_only_new = np.array([word.is_new.all() for word in self._words.values()])
        before = lesson_evidence.absence_odds(by_method[targets], has_only_new)
        log_odds = self._none_logits[targets] + self._none_slopes[targets] * before
        log_odds -= log_sums(self._logits, self._batch.bounds)[targets]
        answers = self._answers[targets]
        log_odds[answers == NO_SENSE] = REMEMBERED
        log_odds[answers >= 0] = -REMEMBERED
        absent = by_method.astype(float)
        absent[targets] = 1 / (1 + np.exp(-log_odds.clip(-30, 30)))
        return absent

    def _explain(self, targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
        batch = self._batch
        contrasts = np.zeros((len(winners), batch.inventory.meaning_vectors.shape[1]), np.float32)
        for row, target in enumerate(range(targets.start, targets.stop)):
            word = self._words.get(target)
            if word is not None:
                directions = lesson_evidence.contrasts_of(word.lessons, word.senses, word.weights)
                first = batch.bounds[target]
                contrasts[row] = directions[winners[row] - first] - directions[rivals[row] - first]
        parts = [context_pulls(batch, targets, contrasts)]
        if self._before.explain is not None:
            parts.append(self._before.explain(targets, winners, rivals))
        return summed_pulls(batch, targets, parts)


def setting_of(is_acronym: bool, source: str) -> str:
    """The name of a set of weights. An acronym's own letters say little about its use."""
    return f"{'acronym' if is_acronym else 'word'}, {source}"


def _alike(batch: Batch, is_predicted: Array) -> Iterator[tuple[Senses, bool, bool, list[int]]]:
    """The targets, grouped by their candidates, by being acronyms, and by having a prediction."""
    targets: dict[tuple[Senses, bool, bool], list[int]] = defaultdict(list)
    for target, place in enumerate(chain.from_iterable(batch.places)):
        targets[place.senses, bool(batch.is_acronym[target]), bool(is_predicted[target])].append(
            target
        )
    for kind, own in targets.items():
        yield *kind, own
