import pytest

from polysemy.lexicon.lexicon import Lexicon
from polysemy.support.arrays import Strings, bounds_of

ENTRIES = {
    "A": "n",
    "CD": "n",
    "Paris": "n",
    "give_up": "v",
    "ice": "nv",
    "ice_cream": "n",
    "ice_cream_cone": "n",
    "saw": "n",
    "see": "v",
}


@pytest.fixture(scope="module")
def lexicon():
    bounds = bounds_of([len(pos) for pos in ENTRIES.values()])
    inflections = ["gave\tgive\tv", "saw\tsee\tv", "seed\tseed\tv"]
    words = Strings.of(headwords(range(bounds[-1])))
    return Lexicon(list(ENTRIES), bounds, "".join(ENTRIES.values()), inflections, "en", words)


def headwords(senses):
    of_sense = [word for word, pos in ENTRIES.items() for _ in pos]
    return [of_sense[sense] for sense in senses]


@pytest.mark.parametrize(
    ("phrase", "pos", "expected"),
    [
        ("paris", "", ["Paris"]),
        ("a", "", []),
        ("CDs", "", ["CD"]),
        ("saw", "", ["saw", "see"]),
        ("saw", "v", ["see"]),
        ("seed", "", []),
        ("iced", "", ["ice"]),
        ("gave up", "", ["give_up"]),
        ("Ice-Cream", "", ["ice_cream"]),
        ("ice creams", "", ["ice_cream"]),
        ("ices creams", "", []),
    ],
)
def test_written_words_find_their_entries(lexicon, phrase, pos, expected):
    assert headwords(lexicon.of_phrase(phrase, pos)) == expected


def test_the_longest_entry_wins(lexicon):
    end, senses = lexicon.longest(["an", "ice", "cream", "cone", "fell"], 1)
    assert end == 4
    assert headwords(senses) == ["ice_cream_cone"]


def test_a_lemma_prefers_its_own_entry(lexicon):
    assert headwords(lexicon.of_lemma("saw")) == ["saw"]
