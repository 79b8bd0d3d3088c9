import logging
from functools import partial

import numpy as np
import pytest

import polysemy
from polysemy import Example, PolysemyError, PolysemyWarning
from polysemy.senses.alignment import align

PUMPS = "The pumps and engines are due for PM."
MINISTER = {"word": "PM", "definition": "Prime minister of a country"}


@pytest.fixture(scope="module")
def embed(few_vectors):
    return partial(polysemy.embed, vectors=few_vectors)


def glosses(model, word="PM"):
    return {sense.id: sense.gloss for sense in model.senses(word)}


def test_reordering_rows_keeps_the_meaning_of_each_id(terms, rows, embed, sense_of):
    assert glosses(embed(rows[::-1])) != glosses(terms)
    updated = embed(rows[::-1], update=terms)
    assert glosses(updated) == glosses(terms)
    assert sense_of(updated, PUMPS) == "PM#2"
    assert not any(updated.about["update"].values())


def test_a_replaced_row_gets_an_id_that_was_never_used(terms, rows, embed, caplog):
    reworded = {"word": "PM", "definition": "Planned maintenance that keeps engines working"}
    with caplog.at_level(logging.INFO, "polysemy"):
        updated = embed([reworded, MINISTER, *rows[2:]], update=terms)
    assert glosses(updated) == {"PM#2": reworded["definition"], "PM#3": MINISTER["definition"]}
    changes = {"appeared": ["PM#3"], "vanished": ["PM#1"], "reworded": ["PM#2"], "unmatched": []}
    assert updated.about["update"] == changes
    assert "Vanished, 1: PM#1 'Project manager who plans work'." in caplog.messages
    again = embed([*rows, MINISTER], update=updated)
    assert glosses(again)["PM#4"] == rows[0]["definition"]


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        ("project manager", "product manager", False),
        ("pulmonary embolism", "pleural effusion", False),
        ("project manager", "Project manger", True),
        ("project manager", "Project manager, who plans the work of a team", True),
    ],
)
def test_a_long_form_is_not_taken_for_its_neighbour(embed, before, after, is_same):
    old = embed([{"word": "PM", "definition": before}])
    new = embed([{"word": "PM", "definition": after}], update=old)
    assert list(glosses(new)) == ["PM#1" if is_same else "PM#2"]


def test_edits_and_lessons_survive_two_updates(terms, rows, embed, politics, sense_of, tmp_path):
    model = terms.teach([Example(text, "PM", "leader") for text in politics[:2]], method="default")
    model = model.merge("PM#2", "PM#1").rename("PM#2", "work").drop("PO#2")
    model = model.define("PO#1", "an order for things")
    expected = model.disambiguate(politics[2], "PM").scores
    for source in rows[::-1], rows:
        model.save(tmp_path)
        model = embed(source, update=tmp_path)
        labels = {sense.id: sense.label for sense in model.senses("PM") + model.senses("PO")}
        assert labels == {"PM#2": "work", "PM#3": "leader", "PO#1": "an order for things"}
        assert model.disambiguate(politics[2], "PM").scores == pytest.approx(expected, abs=1e-3)
        assert not any(model.about["update"].values())


def test_a_taught_sense_becomes_the_row_that_is_written_for_it(terms, rows, embed, politics):
    taught = terms.teach([Example(politics[0], "PM", "prime minister")], method="default")
    updated = embed([MINISTER, *rows], update=taught)
    assert glosses(updated) == glosses(terms) | {"PM#3": MINISTER["definition"]}
    assert updated.lessons.senses == ["PM#3"]


def test_examples_go_only_with_a_row_that_was_plainly_deleted(terms, rows, embed, sense_of):
    taught = terms.teach([Example(PUMPS, "PM", "PM#2")], method="default")
    with pytest.warns(PolysemyWarning, match="vanished with their edits and examples: PM#2"):
        assert embed(rows[:1], update=taught).lessons is None
    with pytest.warns(PolysemyWarning, match="could not be matched.*PM#2"):
        updated = embed([rows[0], MINISTER], update=taught)
    assert sense_of(updated, PUMPS) == "PM#2"


def test_a_glossarys_own_keys_hold_and_old_ids_lead_to_them(terms, rows, embed):
    taught = terms.teach([Example(PUMPS, "PM", "PM#2")], method="default")
    keyed = embed([row | {"id": f"K{at}"} for at, row in enumerate(rows)], update=taught)
    assert (
        keyed.teach([Example("a PM", "PM", "PM#2")], method="default").lessons.senses == ["K1"] * 2
    )
    changed = embed([MINISTER | {"id": "K1"}], update=keyed)
    assert (changed.lessons.senses, changed.about["update"]["appeared"]) == (["K1"], [])


def test_an_induced_model_in_other_word_vectors(induced, corpus, small, topics, sense_of, tmp_path):
    first, second, third = (f"{' '.join(topic[:4])} bat" for topic in topics[:3])
    old = induced.rename(sense_of(induced, second, "bat"), "second")
    old = old.teach([Example(third, "bat", "third")], method="default")
    # Here the second topic's sense is the commoner one.
    lines = corpus.read_text().splitlines()
    texts = lines + [line for line in lines[1::40] if "bat" in line] * 2
    settings = small | {"seed": 2, "dimensions": 40}
    assert sense_of(polysemy.induce(texts, work=tmp_path, **settings), second, "bat") == "bat#1"
    new = polysemy.induce(texts, update=old, work=tmp_path, **settings)
    other_third = f"{' '.join(topics[2][4:])} bat"
    assert [sense_of(new, text, "bat") for text in (first, second, other_third)] == [
        "bat#1",
        "bat#2",
        "bat#3",
    ]
    assert new.disambiguate(second, "bat").sense.label == "second"


def test_aligning_models_whose_spaces_are_turned(toy, toy_vectors, write):
    turned = polysemy.WordVectors(toy_vectors.words, np.roll(toy_vectors.matrix, 1, axis=1))
    clusters = write("c.tsv", "bat\t1\tcave:1, wings:1, night:1\nbat\t2\tball:1\nbat\t3\tthe:0.1\n")
    other = polysemy.induce(vectors=turned, inventory=clusters).inventory
    pairs = [
        (toy.inventory.ids[one], other.ids[two]) for one, two, _ in align(toy.inventory, other)
    ]
    assert pairs == [("bat#1", "bat#2"), ("bat#2", "bat#1")]


def test_the_command(cli, write, tmp_path, toy):
    lines = ["PM,Project manager who plans work\n", "PM,Preventive maintenance of pumps\n"]
    first = write("a.csv", "word,definition\n" + "".join(lines))
    second = write("b.csv", "word,definition\n" + "".join(lines[::-1]))
    cli("embed", first, "-o", tmp_path / "g", "--update", "--compact")
    assert "--force" in cli(
        "embed", second, "-o", tmp_path / "g", "--update", "--force", fails=True
    )
    cli("embed", second, "-o", tmp_path / "g", "--update", "--compact")
    assert glosses(polysemy.load(tmp_path / "g"))["PM#1"] == "Project manager who plans work"
    with pytest.raises(PolysemyError, match="Use induce"):
        polysemy.embed(first, update=toy)
