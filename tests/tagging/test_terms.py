"""What is particular to tagging with a glossary."""

from dataclasses import replace

import numpy as np
import pytest

import polysemy
from polysemy.encoder.meanings import MeaningVectors
from polysemy.lexicon.targets import locate
from polysemy.storage.fitted import read_fitted_arrays
from polysemy.support.arrays import unit
from polysemy.tagging.batch import Batch
from polysemy.tagging.fellow_terms import fellow_fits
from polysemy.tagging.plain_terms import predicted_shifts, synset_signs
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


@pytest.mark.parametrize(
    ("term", "definition", "everyday", "own"),
    [
        (
            "stool",
            "Feces passed from the bowel",
            "The patient fell from a step stool and hurt her wrist.",
            "The patient has had a loose stool since Monday.",
        ),
        (
            "course",
            "One horizontal row of bricks",
            "The bricklayers built a wall at the golf course.",
            "The bricklayers laid the third course of the wall.",
        ),
    ],
)
def test_an_everyday_compound_is_not_the_term(starter, term, definition, everyday, own):
    model = embed([(term, definition)], starter)
    assert answers(model, everyday) == ["none"]
    assert answers(model, own) == [f"{term}#1"]


def test_every_compound_has_its_synset():
    definitions = read_fitted_arrays("compounds").array("definitions")
    assert np.isin(definitions, read_fitted_arrays("synsets").array("definitions")).all()


def batch_of(model, text, word):
    document = polysemy.Document(text)
    place = locate(document, model.inventory.lexicon, polysemy.Target(document, word))
    return Batch(model.inventory, [document], [[place]])


def test_the_predictor_tells_an_everyday_use_from_the_definition(starter):
    model = embed([("bank", "A firm that lends money and keeps deposits")], starter)
    texts = ["The bank raised its interest rate.", "We fished from the muddy bank of the river."]
    [[own], [everyday]] = [predicted_shifts(batch_of(model, text, "bank")) for text in texts]
    assert everyday > own + 0.2


def test_a_synset_leads_only_where_the_definition_does_not_fit(glossary):
    synsets = unit(read_fitted_arrays("synsets").array("vectors")[[1_000, 50_000]])
    batch = batch_of(glossary, "a stool", "stool")
    [[same], [other]] = [
        synset_signs(batch, use[None], synsets[:1])["synset lead"] for use in synsets
    ]
    assert same == 0
    assert other > 0.3


def test_fellow_terms_favour_the_sense_of_their_topic(glossary):
    inventory = glossary.inventory
    topics = np.eye(len(inventory.ids))
    upkeep, scan = inventory.meaning_of[[inventory.row_of("PM#2"), inventory.row_of("CT#1")]]
    topics[upkeep] = topics[scan]

    class Encoded:
        def __getitem__(self, meanings):
            return MeaningVectors(None, None, topics[meanings])

    for text, favoured in ("The PM and the CT", ["PM#2"]), ("The PM and the PM", []):
        batch = batch_of(glossary, text, "PM")
        rows = batch.senses[fellow_fits(batch, Encoded()) > 0]
        assert [inventory.ids[row] for row in rows] == favoured
