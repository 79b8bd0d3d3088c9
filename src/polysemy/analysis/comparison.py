"""Comparing the sides of a shelf: a first look at every word, and a close look at some."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from polysemy.analysis.changes import Change, Examiner, Measure, has_enough
from polysemy.analysis.divergence import Divergence, false_discovery_rates, scores_of
from polysemy.analysis.looks import Looks, each_word
from polysemy.analysis.mentions import Finder, Vocabulary
from polysemy.analysis.reader import Reader, Reading
from polysemy.analysis.samples import Draw, Sample
from polysemy.analysis.shelf import Shelf
from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.parallel import Workers
from polysemy.support.progress import stage

CONTROLS = 80
"""So many ordinary words show how far the corpora differ in topic and style."""
CONTROL_USES = 20
FEWEST_CONTROLS = 30
MARGIN_IN_MEDIANS = 2
"""A word has changed if its score exceeds the controls' median by this factor."""
LEAST_MARGIN = 0.03
GREATEST_MARGIN = 0.3
MARGIN_WITHOUT_CONTROLS = 0.2
SHOWN_WORDS = 5


class Finding(NamedTuple):
    change: Change
    divergence: Divergence
    p_value: float


class Comparison:
    """One run of `compare`.

    Args:
        shelf: The corpora.
        reader: The model and the method.
        asked: Finds the words to compare; None for all content words.
        fewest: A word needs so many uses on each of two sides.
        looks: How many uses are read.
        with_tags: Describe words by the model's senses.
        workers: Where the words are examined.
    """

    def __init__(
        self,
        shelf: Shelf,
        reader: Reader,
        asked: Finder | None,
        fewest: int,
        looks: Looks,
        with_tags: bool,
        workers: Workers,
    ) -> None:
        self._reader = reader
        self._sides = shelf.sides
        self._fewest = fewest
        self._looks = looks
        self._with_tags = with_tags
        self._workers = workers
        with stage("Sampling uses"):
            least = 2 * min(fewest, CONTROL_USES)
            vocabulary = Vocabulary(shelf, reader.language, least, with_names=False)
            most = CONTROL_USES if asked else max(looks.uses, CONTROL_USES)
            self._of_all = Draw(shelf, vocabulary, most)
            self._draw = Draw(shelf, asked, looks.uses) if asked else self._of_all
        self._words = self._comparable(were_asked=asked is not None)

    def changes(self, rate: float) -> list[Change]:
        """Most changed first. At most this share of the significant ones should be false."""
        looks = self._looks
        findings: dict[int, Finding] = {}
        words = self._words
        if len(words) > looks.words:
            findings = self._look(
                "First look", looks.first_reader(self._reader), words, looks.first
            )
            words = _most_promising(findings, looks.words)
        findings |= self._look("Close look", self._reader, words, looks.uses)

        rates = false_discovery_rates(np.array([own.p_value for own in findings.values()]))
        scores = scores_of([own.divergence for own in findings.values()])
        changes = [
            finding.change.judged(score, q_value, rate)
            for finding, score, q_value in zip(findings.values(), scores, rates, strict=True)
        ]
        return sorted(changes, key=lambda change: (-change.score, change.word))

    def _look(self, title: str, reader: Reader, words: list[int], uses: int) -> dict[int, Finding]:
        examiner, margin = self._calibrated(reader)
        results = each_word(title, examiner, self._draw, words, uses, self._workers)
        return {
            word: Finding(change, divergence, divergence.p_value(margin))
            for word, (change, divergence) in zip(words, results, strict=True)
        }

    def _calibrated(self, reader: Reader) -> tuple[Examiner, float]:
        """An examiner that ignores what all words do between the sides; and the margin."""
        measure = Measure.fitted(reader.setting)
        examiner = Examiner(reader, measure, self._sides, self._fewest, self._with_tags)
        draw = self._of_all
        usable = np.flatnonzero((draw.distinct >= CONTROL_USES).sum(axis=1) >= 2)
        if len(usable) < FEWEST_CONTROLS:
            return examiner, MARGIN_WITHOUT_CONTROLS
        controls = usable[:: -(-len(usable) // CONTROLS)].tolist()

        def read(sample: Sample) -> Array:
            return measure.vectors(Reading(reader, sample))

        title = "Reading control words"
        vectors = list(each_word(title, read, draw, controls, CONTROL_USES, self._workers))
        samples = [draw.sample(word, CONTROL_USES) for word in controls]
        drift = drift_of(vectors, [sample.side_of for sample in samples], len(self._sides))
        of_controls = replace(examiner, fewest=CONTROL_USES, drift=drift)
        scores = [
            of_controls.divergence(of_controls.without_drift(own, sample), sample).distance
            for own, sample in zip(vectors, samples, strict=True)
        ]
        margin = np.clip(MARGIN_IN_MEDIANS * np.median(scores), LEAST_MARGIN, GREATEST_MARGIN)
        return replace(examiner, drift=drift), float(margin)

    def _comparable(self, were_asked: bool) -> list[int]:
        """The words that two sides have enough uses of, or an error that says why there is none."""
        draw = self._draw
        is_comparable = has_enough(draw.counts, draw.distinct, self._fewest).sum(axis=1) >= 2
        need = f"A word needs {self._fewest} uses on each of two sides, half of them different."
        if were_asked and not is_comparable.all():
            rare = np.flatnonzero(~is_comparable).tolist()
            listed = "; ".join(map(self._uses_of, rare[:SHOWN_WORDS]))
            if len(rare) > SHOWN_WORDS:
                listed += f"; and {len(rare) - SHOWN_WORDS:,} more words"
            if not is_comparable.any():
                raise PolysemyError(f"There are too few uses of {listed}. {need}")
            warn(f"Left out for too few uses: {listed}. {need}")
        if not is_comparable.any():
            raise PolysemyError(
                f"The corpora have no shared words with enough uses. {need} "
                "Give more text, name the words (--word), or lower --min-uses."
            )
        words: list[int] = np.flatnonzero(is_comparable).tolist()
        return words

    def _uses_of(self, word: int) -> str:
        draw = self._draw
        parts = []
        for side, count, distinct in zip(
            self._sides, draw.counts[word], draw.distinct[word], strict=True
        ):
            repeats = f" ({distinct:,} different)" if distinct < count else ""
            parts.append(f"{count:,}{repeats} in {side}")
        return f"{draw.words[word]!r}, with {', '.join(parts)}"


def drift_of(vectors: list[Array], sides_of: list[Array], sides: int) -> Array:
    """Sides by dimensions: the mean offset of a side's uses from their own word's mean."""
    offsets = np.vstack([own - own.mean(axis=0) for own in vectors])  # (uses, dimensions)
    is_on = np.concatenate(sides_of) == np.arange(sides)[:, None]  # (sides, uses)
    # The mean of a side with few uses is mostly chance, so it is shrunk.
    drift: Array = is_on @ offsets / (is_on.sum(axis=1, keepdims=True) + CONTROL_USES)
    return drift.astype(np.float32)


def _most_promising(findings: dict[int, Finding], count: int) -> list[int]:
    """In turn the next largest change and the next surest, which may be small."""
    largest = sorted(findings, key=lambda word: findings[word].divergence.excess, reverse=True)
    surest = sorted(findings, key=lambda word: findings[word].divergence.sureness, reverse=True)
    in_turn = dict.fromkeys(word for pair in zip(largest, surest, strict=True) for word in pair)
    return sorted(list(in_turn)[:count])
