"""Adding, merging and dropping senses, on the inventory's columns."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from polysemy.senses.edits import GONE, Edits, Origins
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Meanings
from polysemy.support.arrays import Array, Strings, bounds_of, index_of, owners, shares
from polysemy.support.bags import sparse
from polysemy.support.errors import PolysemyError


class NewSense(NamedTuple):
    headword: str
    word: str
    id: str
    label: str
    gloss: str = ""


def free_id(word: str, taken: Container[str]) -> str:
    """The word's first numbered id that is not taken."""
    ids = (f"{word.replace(' ', '_')}#{number}" for number in count(1))
    return next(id for id in ids if id not in taken)


def used_ids(inventory: Inventory, edits: Edits) -> set[str]:
    """Every id that names a sense, or ever did."""
    built = edits.origins.built.ids if edits.origins else ()
    return {*inventory.ids, *built, *edits.retired}


def with_senses(
    inventory: Inventory, edits: Edits, senses: Sequence[NewSense], vectors: Array
) -> tuple[Inventory, Edits]:
    """Add senses, each with a meaning of its own. Each gets an even share of its word's uses."""
    size = len(senses)
    headwords = sorted({*inventory.headwords, *(sense.headword for sense in senses)})
    place_of = index_of(headwords)
    of_old = np.array([place_of[word] for word in inventory.headwords])[owners(inventory.bounds)]
    of_new = np.array([place_of[sense.headword] for sense in senses])
    old_counts = np.bincount(of_old, minlength=len(headwords))[of_new]  # (new senses,)
    first_meaning = len(inventory.meaning_vectors)
    capitalised = [0.95 if sense.word[:1].isupper() else 0.05 for sense in senses]

    def extended(column: Array, values: Any) -> Array:
        return np.concatenate([column, np.broadcast_to(values, size).astype(column.dtype)])

    unsorted = replace(
        inventory,
        headwords=headwords,
        words=_joined(inventory.words, [sense.word for sense in senses]),
        ids=_joined(inventory.ids, [sense.id for sense in senses]),
        meaning_of=extended(inventory.meaning_of, first_meaning + np.arange(size)),
        priors=extended(inventory.priors, 1 / np.maximum(old_counts, 1)),
        numbers=extended(inventory.numbers, old_counts + 1),
        pos=extended(inventory.pos, ord(" ")),
        tallies=extended(inventory.tallies, 0),
        capitalised=extended(inventory.capitalised, capitalised),
        meanings=_with_meanings(inventory, senses, vectors),
        members=inventory.members and _joined(inventory.members, [""] * size),
    )
    headword_of = np.concatenate([of_old, of_new])
    changed, row_of = _sorted(unsorted, headword_of, np.arange(len(headword_of)), of_new)
    origins = edits.origins or Origins.of(inventory)
    edits = replace(edits, origins=Origins(origins.built, row_of[origins.rows]))
    return changed, edits.with_meanings_of(changed)


def without_senses(
    inventory: Inventory, edits: Edits, fates: Mapping[int, int]
) -> tuple[Inventory, Edits]:
    """Remove senses. `fates` has, for each, a remaining sense that takes it in, or `GONE`."""
    if len(fates) == len(inventory.ids):
        raise PolysemyError("That would drop every sense of the model. Keep at least one.")
    priors = inventory.priors.copy()
    tallies = inventory.tallies.copy()
    pos = inventory.pos.copy()
    becomes = np.append(np.arange(len(priors)), GONE)
    for row, heir in fates.items():
        becomes[row] = heir
        if heir != GONE:
            priors[heir] += priors[row]
            tallies[heir] += tallies[row]
            if pos[heir] != pos[row]:
                pos[heir] = ord(" ")  # it can now be either

    headword_of = owners(inventory.bounds)
    removed = list(fates)
    kept = np.delete(np.arange(len(priors)), removed)
    members = _merged_members(inventory, fates)
    unsorted = replace(inventory, priors=priors, tallies=tallies, pos=pos, members=members)
    changed, row_of = _sorted(unsorted, headword_of, kept, headword_of[removed])

    ids = inventory.ids
    heirs = {ids[row]: ids[heir] for row, heir in fates.items() if heir != GONE}
    gone = {ids[row] for row in removed}
    earlier = {old: heirs.get(heir, heir) for old, heir in edits.successors.items()}
    origins = edits.origins or Origins.of(inventory)
    return changed, replace(
        edits,
        origins=Origins(origins.built, row_of[becomes[origins.rows]]),
        renamed=edits.renamed - gone,
        successors={old: heir for old, heir in earlier.items() if heir not in gone} | heirs,
        retired=edits.retired | gone,
    )


def with_texts(inventory: Inventory, column: str, texts: Mapping[int, str]) -> Inventory:
    """Set these senses' `labels`, `glosses` or `aliases`, which their synonyms share."""
    known: Strings | None = getattr(inventory.meanings, column)
    every = [""] * len(inventory.meaning_vectors) if known is None else list(known)
    for row, text in texts.items():
        every[inventory.meaning_of[row]] = text
    changes: dict[str, Any] = {column: Strings.of(every)}
    return replace(inventory, meanings=replace(inventory.meanings, **changes))


def _merged_members(inventory: Inventory, fates: Mapping[int, int]) -> Strings | None:
    """Each sense's members, with those of the senses that it takes in."""
    members: dict[int, list[str]] = {}
    for row, heir in fates.items():
        if heir != GONE:
            members.setdefault(heir, inventory.members_of(heir)).extend(inventory.members_of(row))
    if not any(members.values()):
        return inventory.members
    lines = list(inventory.members or [""] * len(inventory.ids))
    for heir, ids in members.items():
        lines[heir] = "\n".join(ids)
    return Strings.of(lines)


def _sorted(
    unsorted: Inventory, headword_of: Array, kept: Array, touched: Array
) -> tuple[Inventory, Array]:
    """The kept senses under their headwords; and each sense's new row, with `GONE` last.

    The senses of the `touched` headwords share out their uses afresh. Other words are left alone.
    """
    is_touched = np.isin(headword_of, touched)  # (senses,)
    order = kept[np.lexsort((-unsorted.priors[kept] * is_touched[kept], headword_of[kept]))]
    places, sizes = np.unique(headword_of[order], return_counts=True)
    bounds = bounds_of(sizes)
    priors = unsorted.priors[order]
    inventory = replace(
        unsorted,
        headwords=[unsorted.headwords[place] for place in places.tolist()],
        bounds=bounds,
        words=unsorted.words.picked(order),
        ids=unsorted.ids.picked(order),
        meaning_of=unsorted.meaning_of[order],
        priors=np.where(is_touched[order], shares(priors, bounds), priors).astype(priors.dtype),
        numbers=unsorted.numbers[order],
        pos=unsorted.pos[order],
        tallies=unsorted.tallies[order],
        capitalised=unsorted.capitalised[order],
        members=unsorted.members and unsorted.members.picked(order),
    )
    row_of = np.full(len(headword_of) + 1, GONE, np.int32)
    row_of[order] = np.arange(len(order))
    return inventory, row_of


def _with_meanings(inventory: Inventory, senses: Sequence[NewSense], vectors: Array) -> Meanings:
    """The meanings, and one more for each sense. What is not known about it is left empty."""
    meanings = inventory.meanings
    old_size = len(inventory.meaning_vectors)
    size = old_size + len(senses)
    texts = {
        "labels": [sense.label for sense in senses],
        "glosses": [sense.gloss for sense in senses],
    }
    columns: dict[str, Any] = {}
    for column in fields(meanings):
        old = getattr(meanings, column.name)
        new = texts.get(column.name, [""] * len(senses))
        if isinstance(old, Strings):
            columns[column.name] = _joined(old, new)
        elif any(new):
            columns[column.name] = Strings.of([""] * old_size + new)

    if meanings.bags is not None:
        related = inventory.frequent.related(vectors, [sense.word for sense in senses])
        columns["bags"] = meanings.bags.followed_by(related)
    if meanings.links is not None:
        links = meanings.links
        bounds = np.pad(links.indptr, (0, len(senses)), "edge")
        columns["links"] = sparse(links.data, links.indices, bounds, size)
    columns["encodings"] = {
        name: replace(encoding, rows=_with_zeros(encoding.rows, len(senses)))
        for name, encoding in meanings.encodings.items()
    }
    columns["vectors"] = np.vstack([inventory.meaning_vectors, vectors.astype(np.float32)])
    return replace(meanings, **columns)


def _with_zeros(rows: Array, count: int) -> Array:
    return np.concatenate([rows, np.zeros((count, *rows.shape[1:]), rows.dtype)])


def _joined(strings: Strings, more: Iterable[str]) -> Strings:
    return Strings(np.concatenate([strings.utf8, Strings.of(more).utf8]))
