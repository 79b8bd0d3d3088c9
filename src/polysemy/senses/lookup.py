"""The senses of a word that stands alone, with no text around it."""

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError
from polysemy.text.pos import pos_of


def look_up(inventory: Inventory, word: str, pos: str | None = None) -> list[Sense]:
    """The senses of every lemma that the word can have, likeliest first, sharing out its uses."""
    if not isinstance(word, str):
        raise PolysemyError(f"A word must be a str, not {type(word).__name__}.")
    lexicon = inventory.lexicon
    rows = lexicon.of_phrase(word, pos_of(pos)) or lexicon.of_lemma(word, pos_of(pos))
    if not rows:
        synonyms = lexicon.only(tuple(inventory.synonyms(word)), pos_of(pos))
        return [inventory.views[row] for row in synonyms]
    weights = form_weights(inventory, np.array(rows))
    shares = weights / max(weights.sum(), np.finfo(float).tiny)
    likeliest_first = np.argsort(-shares, kind="stable").tolist()
    return [Sense(inventory, rows[at], float(shares[at])) for at in likeliest_first]


def form_weights(inventory: Inventory, senses: Array) -> Array:
    """A weight for each sense, in proportion to its prior, that compares across lemmas."""
    weights: Array = inventory.priors[senses].astype(float)
    if inventory.kind.is_dictionary or inventory.lexicon.has_pos:
        headwords = inventory.bounds.searchsorted(senses, "right") - 1
        weights *= inventory.derived(_uses_of_headwords)[headwords]
    return weights


def _uses_of_headwords(inventory: Inventory) -> Array:
    """How much each headword is used, by the counts from which its priors were made."""
    weights = inventory.tallies + 1 / np.maximum(inventory.numbers, 1)
    totals: Array = np.add.reduceat(weights, inventory.bounds[:-1])
    return totals
