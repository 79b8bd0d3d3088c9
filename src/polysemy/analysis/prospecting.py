"""Finding the groups of one word's uses that no listed sense fits."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, logit

from polysemy.analysis.candidates import Candidate
from polysemy.analysis.changes import Measure
from polysemy.analysis.grouping import Grain, memberships
from polysemy.analysis.mentions import CAPITAL, CAPITALISES_NOUNS, MUTE, case_of
from polysemy.analysis.reader import Reader, Reading
from polysemy.analysis.samples import Line, Sample
from polysemy.analysis.telling import labels_of
from polysemy.analysis.use_vectors import View, combined
from polysemy.encoder.synsets import ENCODING, space_name
from polysemy.lexicon.phrases import phrases_in
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.senses.sense import Sense
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, unit
from polysemy.tagging.regression import Features, chances
from polysemy.teaching.curated import Curated
from polysemy.vectors.words import UNKNOWN

LINES = 5
FEWEST_SAMPLED = 5
SUREST = 0.99
"""No single use counts as surer than this, either way."""
NEIGHBOURS = 5
NAME_SHARE = 0.35
"""Uses in lower case are a name too, if this share of the uses most like them have a capital."""
ANY_MODEL = "any"
"""The weights for a kind of model or a language that has none of its own."""
SUSPICION = 4
"""The odds that a meaning is missing are so much higher for a word that a person asks about."""
RAREST = 1e-8
FAMILIAR = 5e-5
"""The frequency of a word that the networks know well."""
ALIKE_USES = 0.75
ALIKE_CONTEXTS = 0.15
"""Two groups are one meaning if the cosines of their means reach both of these."""


@dataclass(frozen=True, eq=False)
class Prospector:
    """The task that workers run on each word."""

    reader: Reader
    fewest: int
    """The uses that a candidate needs in the corpus."""
    least_score: float
    is_asked: bool = False
    """Whether a person named the words."""

    def promise(self, sample: Sample) -> tuple[float, float]:
        """The best score of any of the word's groups: as a meaning, and as a name."""
        uses = Uses.at_a_glance(self.reader, sample) or Uses.of(self.reader, sample)
        if uses is None:
            return 0, 0
        meanings, names = uses.groups()
        as_name = uses.scores([names])[0] if len(names) > 1 else 0
        return uses.scores(meanings).max(initial=0), as_name

    def __call__(self, sample: Sample) -> list[Candidate]:
        uses = Uses.of(self.reader, sample)
        if uses is None:
            return []
        groups, names = uses.groups()
        meanings = uses.meanings(groups, self.least_score, SUSPICION if self.is_asked else 1)
        found: list[tuple[Array, float, Literal["meaning", "name"]]]
        found = [(group, score, "meaning") for group, score in meanings]
        found.append((names, uses.name_score(names), "name"))

        candidates: dict[str, Candidate] = {}
        for group, score, kind in found:
            count = round(sum(sample.counts) * len(group) / len(sample.firsts))
            is_enough = count >= self.fewest and len(group) >= min(self.fewest, FEWEST_SAMPLED)
            if is_enough and score >= self.least_score:
                [label] = labels_of(sample.word, uses.reading.batch, [group], self.reader.language)
                if label in candidates:  # teaching knows a new sense by its label
                    label += f" ({len(candidates) + 1})"
                candidates[label] = Candidate(
                    word=sample.word,
                    label=label,
                    count=count,
                    score=round(float(score), 4),
                    kind=kind,
                    nearest=uses.nearest(group),
                    lines=uses.lines(group),
                )
        return list(candidates.values())


class Uses:
    """One word's uses as a model reads them. A group is an array of their numbers.

    Args:
        reading: The uses.
        senses: The rows of all the senses that any of them could have.
        best_fits: For each use, the fit of the sense that fits it best.
    """

    def __init__(self, reading: Reading, senses: Array, best_fits: Array) -> None:
        self.reading = reading
        self._senses = senses
        self._best_fits = best_fits
        self._reader = reading.reader
        self._inventory = reading.batch.inventory
        view = "static" if reading.reader.has_vectors else "encoded"
        self._contexts = reading.view(view)  # (uses, dimensions)
        absent = reading.verdicts.absent if reading.is_tagged else np.ones(len(reading))
        self._absent = absent.clip(1 - SUREST, SUREST)

    @classmethod
    def at_a_glance(cls, reader: Reader, sample: Sample) -> "Uses | None":
        """Without tagging, which is slow. None unless the senses lie in the predictor's space."""
        senses = np.unique(np.fromiter(chain.from_iterable(reader.senses_in(sample)), int))
        reading = Reading(reader, sample)
        fits = _predicted_fits(reading, senses)
        return None if fits is None else cls(reading, senses, fits)

    @property
    def setting(self) -> str:
        """The name under which the weights for these uses are kept, if there are any."""
        way = self._reader.setting if self.reading.is_tagged else "at a glance"
        return f"{self._inventory.kind}, {way}"

    @classmethod
    def of(cls, reader: Reader, sample: Sample) -> "Uses | None":
        """Without the uses that are part of a listed phrase. None if too few are left."""
        lexicon = reader.model.inventory.lexicon
        senses = reader.senses_in(sample)
        is_listed = any(senses)
        kept = []
        for use, (document, first) in enumerate(zip(sample.documents, sample.firsts, strict=True)):
            in_phrase = any(
                first in phrase.tokens and len(phrase.tokens) > sample.length
                for phrase in phrases_in(document, lexicon)
            )
            if not in_phrase and bool(senses[use]) == is_listed:
                kept.append(use)
        if len(kept) < 2:
            return None
        reading = Reading(reader, sample.only(kept), with_tags=True)
        if not reading.is_tagged:
            return cls(reading, np.zeros(0, int), np.zeros(len(kept)))
        return cls(reading, np.unique(reading.batch.senses), reading.verdicts.best_fits)

    def groups(self) -> tuple[list[Array], Array]:
        """The groups that could be meanings; and the uses as a name."""
        is_open = ~self._are_taught()
        is_capital = self._are_capital()
        plain = np.flatnonzero(is_open & ~is_capital)
        groups = []
        names = [np.flatnonzero(is_open & is_capital & (self._absent > 0.5))]
        for group in self._clustered(plain):
            if self._among_names(group, is_capital):
                names.append(group[self._absent[group] > 0.5])
            elif len(group) > 1:
                groups.append(group)
        return groups, np.concatenate(names)

    def features(self, groups: list[Array]) -> Features:
        """The evidence that each group has a meaning that the model lacks."""
        built, parts = _as_built(self._reader.model, self._senses)
        # One context says little about a sense, but the mean of several is a fair test of it.
        contexts = unit(np.array([self._contexts[group].sum(axis=0) for group in groups]))
        # Every sense fits a word badly if the networks have seldom met it.
        vectors = self._inventory.working_space.vectors
        [row] = vectors.rows([self.reading.sample.word]).tolist()
        frequency = vectors.frequencies[row] if row != UNKNOWN else 0
        features = {
            "familiarity": np.full(len(groups), np.log(frequency + RAREST)),
            "best fit": np.array([self._best_fits[group].mean() for group in groups]),
            "context fit": (contexts @ unit(built.vectors_of(parts)).T).max(axis=1),
            "size": np.log([len(group) for group in groups]),
        }
        if self.reading.is_tagged:
            features["absence"] = np.array([logit(self._absent[group]).mean() for group in groups])
        # The encoder leans towards the meanings that it knows a word in, so it needs a check.
        predicted = _predicted_fits(self.reading, self._senses) if self._reader.encoder else None
        if predicted is not None:
            features["predicted fit"] = np.array([predicted[group].mean() for group in groups])
        return features

    def scores(self, groups: list[Array], suspicion: float = 1) -> Array:
        """The probability that each group's meaning is missing.

        `suspicion` multiplies the odds of a group that has all the uses. The more groups it has to
        be spread over, the less of it each gets.
        """
        if not (groups and len(self._senses)):
            return np.ones(len(groups))
        fitted = read_fitted("discovering")
        features = self.features(groups)
        if suspicion > 1:  # rarity weeds a whole vocabulary, and must not overrule a person
            features["familiarity"] = np.maximum(features["familiarity"], np.log(FAMILIAR))
        unsuspected = chances(features, fitted.get(self.setting, fitted[ANY_MODEL]))
        shares = np.array([len(group) for group in groups]) / len(self.reading)
        factors = np.maximum(suspicion * shares**0.5, 1)
        scores: Array = expit(logit(unsuspected) + np.log(factors))
        return scores

    def name_score(self, names: Array) -> float:
        """The mean probability that no sense fits, and less for a handful of uses."""
        return float(self._absent[names].sum() / (len(names) + 1))

    def meanings(
        self, groups: list[Array], least: float, suspicion: float
    ) -> list[tuple[Array, float]]:
        """The doubtful groups and their scores. Those that only topic has divided are joined."""
        scores = self.scores(groups, suspicion)
        doubtful = np.flatnonzero(scores >= least / 2)  # a part may be too small to convince
        if not len(doubtful):
            return []

        def cosines(vectors: Array) -> Array:
            means = unit(np.array([vectors[groups[part]].sum(axis=0) for part in doubtful]))
            products: Array = means @ means.T
            return products

        vectors = Measure.fitted(self._reader.setting).vectors(self.reading)
        are_alike = (cosines(vectors) > ALIKE_USES) & (cosines(self._contexts) > ALIKE_CONTEXTS)
        count, labels = connected_components(are_alike)
        meanings = []
        for label in range(count):
            parts = doubtful[labels == label]
            whole = np.concatenate([groups[part] for part in parts])
            meanings.append((whole, max(*self.scores([whole], suspicion), *scores[parts])))
        return meanings

    def nearest(self, group: Array) -> Sense | None:
        if not self.reading.is_tagged:
            return None
        totals: Counter[str] = Counter()
        for use in group.tolist():
            totals.update(self.reading.tags[use].scores)
        [(id, _)] = totals.most_common(1)
        senses = (self._inventory.views[row] for row in self._senses.tolist())
        return next(sense for sense in senses if sense.id == id)

    def lines(self, group: Array) -> list[Line]:
        """Uses that are like the rest of the group, and unlike any listed sense."""
        contexts = self._contexts[group]
        fitness = contexts @ unit(contexts.sum(axis=0)) + self._absent[group]
        return list(map(self.reading.sample.line, self.reading.typical(group, fitness, LINES)))

    def _clustered(self, uses: Array) -> list[Array]:
        """As `group` would."""
        if not len(uses):
            return []
        settings = read_fitted("grouping")
        fitted = settings.get(self._reader.setting, settings["contextual"])
        views = {name: View(**view) for name, view in fitted["views"].items()}
        if not self._reader.has_vectors:
            del views["static"]
        vectors = {name: self.reading.view(name)[uses] for name in views}
        vectors_of_uses = combined(self.reading.batch.only(uses), vectors, views)
        group_of = memberships(vectors_of_uses, Grain(**fitted["grain"])).argmax(axis=1)
        return [uses[group_of == group] for group in np.unique(group_of)]

    def _are_taught(self) -> Array:
        """Whether each use has a sense of which a person gave examples, which settles it."""
        lessons = self._reader.model.lessons
        if not (lessons and self.reading.is_tagged):
            return np.zeros(len(self.reading), bool)
        taught = set(lessons.senses)
        return np.array([bool(tag.sense and tag.sense.id in taught) for tag in self.reading.tags])

    def _are_capital(self) -> Array:
        """Where a use's own first letter says nothing, the most similar use that does decides."""
        sample = self.reading.sample
        cases = np.array(list(map(case_of, sample.documents, sample.firsts)))
        telling = np.flatnonzero(cases != MUTE)
        # Contracts capitalise their terms.
        has_capitals = self._reader.language in CAPITALISES_NOUNS
        if not len(telling) or has_capitals or self._inventory.kind is Kind.GLOSSARY:
            return np.zeros(len(cases), bool)
        nearest = telling[(self._contexts @ self._contexts[telling].T).argmax(axis=1)]
        is_capital: Array = np.where(cases == MUTE, cases[nearest], cases) == CAPITAL
        return is_capital

    def _among_names(self, group: Array, is_capital: Array) -> bool:
        """People leave out capitals, but then a name still has the contexts of a name."""
        cosines = self._contexts[group] @ self._contexts.T  # (group, uses)
        neighbours = np.argsort(-cosines, axis=1)[:, 1 : NEIGHBOURS + 1]
        return bool(is_capital[neighbours].mean() > NAME_SHARE)


def _predicted_fits(reading: Reading, senses: Array) -> Array | None:
    """For each use, the predictor's fit of the best of these senses, if they lie in its space."""
    built, parts = _as_built(reading.reader.model, senses)
    places = built.encoding(ENCODING, space_name())
    if places is None or not (reading.reader.is_english and len(parts)):
        return None
    fits: Array = (reading.prediction @ places[built.meaning_of[parts]].T).max(axis=1)
    return fits


def _as_built(model: Curated, senses: Array) -> tuple[Inventory, Array]:
    """A merged sense fits if any of its parts does, so these are the parts and their inventory."""
    origins = model.edits.origins
    parts = list(chain.from_iterable(map(origins.parts, senses.tolist()))) if origins else []
    return (origins.built, np.array(parts)) if origins and parts else (model.inventory, senses)
