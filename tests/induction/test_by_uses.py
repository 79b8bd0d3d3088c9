"""Induction from the vectors of uses: on the starter, and with the encoder."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import PolysemyError
from polysemy.induction.corpus_vectors import with_own_words
from polysemy.induction.sampling import sample_uses
from polysemy.support.arrays import unit
from polysemy.text.corpus import Corpus

WHO = ["She", "He", "My sister", "The old man", "Our neighbour", "A student", "Nobody", "Dad"]
WHEN = ["today", "last week", "on Monday", "in the morning", "again", "after lunch"]
MONEY = ["asked the bank for a loan", "paid the cheque into a bank", "owed the bank some money"]
RIVER = ["fished from the muddy bank of the river", "sat on the grassy bank of a stream"]
FRUIT = ["peeled and ate a ripe juicy zorblat", "baked a sweet zorblat pie with sugar and cream"]
VEHICLE = ["parked the zorblat in the garage", "drove a zorblat down the motorway"]
FACTORY = ["was laid off when the plant stopped making cars", "works at a steel plant"]


def sentences(*deeds):
    return [f"{who} {deed} {when}." for who, deed, when in product(WHO, deeds, WHEN)]


@pytest.fixture(scope="module")
def texts():
    return sentences(*MONEY, *RIVER, *FRUIT, *VEHICLE, *FACTORY)


@pytest.fixture(scope="module")
def model(texts):
    return polysemy.induce(texts)


@pytest.fixture(scope="module")
def contextual(texts):
    pytest.importorskip("onnxruntime")
    return polysemy.induce(texts, method="contextual")


def sense_in(model, text, word, **options):
    return model.disambiguate(text, word, force_choice=True, **options).sense


def test_a_small_corpus_keeps_the_starters_senses_that_it_shows(model, starter):
    assert model.info()["built on"] == "starter"
    money, river, *_ = model.senses("bank")
    assert money.prior == pytest.approx(0.6, abs=0.05)
    assert sense_in(model, "Which bank has the best savings account?", "bank") == money
    assert sense_in(model, "The boat drifted to the far bank.", "bank") == river
    assert river.members == sense_in(starter, "the bank of the river", "bank").members
    assert len(model.senses("plant")) == 1 < len(starter.senses("plant"))
    assert not model.senses("mouse")


@pytest.mark.parametrize("name", ["model", "contextual"])
def test_the_corpus_own_word_gets_a_vector_and_senses(name, request):
    model = request.getfixturevalue(name)
    assert "zorblat" in model.vectors
    eaten = sense_in(model, "I ate a delicious ripe zorblat for dessert.", "zorblat")
    driven = sense_in(model, "We drove the zorblat to the garage.", "zorblat")
    assert eaten != driven


def test_a_new_meaning_of_a_known_word_is_found():
    deeds = [deed.replace("zorblat", "bank") for deed in FRUIT]
    model = polysemy.induce(sentences(*MONEY, *deeds))
    new = sense_in(model, "I peeled a sweet ripe bank and ate it.", "bank")
    assert not new.members
    assert sense_in(model, "The bank refused me a loan.", "bank").members


def test_order_repeats_and_workers_change_nothing(model, texts):
    shuffled = random.Random(0).sample(texts, len(texts))
    other = polysemy.induce(shuffled, workers=1)
    assert list(other.inventory.ids) == list(model.inventory.ids)
    assert list(other.inventory.meanings.labels) == list(model.inventory.meanings.labels)


def test_it_is_saved_whole(model, tmp_path):
    model.save(tmp_path / "model")
    text = "She sat on the bank and ate a zorblat."
    reopened = polysemy.load(tmp_path / "model").tag(text)
    assert [tag.to_dict() for tag in reopened] == [tag.to_dict() for tag in model.tag(text)]


def test_word2vec_is_trained_when_it_is_asked_for(texts):
    for keywords in ({"from_scratch": True}, {"dimensions": 20}):
        model = polysemy.induce(texts, workers=1, **keywords)
        assert "built on" not in model.info()
        assert "mouse" not in model.vectors


def test_the_contextual_method_needs_no_starter(texts):
    pytest.importorskip("onnxruntime")
    model = polysemy.induce(texts, method="contextual", from_scratch=True)
    assert "mouse" not in model.vectors
    for method in ("default", "contextual"):
        money = sense_in(model, "Dad asked the bank for some money.", "bank", method=method)
        river = sense_in(model, "Dad sat on the muddy bank of the river.", "bank", method=method)
        assert money != river


def test_mistakes_are_named(texts):
    with pytest.raises(PolysemyError, match="Leave out epochs"):
        polysemy.induce(texts, method="contextual", epochs=3)
    with pytest.raises(PolysemyError, match="contextual"):
        polysemy.induce(texts, method="contextul")
    with pytest.raises(PolysemyError, match="No word occurs 50 times"):
        polysemy.induce(["She sat on the bank of the river."])


def spooled(texts, folder):
    return Corpus.spool(map(polysemy.Document, texts), folder)


def sampled_sentences(corpus, chance):
    sample = sample_uses(corpus, np.where(np.array(corpus.forms) == "bank", chance, 0), seed=1)
    spans = zip(sample.starts, sample.ends, strict=True)
    return [" ".join(corpus.forms[id] for id in corpus.ids[start:end]) for start, end in spans]


@given(st.randoms(use_true_random=False), st.floats(0.2, 0.8))
def test_more_text_only_adds_to_a_sample(tmp_path_factory, dice, chance):
    texts = dice.sample(sentences(*MONEY), 100)
    fewer = sampled_sentences(spooled(texts[:60], tmp_path_factory.mktemp("a")), chance)
    more = sampled_sentences(spooled([" ".join(texts * 2)], tmp_path_factory.mktemp("b")), chance)
    assert set(fewer) < set(more)
    assert len(more) == pytest.approx(100 * chance, abs=20)


def test_a_new_words_vector_is_what_its_contexts_expect(starter, tmp_path):
    space = starter.inventory.working_space
    corpus = spooled(sentences(*FRUIT), tmp_path)
    grown = with_own_words(space, starter.method.projection, corpus, min_count=5, seed=1)
    new, fruit, vehicle = grown[grown.vectors.rows(["zorblat", "apple", "truck"])]
    assert new @ fruit > new @ vehicle + 0.15
    assert np.allclose(unit(space[space.vectors.rows(["truck"])]), vehicle, atol=1e-5)
