"""What is particular to tagging with a glossary."""

from dataclasses import replace

import pytest

import polysemy
from polysemy.tagging.term_evidence import TERM_FEATURES

ROWS = [
    ("CT", "Computed tomography, an X-ray scan of the body"),
    ("PM", "Project manager, who plans a team's work"),
    ("PM", "Preventive maintenance of pumps, booked by the plant mechanic"),
    ("IT", "The department that looks after computers and software"),
    ("stool", "Feces passed from the bowel"),
    ("BP", "Blood pressure"),
]


def embed(rows, starter):
    return polysemy.embed([{"word": w, "definition": d} for w, d in rows], vectors=starter)


@pytest.fixture(scope="module")
def glossary(starter):
    return embed(ROWS, starter)


def answers(model, text, **options):
    return [tag.sense.id if tag.sense else tag.status for tag in model.tag(text, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cognitive therapy (CT) helped. The CT scan of the body lasted weeks.", ["none"] * 2),
        ("Computerised tomography (CT) helped the novelist.", ["CT#1"]),
        ("Preventative maintenance (PM) is due. The PM plans the team's work.", ["PM#2"] * 2),
        ("The PMs oil pumps. We hire project managers (PMs).", ["PM#1"] * 2),
        ("A project manager (PM) left. Preventive maintenance (PM) goes on.", ["PM#1", "PM#2"]),
        ("The plant mechanic (PM) oils the pumps.", ["none"]),
        ("Information technology (IT) won a prize for poetry.", ["IT#1"]),
        ("An intrathecal tube (IT) drains the spine.", ["none"]),
        ("An X-ray scan with contrast (CT) of the body.", ["CT#1"]),
    ],
)
def test_a_document_decides_its_own_acronyms(glossary, text, expected):
    assert answers(glossary, text) == expected


def test_a_definition_holds_in_its_own_document_only(glossary):
    texts = ["Cognitive therapy (CT) helped.", "A CT of the chest showed a nodule."]
    assert [tag.status for [tag] in glossary.tag_many(texts)] == ["none", "sense"]


def test_the_long_form_is_the_clue_however_far_away(glossary):
    text = f"Preventive maintenance (PM) is due. {'It rains. ' * 20}Ask about the PM."
    assert [clue.text for clue in glossary.tag(text)[-1].clues] == ["Preventive", "maintenance"]


def test_a_person_overrules_the_document(glossary):
    text = "The plant mechanic (PM) oils the pumps."
    taught = glossary.teach([polysemy.Example(text, "PM", "PM#2")], method="default")
    assert answers(taught, text) == ["PM#2"]


def test_a_merged_sense_keeps_both_long_forms(glossary):
    text = "Preventive maintenance (PM) is due. A project manager (PM) left."
    [kept] = glossary.merge("PM#1", "PM#2").senses("PM")
    assert answers(glossary.merge("PM#1", "PM#2"), text) == [kept.id] * 2
    assert answers(glossary.drop("PM#2"), text) == ["none", "PM#1"]


def test_an_everyday_meaning_competes(starter):
    model = embed([("cookie", "Data that a website stores in the browser")], starter)
    assert answers(model, "She baked chocolate cookies with butter and sugar.") == ["none"]
    assert answers(model, "The server sets a cookie when you log in.") == ["cookie#1"]


def test_words_without_vectors_count(starter):
    rows = [("XT", "Zorblification of quuxes"), ("XT", "A train for passengers on the railway")]
    model = embed(rows, starter)
    assert answers(model, "They ordered an XT since the quux had been zorblified.") == ["XT#1"]


def test_a_word_without_a_vector_lends_its_parts(starter):
    model = embed([("XT", "A sea-and-harbour thing"), ("XT", "A guitarlike thing")], starter)
    assert answers(model, "The band played an XT.", force_choice=True) == ["XT#2"]
    assert answers(model, "The ship passed an XT.", force_choice=True) == ["XT#1"]


def test_a_long_form_that_other_entries_mention_is_likelier(starter):
    rows = [*ROWS * 3, ("NN", "nearest neighbour"), ("NN", "neural network")]
    for form in ("nearest neighbour", "neural network"):
        model = embed([*rows, ("XA", f"first {form}"), ("XB", f"second {form}")], starter)
        assert model.disambiguate("So was the NN.", "NN").sense.gloss == form


@pytest.mark.parametrize(
    ("feature", "text", "clue"),
    [
        ("alignment", "The PM was about valves", "valves"),
        ("other terms", "The PM was about the XV", "XV"),
        ("expected", "The PM was about valves", "valves"),
    ],
)
def test_a_feature_decides_alone(starter, feature, text, clue):
    model = embed([*ROWS, ("XV", "A valve of a pump")], starter)
    weights = {feature: model.method.term_weights[feature]}
    alone = replace(model.method, weights=0 * model.method.weights, term_weights=weights)
    tag = replace(model, method=alone).disambiguate(text, "PM", force_choice=True)
    assert (tag.sense.id, tag.clues[0].text) == ("PM#2", clue)


def test_the_weights_are_saved(glossary, tmp_path):
    glossary.save(tmp_path / "model")
    loaded = polysemy.load(tmp_path / "model")
    assert set(loaded.method.term_weights) == set(TERM_FEATURES)
    text = "The PM was late with the report."
    assert loaded.tag(text)[0].scores == pytest.approx(glossary.tag(text)[0].scores)
