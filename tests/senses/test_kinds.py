"""A model's kind, and not what its senses happen to hold, decides how it behaves."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy.senses.parts import Entry, Kind, Meanings, numbered
from polysemy.support.arrays import Strings


def test_each_source_names_its_kind(toy, toy_vectors, wordnet):
    glossary = polysemy.embed([{"word": "bat", "definition": "wings"}], vectors=toy_vectors)
    kinds = [model.info()["kind"] for model in (toy, wordnet, glossary)]
    assert kinds == ["induced", "wordnet", "glossary"]


def test_defining_an_induced_sense_changes_no_score(toy, tmp_path):
    texts = Strings.of(["a night at the cave"] * len(toy.inventory.ids))
    meanings = replace(toy.inventory.meanings, labels=texts, glosses=texts, examples=texts)
    replace(toy, inventory=replace(toy.inventory, meanings=meanings)).save(tmp_path)
    defined = polysemy.load(tmp_path)

    sense = defined.senses("bat")[0]
    assert (defined.kind, sense.gloss, sense.examples) == ("induced", texts[0], [texts[0]])
    assert sense.related == toy.senses("bat")[0].related
    text = "swing the bat in a cave"
    for method in "default", "lesk", "veclesk":
        before, after = (model.tag(text, method=method) for model in (toy, defined))
        assert [tag.scores for tag in after] == [tag.scores for tag in before] != []


def test_only_a_glossary_tags_words_of_one_sense(toy):
    glossary = replace(toy, inventory=replace(toy.inventory, kind=Kind.GLOSSARY))
    assert toy.tag("a cave") == []
    assert [tag.text for tag in glossary.tag("a cave")] == ["cave"]


@given(st.lists(st.floats(0.1, 9), min_size=1), st.randoms())
def test_ids_follow_their_senses_when_priors_change(weights, dice):
    entries = numbered("bat", weights, 0)
    assert entries[weights.index(max(weights))].id == "bat#1"
    reweighed = [Entry(entry.word, entry.id, entry.meaning, dice.random()) for entry in entries]
    inventory = polysemy.Inventory.of(reweighed, Meanings())
    meaning_of = dict(zip(inventory.ids, inventory.meaning_of.tolist(), strict=True))
    assert meaning_of == {entry.id: entry.meaning for entry in entries}
