import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest

import polysemy
from polysemy import PolysemyError

RELEASED = Path(__file__).with_name("format-1")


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


@pytest.mark.parametrize("name", ["induced", "thesis", "glossary"])
def test_format_1_opens_whole(name):
    expected = json.loads((RELEASED / f"{name}.json").read_text())
    model = polysemy.load(RELEASED / name)
    assert [[s.id, s.label, s.gloss, s.examples] for s in model.senses("bat")] == expected["senses"]
    assert model.disambiguate(expected["text"], "bat").scores == pytest.approx(
        expected["scores"], abs=1e-3
    )


def test_compact_vectors_are_close(starter, tmp_path):
    model = polysemy.embed([{"word": "a", "definition": "tree"}], vectors=starter)
    model.save(tmp_path, compact=True)
    assert np.allclose(polysemy.load(tmp_path).vectors["tree"], starter.vectors["tree"], atol=1e-4)
    assert (
        sum(file.stat().st_size for file in tmp_path.iterdir()) < starter.vectors.matrix.nbytes / 3
    )


def test_a_model_can_be_saved_over_itself(toy, induced, tmp_path):
    toy.save(tmp_path)
    opened = polysemy.load(tmp_path)
    induced.save(tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
    opened.save(tmp_path)
    assert polysemy.load(tmp_path).senses("cave")


def test_only_a_model_is_ever_replaced(toy, write, tmp_path):
    notes = write("manifest.json", '{"name": "mine"}')
    for place in tmp_path, notes:
        with pytest.raises(PolysemyError, match="is not a model"):
            toy.save(place)
    assert notes.read_text() == '{"name": "mine"}'


@pytest.mark.parametrize("failing", [1, 2])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_model(toy, induced, tmp_path, monkeypatch, failing, fault):
    toy.save(tmp_path)
    calls = []

    def fsync(_):
        calls.append(1)
        if len(calls) == failing:
            raise fault

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises((PolysemyError, KeyboardInterrupt)):
        induced.save(tmp_path)
    assert polysemy.load(tmp_path).senses("cave")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "Upgrade"),
        ('"Space"', '"Popen"', "damaged"),
        ("{", "", "not a model"),
    ],
)
def test_a_strange_manifest_is_refused(toy, tmp_path, old, new, message):
    toy.save(tmp_path)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace(old, new))
    with pytest.raises(PolysemyError, match=message):
        polysemy.load(tmp_path)


def test_a_truncated_model_is_refused(toy, tmp_path):
    toy.save(tmp_path)
    os.truncate(next(tmp_path.glob("*.bin")), 100)
    with pytest.raises(PolysemyError, match=r"damaged.*100 bytes"):
        polysemy.load(tmp_path)
