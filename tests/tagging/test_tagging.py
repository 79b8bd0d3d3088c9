import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import PolysemyError, Target

METHODS = ["default", "similarity", "lesk"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("text", "word", "found", "sense"),
    [
        ("swing the bat", "bat", "bat", "bat#1"),
        ("(CAVE), Bat; wings!", "bat", "Bat", "bat#2"),
        ("combat wings: bats", "bat", "bats", "bat#2"),
        ("🦇\r\nthe bat's wings", "bat", "bat", "bat#2"),
        ("night Fruit  bats", "fruit bat", "Fruit  bats", "fruit_bat#1"),
    ],
)
def test_targets_are_found_and_told_apart(toy, method, text, word, found, sense):
    tag = toy.disambiguate(text, word, method=method)
    assert (tag.text, text[tag.start : tag.end], tag.sense.id) == (found, found, sense)
    assert sum(tag.scores.values()) == pytest.approx(1)
    assert 0.5 < tag.confidence <= tag.scores[sense]


def test_decomposed_accents_count_as_context(toy):
    [clue] = toy.disambiguate("cafe\u0301 bat", "bat").clues
    assert clue == ("cafe\u0301", 0, 5)


@pytest.mark.parametrize("method", [*METHODS, "first-sense"])
def test_without_context_the_prior_decides(toy, method):
    tag = toy.disambiguate("zorp bat", "bat", method=method)
    assert (tag.sense.id, tag.confidence, tag.clues) == ("bat#1", pytest.approx(0.6), [])


def test_a_repeated_word_is_tagged_at_each_place(toy):
    text = "swing bat ball and cave bat wings"
    assert [tag.sense.id for tag in toy.tag(text, word="bat", window=1)] == ["bat#1", "bat#2"]
    assert toy.disambiguate(text, "bat", span=(24, 27), window=1).sense.id == "bat#2"


def test_tag_takes_ambiguous_words_or_all(toy):
    assert [tag.text for tag in toy.tag("a fruit bat, a bat, a cave")] == ["fruit bat", "bat"]
    assert [tag.text for tag in toy.tag("a bat, a cave", all_words=True)] == ["bat", "cave"]
    assert toy.tag("") == []


def test_unknown_and_unsure(toy):
    unknown = toy.disambiguate("a zorp", "zorp")
    assert (unknown.sense, unknown.confidence, unknown.scores) == (None, None, {})
    unsure = toy.disambiguate("bat", "bat", min_confidence=0.9)
    assert (unsure.sense, len(unsure.scores)) == (None, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"word": "bat"}, "does not occur"),
        ({}, "Name the word"),
        ({"span": (3, 99)}, "span"),
        ({"span": (6, 7)}, "no word"),
        ({"word": "cave", "pos": "thing"}, "part of speech"),
        ({"word": "cave", "method": "magic"}, "Choose from"),
        ({"word": "cave", "window": 0}, "above 0"),
        ({"word": "cave", "keep": 2}, "no option"),
        ({"word": "cave", "method": "probability"}, "context vectors"),
        ({"word": "cave", "min_confidence": 80}, "0 to 1"),
    ],
)
def test_mistakes(toy, arguments, message):
    with pytest.raises(PolysemyError, match=message):
        toy.disambiguate("combat cave", **arguments)


def test_a_span_may_be_part_of_a_token(toy):
    tag = toy.disambiguate("cave vampire-bat", span=(13, 16))
    assert (tag.start, tag.text, tag.sense.id) == (13, "bat", "bat#2")


def test_an_acronym_is_preferred_in_its_own_case(toy):
    assert [toy.disambiguate(text, "BAT").start for text in ("bat BAT", "a bat")] == [4, 2]


def test_results_are_pickled_without_their_model(starter, toy):
    tag = starter.disambiguate("Click the mouse", "mouse")
    packed = pickle.dumps(tag)
    copy = pickle.loads(packed)
    assert len(packed) < 20_000
    assert (copy.to_dict(), copy.sense.to_dict()) == (tag.to_dict(), tag.sense.to_dict())
    assert toy.tag("cave bat") == pickle.loads(pickle.dumps(toy)).tag("cave bat")


def test_streams_are_lazy(toy):
    assert next(toy.tag_many(itertools.repeat("cave bat")))[0].sense.id == "bat#2"
    assert next(toy.disambiguate_many(Target(f"bat {n}", "bat") for n in itertools.count())).sense


WORDS = st.sampled_from(["bat", "Bat", "cave", "wings", "ball", "hit", "the", "zorp", ","])


@pytest.mark.parametrize("method", METHODS)
@given(st.lists(st.lists(WORDS).map(" ".join)))
def test_a_text_is_tagged_alike_alone_and_among_others(toy, method, texts):
    for text, tags in zip(texts, toy.tag_many(texts, method=method), strict=True):
        alone = toy.tag(text, method=method)
        assert [t.scores for t in tags] == [pytest.approx(t.scores, abs=1e-5) for t in alone]


@pytest.mark.parametrize("method", ["similarity", "probability"])
@given(
    words=st.lists(st.sampled_from(["cave", "wings", "ball", "hit", "night"]), min_size=1),
    keep=st.integers(0, 3),
)
def test_the_thesis_strategies_match_their_equations(
    toy_vectors, toy_clusters, method, words, keep
):
    model = polysemy.induce(vectors=toy_vectors, inventory=toy_clusters, preset="thesis")
    senses = model.senses("bat")

    def fits(vector):
        products = np.array([sense.vector @ vector for sense in senses])
        lengths = np.array([np.linalg.norm(sense.vector) for sense in senses])
        if method == "probability":
            return 1 / (1 + np.exp(-products))
        return products / lengths / np.linalg.norm(vector)

    context = sorted((toy_vectors[word] for word in words[:10]), key=lambda v: -np.ptp(fits(v)))
    expected = fits(np.mean(context[: keep or None], 0))
    tag = model.disambiguate("bat " + " ".join(words), "bat", method=method, keep=keep)
    assert expected[senses.index(tag.sense)] == pytest.approx(expected.max(), abs=1e-5)
