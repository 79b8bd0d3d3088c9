import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import Inventory, PolysemyError, PolysemyWarning, WordVectors
from polysemy.sensegram.export import export_model


@pytest.mark.parametrize(
    ("cell", "related"),
    [
        ("9:45:0.9, 2,500:0.8, F#:0.5", {"9:45": 0.9, "2,500": 0.8, "F#": 0.5}),
        ("ash:2,yew:1,1984:0.5", {"ash": 2, "yew": 1, "1984": 0.5}),
        ("ash#0:0.9, yew#12:0.8, #1:0.5", {"ash": 0.9, "yew": 0.8, "#1": 0.5}),
        ("ash,red yew", {"ash": 1, "red yew": 1}),
        ('"ash:1, yew:3"', {"yew": 3, "ash": 1}),
    ],
)
@pytest.mark.parametrize("header", ["", "\ufeffword\tcid\tcluster\tisas\r\n"])
def test_cluster_members(write, header, cell, related):
    [sense] = Inventory.read(write("c", f"{header}tree\t0\t{cell}\t\r\n"))["tree"]
    assert (sense.id, sense.vector) == ("tree#0", None)
    assert list(sense.related.items()) == list(related.items())


def test_a_spreadsheet_may_quote_every_cell(write):
    [sense] = Inventory.read(write("c", '"tree"\t"1.0"\t"ash:2,\u00a0yew:1"\n'))["tree"]
    assert (sense.id, sense.related) == ("tree#1", {"ash": 2, "yew": 1})
    with pytest.raises(PolysemyError, match="separated by tabs"):
        Inventory.read(write("c", "tree;1;ash\n"))


def test_priors_are_cluster_sizes(toy_clusters):
    senses = Inventory.read(toy_clusters)["bat"]
    assert [(s.id, round(s.prior, 3)) for s in senses] == [("bat#1", 0.6), ("bat#2", 0.4)]


def test_sense_vectors_split_at_the_last_hash(write):
    path = write("s", "3 2\nF##1 1 0\nF##2 0 1\n##1 1 1\n")
    assert [sense.prior for sense in Inventory.read(path)["F#"]] == [0.5, 0.5]
    write("s.inventory.csv", "\ufeffF##1\t0.25\r\nF##2\t0.75\r\n##1\t1\r\n")
    inventory = Inventory.read(path)
    assert [(s.id, s.prior) for s in inventory["F#"]] == [("F##2", 0.75), ("F##1", 0.25)]
    assert (len(inventory["#"]), inventory["F"]) == (1, [])


def test_damaged_and_repeated_rows(write):
    with pytest.warns(PolysemyWarning, match="line 2"):
        assert len(Inventory.read(write("c", "a\t1\tx\nb\t1 x\nc\t1\tx\n"))) == 2
    with pytest.raises(PolysemyError, match="line 2: a#1 is there twice"):
        Inventory.read(write("c", "a\t1\tx\na\t1\ty\n"))


@pytest.mark.parametrize(
    ("settings", "vector", "related"),
    [
        ({}, [0.75, 0.25, 0], ["ball", "cave"]),
        ({"weighted": False}, [0.5, 0.5, 0], ["ball", "cave"]),
        ({"split_collocations": False}, [1, 0, 0], ["ball"]),
    ],
)
def test_pooling(write, toy_vectors, settings, vector, related):
    path = write("c", "bat\t1\tball:3, dark cave:1, zorp:9\n")
    model = polysemy.induce(vectors=toy_vectors, inventory=path, preset="thesis", **settings)
    [sense] = model.senses("bat")
    assert (sense.vector.tolist(), list(sense.related)) == (vector, related)


def test_small_clusters_go_only_on_request(toy_vectors, toy_clusters):
    model = polysemy.induce(vectors=toy_vectors, inventory=toy_clusters, min_size=3)
    assert [sense.id for sense in model.senses("bat")] == ["bat#1"]


@pytest.mark.parametrize("word", ["\u00a0", "red yew", "red\u00a0yew"])
def test_exported_words_with_spaces_read_back(tmp_path, word):
    vectors = WordVectors(["oak", "elm", word], np.array([[1, 0], [0.8, 0.6], [0.6, 0.8]]))
    built = polysemy.induce(vectors=vectors, preset="thesis", min_size=1, only_letters=False)
    export_model(built.inventory, tmp_path)
    for senses in "model.sense_vectors", "model.clusters":
        back = polysemy.induce(vectors=tmp_path / "model.word_vectors", inventory=tmp_path / senses)
        assert len(back.senses(word)) == 1


@given(st.text('ab#1:, \t\n"._'))
def test_anything_is_read_or_refused(tmp_path_factory, content):
    (path := tmp_path_factory.mktemp("fuzz") / "c").write_text(content)
    try:
        with warnings.catch_warnings(action="ignore", category=PolysemyWarning):
            inventory = Inventory.read(path)
        assert inventory.priors.sum() == pytest.approx(len(inventory))
    except PolysemyError as error:
        assert str(error)
