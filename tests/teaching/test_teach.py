import pickle
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import Example, PolysemyError, PolysemyWarning
from polysemy.tagging.lesson_evidence import RIDGE, WordLessons

PLANS = "Our PM plans the work of the project team."
PUMPS = "The pumps and engines are due for PM."


def teach(model, examples, **options):
    return model.teach(examples, method="default", **options)


@pytest.fixture(scope="module")
def taught(terms, politics):
    return teach(terms, [Example(text, "PM", "prime minister") for text in politics[:2]])


def test_a_new_name_is_a_new_sense_that_leaves_the_others_their_uses(
    terms, taught, politics, sense_of
):
    assert [sense.id for sense in terms.senses("PM")] == ["PM#1", "PM#2"]
    tag = taught.disambiguate(politics[2], "PM")
    assert (tag.sense.id, tag.sense.label) == ("PM#3", "prime minister")
    assert {"parliament", "cabinet"} & {clue.text for clue in tag.clues}
    assert [sense_of(taught, text) for text in (PLANS, PUMPS)] == ["PM#1", "PM#2"]
    assert sum(sense.prior for sense in taught.inventory["PM"]) == pytest.approx(1)


def test_one_example_helps_and_more_help_more(terms, politics):
    models = [teach(terms, [Example(text, "PM", "PM#2") for text in politics[:n]]) for n in (1, 2)]
    chances = [model.disambiguate(politics[2], "PM").scores["PM#2"] for model in (terms, *models)]
    assert chances[0] < chances[1] < chances[2]


def test_other_words_keep_their_tags_exactly(terms, taught):
    text = "The PM sent the PO to the supplier, who took the letters to the PO."
    before, after = (model.tag(text, word="PO") for model in (terms, taught))
    assert [tag.to_dict() for tag in before] == [tag.to_dict() for tag in after]


def test_none_is_learned(terms, sense_of):
    navy = ["The PO ordered the sailors onto the ship.", "A PO serves on a ship of the navy."]
    taught = teach(terms, [Example(navy[0], "PO", None), Example(navy[1], "PO", "None")])
    text = "The PO ordered goods for the sailors of the navy ship."
    assert [sense_of(model, text, "PO") for model in (terms, taught)] == ["PO#1", "none"]
    assert sense_of(taught, text, "PO", force_choice=True) == "PO#1"
    assert sense_of(taught, "The PO delivers our letters and mail.", "PO") == "PO#2"


def test_a_correction_holds_in_any_document_and_can_be_corrected(terms, sense_of):
    wrong = teach(terms, [Example(PLANS, "PM", "PM#2")])
    assert sense_of(wrong, f"He manages the team. {PLANS} It is a big project.") == "PM#2"
    right = teach(wrong, [Example(PLANS, "PM", "PM#1")])
    assert (sense_of(right, PLANS), len(right.lessons)) == ("PM#1", 1)
    with pytest.warns(PolysemyWarning, match="Example 1 and Example 2 give one use two senses"):
        teach(terms, [Example(PLANS, "PM", "PM#2"), Example(PLANS, "PM", "PM#1")])


def test_a_span_chooses_among_the_uses_in_a_text(terms):
    text = "The PM asked the other PM."
    taught = teach(terms, [Example(text, "PM", "PM#2", (23, 25)), Example(text, "PM", "PM#1")])
    assert [tag.sense.id for tag in taught.tag(text)] == ["PM#1", "PM#2"]


@pytest.mark.parametrize(
    "name", ["PM#2", "pm#2", "2", " preventive maintenance of pumps and ENGINES. "]
)
def test_the_names_of_a_sense(terms, name):
    assert teach(terms, [Example(PLANS, "PM", name)]).lessons.senses == ["PM#2"]


@pytest.mark.parametrize(
    ("example", "message"),
    [
        (Example(PLANS, "PM", "PM#7"), "'PM#7' is not a sense of this word. Give PM#1, PM#2, none"),
        (Example(PLANS, "PM", "PO#1"), "'PO#1' is not a sense of this word"),
        (Example(PLANS, "PM", "7"), "'7' is not a sense"),
        (Example(PLANS, "PO", "PO#1"), "'PO' does not occur in the text"),
        (Example(PLANS, "PM", "PM#1", (7, 12)), "the text has 'plans' from 7 to 12, and not 'PM'"),
        (Example(PLANS, "PM", "PM#1", (7, 900)), "The span"),
        (Example(PLANS, "PM", 1.5), "a sense is an id"),
        ((PLANS, "PM"), "expected an Example"),
    ],
)
def test_a_mistake_names_its_example(terms, example, message):
    with pytest.raises(PolysemyError, match=f"^Example 2: {message}"):
        teach(terms, [Example(PUMPS, "PM", "a new sense"), example])
    assert len(terms.senses("PM")) == 2


def test_a_word_that_the_model_lacks_is_added_and_tagged(toy):
    examples = [Example("two owls at night", "owls", "bird"), Example("an owl", "owl", "Bird")]
    taught = teach(toy, examples)
    assert [sense.id for sense in taught.senses("owl")] == ["owl#1"]
    assert [tag.text for tag in taught.tag("the owls and a bat in a cave")] == ["owls", "bat"]
    with pytest.warns(PolysemyWarning, match="words that the model lacks"):
        assert teach(toy, [Example("an owl", "owl", None)]).lessons is None


@pytest.mark.parametrize("preset", ["default", "thesis"])
def test_induced_senses(toy_vectors, toy_clusters, preset, sense_of):
    model = polysemy.induce(vectors=toy_vectors, inventory=toy_clusters, preset=preset)
    examples = [Example("bat café", "bat", "a bar"), Example("the bat the", "bat", None)]
    taught = teach(model, examples)
    texts = ["bat café", "the bat the", "swing bat ball"]
    assert [sense_of(taught, text, "bat") for text in texts] == ["bat#3", "none", "bat#1"]
    assert sense_of(taught, "bat café", "bat", method="first-sense") == "bat#1"
    assert taught.plot("bat").svg


def test_a_wordnet(wordnet, sense_of):
    examples = [
        Example("He was a shy and timid mouse of a man.", "mouse", "timid person"),
        Example("Two mice ran over the keyboard.", "mouse", "mouse.n.01"),
    ]
    taught = teach(wordnet, examples)
    assert sense_of(taught, "Such shy and timid mice, those men.", "mice") == "mouse#1"
    assert sense_of(taught, "Click the mouse to move the cursor.", "mouse") == "mouse%1:06:00::"
    for method in "lesk", "extended-lesk", "veclesk":
        assert len(taught.disambiguate("a shy mouse", "mouse", method=method).scores) == 3


def test_a_phrase_and_its_words(princeton):
    split = "He switched the lamp off."
    literal = "They gave up the hill path."
    [verb, *_] = princeton.senses("switch off")
    give = princeton.senses("give", "v")[0]
    assert princeton.tag(literal)[0].text == "gave up"
    taught = teach(princeton, [Example(split, "switched", verb), Example(literal, "gave", give)])
    assert [taught.tag(text)[0].sense for text in (split, literal)] == [verb, give]


@pytest.mark.parametrize("keep_text", [False, True])
def test_saving_keeps_the_lessons_and_sentences_only_if_asked(terms, politics, tmp_path, keep_text):
    examples = [Example(text, "PM", "prime minister") for text in politics[:2]]
    taught = teach(terms, examples, keep_text=keep_text)
    taught.save(tmp_path)
    tag = taught.disambiguate(politics[2], "PM").to_dict()
    for copy in polysemy.load(tmp_path), pickle.loads(pickle.dumps(taught)):
        assert copy.disambiguate(politics[2], "PM").to_dict() == tag
    content = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert (b"call an election" in content) == keep_text


def test_teaching_in_two_steps_is_teaching_once(terms, taught, politics):
    model = terms
    for text in politics[:2]:
        model = teach(model, [Example(text, "PM", "prime minister")])
    expected = taught.disambiguate(politics[2], "PM").scores
    assert model.disambiguate(politics[2], "PM").scores == pytest.approx(expected, abs=1e-3)


@given(st.integers(1, 12), st.integers(0, 99))
def test_both_ways_to_the_ridge_agree_with_least_squares(size, seed):
    vectors = np.random.default_rng(seed).normal(size=(size, 6))
    classes = np.array(random.Random(seed).choices([-1, 4, 9], k=size))
    lessons = WordLessons(classes, {"view": vectors}, np.zeros(size))
    design = np.vstack([vectors, RIDGE**0.5 * np.eye(6)])
    wanted = np.vstack([classes[:, None] == lessons.classes, np.zeros((6, len(lessons.classes)))])
    expected = np.linalg.lstsq(design, wanted)[0].T
    assert lessons.directions["view"].ridge == pytest.approx(expected, abs=1e-4)


class TestContextual:
    TEXT = "Voters elected her PM last spring."

    @pytest.fixture
    def examples(self, politics):
        pytest.importorskip("onnxruntime")
        return [Example(text, "PM", "prime minister") for text in politics]

    def chance(self, model):
        return model.disambiguate(self.TEXT, "PM", method="contextual").scores["PM#3"]

    def test_one_teaching_serves_both_methods(self, terms, examples):
        both = terms.teach(examples)
        without = teach(terms, examples)
        assert (
            both.disambiguate(self.TEXT, "PM").scores
            == without.disambiguate(self.TEXT, "PM").scores
        )
        with pytest.warns(PolysemyWarning, match="taught without the encoder"):
            weaker = self.chance(without)
        assert self.chance(both) > 0.5
        assert self.chance(both) != pytest.approx(weaker)

    def test_kept_sentences_are_read_by_whatever_encoder_there_is(self, terms, examples):
        both = terms.teach(examples)
        assert self.chance(teach(terms, examples, keep_text=True)) == pytest.approx(
            self.chance(both), abs=1e-3
        )
        outdated = replace(both, lessons=replace(both.lessons, encoder="an earlier one"))
        with pytest.warns(PolysemyWarning, match="another encoder or release"):
            self.chance(outdated)
        assert self.chance(outdated.teach(examples)) == pytest.approx(self.chance(both))

    def test_without_the_extra(self, terms, examples, monkeypatch):
        monkeypatch.setattr("polysemy.teaching.teach.has_extra", lambda: False)
        assert terms.teach(examples).lessons.encoder is None


def test_examples_overrule_the_doubts_of_a_useless_definition(starter):
    rows = [{"word": "bank", "definition": f"meaning {number}"} for number in (1, 2)]
    examples = [
        Example("The bank lent us money for the house.", "bank", "bank#1"),
        Example("We sat on the muddy bank of the river.", "bank", "bank#2"),
    ]
    taught = polysemy.embed(rows, vectors=starter).teach(examples, method="default")
    trusting = replace(taught.lessons, doubts=0 * taught.lessons.doubts)
    text = "Otters, herons and kingfishers hunt for fish among the reeds along the bank."
    tag = taught.disambiguate(text, "bank")
    assert tag.sense.id == "bank#2"
    doubted = replace(taught, lessons=trusting).disambiguate(text, "bank")
    assert doubted.status == "none" or doubted.confidence < tag.confidence
