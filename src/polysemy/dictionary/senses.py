"""From a dictionary to an inventory with vectors."""

import re
from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array, csr_array

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.gloss_words import GlossWords
from polysemy.lexicon.spelling import term_headword
from polysemy.senses.interlingual import ILI_ENCODING
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Encoding, Kind, Meanings
from polysemy.senses.pooling import mean_vectors
from polysemy.support.arrays import Array, Strings, unit
from polysemy.support.bags import Bags, binary, row_of, scaled_rows
from polysemy.support.errors import PolysemyError
from polysemy.vectors.space import Space

POS_WEIGHTS = {"n": 1, "v": 1, "a": 0.6, "r": 0.3}
"""The VecLesk paper's weight for a word of a gloss."""
LABEL_WORDS = 9
ASIDE = re.compile(r"\([^()]*\)")


def inventory_of(
    dictionary: Dictionary, gloss_words: GlossWords, language: str
) -> tuple[Inventory, Array]:
    """The inventory, and for each meaning the vector of what lies around it in the dictionary."""
    concepts = dictionary.concepts
    space = Space.whitened(gloss_words.vectors, 0.25, gloss_words.frequencies())
    own = unit(mean_vectors(gloss_words.words, space))  # (meanings, dimensions)
    if not own.any():
        raise PolysemyError("No word of the dictionary has a vector. Give vectors in its language.")
    inventory = plain_inventory(dictionary, language)
    links = inventory.meanings.links
    assert links is not None
    neighbour_mean = scaled_rows(links, 1)  # (meanings, meanings)
    around = neighbour_mean @ (own + neighbour_mean @ own)  # one and two links away
    meanings = replace(inventory.meanings, vectors=unit(own + 2 * around))

    definitions = _definitions(concepts, links)
    if meanings.aliases is not None:
        definitions = list(map(" ".join, zip(definitions, meanings.aliases, strict=True)))
    counts = gloss_words.bags(definitions)
    bags = _weighted_glosses(counts, inventory, gloss_words)
    return replace(inventory, meanings=replace(meanings, bags=bags), space=space), around


def plain_inventory(dictionary: Dictionary, language: str) -> Inventory:
    """All that the dictionary itself says, with no vectors yet."""
    concepts = dictionary.concepts
    encodings = {}
    if dictionary.kind is Kind.WORDNET and (language != "en" or any(own.ili for own in concepts)):
        name, maker = ILI_ENCODING
        encodings[name] = Encoding(maker, np.array([own.ili for own in concepts], np.int32))
    meanings = Meanings(
        labels=Strings.of(map(label_of, concepts)),
        glosses=Strings.of(concept.definition or concept.note for concept in concepts),
        examples=Strings.of("\n".join(concept.examples) for concept in concepts),
        synsets=Strings.of(concept.name for concept in concepts),
        links=_links(dictionary),
        encodings=encodings,
        aliases=_aliases(dictionary),
    )
    spelled = term_headword if dictionary.kind is Kind.GLOSSARY else str.lower
    headwords = [spelled(entry.word) for entry in dictionary.entries]
    inventory = Inventory.of(dictionary.entries, meanings, language, headwords, dictionary.kind)
    return inventory.with_inflections(dictionary.inflections)


def _aliases(dictionary: Dictionary) -> Strings | None:
    """A glossary's concept has its term as its first lemma. A wordnet's each have an entry."""
    aliases = ["\n".join(concept.lemmas[1:]) for concept in dictionary.concepts]
    return Strings.of(aliases) if dictionary.kind is Kind.GLOSSARY and any(aliases) else None


def _links(dictionary: Dictionary) -> csr_array:
    """Meanings by meanings: 1 where the dictionary relates either to the other."""
    size = len(dictionary.concepts)
    pairs = np.array(dictionary.links, np.int32).reshape(-1, 2)
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    links = coo_array((np.ones(len(pairs), np.float32), pairs.T), (size, size)).tocsr()
    return binary(links + links.T)


def _definitions(concepts: list[Concept], links: csr_array) -> list[str]:
    """Where a definition is missing, the lemmas of the concept and its neighbours stand in."""
    definitions = []
    for row, concept in enumerate(concepts):
        if concept.definition:
            definitions.append(concept.definition)
            continue
        lemmas = list(concept.lemmas)
        for neighbour in row_of(links, row)[0]:
            lemmas += concepts[neighbour].lemmas
        definitions.append(" ".join(lemmas))
    return definitions


def _weighted_glosses(counts: Bags, inventory: Inventory, gloss_words: GlossWords) -> Bags:
    """VecLesk's weights: the IDF among senses, and the word's commonest part of speech."""
    if gloss_words.is_large:
        senses_of_meaning = np.bincount(inventory.meaning_of, minlength=len(counts))
        senses_with_term = senses_of_meaning @ binary(counts.weights)  # (terms,)
        idf = np.log(len(inventory.ids) / np.maximum(senses_with_term, 1))
    else:
        idf = gloss_words.idf[gloss_words.vectors.rows(counts.terms)]
    pos_weights = [POS_WEIGHTS.get(inventory.usual_pos(term), 1) for term in counts.terms]
    return counts.scaled(idf * pos_weights)


def label_of(concept: Concept) -> str:
    """The start of the definition's first clause, without asides; or else the lemmas."""
    definition = concept.definition or concept.note
    first_clause = ASIDE.sub(" ", definition).partition(";")[0].strip()
    words = (first_clause or definition).split()
    label = " ".join(words[:LABEL_WORDS]).rstrip(",")
    if len(words) > LABEL_WORDS:
        label += "…"
    return label or ", ".join(concept.lemmas)
