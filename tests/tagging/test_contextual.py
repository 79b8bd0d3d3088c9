from dataclasses import replace

import numpy as np
import pytest

import polysemy
from polysemy import Target
from polysemy.storage.fitted import read_fitted
from polysemy.tagging.contextual import ENCODED_FEATURES

pytest.importorskip("onnxruntime")

TEXTS = ["The mouse gnawed a hole with its teeth.", "Plug in the wireless mouse and click."]


@pytest.fixture(scope="module")
def blind():
    """A glossary whose word vectors say nothing, so that only the encoder can tell."""
    vectors = polysemy.WordVectors(["rodent", "device"], np.ones((2, 4)))
    definitions = {"animal": "a small rodent", "gadget": "a device that moves a computer's cursor"}
    rows = [{"word": "mouse", "id": id, "definition": text} for id, text in definitions.items()]
    model = polysemy.embed(rows, vectors=vectors)
    return replace(model, method=replace(model.method, term_weights={}))  # nor may the starter


def likeliest(model, text, **options):
    tag = model.disambiguate(text, "mouse", **options)
    return next(iter(tag.scores)).rpartition("#")[2]


@pytest.mark.parametrize("feature", ENCODED_FEATURES)
def test_each_kind_of_evidence_decides_alone(blind, feature, monkeypatch):
    assert len({likeliest(blind, text) for text in TEXTS}) == 1
    only = dict.fromkeys(["default", "prior", *ENCODED_FEATURES], 0) | {feature: 10}
    monkeypatch.setitem(read_fitted("contextual-weights"), "glossary", only)
    assert [likeliest(blind, text, method="contextual") for text in TEXTS] == ["animal", "gadget"]


def test_the_shipped_weights_let_the_encoder_decide_and_give_the_clues(blind):
    assert [likeliest(blind, text, method="contextual") for text in TEXTS] == ["animal", "gadget"]
    text = "Yesterday my aunt bought a wireless mouse"
    assert blind.disambiguate(text, "mouse").clues == []
    assert blind.disambiguate(text, "mouse", method="contextual").clues[0].text == "wireless"


def test_the_encoder_outweighs_a_misleading_topic_for_induced_senses(starter):
    text = "The accountant slid down the grassy bank"
    shore = starter.disambiguate("The river flooded its bank", "bank").sense.id
    scores = [
        starter.disambiguate(text, "bank", method=method).scores[shore]
        for method in ("default", "contextual")
    ]
    assert scores[1] > scores[0] + 0.1


def test_the_end_of_a_long_sentence_is_read(blind):
    start = "and so on " * 900
    answers = [likeliest(blind, start + text.lower(), method="contextual") for text in TEXTS]
    assert answers == ["animal", "gadget"]


def test_a_target_scores_the_same_alone_and_among_others_in_any_order(blind):
    text = " ".join(TEXTS)
    spans = [(text.rindex("mouse"), text.rindex("mouse") + 5), (4, 9)]
    targets = [Target("A mouse", "mouse"), *(Target(text, "mouse", span) for span in spans)] * 3
    together = blind.disambiguate_many(targets, method="contextual")
    for target, tag in zip(targets, together, strict=True):
        alone = blind.disambiguate(target.text, "mouse", span=target.span, method="contextual")
        assert tag.scores == pytest.approx(alone.scores, abs=1e-5)
        assert tag.clues == alone.clues


def test_grouping_follows_the_sense_and_not_the_topic():
    money = [
        "The bank by the river refused my loan",
        "The bank froze the fishing club's account",
        "Our bank charges a fee for the boat insurance",
    ]
    river = [
        "He counted his money on the muddy bank",
        "The accountant slid down the grassy bank",
        "The cashier swam to the far bank",
    ]
    tags = polysemy.group([Target(text, "bank") for text in money + river], method="contextual")
    assert [tag.sense == tags[0].sense for tag in tags] == [True] * 3 + [False] * 3
