"""Each feature of the default method for dictionaries, left to decide alone."""

from dataclasses import replace

import numpy as np
import pytest

import polysemy
from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.evidence import default_method
from polysemy.dictionary.gloss_words import GlossWords
from polysemy.dictionary.senses import inventory_of
from polysemy.tagging.gloss_evidence import CLASS_CUE_FEATURES, GLOSS_FEATURES, POS_FEATURES

# Word, id, part of speech, number, tally, definition, examples. Made-up words have no vectors.
SENSES = [
    ("mouse", "animal", "n", 1, 5, "a small furry animal", ["one mouse squeaked"]),
    ("rodent", "rodent", "n", 1, 0, "a rat or a mouse", []),
    ("mouse", "device", "n", 2, 0, "a computer device with a zorp", ["click your mouse twice"]),
    ("Mouse", "figure", "n", 3, 0, "a cartoon figure", []),
    ("blick", "blick", "n", 1, 0, "a laptop keyboard", []),
    ("fish", "fish noun", "n", 1, 0, "a swimmer", ["the fish of rivers"]),
    ("fish", "fish verb", "v", 1, 0, "to catch", ["we fished it out"]),
    *(("fast", f"is {pos}", pos, 1, 0, "quick", []) for pos in "nvar"),
]
# Feature, word, text, the sense that the feature favours.
CASES = [
    ("count", "mouse", "mouse", "animal"),
    ("number", "mouse", "mouse", "animal"),
    ("links", "mouse", "mouse", "animal"),
    ("self", "mouse", "mouse", "animal"),
    ("near", "mouse", "a laptop mouse", "device"),
    ("near senses", "mouse", "a blick mouse", "device"),
    ("far", "mouse", "Here is a mouse. There is a laptop.", "device"),
    ("near overlap", "mouse", "a zorp mouse", "device"),
    ("overlap", "mouse", "Here is a mouse. There is a zorp.", "device"),
    ("discourse", "mouse", "Here is a mouse. It is a laptop mouse.", "device"),
    ("frame", "mouse", "your mouse twice", "device"),
    ("case", "mouse", "It is Mouse", "figure"),
    *((feature, "fish", "we fished it out", "fish verb") for feature in CLASS_CUE_FEATURES),
]


@pytest.fixture(scope="module")
def model(starter):
    dictionary = Dictionary(links=[(0, 1)])
    for concept, (word, id, pos, number, tally, definition, examples) in enumerate(SENSES):
        dictionary.concepts.append(Concept([word], definition, examples))
        dictionary.add(word, id, concept, pos, number, tally)
    gloss_words = GlossWords(dictionary.concepts, starter.vectors, "en")
    inventory, around = inventory_of(dictionary, gloss_words, "en")
    method = default_method(dictionary, inventory, gloss_words, around, workers=1)
    return polysemy.SenseModel(inventory, method)


def scores_by(feature, model, text, word):
    """With the model's own weights for this feature, and none for the others."""
    weights = model.method.weights * (np.array(GLOSS_FEATURES) == feature)
    if feature == "discourse":  # only older saved models give it a weight
        weights[:, GLOSS_FEATURES.index(feature)] = 5
    alone = replace(model, method=replace(model.method, weights=weights))
    return alone.tag(text, word=word)[0].scores


def test_every_feature_is_tried():
    assert {case[0] for case in CASES} | set(POS_FEATURES) == set(GLOSS_FEATURES)


@pytest.mark.parametrize(("feature", "word", "text", "sense"), CASES)
def test_a_feature_decides_alone(model, feature, word, text, sense):
    scores = scores_by(feature, model, text, word)
    assert scores.pop(sense) > max(scores.values()) + 1e-3


@pytest.mark.parametrize("feature", POS_FEATURES)
def test_a_part_of_speech_has_its_own_bias(model, feature):
    scores = scores_by(feature, model, "so fast", "fast")
    own = scores.pop(feature)
    [others] = set(scores.values())
    assert abs(own - others) > 1e-3


@pytest.mark.parametrize("feature", ["near", "near overlap"])
def test_near_evidence_stops_at_the_end_of_the_sentence(model, feature):
    scores = scores_by(feature, model, "Here is a mouse. Laptop zorp.", "mouse")
    assert len(set(scores.values())) == 1


def test_a_linked_gloss_lends_its_words(model):
    scores = scores_by("near overlap", model, "a rat mouse", "mouse")
    assert scores["animal"] > scores["device"]


def test_clues_are_the_words_that_favour_the_sense(model):
    tag = model.disambiguate("It is a computer mouse", "mouse")
    assert (tag.sense.id, [clue.text for clue in tag.clues]) == ("device", ["computer"])
