"""The tables and weights of the default method, computed from a dictionary."""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array, vstack

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.texts import Texts
from polysemy.dictionary.weights import WITH_COUNTS, WITHOUT_COUNTS
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, dots, unit
from polysemy.support.bags import Bags, scaled_rows, with_values
from polysemy.support.parallel import Workers, blocks, run
from polysemy.tagging.frames import CUES, cues, profiles
from polysemy.tagging.glosses import FEATURES, GlossContext, GlossTables
from polysemy.text.pos import OPEN_CLASSES
from polysemy.text.tokens import tokenize

MIN_OVERLAP = 0.03
FRAME_SMOOTHING = 3


def default_method(
    dictionary: Dictionary, inventory: Inventory, texts: Texts, around: Array, workers: Workers
) -> GlossContext:
    links = inventory.meanings.links
    assert links is not None
    mean, space = scaled_rows(links, 1), inventory.working_space
    words, around = list(inventory.words), unit(around)
    fits = [
        dots(space.phrases(words[block]), around[inventory.meaning_of[block]])
        for block in blocks(len(words), 16_384)
    ]
    constants = [
        np.log(inventory.tallies + 0.5),
        np.log(inventory.numbers),
        np.log1p(np.diff(links.indptr))[inventory.meaning_of],
        np.concatenate(fits),
    ]
    tables = GlossTables(
        texts.idf,
        np.column_stack(constants).astype(np.float32),
        texts.stems.terms,
        _overlaps(texts.stems.weights, mean, workers),
        *_frames(dictionary.concepts, inventory, mean),
    )
    weights = WITH_COUNTS if inventory.tallies.any() else WITHOUT_COUNTS
    if dictionary.is_glossary:  # how often each part of speech occurs is a fact about wordnets
        weights = weights | {f"is {pos}": [0.0] * len(OPEN_CLASSES) for pos in OPEN_CLASSES}
    return GlossContext(tables, np.array([weights[name] for name in FEATURES]).T)


def _overlaps(stems: csr_array, mean: csr_array, workers: Workers) -> csr_array:
    """The stems of each meaning and of those one and two links away, without the faintest."""
    own = scaled_rows(stems, 2)
    near = own + mean @ own

    def spread(rows: slice) -> csr_array:
        roots = own[rows] + 2 * (mean[rows] @ near)
        roots = scaled_rows(with_values(roots, np.sqrt(roots.data)), 2)
        roots.data[roots.data < MIN_OVERLAP] = 0
        roots.eliminate_zeros()
        return roots.copy()

    return vstack(list(run(spread, blocks(own.shape[0], 4_096), workers)), "csr")


def _frames(
    concepts: list[Concept], inventory: Inventory, mean: csr_array
) -> tuple[list[str], csr_array, Array, Array]:
    """How much likelier than usual each cue is with each meaning, and with each part of speech."""
    profile = profiles(inventory).__getitem__

    def count(concept: Concept) -> Counter[str]:
        found = Counter[str]()
        lemmas = [tokenize(lemma.lower()) for lemma in concept.lemmas] if concept.examples else []
        for tokens in map(tokenize, concept.examples):
            forms = [inventory.lexicon.forms[token] for token in tokens]
            spans = (
                (first, first + len(lemma))
                for first, form in enumerate(forms)
                for lemma in lemmas
                if lemma
                and lemma[0] in form
                and lemma[1:] == tokens[first + 1 : first + len(lemma)]
            )
            if span := next(spans, None):
                found.update(cues(list(map(profile, tokens)), *span, 0, len(tokens)))
        return found

    # The first cue stands for all that no example has.
    bags = Bags.of([{"": 0}, *map(count, concepts)])
    counts = bags.weights[1:]
    examples = counts.sum(axis=1) / CUES
    rates = (counts.sum(axis=0) + 1e-9) / max(examples.sum(), 1)
    near = counts + 0.5 * (mean @ counts)
    frames = with_values(near, np.log1p(near.data / rates[near.indices] / FRAME_SMOOTHING))
    floors = -np.log1p((examples + 0.5 * (mean @ examples)) / FRAME_SMOOTHING)
    pos = np.zeros(len(concepts), np.uint8)
    pos[inventory.meaning_of] = inventory.pos
    classes = (pos[:, None] == list(OPEN_CLASSES.encode())).astype(float)
    expected = np.outer(rates, examples @ classes)
    class_cues = np.log((counts.T @ classes + 1) / (expected + 1))
    return bags.terms, frames, floors.astype(np.float32), class_cues.astype(np.float32)
