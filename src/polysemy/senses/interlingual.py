"""The two names by which a meaning is known in every language and version of WordNet.

The Collaborative Interlingual Index (ILI) numbers the synsets of Princeton WordNet 3.0 from 1:
first the adjectives, then the adverbs, verbs and nouns, each in the order of their offsets. So
a meaning keeps only its ILI number, where 0 is none, and its offset follows from that.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import blake2b

import numpy as np

from polysemy.storage.fitted import read_fitted_arrays
from polysemy.support.arrays import Array, bounds_of

ILI_ENCODING = ("ili", "CILI")
"""The name and the maker under which an inventory keeps its meanings' numbers."""
SYNSET_COUNTS = {"a": 18_156, "r": 3_621, "v": 13_767, "n": 82_115}
"""In the order of the index."""
BOUNDS = bounds_of(list(SYNSET_COUNTS.values()))
LAST_ILI = int(BOUNDS[-1])
"""Of WordNet 3.0. Later numbers belong to meanings that other wordnets have added."""
ROW_ORDER = "nvar"
"""The order of the parts of speech among the synsets that ship."""
MIN_KNOWN = 0.5
"""A wordnet with a smaller share of WordNet's definitions is not a version of it."""
DIGEST_BYTES = 8
NOT_A_LETTER = re.compile(r"[\W_]+")
ILI = re.compile(r"i([1-9][0-9]{0,8})")
OFFSET = re.compile(r"([0-9]{8})-([nvars])")


def offset_of(ili: int) -> str | None:
    """Princeton WordNet 3.0's offset and part of speech, as in `02084071-n`."""
    if not 0 < ili <= LAST_ILI:
        return None
    pos = list(SYNSET_COUNTS)[int(BOUNDS.searchsorted(ili)) - 1]
    return f"{_offsets()[ili - 1]:08}-{pos}"


def ili_named(name: str) -> int:
    """The number that `i46360` or `02084071-n` stands for. Any other text gives 0."""
    if match := ILI.fullmatch(name):
        return int(match[1])
    match = OFFSET.fullmatch(name)
    if not match:
        return 0
    offset = int(match[1])
    ilis = _ilis_of_class(match[2].replace("s", "a"))  # a satellite is an adjective
    offsets = _offsets()[ilis.start - 1 : ilis.stop - 1]
    place = min(int(offsets.searchsorted(offset)), len(offsets) - 1)
    return ilis[place] if offsets[place] == offset else 0


def rows_of(ilis: Array) -> Array:
    """Each number's row among the synsets that ship, or else -1."""
    rows = np.full(LAST_ILI + 1, -1)
    rows[_ilis_of_rows()] = np.arange(LAST_ILI)
    found: Array = rows[np.where(ilis <= LAST_ILI, ilis, 0)]
    return found


def recognised_ilis(definitions: Sequence[str], keys: Iterable[str], meaning_of: Array) -> Array:
    """The number of each meaning of a copy or a later version of WordNet; else all zeros.

    The copy's own offsets are never trusted, since those of Debian's are not Princeton's.
    """
    rows, is_reworded = recognised_rows(definitions, keys, meaning_of)
    is_found = rows >= 0
    if is_found.mean() < MIN_KNOWN:
        return np.zeros(len(rows), np.int32)
    # Where a synset has been split, only a part that keeps its definition is still that synset.
    is_shared = np.bincount(rows + 1)[rows + 1] > 1
    ilis: Array = _ilis_of_rows()[rows] * (is_found & ~(is_shared & is_reworded))
    return ilis


def recognised_rows(
    definitions: Sequence[str], keys: Iterable[str], meaning_of: Array
) -> tuple[Array, Array]:
    """Each meaning's row among the synsets that ship, or -1; and whether only a key found it.

    Args:
        definitions: One for each meaning.
        keys: Each sense's id.
        meaning_of: Each sense's meaning.
    """
    shipped = read_fitted_arrays("synsets")
    rows = find_digests(
        definition_digests(definitions), shipped.array("definitions")
    )  # (meanings,)
    lacks_definition = rows < 0
    # In a later WordNet, a key outlasts a rewording. In an unrelated wordnet it means nothing.
    if (rows >= 0).mean() >= MIN_KNOWN:
        by_key = find_digests(digests(keys), shipped.array("keys"))  # (senses,)
        is_found = (by_key >= 0) & lacks_definition[meaning_of]
        rows[meaning_of[is_found]] = by_key[is_found]
    return rows, lacks_definition & (rows >= 0)


def digests(texts: Iterable[str]) -> Array:
    """A number for each text. The package holds these, and none of WordNet's words."""
    hashes = (blake2b(text.encode(errors="replace"), digest_size=DIGEST_BYTES) for text in texts)
    return np.frombuffer(b"".join(own.digest() for own in hashes), "<u8")


def definition_digests(definitions: Iterable[str]) -> Array:
    """Copies of WordNet differ in spacing and punctuation."""
    return digests(NOT_A_LETTER.sub("", definition.lower()) for definition in definitions)


def find_digests(wanted: Array, known: Array) -> Array:
    """Each wanted digest's place among the known, or -1 unless it is there exactly once."""
    order = np.argsort(known)
    first = known[order].searchsorted(wanted)
    last = known[order].searchsorted(wanted, "right")
    return np.where(last - first == 1, order[first % len(known)], -1)


def _ilis_of_class(pos: str) -> range:
    place = list(SYNSET_COUNTS).index(pos)
    return range(BOUNDS[place] + 1, BOUNDS[place + 1] + 1)


def _ilis_of_rows() -> Array:
    classes = [_ilis_of_class(pos) for pos in ROW_ORDER]
    return np.concatenate([np.arange(own.start, own.stop, dtype=np.int32) for own in classes])


@cache
def _offsets() -> Array:
    """In the order of the index."""
    offsets: Array = read_fitted_arrays("offsets").array("gaps").cumsum()
    return offsets
