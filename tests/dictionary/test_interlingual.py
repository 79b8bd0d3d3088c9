import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy import PolysemyError
from polysemy.dictionary.senses import plain_inventory
from polysemy.senses.interlingual import LAST_ILI, ili_named, offset_of
from polysemy.senses.lookup import look_up


@pytest.fixture(scope="module")
def english(debian):
    return plain_inventory(debian[0], "en")


@given(st.integers(1, LAST_ILI))
def test_an_offset_and_an_ili_name_the_same_synset(ili):
    assert ili_named(offset_of(ili)) == ili_named(f"i{ili}") == ili


@pytest.mark.parametrize("name", ["in", "", "i0", "02084072-n", "99999999-n", "2084071-n", "dog"])
def test_other_names_are_no_synsets(name):
    assert ili_named(name) == 0


def test_debians_copy_gives_princetons_offsets(english):
    dog = english["dog"][0]
    assert (dog.offset, dog.ili) == ("02084071-n", "i46360")
    be = english.views[english.row_of("be.v.01")]
    assert be.offset == "02604760-v"
    assert all(english.ilis)


def test_senses_are_found_by_either_name(english):
    for name in "02084071-n", "i46360":
        assert english.ids[english.row_of(name)] == "dog%1:05:00::"
        words = {sense.word for sense in look_up(english, name)}
        assert words == {"dog", "domestic dog", "Canis familiaris"}
    with pytest.raises(PolysemyError, match="no sense '02084072-n'"):
        english.row_of("02084072-n")


def test_a_model_that_was_saved_without_the_numbers_has_them(english):
    earlier = replace(english, meanings=replace(english.meanings, encodings={}))
    assert earlier["dog"][0].ili == "i46360"


def test_a_sense_keeps_its_names_when_it_is_pickled(princeton):
    assert pickle.loads(pickle.dumps(princeton.senses("dog")[0])).offset == "02084071-n"


def test_another_databases_offsets_are_not_given_out(wordnet):
    mouse = wordnet.senses("mouse")[0]
    assert (mouse.offset, mouse.ili) == (None, None)
