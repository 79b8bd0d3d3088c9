from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy.api.coarse import coarse_model
from polysemy.dictionary.plain_meanings import Rivals
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Entry, Meanings

INSTITUTION = "bank%1:14:00::"
BUILDING = "bank%1:06:00::"
SLOPE = "bank%1:17:01::"
ROWS = [
    {"word": "crane", "definition": "a tall machine that lifts heavy loads on a building site"},
    {"word": "crane", "definition": "a wading bird with long legs and a long neck"},
    {"word": "crane", "definition": "a machine for lifting and moving heavy loads in a harbour"},
]


@pytest.fixture(scope="module")
def coarse(princeton):
    return coarse_model(princeton)


def test_a_plain_meaning_lists_its_members_and_has_a_definition(coarse, princeton):
    senses = {sense.id: sense for sense in coarse.senses("bank")}
    assert senses[INSTITUTION].members[0] == INSTITUTION
    assert BUILDING in senses[INSTITUTION].members
    assert SLOPE not in senses[INSTITUTION].members
    assert senses[INSTITUTION].gloss.startswith("a financial institution")
    members = sorted(key for sense in senses.values() for key in sense.members)
    assert members == sorted(sense.id for sense in princeton.senses("bank"))


def test_a_plain_meaning_has_the_probability_of_all_its_members(coarse, princeton):
    text = "The bank on the corner was robbed."
    fine = princeton.disambiguate(text, "bank").scores
    scores = coarse.disambiguate(text, "bank").scores
    for sense in coarse.senses("bank"):
        total = sum(fine[key] for key in sense.members)
        assert scores[sense.id] == pytest.approx(total, abs=1e-5)


def test_two_people_of_one_name_stay_apart(coarse, princeton):
    assert len(coarse.senses("Adams")) == len(princeton.senses("Adams"))


def test_a_members_key_teaches_its_plain_meaning(coarse):
    text = "We slept by the bank."
    taught = coarse.teach([polysemy.Example(text, "bank", BUILDING)], method="default")
    assert taught.disambiguate(text, "bank").sense.id == INSTITUTION


def test_a_glossary_can_be_coarse_and_is_saved_so(tmp_path):
    assert len(polysemy.embed(ROWS).senses("crane")) == 3
    polysemy.embed(ROWS, granularity="coarse").save(tmp_path / "model")
    model = polysemy.load(tmp_path / "model")
    assert [sense.members for sense in model.senses("crane")] == [
        ["crane#1", "crane#3"],
        ["crane#2"],
    ]
    tag = model.disambiguate("The crane lifted a load off the ship in the harbour.", "crane")
    assert tag.sense.id == "crane#1"
    example = polysemy.Example("She folded a paper crane.", "crane", "origami")
    assert "crane#4" in {sense.id for sense in model.teach([example]).senses("crane")}


def test_the_coarse_wordnet_opens_by_name(wordnet_folder, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(wordnet_folder))
    [sense] = polysemy.load("wordnet-coarse").senses("rodent")
    assert sense.members == ["rodent%1:05:00::"]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("nv")), min_size=1))
def test_rivals_are_all_pairs_of_one_word_and_part_of_speech(senses):
    entries = [Entry(word, str(at), 0, 1, pos=pos) for at, (word, pos) in enumerate(senses)]
    inventory = Inventory.of(entries, Meanings())
    kinds = list(zip(inventory.words, inventory.pos.tolist(), strict=True))
    expected = [
        pair
        for kind in sorted(set(kinds))
        for pair in combinations([row for row, own in enumerate(kinds) if own == kind], 2)
    ]
    rivals = Rivals(inventory)
    assert list(zip(rivals.first.tolist(), rivals.second.tolist(), strict=True)) == expected
