"""Senses on their way to a model.

A new sense has no id while it may still be merged or dropped. It gets one once, from `with_ids`.
A sense that came with an id keeps it.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Entry, Meanings
from polysemy.support.arrays import Array, Strings
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import track

LABEL_BLOCK = 512


def draft_entries(words: Iterable[str], sense_counts: Array, weights: Array) -> list[Entry]:
    """Entries without ids. Each word has as many of the weights as its count of senses."""
    word_of_sense: list[str] = []
    for word, count in zip(words, sense_counts.tolist(), strict=True):
        word_of_sense += [word] * count
    senses = zip(word_of_sense, weights.tolist(), strict=True)
    return [Entry(word, "", row, weight) for row, (word, weight) in enumerate(senses)]


def with_ids(drafts: Inventory) -> Inventory:
    """Number each word's senses from the likeliest, which becomes `word#1`."""
    seen: Counter[str] = Counter()
    ids = []
    numbers = []
    for word in drafts.words:
        seen[word] += 1
        ids.append(f"{word}#{seen[word]}")
        numbers.append(seen[word])
    return replace(drafts, ids=Strings.of(ids), numbers=np.array(numbers, np.int32))


def with_labels(inventory: Inventory, workers: Workers) -> Inventory:
    """Labels are shown with every tag, so those that take a search are stored."""
    if inventory.meanings.bags is not None:
        return inventory
    frequent = inventory.frequent
    labels = list(inventory.meanings.labels or [""] * len(inventory.meaning_vectors))
    unlabelled = [meaning for meaning, label in enumerate(labels) if not label]
    vectors = inventory.meaning_vectors[unlabelled]  # (meanings, dimensions)
    word_of_meaning = dict(zip(inventory.meaning_of.tolist(), inventory.words, strict=True))
    words = [word_of_meaning.get(meaning, "") for meaning in unlabelled]
    spans = blocks(len(vectors), LABEL_BLOCK)
    found = run(lambda block: frequent.labels(vectors[block], words[block]), spans, workers)
    new_labels = chain.from_iterable(track(found, "Labelling senses", len(spans)))
    for meaning, label in zip(unlabelled, new_labels, strict=True):
        labels[meaning] = label
    return replace(inventory, meanings=replace(inventory.meanings, labels=Strings.of(labels)))


def meanings_by_sense(inventory: Inventory) -> Meanings:
    """All that is known of each meaning, in a row for each sense: synonyms no longer share."""
    meanings = inventory.meanings
    rows = inventory.meaning_of  # (senses,)

    def picked(texts: Strings | None) -> Strings | None:
        return None if texts is None else texts.picked(rows)

    bags = meanings.bags
    encodings = {
        name: replace(encoding, rows=encoding.rows[rows])
        for name, encoding in meanings.encodings.items()
    }
    return replace(
        meanings,
        bags=None if bags is None else replace(bags, weights=bags.weights[rows]),
        vectors=None if meanings.vectors is None else meanings.vectors[rows],
        labels=picked(meanings.labels),
        glosses=picked(meanings.glosses),
        examples=picked(meanings.examples),
        synsets=picked(meanings.synsets),
        links=None if meanings.links is None else meanings.links[rows][:, rows],
        encodings=encodings,
    )


def portable(inventory: Inventory) -> Inventory:
    """Another model's vectors mean nothing in a new space, so its senses travel as words."""
    if inventory.space is None or inventory.meanings.bags is not None:
        return inventory
    senses = np.arange(len(inventory.ids), dtype=np.int32)
    meanings = replace(meanings_by_sense(inventory), bags=inventory.bags_of(senses), vectors=None)
    return replace(inventory, meaning_of=senses, meanings=meanings, space=None)


def without_small_clusters(inventory: Inventory, min_size: int) -> Inventory:
    bags = inventory.meanings.bags
    if bags is None:
        return inventory
    sizes = np.diff(bags.weights.indptr)  # (meanings,)
    large = (entry for entry in inventory.entries() if sizes[entry.meaning] >= min_size)
    return Inventory.of(large, inventory.meanings, kind=inventory.kind)
