import pytest

import polysemy
from polysemy import PolysemyError
from polysemy.cli import main
from polysemy.tagging import profiles

ROWS = [
    {"word": "PM", "definition": "Project manager"},
    {"word": "PM", "definition": "Preventive maintenance"},
    {"word": "CT", "definition": "Computed tomography"},
]


def test_the_commoner_sense_gets_the_higher_prior(starter):
    corpus = [f"The PM on pump {number} means repair and servicing." for number in range(20)]
    first, second = polysemy.embed(ROWS, vectors=starter, corpus=corpus).senses("PM")
    assert (first.id, second.id) == ("PM#2", "PM#1")
    assert 0.6 < first.prior < 0.99


@pytest.mark.parametrize(
    "template",
    ["The {form} concerned {topic}.", "We have a {form} (PM) here. The PM concerned {topic}."],
)
def test_long_forms_are_free_examples_and_are_not_stored(starter, tmp_path, template):
    forms = ["project manager", "preventive maintenance"]
    topics = ["tulips and daffodils", "violins and cellos"]
    for order in (topics, topics[::-1]):
        corpus = [template.format(form=f, topic=t) for f, t in zip(forms, order, strict=True)]
        polysemy.embed(ROWS, vectors=starter, corpus=corpus).save(tmp_path / "model")
        model = polysemy.load(tmp_path / "model")
        tags = [model.disambiguate(f"A PM for {own}", "PM", force_choice=True) for own in order]
        assert [tag.sense.id for tag in tags] == ["PM#1", "PM#2"]
    assert not any(b"concerned tulips" in file.read_bytes() for file in tmp_path.glob("model/*"))


def test_the_report_names_what_the_glossary_lacks(write, tmp_path, capsys):
    terms = write("terms.csv", "word,definition\nCT,Computed tomography\n")
    text = "Cognitive therapy (CT) helps.\nComputed tomography (CT) too.\n"
    corpus = write("notes.txt", text + "Her heart rate (HR) fell.\n" * 2)
    assert not main(["embed", str(terms), "--corpus", str(corpus), "-o", str(tmp_path / "m")])
    assert "HR: heart rate (2)\n  CT: cognitive therapy (1)\n" in capsys.readouterr().err
    assert not any(b"heart rate" in file.read_bytes() for file in tmp_path.glob("m/*"))


def test_an_update_keeps_ids_and_a_persons_examples_first(starter):
    text = "We have a project manager (PM) here."
    old = polysemy.embed(ROWS, vectors=starter).teach([(text, "PM", None)])
    corpus = [text, "The preventive maintenance concerned violins and cellos."]
    new = polysemy.embed(ROWS[::-1], vectors=starter, corpus=corpus, update=old)
    assert new.disambiguate(text, "PM").status == "none"
    tag = new.disambiguate("A PM for violins and cellos", "PM", force_choice=True)
    assert (tag.sense.id, tag.sense.gloss) == ("PM#2", "Preventive maintenance")


def test_free_examples_are_not_a_persons(starter):
    corpus = ["The preventive maintenance concerned violins.", "A project manager grew tulips."]
    old = polysemy.embed(ROWS, vectors=starter, corpus=corpus).teach([("A CT scan", "CT", "CT#1")])
    assert (len(old.lessons), old.info()["examples taught"]) == (3, 1)

    rows = [ROWS[0], {"word": "PM", "definition": "Prime minister"}, ROWS[2]]
    new = polysemy.embed(rows, vectors=starter, update=old)
    assert (new.about["update"]["vanished"], new.about["update"]["unmatched"]) == (["PM#2"], [])
    assert sorted(new.lessons.senses) == ["CT#1", "PM#1"]

    new = polysemy.embed(rows, vectors=starter, update=new, corpus=["The prime minister spoke."])
    assert sorted(new.lessons.senses) == ["CT#1", "PM#3"]


def test_clear_uses_lend_their_jargon_to_unclear_ones(starter, tmp_path):
    clear = ["The PM plans the team's budget for", "The PM repairs and services pumps for"]
    for names in ("Zorvex", "Quillon"), ("Quillon", "Zorvex"):
        corpus = [f"{start} {name}." for start, name in zip(clear, names, strict=True)] * 5
        polysemy.embed(ROWS, vectors=starter, corpus=corpus).save(tmp_path / "model")
        model = polysemy.load(tmp_path / "model")
        tags = [model.disambiguate(f"The {name} PM", "PM", force_choice=True) for name in names]
        assert [tag.sense.id for tag in tags] == ["PM#1", "PM#2"]

    edited = model.define("CT#1", "A scan").teach([("The PM spoke", "PM", "premier")])
    assert edited.inventory.encoding(profiles.ENCODING, profiles.MAKER).any()


def test_refusals(starter, wordnet_folder):
    with pytest.raises(PolysemyError, match="no text"):
        polysemy.embed(ROWS, vectors=starter, corpus=[" "])
    with pytest.raises(PolysemyError, match="Only a glossary"):
        polysemy.embed(wordnet_folder, vectors=starter, corpus=["A mouse ran."])
