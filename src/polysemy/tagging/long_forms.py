"""Which of a glossary's senses a long form names, if any."""

from difflib import SequenceMatcher
from math import ceil
from typing import NamedTuple

import numpy as np

from polysemy.lexicon.lexicon import Senses
from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Memo, unit
from polysemy.text.acronyms import long_forms, words_of
from polysemy.text.english import FUNCTION_WORDS

SHARED_START = 0.7
"""Of the shorter word: "embolus" is "embolism", but "recursive" is not "recurrent"."""
SHORTEST_START = 4
SHARED_LETTERS = 0.9
"""As in "tumor" and "tumour"."""
BEFORE_ANOTHER_NAME = ("or", "also", "called", "as", "aka")


class Naming(NamedTuple):
    senses: Senses
    """Those that the long form may name. There are none if the glossary lacks it."""
    is_sure: bool
    """Whether it does name one of them. If not, the context must decide that."""
    is_by_name: bool = True
    """False if its meaning had to be compared with a definition, which is less sure."""


def namings(inventory: Inventory) -> Memo[tuple[str, Senses], Naming]:
    """By a long form and its acronym's senses. `Inventory.derived` keeps this."""
    return Memo(lambda key: _naming(inventory, *key), 20_000)


def _naming(inventory: Inventory, long_form: str, senses: Senses) -> Naming:
    views = [inventory.views[row] for row in senses]
    agreements = [_agreement(long_form, sense) for sense in views]
    best = max(agreements)
    if best:
        named = [row for row, own in zip(senses, agreements, strict=True) if own == best]
        return Naming(tuple(named), is_sure=True)

    # "IT: the department for computers" spells nothing out, so only its meaning can tell.
    rows = [row for row, sense in zip(senses, views, strict=True) if not long_forms_of(sense)]
    vector = inventory.working_space.phrases([" ".join(_content(long_form))])[0]
    if not (rows and vector.any()):
        return Naming(tuple(rows), is_sure=False)
    limits = read_fitted("glossary-weights")["long form"]
    cosines = unit(inventory.vectors_of(np.array(rows))) @ vector
    if cosines.max() >= limits["same"]:
        return Naming((rows[cosines.argmax()],), is_sure=True, is_by_name=False)
    is_open = (cosines >= limits["other"]) | [not inventory.views[row].gloss for row in rows]
    return Naming(tuple(np.array(rows)[is_open].tolist()), is_sure=False, is_by_name=False)


def long_forms_of(sense: Sense) -> list[str]:
    return long_forms([sense.word, *sense.aliases], sense.gloss or sense.label)


def _agreement(long_form: str, sense: Sense) -> int:
    """3 for one of the sense's names, 2 for a variant of one, and 1 within its definition."""
    words = _content(long_form)
    spelled_out = long_forms_of(sense)
    names = [_content(name) for name in [*spelled_out, sense.word, *sense.aliases, sense.label]]
    if _singular(words) in map(_singular, names):
        return 3
    if any(_are_variants(words, name) for name in names):
        return 2

    # "Preventive maintenance, booked by the project manager" does not define the latter.
    definition = words_of(sense.gloss or "")
    whole = words_of(long_form)
    for start in range(len(definition) - len(whole) + 1):
        is_name = not spelled_out or (start > 0 and definition[start - 1] in BEFORE_ANOTHER_NAME)
        if is_name and _are_variants(whole, definition[start : start + len(whole)]):
            return 1
    return 0


def _content(phrase: str) -> list[str]:
    return [word for word in words_of(phrase) if word not in FUNCTION_WORDS]


def _singular(words: list[str]) -> str:
    """The words run together, since "data base" is "database"."""
    return "".join(words).removesuffix("s")


def _are_variants(words: list[str], others: list[str]) -> bool:
    if len(words) == len(others):
        return all(map(_are_alike, words, others))
    return _shared_letters("".join(words), "".join(others)) >= SHARED_LETTERS


def _are_alike(word: str, other: str) -> bool:
    start = max(ceil(SHARED_START * min(len(word), len(other))), SHORTEST_START)
    return word[:start] == other[:start] or _shared_letters(word, other) >= SHARED_LETTERS


def _shared_letters(word: str, other: str) -> float:
    return SequenceMatcher(None, word, other).ratio()
