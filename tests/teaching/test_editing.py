import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import Example, PolysemyError

PUMPS = "The pumps and engines are due for PM."


def test_a_sense_cannot_be_changed_in_place(toy):
    with pytest.raises(AttributeError, match=r"model\.rename"):
        toy.senses("bat")[0].label = "club"


@pytest.mark.parametrize("name", ["toy", "terms", "wordnet"])
def test_a_label_and_a_definition_are_saved(name, request, tmp_path):
    model = request.getfixturevalue(name)
    sense = model.inventory.views[0]
    model.rename(sense, "my label").define(sense.id, "my definition").save(tmp_path)
    edited = polysemy.load(tmp_path).inventory.views
    assert (edited[0].label, edited[0].gloss) == ("my label", "my definition")
    assert model.inventory.views[0].label == sense.label != "my label"
    assert edited[1].label == model.inventory.views[1].label


@pytest.mark.parametrize(
    ("definition", "text"),
    [
        ("Head of the government", "The PM lost the election in parliament."),
        ("zorblax quuxing", "The PM is for zorblax quuxing."),
    ],
)
def test_a_glossary_tags_by_a_new_definition(terms, definition, text):
    for place, id in enumerate(["PM#1", "PM#2"]):
        defined = terms.define(id, definition)
        assert defined.disambiguate(text, "PM").scores[id] > 0.8
        assert defined.senses("PM")[place].label == definition


def test_a_merged_sense_has_the_uses_of_both(princeton):
    text = "We sat on the bank of the river."
    before = princeton.disambiguate(text, "bank").scores
    winner, *_, loser = before
    after = princeton.merge(loser, winner).disambiguate(text, "bank")
    assert after.sense.id == loser
    assert after.clues
    expected = before | {loser: before[loser] + before[winner]}
    del expected[winner]
    assert after.scores == pytest.approx(expected, abs=1e-4)


def test_examples_follow_a_merge_and_go_with_a_drop(terms, politics, sense_of):
    examples = [Example(text, "PM", "prime minister") for text in politics[:2]]
    taught = terms.teach(examples, method="default")
    merged = taught.merge("PM#2", "PM#3")
    assert sense_of(merged, politics[2]) == sense_of(merged, PUMPS) == "PM#2"
    by_old_id = merged.teach([Example("a PM", "PM", "PM#3")], method="default")
    assert by_old_id.lessons.senses == ["PM#2"] * 3
    dropped = taught.drop("PM#3")
    assert dropped.lessons is None
    assert dropped.disambiguate(PUMPS, "PM").scores == pytest.approx(
        terms.disambiguate(PUMPS, "PM").scores
    )
    assert dropped.teach(examples, method="default").lessons.senses == ["PM#4"] * 2


def test_aliases_can_be_taught_and_follow_a_merge(rows, few_vectors, sense_of):
    model = polysemy.embed([rows[0], rows[1] | {"aliases": "upkeep"}], vectors=few_vectors)
    taught = model.teach([Example("The pumps need upkeep.", "upkeep", "PM#2")], method="default")
    assert taught.lessons.headwords == ["PM"]
    assert sense_of(taught.merge("PM#1", "PM#2"), "The engines need upkeep.", "upkeep") == "PM#1"


def test_dropping_a_words_last_sense_drops_the_word(terms, tmp_path):
    taught = terms.teach([Example("at 3 PM", "PM", None)], method="default")
    taught.drop("PM#1").drop("PM#2").save(tmp_path)
    assert [tag.text for tag in polysemy.load(tmp_path).tag("The PM signed the PO.")] == ["PO"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda model: model.rename("bat#9", "x"), "There is no sense 'bat#9'"),
        (lambda model: model.rename("bat#1", " "), "A label must be some text"),
        (lambda model: model.rename("bat#1", "None"), "cannot be a label"),
        (lambda model: model.merge("bat#1", "bat#1"), "with itself"),
        (lambda model: model.merge("bat#1", "cave#1"), "different words"),
        (lambda model: model.merge("bat#1", "bat#2").drop("bat#2"), "was merged into bat#1"),
        (lambda model: model.drop("bat#2").drop("bat#2"), "no longer a sense"),
    ],
)
def test_refused_edits(toy, edit, message):
    with pytest.raises(PolysemyError, match=message):
        edit(toy)


@given(
    st.lists(st.tuples(st.sampled_from(["teach", "merge", "drop"]), st.integers(0, 9)), max_size=6)
)
def test_any_edits_leave_a_sound_model_and_reuse_no_id(toy, edits):
    model = toy
    seen = set(toy.inventory.ids)
    for step, (kind, choice) in enumerate(edits):
        ids = [sense.id for sense in model.senses("bat")]
        if kind == "teach":
            model = model.teach([Example(f"bat {step} hit", "bat", f"n{step}")], method="default")
            [new] = set(model.inventory.ids) - {*ids, "cave#1", "fruit_bat#1", "fruit_bat#2"}
            assert new not in seen
            seen.add(new)
        elif len(ids) > 1:
            chosen = ids.pop(choice % len(ids))
            model = model.merge(ids[-1], chosen) if kind == "merge" else model.drop(chosen)
    text = "a bat and a fruit bat in the cave"
    bat, *others = model.tag(text, all_words=True, force_choice=True)
    assert set(bat.scores) == {sense.id for sense in model.senses("bat")}
    _, *expected = toy.tag(text, all_words=True, force_choice=True)
    assert [tag.to_dict() for tag in others] == [tag.to_dict() for tag in expected]


def test_editing_by_table(terms, cli, tmp_path):
    folder = tmp_path / "terms"
    terms.save(folder)
    rows = list(
        csv.DictReader(io.StringIO(cli("senses", "--all", "--format", "csv", "-m", folder)))
    )
    assert [row["id"] for row in rows] == ["PM#1", "PM#2", "PO#1", "PO#2"]
    rows[0] |= {"label": "'=boss", "definition": "who runs a project"}
    rows[1]["merge_into"] = "PM#1"
    rows[3]["drop"] = "X"
    del rows[2]
    with (tmp_path / "senses.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    for _ in "once", "again":
        cli("edit", tmp_path / "senses.csv", "-o", folder, "--update")
        model = polysemy.load(folder)
        assert list(model.inventory.ids) == ["PM#1", "PO#1"]
        [sense] = model.senses("PM")
        assert (sense.label, sense.gloss) == ("=boss", "who runs a project")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("bat#7,,", "line 2: There is no sense 'bat#7'"),
        ("bat#1,,\nbat#1,,", "line 3: bat#1 also has a row"),
        ("bat#1,bat#2,\nbat#2,bat#1,", "line 3: .* each merged into the other"),
        ("bat#1,bat#2,\nbat#2,,x", "bat#2, which is dropped"),
        ("bat#1,bat#2,x", "both merged and dropped"),
        ("bat#1,,maybe", "line 2: drop is 'maybe'"),
    ],
)
def test_a_bad_table(toy, write, rows, message):
    with pytest.raises(PolysemyError, match=message):
        toy.edit(write("senses.csv", f"id,Merge into,drop\n{rows}\n"))


@pytest.mark.parametrize("method", ["first-sense", "lesk", "veclesk"])
def test_methods_asked_for_by_name_offer_the_edited_senses(terms, method):
    text = "The pumps are due for PM."
    taught = terms.teach([(text, "PM", "premier")], method="default")
    for model in terms.merge("PM#1", "PM#2"), taught:
        ids = {sense.id for sense in model.senses("PM")}
        assert set(model.disambiguate(text, "PM", method=method).scores) == ids
