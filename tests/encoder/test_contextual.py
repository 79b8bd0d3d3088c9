import shutil
import sys

import numpy as np
import pytest

import polysemy
from polysemy import PolysemyError, PolysemyWarning, Target
from polysemy.encoder import encoder as encoders
from polysemy.encoder.store import Store


@pytest.fixture(scope="module")
def encoder():
    pytest.importorskip("onnxruntime")
    return encoders.load_encoder(encoders.DEFAULT_ENCODER)


def test_without_the_extra_the_error_gives_the_fix(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(PolysemyError, match=r"pip install .polysemy\[contextual\]"):
        encoders.Encoder("any")


def test_batching_changes_no_vector(encoder):
    sentences = [["a", "river", "bank"], [], ["unbelievably", "long", "words"] * 9, ["bank"]]
    whole, words = encoder.encode(sentences, np.array([[1, 3], [30, 31]]))
    first, last = (
        encoder.encode([sentences[at]], np.array([span])) for at, span in ((0, [1, 3]), (3, [0, 1]))
    )
    assert np.allclose(
        [whole[0], words[0], words[1]], [first[0][0], first[1][0], last[1][0]], atol=1e-5
    )


def test_one_mechanism_serves_every_inventory(encoder, starter, wordnet):
    rows = [{"word": "mouse", "definition": text} for text in ("a rodent", "a pointing device")]
    for model in starter, wordnet, polysemy.embed(rows, vectors=starter):
        texts = ["The mouse gnawed a hole with its teeth.", "Plug in the mouse and click."]
        tags = [model.disambiguate(text, "mouse", method="contextual") for text in texts]
        assert "rodent" in tags[0].sense.label or "animal" in tags[0].sense.label
        assert "device" in tags[1].sense.label


def test_the_end_of_a_long_sentence_is_read(encoder, wordnet):
    text = "and so on " * 900 + "then double-click the wireless mouse"
    assert wordnet.disambiguate(text, "mouse", method="contextual").sense.synset == "mouse.n.02"


def test_an_encoder_from_a_folder(encoder, wordnet, tmp_path):
    with pytest.raises(PolysemyError, match=r"no model\.onnx"):
        wordnet.tag("a mouse", method="contextual", encoder=str(tmp_path))
    for name in "onnx/model.onnx", "tokenizer.json":
        shutil.copy(encoders._file(encoders.DEFAULT_ENCODER, name), tmp_path)
    named, local = (
        wordnet.tag("a mouse", method="contextual", encoder=e)[0] for e in (None, str(tmp_path))
    )
    assert local.scores == pytest.approx(named.scores, abs=1e-3)


def test_grouping_with_the_transformer(encoder):
    money = ["The bank approved the loan", "The bank refused us a loan", "A bank gives loans"]
    river = [
        "We sat on the river bank",
        "He fished from the river bank",
        "Reeds line the bank of the river",
    ]
    tags = polysemy.group([Target(text, "bank") for text in money + river], method="contextual")
    assert [tag.sense == tags[0].sense for tag in tags] == [True] * 3 + [False] * 3


def test_only_what_is_missing_is_computed(tmp_path):
    asked = []

    def compute(keys):
        asked.append(keys.tolist())
        return keys[:, None] * [1.0, 2.0]

    assert Store(tmp_path / "a.db", 2, compute)[np.array([3, 1, 3])].tolist() == [
        [3, 6],
        [1, 2],
        [3, 6],
    ]
    assert Store(tmp_path / "a.db", 2, compute)[np.array([2, 3])].tolist() == [[2, 4], [3, 6]]
    assert asked == [[1, 3], [2]]
    (tmp_path / "a.db").write_text("not a database, " * 99)
    with pytest.warns(PolysemyWarning, match="cache"):
        assert Store(tmp_path / "a.db", 2, compute)[np.array([1])].tolist() == [[1, 2]]
