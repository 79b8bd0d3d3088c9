"""The keyword `corpus` of `embed`: what a glossary learns from unlabelled text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil

import numpy as np

from polysemy.api.methods import MethodOptions
from polysemy.api.model import SenseModel
from polysemy.dictionary.dictionary import Dictionary
from polysemy.dictionary.survey import Survey
from polysemy.dictionary.usage import estimated_tallies, usage_features
from polysemy.lexicon.lexicon import Senses
from polysemy.lexicon.targets import Place, Target, document_of, locate
from polysemy.senses.edits import GONE
from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.progress import logger, track
from polysemy.tagging.batch import Batch
from polysemy.tagging.lesson_views import stem_view
from polysemy.tagging.profiles import profiles_of, with_profiles
from polysemy.teaching.examples import Example
from polysemy.teaching.teach import encoder_to_teach
from polysemy.text.document import Document

MOST_PROFILED = 20_000
"""About so many uses at most are tagged for the profiles, since the encoder takes time."""
LISTED = 200
"""The report names at most so many acronyms."""


def surveyed(inventory: Inventory, documents: Iterable[Document]) -> Survey:
    """The survey of a corpus, with a report of what it found."""
    survey = Survey(inventory, track(documents, "Reading the corpus"))
    if not survey.tokens:
        raise PolysemyError("The corpus has no text.")
    if not (survey.uses or survey.examples or survey.counterexamples):
        warn("The corpus has no ambiguous term and no long form, so it teaches nothing.")
    if survey.unlisted:
        commonest = survey.unlisted.most_common(LISTED)
        lines = [f"  {acronym}: {form} ({count:,})" for (acronym, form), count in commonest]
        if len(survey.unlisted) > LISTED:
            lines.append(f"  and {len(survey.unlisted) - LISTED:,} more")
        # These are words of the user's text, so the model does not keep them.
        logger.warning("The corpus defines what the glossary lacks:\n%s", "\n".join(lines))
    return survey


def usage_of_terms(model: SenseModel, survey: Survey) -> Iterator[tuple[Senses, Array]]:
    """The senses of each ambiguous term that the corpus has, and their `usage_features`."""
    ids = list(model.inventory.ids)
    targets = (target for sample in survey.uses.values() for target in sample.items)
    tags = model.disambiguate_many(targets, force_choice=True)
    for senses, sample in survey.uses.items():
        scores = [next(tags).scores for _ in sample.items]
        tagged = np.array([sum(own.get(ids[row], 0) for own in scores) for row in senses])
        yield senses, usage_features(survey, senses, tagged)


def with_tallies(dictionary: Dictionary, model: SenseModel, survey: Survey) -> Dictionary:
    """The glossary from which the model was built, with the corpus's uses added to its counts."""
    weights = read_fitted("glossary-weights")["usage"]
    added = np.zeros(len(dictionary.concepts))
    for senses, features in usage_of_terms(model, survey):
        meanings = model.inventory.meaning_of[list(senses)]
        added[meanings] += estimated_tallies(features, survey.uses[senses].seen, weights)
    entries = [
        entry._replace(tally=entry.tally + more, weight=entry.weight + more)
        for entry, more in zip(dictionary.entries, added.tolist(), strict=True)
    ]
    return replace(dictionary, entries=entries)


def with_free_examples(model: SenseModel, survey: Survey, surveyed: Inventory) -> SenseModel:
    """The model, taught the uses whose sense the corpus itself gives. They are not stored.

    Args:
        model: It may have other ids by now, and edits and lessons. A person's lessons come
            first, and those from an earlier corpus are replaced.
        survey: What the corpus shows.
        surveyed: The inventory whose rows the survey has. Its meanings are the model's.
    """
    origins = model.edits.origins
    built = origins.built if origins else model.inventory
    rows = origins.rows.tolist() if origins else range(len(built.ids))
    row_of_meaning = dict(zip(built.meaning_of.tolist(), rows, strict=True))

    examples = []
    for samples in survey.examples, survey.counterexamples:
        for sense, sample in samples.items():
            row = row_of_meaning[surveyed.meaning_of[sense]]
            if row != GONE:
                id = model.inventory.ids[row] if samples is survey.examples else None
                examples += [Example(use.text, None, id, use.span) for use in sample.items]
    examples = _unanimous(examples)

    found = {"corpus tokens": survey.tokens, "free examples": len(examples)}
    given = (model.lessons.by_people() or None) if model.lessons else None
    model = replace(model, about=model.about | found, lessons=given)
    logger.info("The corpus gave %s examples.", f"{len(examples):,}")
    if not examples:
        return model
    # With no rows of the earlier lessons, their predictor still reads the new ones.
    lessons = replace(model, lessons=given and given.picked([])).teach(examples).lessons
    assert lessons is not None
    free = replace(lessons, is_free=np.ones(len(lessons), bool))
    return replace(model, lessons=free.followed_by(given) if given else free)


def with_corpus_profiles(model: SenseModel, survey: Survey) -> SenseModel:
    """The model, with the stems that the corpus has near each sense, as the model itself tags it.

    The encoder does that tagging where it would read examples, which helps the default method too.
    """
    inventory = model.inventory
    encoder = encoder_to_teach(inventory.language, None, None)
    options: MethodOptions = {"method": "contextual", "encoder": encoder} if encoder else {}
    total = sum(len(sample.items) for sample in survey.uses.values())
    share = min(MOST_PROFILED / max(total, 1), 1)

    # After an update's edits, a term may have other senses than those that were surveyed.
    uses_of: dict[Senses, list[tuple[Document, Place]]] = defaultdict(list)
    for sample in survey.uses.values():
        for use in sample.items[: ceil(share * len(sample.items))]:
            document = document_of(use.text)
            place = locate(document, inventory.lexicon, use)
            if len(place.senses) > 1:
                uses_of[place.senses].append((document, place))

    of_senses: dict[int, Array] = {}
    for senses, uses in track(uses_of.items(), "Comparing the uses", len(uses_of)):
        targets = [Target(document, None, place.characters(document)) for document, place in uses]
        tags = model.disambiguate_many(targets, force_choice=True, **options)
        ids = [inventory.ids[row] for row in senses]
        chances = np.array([[tag.scores.get(id, 0) for id in ids] for tag in tags])
        batch = Batch(inventory, [own for own, _ in uses], [[place] for _, place in uses])
        of_senses.update(zip(senses, profiles_of(stem_view(batch), chances), strict=True))
    return replace(model, inventory=with_profiles(inventory, of_senses)) if of_senses else model


def _unanimous(examples: list[Example]) -> list[Example]:
    """A sentence that comes with two senses, as a heading may, shows neither."""
    senses: dict[Example, set[object]] = {}
    for example in examples:
        senses.setdefault(example._replace(sense=None), set()).add(example.sense)
    return [own for own in dict.fromkeys(examples) if len(senses[own._replace(sense=None)]) == 1]
