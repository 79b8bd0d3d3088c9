"""The grammar around a word, as cues that can be counted in a dictionary's examples."""

from collections.abc import Sequence

from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Memo
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.language import stems_of

CUES = 6
Profile = tuple[str, str, str, str]
"""A token's class, its class with all content words alike, its stem and its ending."""
BOUNDARY: Profile = "|", "|", "|", ""


def profiles(inventory: Inventory) -> Memo[str, Profile]:
    language = inventory.language
    function_words = FUNCTION_WORDS if language == "en" else {}

    def profile(token: str) -> Profile:
        word = token.lower().replace("’", "'")
        if not any(map(str.isalnum, word)):
            return BOUNDARY
        stem = stems_of([word], language)[0]
        if word in function_words:
            return function_words[word], function_words[word], stem, ""
        ending = next((end for end in ("ing", "ed", "ly", "s") if word.endswith(end)), "")
        return f"<{inventory.usual_pos(word)}>", "<content>", stem, ending

    return Memo(profile)


def cues(around: Sequence[Profile], first: int, last: int, low: int, high: int) -> list[str]:
    """The cues of tokens `first` to `last`, in a text that runs from `low` to `high`."""
    left = around[first - 1] if first > low else BOUNDARY
    right = around[last] if last < high else BOUNDARY
    beyond = around[last + 1] if last + 1 < high and right is not BOUNDARY else BOUNDARY
    return [
        "left class " + left[0],
        "right class " + right[0],
        f"right classes {right[1]} {beyond[1]}",
        "left " + left[2],
        "right " + right[2],
        "ending " + around[first][3],
    ]
