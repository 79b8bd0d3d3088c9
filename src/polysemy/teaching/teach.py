"""From labelled examples to lessons, and to the new senses that they name."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

import numpy as np

from polysemy.encoder.encoder import encoder_for, has_extra, load_encoder
from polysemy.lexicon.spelling import term_headword
from polysemy.senses.inventory import Inventory
from polysemy.senses.rearranging import NewSense, free_id, used_ids, with_senses
from polysemy.support.arrays import Array, unit
from polysemy.support.errors import PolysemyError, choose, warn
from polysemy.support.parallel import blocks
from polysemy.support.progress import track
from polysemy.tagging.batch import Batch
from polysemy.tagging.lesson_views import (
    digests_of,
    lesson_space,
    maker_of,
    static_views,
)
from polysemy.tagging.lessons import NONE, Lessons
from polysemy.tagging.predictor import Predictor, shipped_predictor
from polysemy.teaching.curated import Curated
from polysemy.teaching.examples import Row
from polysemy.teaching.first_reading import first_reading
from polysemy.teaching.labelled import Labelled, labelled, name_key
from polysemy.text.sentences import quote
from polysemy.text.tokens import headword_of
from polysemy.vectors.mapping import mapping

BLOCK = 512

Filed = tuple[Labelled, str, str]
"""An example, the headword that it is filed under, and its sense's id or `NONE`."""
Entries = dict[str, tuple[str, str]]
"""For each spelling of a word that the model lacks, its new headword and word."""


def taught(model: Curated, rows: list[Row], encoder: str | None, keep_text: bool) -> Curated:
    """The model with these examples. Every row is checked before anything is learned."""
    inventory, method, edits, earlier = model
    examples = list(labelled(inventory, edits, rows))
    unknown = {_word_of(own) for own in examples if own.new_name and not own.place.senses}
    entries = _entries_of_unknown(inventory, unknown)
    new_senses = _new_senses(model, examples, entries)
    filed = _filed(inventory, examples, new_senses, entries)
    if not filed:
        return model

    predictor = earlier.predictor if earlier is not None else _predictor_for(inventory)
    lessons = _lessons(model, filed, predictor, encoder, keep_text)
    lessons = _without_repeats(lessons, [example.row for example, _, _ in filed])
    named = set(lessons.senses)
    senses = [sense for sense in new_senses.values() if sense.id in named]
    if senses:
        vectors = _sense_vectors(inventory, senses, lessons)
        inventory, edits = with_senses(inventory, edits, senses, vectors)
        edits = replace(edits, renamed=edits.renamed | {sense.id for sense in senses})
    return Curated(inventory, method, edits, earlier.followed_by(lessons) if earlier else lessons)


def encoder_to_teach(language: str, method: str | None, encoder: str | None) -> str | None:
    """The encoder that is to read the examples. Unasked, it is ours wherever that can be had."""
    if method is not None:
        choose("method to teach", method, dict.fromkeys(["default", "contextual"]))
    if method == "default" and encoder is not None:
        raise PolysemyError("The default method has no option 'encoder'.")
    ours = encoder_for(language)
    if method == "contextual" or encoder is not None:
        load_encoder(encoder or ours)
        return encoder or ours
    if method == "default" or not has_extra():
        return None
    try:
        load_encoder(ours)
    except PolysemyError as error:
        warn(f"The examples are taught for the default method only. {error}")
        return None
    return ours


def _sense_vectors(inventory: Inventory, senses: Iterable[NewSense], lessons: Lessons) -> Array:
    """A taught sense lies where the words around its examples do."""
    rows_of: dict[str, list[int]] = {}
    for row, id in enumerate(lessons.senses):
        rows_of.setdefault(id, []).append(row)
    contexts = lessons.views["context"]
    sums = np.array([contexts[rows_of[sense.id]].sum(0, np.float32) for sense in senses])
    space = inventory.derived(lesson_space)
    if space is not inventory.working_space:
        sums = sums @ mapping(space, inventory.working_space)
    return unit(sums)


def _new_senses(
    model: Curated, examples: list[Labelled], entries: Entries
) -> dict[tuple[str, str], NewSense]:
    """A sense for each new name, under its headword and the name's key."""
    inventory = model.inventory
    named = [example for example in examples if example.new_name]
    taken = used_ids(inventory, model.edits) if named else set()
    senses: dict[tuple[str, str], NewSense] = {}
    for example in named:
        assert example.new_name is not None
        headword, word = _entry(inventory, example, entries)
        key = (headword, name_key(example.new_name))
        if key not in senses:
            senses[key] = NewSense(headword, word, free_id(word, taken), example.new_name)
            taken.add(senses[key].id)
    return senses


def _entries_of_unknown(inventory: Inventory, words: set[str]) -> Entries:
    """Forms of one new word share its entry."""
    is_glossary = inventory.lexicon.is_glossary
    by_headword: dict[str, str] = {}
    entries = {}
    for word in sorted(words, key=lambda word: (len(word), not word.islower(), word)):
        headword = headword_of(term_headword(word) if is_glossary else word.lower())
        forms = [headword, *sorted(inventory.lexicon.forms[word])]
        headword = next((form for form in forms if form in by_headword), headword)
        entries[word] = (headword, by_headword.setdefault(headword, word))
    return entries


def _entry(inventory: Inventory, example: Labelled, entries: Entries) -> tuple[str, str]:
    """The headword under which the example is filed, and its word; empty if it has none."""
    senses = example.place.senses
    if not senses:
        return entries.get(_word_of(example), ("", ""))
    row = example.sense
    if row is None:
        own = inventory.lexicon.of_lemma(_word_of(example))
        row = next((sense for sense in own if sense in senses), senses[0])
    return inventory.headword_of(row), inventory.words[row]


def _word_of(example: Labelled) -> str:
    return " ".join((example.row.example.word or example.written).split())


def _filed(
    inventory: Inventory,
    examples: list[Labelled],
    new_senses: dict[tuple[str, str], NewSense],
    entries: Entries,
) -> list[Filed]:
    filed = []
    unknown = []
    for example in examples:
        headword, _ = _entry(inventory, example, entries)
        if not headword:
            unknown.append(example.row.place)
        elif example.new_name:
            filed.append((example, headword, new_senses[headword, name_key(example.new_name)].id))
        else:
            id = NONE if example.sense is None else inventory.ids[example.sense]
            filed.append((example, headword, id))
    if unknown:
        warn(
            'Examples of "none" for words that the model lacks were left out: '
            f"{len(unknown):,}, starting at {unknown[0]}."
        )
    return filed


def _predictor_for(inventory: Inventory) -> Predictor | None:
    return shipped_predictor() if inventory.language == "en" else None


def _lessons(
    model: Curated,
    filed: list[Filed],
    predictor: Predictor | None,
    encoder: str | None,
    keep_text: bool,
) -> Lessons:
    examples = [example for example, _, _ in filed]
    digests = []
    doubts = []
    parts: dict[str, list[Array]] = {}
    spans = blocks(len(examples), BLOCK)
    for block in track(spans, "Reading the examples", len(spans)):
        batch = batch_of(model.inventory, examples[block])
        digests.append(digests_of(batch))
        reading = first_reading(model, batch, encoder)
        is_listed = np.array([bool(example.place.senses) for example in examples[block]])
        doubts.append(reading.doubts * is_listed[:, None])
        for name, vectors in (static_views(batch, predictor) | reading.views).items():
            parts.setdefault(name, []).append(vectors.astype(np.float16))
    kept = [_sentence_of(example) if keep_text else ("", (0, 0)) for example in examples]
    return Lessons(
        headwords=[headword for _, headword, _ in filed],
        senses=[id for _, _, id in filed],
        digests=np.concatenate(digests),
        views={name: np.vstack(rows) for name, rows in parts.items()},
        sentences=[sentence for sentence, _ in kept],
        spans=np.array([span for _, span in kept], np.int32),
        doubts=np.vstack(doubts, dtype=np.float32),
        is_free=np.zeros(len(filed), bool),
        predictor=predictor,
        encoder=maker_of(encoder) if encoder else None,
    )


def batch_of(inventory: Inventory, examples: Iterable[Labelled]) -> Batch:
    """The examples as targets. A word that the model lacks gets a stand-in for its candidates."""
    documents = []
    places = []
    for document, own in groupby(examples, lambda example: example.document):
        documents.append(document)
        places.append([each.place._replace(senses=each.place.senses or (0,)) for each in own])
    return Batch(inventory, documents, places)


def _sentence_of(example: Labelled) -> tuple[str, tuple[int, int]]:
    """The example's own sentence, and the span of its word in that."""
    start, end = example.document.span(example.place.first, example.place.last)
    sentence, position = quote(example.document, start, end)
    written = " ".join(example.document.text[start:end].split())
    return sentence, (position, position + len(written))


def _without_repeats(lessons: Lessons, rows: list[Row]) -> Lessons:
    """A use that comes again counts once, with the sense that it was given last."""
    last_of: dict[tuple[int, str], int] = {}
    conflicts = []
    for row, use in enumerate(lessons.uses()):
        if use in last_of and lessons.senses[last_of[use]] != lessons.senses[row]:
            conflicts.append(f"{rows[last_of[use]].place} and {rows[row].place}")
        last_of[use] = row
    if conflicts:
        others = f" So do {len(conflicts) - 1:,} more pairs." if len(conflicts) > 1 else ""
        warn(f"{conflicts[0]} give one use two senses, and the later counts.{others}")
    return lessons.picked(sorted(last_of.values()))
