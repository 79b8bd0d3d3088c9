"""From a dictionary to an inventory with vectors."""

import re
from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array, csr_array

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.texts import Texts
from polysemy.senses.inventory import Inventory, Meanings
from polysemy.senses.pooling import mean_vectors
from polysemy.support.arrays import Array, Strings, unit
from polysemy.support.bags import Bags, binary, row_of, scaled_rows
from polysemy.support.errors import PolysemyError
from polysemy.vectors.space import Space

POS_WEIGHTS = {"n": 1, "v": 1, "a": 0.6, "r": 0.3}
LABEL_WORDS = 9


def inventory_of(dictionary: Dictionary, texts: Texts, language: str) -> tuple[Inventory, Array]:
    """The inventory, and for each meaning the vector of what lies around it in the dictionary."""
    concepts, links = dictionary.concepts, _links(dictionary)
    space = Space.whitened(texts.vectors, 0.25, texts.frequencies())
    own, mean = unit(mean_vectors(texts.words, space)), scaled_rows(links, 1)
    if not own.any():
        raise PolysemyError("No word of the dictionary has a vector. Give vectors in its language.")
    around = mean @ (own + mean @ own)
    meanings = Meanings(
        vectors=unit(own + 2 * around),
        labels=Strings.of(map(_label, concepts)),
        glosses=Strings.of(concept.definition or concept.note for concept in concepts),
        examples=Strings.of("\n".join(concept.examples) for concept in concepts),
        synsets=Strings.of(concept.name for concept in concepts),
        links=links,
    )
    words = (entry.word for entry in dictionary.entries)
    headwords = [w if dictionary.is_glossary and _is_acronym(w) else w.lower() for w in words]
    inventory = Inventory.of(dictionary.entries, meanings, language, headwords)
    inventory = inventory.with_inflections(dictionary.inflections)
    bags = _weighted_glosses(texts.bags(_definitions(concepts, links)), inventory, texts)
    return replace(inventory, meanings=replace(meanings, bags=bags), space=space), around


def _is_acronym(word: str) -> bool:
    return word.isupper() and len(word) > 1 and not (" " in word and len(word) > 8)


def _links(dictionary: Dictionary) -> csr_array:
    size = len(dictionary.concepts)
    pairs = np.array(dictionary.links, np.int32).reshape(-1, 2)
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    links = coo_array((np.ones(len(pairs), np.float32), pairs.T), (size, size)).tocsr()
    return binary(links + links.T)


def _definitions(concepts: list[Concept], links: csr_array) -> list[str]:
    """Where a definition is missing, the lemmas of the concept and its neighbours stand in."""
    definitions = []
    for row, concept in enumerate(concepts):
        near = [] if concept.definition else [row, *row_of(links, row)[0]]
        definitions.append(
            concept.definition or " ".join(w for r in near for w in concepts[r].lemmas)
        )
    return definitions


def _weighted_glosses(counts: Bags, inventory: Inventory, texts: Texts) -> Bags:
    """VecLesk's weights: the IDF among senses, and the word's commonest part of speech."""
    if texts.is_large:
        senses = np.bincount(inventory.meaning_of, minlength=len(counts))
        idf = np.log(len(inventory.ids) / np.maximum(senses @ binary(counts.weights), 1))
    else:
        idf = texts.idf[texts.vectors.rows(counts.terms)]
    return counts.scaled(
        idf * [POS_WEIGHTS.get(inventory.usual_pos(term), 1) for term in counts.terms]
    )


def _label(concept: Concept) -> str:
    definition = concept.definition or concept.note
    words = (re.sub(r"\([^()]*\)", " ", definition).partition(";")[0].strip() or definition).split()
    short = " ".join(words[:LABEL_WORDS]).rstrip(",") + "…" * (len(words) > LABEL_WORDS)
    return short or ", ".join(concept.lemmas)
