"""Carrying ids, edits and lessons from a model over to its rebuild."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from polysemy.senses.alignment import INEXACT, Pair, align, is_numbered
from polysemy.senses.edits import GONE, Edits, Origins
from polysemy.senses.inventory import Inventory
from polysemy.senses.rearranging import NewSense, free_id, used_ids, with_senses, with_texts
from polysemy.support.arrays import Array, Strings, index_of, unit
from polysemy.tagging.lesson_views import SPACE_VIEWS, lesson_space
from polysemy.tagging.lessons import Lessons
from polysemy.teaching.curated import Curated, refiled
from polysemy.teaching.editing import Changes
from polysemy.vectors.mapping import mapping


class Outcome(NamedTuple):
    """The ids of the senses that a rebuild changed."""

    appeared: list[str]
    vanished: list[str]
    reworded: list[str]
    """A dictionary's senses that were taken to be the same, though their definitions differ."""
    unmatched: list[str]
    """Senses with examples that have no counterpart. They are kept, as if they had been taught."""


class Match(NamedTuple):
    """What a sense of the rebuild was before."""

    id: str
    """Its own id then, which may since have been merged away or dropped."""
    row: int
    """The sense of the old model that it is, or is a part of; or `GONE`."""
    gloss: str
    """The definition that it was built with."""


def updated(old: Curated, new: Curated) -> tuple[Curated, Outcome]:
    """The rebuild `new`, with all that a person has put into `old`."""
    matches, reworded = _matches(old, new.inventory)
    members: dict[int, list[int]] = defaultdict(list)
    """For each old sense that goes on, the new rows that make it up, with its own first."""
    for row, match in sorted(matches.items(), key=lambda item: item[1].id in old.edits.retired):
        members[match.row].append(row)
    dropped = members.pop(GONE, [])

    ids = _ids(old, new.inventory, matches, members)
    inventory = replace(new.inventory, ids=Strings.of(ids))
    appeared = [row for row in range(len(ids)) if row not in matches]
    old_ids = list(old.inventory.ids)
    lost = [row for row in range(len(old_ids)) if row not in members]
    kept = _worth_keeping(old, lost, {inventory.headword_of(row).lower() for row in appeared})
    vanished = [old_ids[row] for row in sorted(set(lost) - set(kept))]

    # Where the dictionary now gives a sense a key of its own, the old id leads to that.
    heirs = {old_ids[row]: ids[rows[0]] for row, rows in members.items()}
    heirs = {id: heir for id, heir in heirs.items() if id != heir}
    current = {*ids, *(old_ids[row] for row in kept)}
    successors = {id: heirs.get(heir, heir) for id, heir in old.edits.successors.items()} | heirs
    edits = Edits(
        successors={
            id: heir for id, heir in successors.items() if heir in current and id not in current
        },
        retired=frozenset(used_ids(old.inventory, old.edits) - current),
    )
    model = Curated(inventory, new.method, edits, None)
    model = _with_edits(model, old, matches, members, dropped)
    model = _with_kept(model, old, kept)
    lessons = refiled(_carried(old, new.inventory), model.inventory, heirs)
    outcome = Outcome(
        appeared=[ids[row] for row in appeared],
        vanished=vanished,
        reworded=[ids[row] for row in reworded if ids[row] not in model.edits.retired],
        unmatched=[old_ids[row] for row in kept if not _is_taught(old, row)],
    )
    return model._replace(lessons=lessons), outcome


def _matches(old: Curated, new: Inventory) -> tuple[dict[int, Match], list[int]]:
    """What each new row was before, where it was anything; and the rows that were reworded."""
    origins = old.edits.origins or Origins.of(old.inventory)
    built = origins.built
    if old.edits.redefined:
        row_of = index_of(built.ids)
        glosses = {row_of[id]: gloss for id, gloss in old.edits.redefined.items() if id in row_of}
        built = with_texts(built, "glosses", glosses)

    def match(source: Inventory, pair: Pair, row: int) -> Match:
        sense = source.views[pair.first]
        return Match(sense.id, row, sense.gloss or "")

    pairs = align(built, new)
    matches = {pair.second: match(built, pair, int(origins.rows[pair.first])) for pair in pairs}
    # A sense that was taught may now have a row in the glossary, or a cluster in the corpus.
    taught = np.setdiff1d(np.arange(len(old.inventory.ids)), origins.rows).tolist()
    if taught:
        free = [row for row in range(len(new.ids)) if row not in matches]
        for pair in align(old.inventory, new, taught, free):
            matches[pair.second] = match(old.inventory, pair, pair.first)
            pairs.append(pair)
    reworded = [
        pair.second for pair in pairs if pair.likeness <= INEXACT and new.kind.is_dictionary
    ]
    return matches, sorted(reworded)


def _ids(
    old: Curated, new: Inventory, matches: dict[int, Match], members: dict[int, list[int]]
) -> list[str]:
    """An id for each new row: the dictionary's own key, the old id, or one that was never used."""
    inherited = {row: match.id for row, match in matches.items()}
    inherited |= {rows[0]: old.inventory.ids[row] for row, rows in members.items()}
    ids = list(new.ids)
    taken = used_ids(old.inventory, old.edits)
    clashing = []
    for row, id in enumerate(ids):
        if is_numbered(id) and row in inherited:
            ids[row] = inherited[row]
        elif is_numbered(id) and id in taken:
            clashing.append(row)
    taken.update(ids)
    for row in clashing:
        ids[row] = free_id(new.words[row], taken)
        taken.add(ids[row])
    return ids


def _worth_keeping(old: Curated, lost: list[int], grown_words: set[str]) -> list[int]:
    """The senses without a counterpart whose examples from a person must not be lost.

    A dictionary's sense is let go if its word has no new one, since then its row was deleted.
    """
    counts = Counter(old.lessons.by_people().senses if old.lessons else [])
    inventory = old.inventory
    kept = []
    for row in lost:
        was_deleted = (
            inventory.kind.is_dictionary and inventory.headword_of(row).lower() not in grown_words
        )
        if _is_taught(old, row) or (counts[inventory.ids[row]] and not was_deleted):
            kept.append(row)
    return kept


def _is_taught(model: Curated, row: int) -> bool:
    return model.edits.origins is not None and not model.edits.origins.parts(row)


def _with_edits(
    model: Curated,
    old: Curated,
    matches: dict[int, Match],
    members: dict[int, list[int]],
    dropped: list[int],
) -> Curated:
    """Make the old model's edits again."""
    inventory = model.inventory
    changes = Changes(model, fates=dict.fromkeys(dropped, GONE))
    old_ids = list(old.inventory.ids)
    for old_row, (row, *parts) in members.items():
        id = old_ids[old_row]
        for part in parts:
            if inventory.headword_of(part) == inventory.headword_of(row):
                changes.fates[part] = row
        if id in old.edits.renamed:
            changes.labels[row] = old.inventory.views[old_row].label
        # A definition that has changed in the dictionary too is the later word on it.
        if id in old.edits.redefined and (inventory.views[row].gloss or "") == matches[row].gloss:
            changes.definitions[row] = old.inventory.views[old_row].gloss or ""
    return changes.applied()


def _with_kept(model: Curated, old: Curated, rows: list[int]) -> Curated:
    """Add these senses of the old model, as senses that are known by their examples."""
    if not rows:
        return model
    senses = []
    for row in rows:
        sense = old.inventory.views[row]
        headword = old.inventory.headword_of(row)
        senses.append(NewSense(headword, sense.word, sense.id, sense.label, sense.gloss or ""))
    matrix = mapping(old.inventory.working_space, model.inventory.working_space)
    vectors = unit(old.inventory.vectors_of(np.array(rows)) @ matrix)
    inventory, edits = with_senses(model.inventory, model.edits, senses, vectors)
    renamed = edits.renamed | (old.edits.renamed & {sense.id for sense in senses})
    return model._replace(inventory=inventory, edits=replace(edits, renamed=renamed))


def _carried(old: Curated, new: Inventory) -> Lessons | None:
    """The old lessons, with the views that are made of word vectors moved into the new space."""
    if old.lessons is None:
        return None
    matrix = mapping(old.inventory.derived(lesson_space), new.derived(lesson_space))

    def moved(vectors: Array) -> Array:
        words = vectors.astype(np.float32).reshape(len(vectors), -1, len(matrix))
        return unit((words @ matrix).reshape(len(vectors), -1)).astype(np.float16)

    views = {name: moved(old.lessons.views[name]) for name in SPACE_VIEWS}
    return replace(old.lessons, views={**old.lessons.views, **views})
