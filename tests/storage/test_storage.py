"""A model in a folder: both formats, and what a later release or an accident may put there."""

import json
import os
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import polysemy
from polysemy import PolysemyError
from polysemy.api import methods
from polysemy.storage.folder import read_record, write_record
from polysemy.storage.record import Record
from polysemy.tagging.batch import Scores

HERE = Path(__file__).parent
KINDS = {
    "induced": "induced",
    "thesis": "induced",
    "glossary": "glossary",
    "wordnet": "wordnet",
    "compact": "wordnet",
}


@pytest.mark.parametrize("name", ["toy", "induced", "wordnet"])
def test_a_saved_model_is_the_same_model(request, tmp_path, name):
    model = request.getfixturevalue(name)
    model.save(tmp_path)
    opened, text = polysemy.load(tmp_path), "Click the mouse, and swing the bat dadax"
    assert [t.to_dict() for t in opened.tag(text)] == [t.to_dict() for t in model.tag(text)] != []
    assert opened.info() == model.info()
    for word in "bat", "mice":
        assert [s.to_dict() for s in opened.senses(word)] == [
            s.to_dict() for s in model.senses(word)
        ]


@pytest.mark.parametrize("format", ["format-1", "format-2"])
@pytest.mark.parametrize("name", KINDS)
def test_a_released_model_opens_with_its_senses_and_scores(format, name):
    expected = json.loads((HERE / "expected" / f"{name}.json").read_text())
    model = polysemy.load(HERE / format / name)
    senses = model.senses(expected["word"])
    assert model.kind == KINDS[name]
    assert [[s.id, s.label, s.gloss, s.examples] for s in senses] == expected["senses"]
    scores = model.disambiguate(expected["text"], expected["word"]).scores
    assert scores == pytest.approx(expected["scores"], abs=1e-4)


@pytest.mark.parametrize("name", KINDS)
def test_no_array_of_format_1_is_lost(name, tmp_path):
    folder = HERE / "format-1" / name
    array_count = (folder / "manifest.json").read_text().count('"type": "array"')
    assert len(read_record(folder).arrays) == array_count
    polysemy.load(folder).save(tmp_path, compact=name == "compact")
    assert read_record(tmp_path).arrays.keys() == read_record(folder).arrays.keys()


def test_a_save_replaces_format_1(toy, tmp_path):
    shutil.copytree(HERE / "format-1" / "induced", tmp_path, dirs_exist_ok=True)
    toy.save(tmp_path)
    assert not list(tmp_path.glob("*.bin"))


def test_compact_vectors_are_small_and_within_half_a_step(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(1_500, 100)).astype(np.float32)
    words = [f"w{row}" for row in range(len(matrix))]
    vectors = polysemy.WordVectors(words, matrix, contexts=matrix)
    polysemy.embed([{"word": "a", "definition": "w7"}], vectors=vectors).save(tmp_path, True)
    opened = polysemy.load(tmp_path).vectors
    errors = np.abs(opened.matrix - matrix).max(axis=1)
    assert (errors > 0).all()
    assert (errors <= np.abs(matrix).max(axis=1) / 253).all()
    assert opened.contexts is None
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < matrix.nbytes / 2


def test_encodings_are_kept_with_their_maker(toy, tmp_path):
    rows = np.arange(10, dtype=np.float16).reshape(5, 2)
    replace(toy, inventory=toy.inventory.with_encoding("said", "first", rows)).save(tmp_path)
    inventory = polysemy.load(tmp_path).inventory
    assert inventory.encoding("said", "first").tolist() == rows.tolist()
    assert inventory.encoding("said", "second") is None
    with pytest.raises(PolysemyError, match="each of 5 meanings"):
        inventory.with_encoding("said", "first", rows[:2])
    released = polysemy.load(HERE / "format-2" / "glossary").inventory
    assert released.encoding("test", "a ruler").tolist() == [[1, 2], [3, 4]]


@dataclass(frozen=True)
class Favourites:
    bonuses: np.ndarray

    def score(self, batch):
        return Scores(self.bonuses[batch.senses])

    def to_record(self):
        return Record({}, {"bonuses": self.bonuses})

    @classmethod
    def from_record(cls, record):
        return cls(record.array("bonuses"))


def test_a_new_method_needs_no_new_format(toy, tmp_path, monkeypatch):
    model = replace(toy, method=Favourites(np.arange(5.0)))
    with pytest.raises(PolysemyError, match="cannot be saved"):
        model.save(tmp_path)
    monkeypatch.setitem(methods.FITTED_METHODS, "favourites", Favourites)
    model.save(tmp_path)
    assert polysemy.load(tmp_path).disambiguate("swing the bat", "bat").sense.id == "bat#2"


def test_unknown_settings_and_arrays_do_no_harm(tmp_path):
    for name in "thesis", "wordnet":
        record = read_record(HERE / "format-2" / name)
        record.settings["novelty"] = {"count": 3}
        record.settings["method"]["temperature"] = 2
        record.arrays |= {"novelty.rows": np.ones(3), "method.bias": np.ones(2)}
        write_record(tmp_path / name, record)
        assert (
            polysemy.load(tmp_path / name).info() == polysemy.load(HERE / "format-2" / name).info()
        )


def test_a_feature_that_a_model_predates_weighs_nothing(wordnet, tmp_path):
    wordnet.save(tmp_path)
    record = read_record(tmp_path)
    del record.settings["method"]["features"][0]
    record.arrays["method.weights"] = record.arrays["method.weights"][:, 1:]
    write_record(tmp_path, record)
    weights = polysemy.load(tmp_path).method.weights
    assert not weights[:, 0].any()
    assert (weights[:, 1:] == wordnet.method.weights[:, 1:]).all()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 3', "Upgrade"),
        ('"gloss-context"', '"os.system"', "Upgrade"),
        ('"kind": "wordnet"', '"kind": "atlas"', "Upgrade"),
        ('"discourse"', '"rhyme"', "Upgrade"),
        ('"language"', '"tongue"', "damaged.*lacks 'language'"),
        ('"arrays-', '"absent-', "damaged"),
        ("{", "", "not a model"),
    ],
)
def test_a_strange_manifest_is_refused(wordnet_copy, old, new, message):
    manifest = wordnet_copy / "manifest.json"
    manifest.write_text(manifest.read_text().replace(old, new))
    with pytest.raises(PolysemyError, match=message):
        polysemy.load(wordnet_copy)


@pytest.fixture
def wordnet_copy(tmp_path):
    return shutil.copytree(HERE / "format-2" / "wordnet", tmp_path / "model")


def test_an_index_out_of_range_is_refused(wordnet_copy):
    record = read_record(wordnet_copy)
    record.arrays["meanings.links.columns"] = record.arrays["meanings.links.columns"] + 1_000
    write_record(wordnet_copy, record)
    with pytest.raises(PolysemyError, match="out of range"):
        polysemy.load(wordnet_copy)


def test_a_truncated_model_is_refused_until_it_is_saved_again(toy, tmp_path):
    toy.save(tmp_path)
    os.truncate(next(tmp_path.glob("arrays-*")), 100)
    with pytest.raises(PolysemyError, match=r"damaged.*100 bytes"):
        polysemy.load(tmp_path)
    toy.save(tmp_path)
    assert polysemy.load(tmp_path).senses("cave")
