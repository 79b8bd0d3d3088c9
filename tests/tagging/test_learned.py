from dataclasses import replace

import numpy as np
import pytest

import polysemy
from polysemy.encoder.synsets import ENCODING, space_name
from polysemy.lexicon.targets import Place
from polysemy.tagging.batch import Batch
from polysemy.tagging.glosses import GlossContext
from polysemy.tagging.predictor import UNKNOWN, Prediction, shipped_predictor

USES = [
    ("My wireless mouse needs new batteries", "mouse", "mouse.n.04"),
    ("He gave her a diamond ring", "ring", "ring.n.08"),
    ("Fry the bass in butter and serve it with lemon", "bass", "sea_bass.n.01"),
    ("She struck a match and lit the candle", "match", "match.n.01"),
    ("I lost the key to the front door", "key", "key.n.01"),
    ("He hurt his back lifting the sofa", "back", "back.n.01"),
    ("Add a pinch of salt and a clove of garlic", "clove", "clove.n.03"),
    ("The kids were flying a kite on the beach", "kite", "kite.n.03"),
    ("The dog began to bark at the postman", "bark", "bark.v.04"),
    ("Please sign the form and return it by Friday", "form", "form.n.08"),
]


def right_answers(model, **options):
    tags = [model.disambiguate(text, word, **options) for text, word, _ in USES]
    best = [model.inventory.views[model.inventory.row_of(next(iter(t.scores)))] for t in tags]
    return sum(sense.synset == synset for sense, (_, _, synset) in zip(best, USES, strict=True))


def test_the_predictor_mends_what_glosses_get_wrong(princeton):
    by_glosses = replace(princeton, method=princeton.method.glosses)
    assert right_answers(princeton) >= max(8, right_answers(by_glosses) + 2)


def test_the_encoder_alone_mends_what_the_first_sense_gets_wrong(princeton):
    pytest.importorskip("onnxruntime")
    weights = princeton.method.weights | {"glosses": 0, "predicted": 0}
    blind = replace(princeton, method=replace(princeton.method, weights=weights))
    assert right_answers(blind) <= 5
    assert right_answers(blind, method="contextual") >= 9


@pytest.mark.parametrize("method", ["default", "contextual"])
def test_the_clue_is_the_word_that_decided(princeton, method):
    if method == "contextual":
        pytest.importorskip("onnxruntime")
    tag = princeton.disambiguate(
        "Yesterday my aunt bought a wireless mouse", "mouse", method=method
    )
    assert tag.clues[0].text == "wireless"


def test_a_sense_without_a_shipped_vector_can_still_win(princeton):
    inventory = princeton.inventory
    vectors = inventory.encoding(ENCODING, space_name()).copy()
    vectors[inventory.meaning_of[inventory.row_of("mouse.n.04")]] = 0
    model = replace(princeton, inventory=inventory.with_encoding(ENCODING, space_name(), vectors))
    text = "Click the mouse to move the cursor on the computer screen"
    assert model.disambiguate(text, "mouse").sense.synset == "mouse.n.04"
    pytest.importorskip("onnxruntime")
    assert model.disambiguate(text, "mouse", method="contextual").sense.synset == "mouse.n.04"


def test_another_wordnet_borrows_nothing_through_keys_that_happen_to_match(wordnet):
    assert type(wordnet.method) is GlossContext


def test_a_saved_model_keeps_its_predictor(princeton, tmp_path):
    princeton.save(tmp_path / "model")
    opened = polysemy.load(tmp_path / "model")
    for text, word, _ in USES:
        expected = princeton.disambiguate(text, word).scores
        assert opened.disambiguate(text, word).scores == pytest.approx(expected)


def test_the_predictor_reads_only_the_targets_sentence(toy):
    def use(text, window=99):
        document = polysemy.Document(text)
        at = document.tokens.index("bat")
        batch = Batch(toy.inventory, [document], [[Place(at, at + 1, (0,))]])
        return Prediction(shipped_predictor(), batch, window).uses()

    assert np.allclose(use("Caves are dark. The bat flew."), use("The bat flew."), atol=1e-6)
    assert not np.allclose(use("In caves the bat flew."), use("At cricket the bat flew."))
    assert np.allclose(use("In caves the bat flew.", 1), use("At cricket the bat flew.", 1))


def test_pulls_are_the_slopes_of_the_score_with_attention_held_even(toy):
    shipped = shipped_predictor()
    even = {name: 0 * shipped.layers[name] for name in ("queries.weight", "queries.bias")}
    predictor = replace(shipped, layers=shipped.layers | even, words=shipped.words.astype(float))
    document = polysemy.Document("cricket players swing one bat very hard indeed")
    batch = Batch(toy.inventory, [document], [[Place(4, 5, (0,))]])
    before = Prediction(predictor, batch, 99).uses()
    contrast = np.random.default_rng(0).normal(size=before.shape)
    positions, pulls = Prediction(predictor, batch, 99).pulls(slice(0, 1), contrast)
    for at in (0, 2, 3, 5, 7):
        words = predictor.words.copy()
        row = predictor.rows[document.tokens[at]]
        words[row] -= 1e-6 * (words[row] - words[UNKNOWN])
        after = Prediction(replace(predictor, words=words), batch, 99).uses()
        slope = ((before - after) * contrast).sum() / 1e-6
        assert pulls[positions == at].sum() == pytest.approx(slope, abs=1e-4)


def test_a_rare_inflection_is_not_taken_for_a_missing_meaning(princeton):
    assert princeton.disambiguate("The staff readied the hall.", "readied").sense.word == "ready"
    assert princeton.disambiguate("The boy gutted a perch.", "gutted").sense.word == "gut"


def test_a_meaning_that_wordnet_lacks_gets_none(princeton):
    of_firm = "Investors hunt for the next unicorn among software startups."
    of_beast = "A unicorn is a white horse with one horn."
    assert princeton.disambiguate(of_firm, "unicorn").status == "none"
    assert princeton.disambiguate(of_beast, "unicorn").status == "sense"


@pytest.mark.parametrize(
    ("text", "words", "is_phrase"),
    [
        ("The red river ran past the farm.", "red river", False),
        ("They crossed the Red River into Texas.", "Red River", True),
        ("We flew to new york on Monday.", "new york", True),
        ("This suitcase is very light.", "very light", False),
        ("Dry the chips on paper towels.", "on paper", False),
    ],
)
def test_a_phrase_is_told_from_its_words(princeton, text, words, is_phrase):
    assert (words in [tag.text for tag in princeton.tag(text)]) == is_phrase


def test_a_preposition_before_a_quantifier_is_no_particle(princeton):
    tag = princeton.disambiguate("We keep it in several places.", "keep", force_choice=True)
    assert tag.sense.word == "keep"


@pytest.mark.parametrize(
    "text", ["We watched the sunset from the hill.", "He was perpetually late for work."]
)
def test_a_plain_word_with_a_low_count_has_its_sense(princeton, text):
    assert {tag.status for tag in princeton.tag(text, all_words=True)} == {"sense"}


@pytest.mark.parametrize(
    ("word", "as_grammar", "as_content"),
    [
        ("going", "They are going to win.", "They are going home."),
        ("Well", "Well, it rained.", "Well water is cold."),
        ("till", "We talked till noon.", "She opened the till."),
    ],
)
def test_a_word_that_serves_as_grammar_gets_no_tag(princeton, word, as_grammar, as_content):
    assert not any(tag.text.startswith(word) for tag in princeton.tag(as_grammar))
    assert any(tag.text.startswith(word) for tag in princeton.tag(as_content))


def test_one_is_tagged_only_among_all_words(princeton):
    assert "one" not in [tag.text for tag in princeton.tag("I like the red one.")]
    assert "one" in [tag.text for tag in princeton.tag("I have one cat.", all_words=True)]
