import pickle

import pytest

import polysemy
from polysemy.dictionary.glossary import read_glossary
from polysemy.support.errors import PolysemyWarning


@pytest.fixture
def read(write):
    def read(content):
        glossary = read_glossary(write("g.csv", content), "utf-8")
        pairs = zip(glossary.entries, glossary.concepts, strict=True)
        return [(entry.id, concept.lemmas[1:], concept.definition) for entry, concept in pairs]

    return read


def test_an_alias_names_one_sense_and_survives_saving(starter, tmp_path):
    rows = [
        {"word": "PO", "definition": "An order for goods", "aliases": "purchase order|P.O."},
        {"word": "PO", "definition": "Who ranks a team's work", "synonyms": ["product-owner"]},
        {"word": "Theory of mind (ToM)", "definition": "Grasping beliefs", "aka": "mentalising"},
    ]
    polysemy.embed(rows, vectors=starter).save(tmp_path / "model")
    model = polysemy.load(tmp_path / "model")
    text = "Tom sent Purchase Orders, a P.O. and theory of mind tests to the product owner."
    tags = model.tag(text, force_choice=True)
    assert [(tag.text, list(tag.scores)) for tag in tags] == [
        ("Purchase Orders", ["PO#1"]),
        ("P.O.", ["PO#1"]),
        ("theory of mind", ["ToM#1"]),
        ("product owner", ["PO#2"]),
    ]
    assert [sense.id for sense in model.senses("mentalising")] == ["ToM#1"]
    assert pickle.loads(pickle.dumps(tags[0].sense)).aliases == ["purchase order", "P.O."]
    assert model.info()["senses"] == 3


@pytest.mark.parametrize(
    ("cell", "id", "aliases", "definition"),
    [
        ("Service Level Agreement (SLA)", "SLA#1", ["Service Level Agreement"], "x"),
        ("SLA (service level agreement)", "SLA#1", ["service level agreement"], "x"),
        ("Nothing by mouth (NPO)", "NPO#1", ["Nothing by mouth"], "x"),
        ("Electrocardiogram (EKG)", "EKG#1", ["Electrocardiogram"], "x"),
        ("bank (finance)", "bank#1", [], "(finance) x"),
        ("PM (planning)", "PM#1", [], "(planning) x"),
        ("401(k)", "401(k)#1", [], "x"),
        ("PM.", "PM#1", [], "x"),
        ("burn rate:", "burn_rate#1", [], "x"),
        ("P.O.", "P.O.#1", [], "x"),
        ("approx.", "approx.#1", [], "x"),
    ],
)
def test_what_a_cell_holds(read, cell, id, aliases, definition):
    assert read(f"word,definition\n{cell},x\n") == [(id, aliases, definition)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Acronym,Stands for\nPO,purchase order", ("PO#1", ["purchase order"], "purchase order")),
        ("Abbreviation,Long_form,Meaning\nPO,per os,by mouth", ("PO#1", ["per os"], "by mouth")),
        ("Term,Acronym,Definition\norder,PO,x", ("order#1", ["PO"], "x")),
        ("Term,Acronym\npurchase order,PO", ("purchase_order#1", ["PO"], "purchase order")),
        ('word,definition,Synonym(s)\na,x,"b, 1,2-c"', ("a#1", ["b", "1,2-c"], "x")),
        ('word,definition,alias 1,alias 2\na,x,"b, c; d",n/a', ("a#1", ["b, c", "d"], "x")),
    ],
)
def test_columns_of_names(read, content, expected):
    assert read(content) == [expected]


def test_an_acronym_typed_in_lower_case_joins_its_twin(read):
    senses = read("word,definition\npm,Project manager who plans\nPM,Preventive maintenance\n")
    assert [(id, aliases) for id, aliases, _ in senses] == [("PM#1", ["pm"]), ("PM#2", [])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,definition,exmples,blank\na,x,y,", "line 2: not understood.*: 'exmples'. "),
        ("word,definition\nMS,Multiple sclerosis\nms,Millisecond", "line 3: 'ms' and 'MS'"),
        ("word,definition\nPavement (UK),A path", "line 2: 'UK' does not seem"),
    ],
)
def test_what_is_in_doubt_is_named(read, content, message):
    with pytest.warns(PolysemyWarning, match=message):
        read(content)
