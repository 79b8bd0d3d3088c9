import json

import pytest

import polysemy


@pytest.fixture(scope="module")
def clustered(starter, tmp_path_factory):
    path = tmp_path_factory.mktemp("clusters") / "clusters.tsv"
    path.write_text(
        "mouse\t1\trat:1, rodent:1, squirrel:1, tail:1, furry:1\n"
        "mouse\t2\tkeyboard:1, cursor:1, screen:1, computer:1, click:1\n"
        "mouse\t3\tbruise:1, boxing:1, punch:1, referee:1, heavyweight:1\n"
        "owl\t1\thawk:1, eagle:1\n"
    )
    return polysemy.induce(vectors=starter, inventory=path)


def matches(links):
    return {link.sense.id: link.match and link.match.id for link in links}


def test_induced_senses_find_their_definitions_or_no_match(clustered, wordnet):
    links = polysemy.link(clustered, wordnet)
    expected = {"mouse#1": "mouse%1:05:00::", "mouse#2": "mouse%1:06:00::", "mouse#3": None}
    assert matches(links) == expected
    assert all((link.score >= 0.5) == bool(link.match) for link in links)
    assert matches(polysemy.link(clustered, wordnet, words="owl")) == {"owl#1": None}


def test_a_corpus_links_by_shared_uses(clustered, wordnet, old, new):
    links = {own.sense.id: own for own in polysemy.link(clustered, wordnet, corpus=old + new)}
    assert links["mouse#2"].match.id == "mouse%1:06:00::"
    assert links["mouse#2"].uses >= 10
    assert links["mouse#3"].uses == 0


def test_merged_senses_are_linked_by_their_keys(wordnet):
    merged = wordnet.merge("mouse%1:05:00::", "mouse%1:06:00::")
    links = polysemy.link(wordnet, merged, words="mouse")
    assert [(link.match.id, link.score) for link in links] == [("mouse%1:05:00::", 1)] * 2


def test_the_command(clustered, wordnet, cli, tmp_path):
    clustered.save(tmp_path / "a")
    wordnet.save(tmp_path / "b")
    arguments = ["link", tmp_path / "a", tmp_path / "b"]
    assert "no match" in cli(*arguments)
    records = list(map(json.loads, cli(*arguments, "--format", "jsonl").splitlines()))
    assert [record["match"] for record in records].count(None) == 1
    assert "no entry for 'zebra'" in cli(*arguments, "-w", "zebra", fails=True)
