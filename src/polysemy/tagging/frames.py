"""The grammar around a word, as cues that can be counted in a dictionary's examples."""

from collections.abc import Sequence
from typing import NamedTuple

from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Memo
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.language import stems_of

CUES = 6
"""How many cues each target has."""
CONTENT = "<content>"
ENDINGS = ("ing", "ed", "ly", "s")


class Profile(NamedTuple):
    """What the cues need to know of a token."""

    word_class: str
    broad_class: str
    """The same, but `CONTENT` for every content word."""
    stem: str
    ending: str


BOUNDARY = Profile("|", "|", "|", "")
"""Stands for punctuation, and for the ends of a text."""


def profiles(inventory: Inventory) -> Memo[str, Profile]:
    """Each token's profile, in the inventory's language."""
    language = inventory.language
    function_words = FUNCTION_WORDS if language == "en" else {}

    def profile(token: str) -> Profile:
        word = token.lower().replace("’", "'")
        if not any(map(str.isalnum, word)):
            return BOUNDARY
        stem = stems_of([word], language)[0]
        if word in function_words:
            word_class = function_words[word]
            return Profile(word_class, word_class, stem, "")
        ending = next((ending for ending in ENDINGS if word.endswith(ending)), "")
        return Profile(f"<{inventory.usual_pos(word)}>", CONTENT, stem, ending)

    return Memo(profile)


def cues(around: Sequence[Profile], first: int, last: int, low: int, high: int) -> list[str]:
    """The cues of tokens `first` to `last`, in a text that runs from `low` to `high`."""
    left = around[first - 1] if first > low else BOUNDARY
    right = around[last] if last < high else BOUNDARY
    beyond = around[last + 1] if last + 1 < high and right is not BOUNDARY else BOUNDARY
    return [
        "left class " + left.word_class,
        "right class " + right.word_class,
        f"right classes {right.broad_class} {beyond.broad_class}",
        "left " + left.stem,
        "right " + right.stem,
        "ending " + around[first].ending,
    ]
