import zlib

import numpy as np
import pytest
from gensim.models import KeyedVectors

import polysemy
from polysemy import PolysemyError, Thesaurus, WordVectors


def tells_apart(model, topics, **options):
    texts = [" ".join([*topic[:3], "bat", *topic[3:6]]) for topic in topics[:2]]
    senses = [model.disambiguate(text, "bat", **options).sense for text in texts]
    return [next(iter(s.related)) in topic for s, topic in zip(senses, topics, strict=False)] == [
        True
    ] * 2


def test_planted_senses_are_found_with_their_shares(induced, topics):
    major, minor = induced.senses("bat")
    assert tells_apart(induced, topics)
    assert (major.id, major.prior) == ("bat#1", pytest.approx(2 / 3, abs=0.05))
    assert minor.label.split(", ")[0] in topics[1]
    assert len(induced.senses(topics[5][0])) == 1


@pytest.mark.parametrize("clustering", ["whispers", "markov"])
def test_the_thesis_preset(corpus, small, topics, clustering):
    model = polysemy.induce(corpus, preset="thesis", clustering=clustering, **small)
    assert tells_apart(model, topics)
    assert tells_apart(model, topics, method="probability")


def test_entering_at_later_stages(induced, corpus, small, topics):
    vectors = induced.vectors
    assert tells_apart(polysemy.induce(vectors=vectors, **small), topics)
    borrowed = polysemy.induce(vectors=vectors, inventory=induced.inventory, preset="thesis")
    assert tells_apart(borrowed, topics)
    thesaurus = Thesaurus.by_cosine(vectors, 24)
    clustered = polysemy.induce(vectors=induced, thesaurus=thesaurus, **small)
    assert tells_apart(clustered, topics)
    refined = polysemy.induce(corpus, vectors=vectors, inventory=clustered.inventory)
    assert {s.id: s.related for s in refined.senses("bat")} == {
        s.id: s.related for s in clustered.senses("bat")
    }
    assert refined.senses("bat")[0].prior == pytest.approx(2 / 3, abs=0.05)


def test_senses_from_shared_features(induced, corpus, small, topics):
    model = polysemy.induce(corpus, vectors=induced, graph="bigram", **small)
    assert tells_apart(model, topics)


def test_the_number_of_workers_changes_nothing(induced, corpus, small, tmp_path):
    for workers in 1, 3:
        polysemy.induce(corpus, vectors=induced, **small | {"workers": workers}).save(
            tmp_path / str(workers)
        )
    assert (tmp_path / "1/manifest.json").read_text() == (tmp_path / "3/manifest.json").read_text()


def test_an_export_loads_in_gensim_and_comes_back(induced, cli, tmp_path, topics):
    induced.save(tmp_path / "model")
    cli("export", tmp_path / "model", tmp_path / "out")
    files = {
        kind: tmp_path / f"out/model.{kind}"
        for kind in ("sense_vectors", "word_vectors", "clusters")
    }
    senses = KeyedVectors.load_word2vec_format(files["sense_vectors"])
    assert np.allclose(senses["bat#2"], induced.senses("bat")[1].vector, atol=1e-6)
    words = KeyedVectors.load_word2vec_format(files["word_vectors"])
    for kind in "clusters", "sense_vectors":
        assert tells_apart(polysemy.induce(vectors=words, inventory=files[kind]), topics)
    assert "not empty" in cli("export", tmp_path / "model", tmp_path / "out", fails=True)


def test_vectors_out_of_frequency_order_need_counts(starter):
    words = sorted(starter.vectors.words[:3_000], key=lambda word: zlib.crc32(word.encode()))
    vectors = WordVectors(words, np.array([starter.vectors[word] for word in words]))
    with pytest.raises(PolysemyError, match="--counts"):
        polysemy.induce(vectors=vectors)
    counts = dict(zip(starter.vectors.words, starter.vectors.counts, strict=True))
    assert polysemy.induce(vectors=vectors, counts=counts, max_words=5).senses("the")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Give a corpus"),
        ({"corpus": iter(["", " "])}, "no text"),
        ({"corpus": ["a tiny corpus"], "from_scratch": True}, "too small"),
        ({"corpus": "missing.txt"}, "Cannot read missing.txt"),
        ({"corpus": "x", "epochs": 0}, "above 0"),
        ({"corpus": "x", "colour": 1}, "no setting 'colour'"),
        ({"corpus": "x", "language": "Russian"}, "ISO code"),
        ({"corpus": "x", "ignore": "("}, "regular expression"),
        ({"vectors": 3}, "Cannot take word vectors"),
        ({"vectors": "x", "phrases": True}, "corpus"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(PolysemyError, match=message):
        polysemy.induce(**arguments)
