import json
import shutil
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polysemy
from polysemy import PolysemyError, PolysemyWarning
from polysemy.encoder import encoder as encoders
from polysemy.encoder import sources
from polysemy.encoder.encoder import Passage, load_encoder, spellings_of
from polysemy.encoder.network import Network
from polysemy.encoder.store import Store
from polysemy.storage.record import Record
from polysemy.support.arrays import unit


def use_of(word, text):
    document = polysemy.Document(text)
    at = document.tokens.index(word)
    return load_encoder("english").encode([Passage(spellings_of(document), [(at, at + 1)])]).uses[0]


def test_without_the_extra_the_error_gives_the_fix(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(PolysemyError, match=r"pip install .*\[contextual\]"):
        encoders.Encoder("english")


def test_uses_of_one_sense_lie_together_and_beside_their_definition():
    animals = [use_of("seal", text) for text in ("A seal swam by.", "The orca ate a young seal.")]
    gasket = use_of("seal", "Water drips because the rubber seal on the tap is worn.")
    assert animals[0] @ animals[1] > animals[0] @ gasket + 0.2
    texts = ["seal: a sea mammal with flippers", "seal: a ring that keeps a joint watertight"]
    passages = [Passage(spellings_of(polysemy.Document(text)), []) for text in texts]
    definitions = load_encoder("english").encode(passages).definitions
    assert (np.array([animals[0], gasket]) @ definitions.T).argmax(axis=1).tolist() == [0, 1]


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.lists(st.text(min_size=1, max_size=80), min_size=1, max_size=20))
def test_a_passage_has_the_same_vectors_whatever_is_read_with_it(texts):
    encoder = load_encoder("english")
    passages = [Passage(spellings_of(polysemy.Document(f"a {text}")), [(0, 1)]) for text in texts]
    together = encoder.encode(passages)
    alone = encoder.encode(passages[-1:])
    for all_rows, own_row in zip(together, alone, strict=True):
        assert np.allclose(all_rows[-1], own_row[0], atol=1e-6)


def test_the_graph_computes_what_pytorch_does(tmp_path):
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    from polysemy.encoder.graph import Graph

    torch.manual_seed(0)
    config = transformers.BertConfig(
        hidden_size=64, num_hidden_layers=2, num_attention_heads=4, intermediate_size=96
    )
    config.initializer_range = 0.1
    bert = transformers.BertModel(config).eval()
    weights = {name: value.numpy() for name, value in bert.state_dict().items()}
    (tmp_path / "model.onnx").write_bytes(Graph(weights, config.to_dict()).serialised())
    files = sources.Files(
        tmp_path / "model.onnx", sources.merged_folder("english") / "tokenizer.json"
    )
    network = Network("trial", files, reads_capitals=True)
    ours = network.read([" we", " saw", " Paris", "."]).pieces

    ids = torch.tensor([network._tokenizer.encode("we saw Paris.").ids])
    theirs = bert(ids, token_type_ids=torch.tensor([[0, 0, 0, 1, 0, 0]]))[0][0].detach().numpy()
    assert (unit(ours) * unit(theirs)).sum(axis=1).min() > 0.998


def test_an_adapter_adds_whole_and_low_rank_changes():
    base = {name: np.ones((2, 2)) for name in "abc"}
    arrays = {"change/a": np.eye(2), "up/b": np.array([[1], [2]]), "down/b": np.array([[3, 4]])}
    merged = sources.merge(base, Record({}, arrays))
    assert [merged[name].tolist() for name in "abc"] == [
        [[2, 1], [1, 2]],
        [[4, 5], [7, 9]],
        [[1, 1], [1, 1]],
    ]


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """No merged encoder and no hub. Gives the base's files, as a user would have copied them."""
    base_files = sources._base_files("english")

    def unreachable(*arguments, **options):
        raise OSError("no connection")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", unreachable)
    monkeypatch.setenv("POLYSEMY_CACHE", str(tmp_path / "empty"))
    load_encoder.cache_clear()
    yield base_files
    load_encoder.cache_clear()


def test_offline_every_interface_gives_the_fix(offline, starter, cli):
    with pytest.raises(PolysemyError, match=r"cannot be downloaded.*POLYSEMY_BASE"):
        starter.tag("a grey mouse", method="contextual")
    assert "POLYSEMY_BASE" in str(cli("tag", "a mouse", "--method", "contextual", fails=True))
    testclient = pytest.importorskip("fastapi.testclient")
    from polysemy.web.app import create_app

    client = testclient.TestClient(create_app({"starter": starter}), base_url="http://localhost")
    answer = client.post("/api/tag", json={"text": "a grey mouse", "method": "contextual"})
    assert "POLYSEMY_BASE" in json.dumps(answer.json())


def test_the_base_can_come_from_a_folder_but_only_the_right_one(offline, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEMY_BASE", str(tmp_path))
    for file in offline:
        (tmp_path / file.name).write_text("another model")
    with pytest.raises(PolysemyError, match="does not hold it"):
        load_encoder("english")
    for file in offline:
        shutil.copyfile(file, tmp_path / file.name)
    assert load_encoder("english").is_trained


def test_editing_one_sense_encodes_only_that_one(starter, monkeypatch):
    rows = [{"word": "mouse", "definition": text} for text in ("a rodent", "a pointing device")]
    polysemy.embed(rows, vectors=starter).tag("a mouse", method="contextual")
    rows[1]["definition"] = "a gadget that moves a cursor"
    read = []
    original = Network.read
    monkeypatch.setattr(
        Network, "read", lambda self, words: read.append("".join(words)) or original(self, words)
    )
    polysemy.embed(rows, vectors=starter).tag("a mouse", method="contextual")
    assert [text for text in read if ":" in text] == [" mouse: a gadget that moves a cursor"]


def test_a_damaged_cache_costs_only_time(tmp_path):
    Store(tmp_path / "a.db").put({b"key": b"value"})
    assert Store(tmp_path / "a.db").get([b"key", b"other"]) == {b"key": b"value"}
    (tmp_path / "a.db").write_text("not a database, " * 99)
    with pytest.warns(PolysemyWarning, match="cache"):
        assert Store(tmp_path / "a.db").get([b"key"]) == {}
