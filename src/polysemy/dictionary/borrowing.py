"""What a wordnet takes from the one that it translates, which is usually Princeton's."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from polysemy.dictionary.dictionary import Dictionary
from polysemy.dictionary.installed import copies
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.senses.interlingual import offset_of, recognised_ilis


def read_identified(source: Path) -> tuple[Dictionary, dict[str, int]]:
    """A WordNet database with its ILI numbers, and its concepts by Princeton 3.0's offsets.

    A database that is no version of WordNet has no such numbers, and keeps its own offsets.
    """
    dictionary, places = read_wordnet(source)
    if not dictionary.entries:
        return dictionary, places
    ilis = recognised_ilis(
        [concept.definition for concept in dictionary.concepts],
        [entry.id for entry in dictionary.entries],
        np.array([entry.meaning for entry in dictionary.entries]),
    ).tolist()
    if not any(ilis):
        return dictionary, places
    pairs = zip(dictionary.concepts, ilis, strict=True)
    dictionary.concepts = [concept._replace(ili=ili) for concept, ili in pairs]
    return dictionary, {offset: row for row, ili in enumerate(ilis) if (offset := offset_of(ili))}


def princeton_copies() -> Iterator[tuple[Dictionary, dict[str, int]]]:
    """What `read_identified` gives for each copy of WordNet that can be had."""
    return map(read_identified, copies())


def borrow_by_ili(dictionary: Dictionary, lender: Dictionary) -> None:
    """`borrow`, for the concepts that have the same ILI number in both."""
    row_of = {concept.ili: row for row, concept in enumerate(lender.concepts) if concept.ili}
    borrow(dictionary, lender, [row_of.get(concept.ili) for concept in dictionary.concepts])


def borrow(dictionary: Dictionary, lender: Dictionary, rows: list[int | None]) -> None:
    """Take the lender's names, definitions and links, and its counts if there are none.

    Args:
        dictionary: It also gets the lender's other concepts, without words, for their links.
        lender: The wordnet that it translates.
        rows: For each of the dictionary's concepts, the lender's, if it has one.
    """
    concepts = dictionary.concepts
    own_row = {row: own for own, row in enumerate(rows) if row is not None}
    for own, row in enumerate(rows):
        if row is not None:
            lent = lender.concepts[row]
            note = concepts[own].note or lent.definition
            name = lent.name or concepts[own].name
            concepts[own] = concepts[own]._replace(name=name, note=note, ili=lent.ili)
    for row, lent in enumerate(lender.concepts):
        if row not in own_row:
            own_row[row] = len(concepts)
            concepts.append(
                lent._replace(lemmas=[], definition="", examples=[], note=lent.definition)
            )
    dictionary.links += [(own_row[source], own_row[target]) for source, target in lender.links]
    if not any(entry.tally for entry in dictionary.entries):
        _borrow_counts(dictionary, lender, rows)


def _borrow_counts(dictionary: Dictionary, lender: Dictionary, rows: list[int | None]) -> None:
    """A meaning that is common in one language is common in any."""
    tallies = [0.0] * len(lender.concepts)
    for entry in lender.entries:
        tallies[entry.meaning] += entry.tally
    for at, entry in enumerate(dictionary.entries):
        row = rows[entry.meaning]
        if row is not None:
            tally = tallies[row]
            dictionary.entries[at] = entry._replace(tally=tally, weight=entry.weight + tally)
