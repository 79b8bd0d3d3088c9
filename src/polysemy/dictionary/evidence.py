"""The tables and weights of the default method, computed from a dictionary."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.gloss_words import GlossWords
from polysemy.dictionary.mentions import mention_counts
from polysemy.lexicon.lexicon import Lexicon
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, dots, unit
from polysemy.support.bags import Bags, scaled_rows, with_values
from polysemy.support.parallel import Workers, blocks, run
from polysemy.tagging.frames import CUES, cues, profiles
from polysemy.tagging.gloss_evidence import CLASS_CUE_FEATURES
from polysemy.tagging.gloss_tables import CONSTANT_FEATURES, GlossTables
from polysemy.tagging.glosses import GlossContext, weight_matrix
from polysemy.tagging.term_evidence import TERM_FEATURES
from polysemy.text.pos import OPEN_CLASSES
from polysemy.text.tokens import tokenize

GRAMMAR_FEATURES = ("frame", "case", *CLASS_CUE_FEATURES)
MIN_OVERLAP = 0.03
FRAME_SMOOTHING = 3
LINKED_EXAMPLES = 0.5
"""What the examples of a meaning's neighbours count for, beside its own."""


class CueTables(NamedTuple):
    """The fields of `GlossTables` that come from the dictionary's examples."""

    cues: list[str]
    frames: csr_array
    frame_floors: Array
    class_cues: Array


def default_method(
    dictionary: Dictionary,
    inventory: Inventory,
    gloss_words: GlossWords,
    around: Array,
    workers: Workers,
) -> GlossContext:
    """`around` has, for each meaning, the vector of what lies around it in the dictionary."""
    links = inventory.meanings.links
    assert links is not None
    neighbour_mean = scaled_rows(links, 1)  # (meanings, meanings)
    cue_tables = _cue_tables(dictionary.concepts, inventory, neighbour_mean)
    if inventory.kind is Kind.GLOSSARY:  # it has no links, and nothing lies around a meaning
        link_counts = mention_counts(dictionary.concepts, inventory.language)
        around = inventory.meaning_vectors
    else:
        link_counts = np.diff(links.indptr)
    tables = GlossTables(
        idf=gloss_words.idf,
        constants=_constants(inventory, link_counts, unit(around)),
        stems=gloss_words.stems.terms,
        overlaps=_overlaps(gloss_words.stems.weights, neighbour_mean, workers),
        **cue_tables._asdict(),
    )
    if inventory.kind is Kind.GLOSSARY:
        return glossary_method(tables, inventory.language)
    fitted = read_fitted("gloss-weights")
    by_feature = fitted["with counts" if inventory.tallies.any() else "without counts"]
    return GlossContext(tables, weight_matrix(by_feature))


def glossary_method(tables: GlossTables, language: str) -> GlossContext:
    """A glossary has weights of its own for meaning, and a wordnet's for grammar."""
    of_wordnets = read_fitted("gloss-weights")["without counts"]
    own = read_fitted("glossary-weights")["English" if language == "en" else "other"]
    by_feature = {name: of_wordnets[name] for name in GRAMMAR_FEATURES}
    by_feature |= {name: own[name] for name in own if name not in TERM_FEATURES}
    term_weights = {name: own[name] for name in own if name in TERM_FEATURES}
    return GlossContext(tables, weight_matrix(by_feature), term_weights=term_weights)


def _constants(inventory: Inventory, link_counts: Array, around: Array) -> Array:
    """Senses by `CONSTANT_FEATURES`."""
    space = inventory.working_space
    words = list(inventory.words)
    word_fits = [
        dots(space.phrases(words[block]), around[inventory.meaning_of[block]])
        for block in blocks(len(words), 16_384)
    ]
    columns = {
        "count": np.log(inventory.tallies + 0.5),
        "number": np.log(inventory.numbers),
        "links": np.log1p(link_counts)[inventory.meaning_of],
        "self": np.concatenate(word_fits),
    }
    return np.column_stack([columns[name] for name in CONSTANT_FEATURES]).astype(np.float32)


def _overlaps(stems: csr_array, neighbour_mean: csr_array, workers: Workers) -> csr_array:
    """The stems of each meaning and of those one and two links away, without the faintest."""
    own = scaled_rows(stems, 2)  # (meanings, stems)
    with_neighbours = own + neighbour_mean @ own

    def spread(meanings: slice) -> csr_array:
        weights = own[meanings] + 2 * (neighbour_mean[meanings] @ with_neighbours)
        roots = scaled_rows(with_values(weights, np.sqrt(weights.data)), 2)
        roots.data[roots.data < MIN_OVERLAP] = 0
        roots.eliminate_zeros()
        return roots.copy()  # a copy frees the room of the entries that went

    return vstack(list(run(spread, blocks(own.shape[0], 4_096), workers)), "csr")


def _cue_tables(
    concepts: list[Concept], inventory: Inventory, neighbour_mean: csr_array
) -> CueTables:
    """How much likelier than usual each cue is with each meaning, and with each part of speech."""
    unseen_cue = {"": 0}
    bags = Bags.of([unseen_cue, *(_count_cues(concept, inventory) for concept in concepts)])
    counts = bags.weights[1:]  # (meanings, cues)
    examples = counts.sum(axis=1) / CUES  # (meanings,)
    usual_rates = (counts.sum(axis=0) + 1e-9) / max(examples.sum(), 1)  # (cues,)

    pooled_counts = counts + LINKED_EXAMPLES * (neighbour_mean @ counts)
    pooled_examples = examples + LINKED_EXAMPLES * (neighbour_mean @ examples)
    lifts = pooled_counts.data / usual_rates[pooled_counts.indices]
    frames = with_values(pooled_counts, np.log1p(lifts / FRAME_SMOOTHING))
    floors = -np.log1p(pooled_examples / FRAME_SMOOTHING)

    pos = np.zeros(len(concepts), np.uint8)
    pos[inventory.meaning_of] = inventory.pos
    is_class = (pos[:, None] == list(OPEN_CLASSES.encode())).astype(float)  # (meanings, classes)
    expected = np.outer(usual_rates, examples @ is_class)  # (cues, classes)
    class_cues = np.log((counts.T @ is_class + 1) / (expected + 1))
    return CueTables(bags.terms, frames, floors.astype(np.float32), class_cues.astype(np.float32))


def _count_cues(concept: Concept, inventory: Inventory) -> Counter[str]:
    """The cues around the concept's own words in its examples."""
    found = Counter[str]()
    if not concept.examples:
        return found
    profile_of = inventory.derived(profiles)
    lemmas = [tokenize(lemma.lower()) for lemma in concept.lemmas]
    for tokens in map(tokenize, concept.examples):
        span = _first_use(tokens, lemmas, inventory.lexicon)
        if span is not None:
            around = [profile_of[token] for token in tokens]
            found.update(cues(around, *span, 0, len(tokens)))
    return found


def _first_use(
    tokens: list[str], lemmas: list[list[str]], lexicon: Lexicon
) -> tuple[int, int] | None:
    """The first tokens that are one of the lemmas, of which the first word may be inflected."""
    for first, token in enumerate(tokens):
        forms = lexicon.forms[token]
        for lemma in lemmas:
            last = first + len(lemma)
            if lemma and lemma[0] in forms and lemma[1:] == tokens[first + 1 : last]:
                return first, last
    return None
