"""Encoders that users bring, here tiny ones whose state for a piece is a row of a table."""

import numpy as np
import pytest

import polysemy
from polysemy import PolysemyError
from polysemy.encoder.encoder import Encoder, Passage, spellings_of
from polysemy.text.document import Document

VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "zib", "##s", "oak", "elm", "cod", "eel", "(", "##,", ":"]
TREES = ("oak", "elm")
FISH = ("cod", "eel")


def save_encoder(folder, inputs=("input_ids",), int32=False, outputs=("states",), external=False):
    import onnx
    from onnx import TensorProto, helper, numpy_helper
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    table = np.zeros((len(VOCABULARY), 300), np.float32)
    table[:, : len(VOCABULARY)] = np.eye(len(VOCABULARY))
    for column, words in enumerate((TREES, FISH), len(VOCABULARY)):
        table[[VOCABULARY.index(word) for word in words], column] = 9
    whole_number = TensorProto.INT32 if int32 else TensorProto.INT64
    graph = helper.make_graph(
        [
            helper.make_node("Gather", ["table", "input_ids"], ["states"]),
            helper.make_node("ReduceMean", ["states"], ["pooled"], axes=[1], keepdims=0),
        ],
        "tiny",
        [helper.make_tensor_value_info(name, whole_number, [1, "pieces"]) for name in inputs],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        [numpy_helper.from_array(table, "table")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, folder / "model.onnx", save_as_external_data=external, location="weights")

    ids = {piece: id for id, piece in enumerate(VOCABULARY)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.add_special_tokens(["[CLS]", "[SEP]"])
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    marks = [("[CLS]", 1), ("[SEP]", 2)]
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", special_tokens=marks)
    tokenizer.save(str(folder / "tokenizer.json"))
    return str(folder)


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"outputs": ("pooled", "states")},
        {"inputs": ("input_ids", "attention_mask", "token_type_ids", "position_ids")},
        {"int32": True},
        {"external": True},
    ],
)
def test_each_kind_of_export_decides(shape, tmp_path, starter):
    encoder = save_encoder(tmp_path, **shape)
    # The default method is given vectors in which it can see nothing.
    vectors = polysemy.WordVectors(["oak", "cod"], np.ones((2, 4)))
    rows = [{"word": "zib", "definition": word, "id": word} for word in ("oak", "cod")]
    model = polysemy.embed(rows, vectors=vectors)
    for text, id in (("zib elm", "oak"), ("zib eel", "cod")):
        tag = model.disambiguate(text, "zib", method="contextual", encoder=encoder)
        assert next(iter(tag.scores)).endswith(id)
        assert max(tag.scores.values()) > 0.7


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        ({"outputs": ("pooled",)}, r"none of its outputs \(pooled\) has a vector for each piece"),
        ({"inputs": ("input_ids", "past_key_values")}, "it has an input past_key_values"),
    ],
)
def test_what_cannot_work_is_refused_by_name(shape, cause, tmp_path):
    with pytest.raises(PolysemyError, match=cause):
        Encoder(save_encoder(tmp_path, **shape))


def test_missing_files_are_named(tmp_path):
    encoder = save_encoder(tmp_path, external=True)
    (tmp_path / "weights").unlink()
    with pytest.raises(PolysemyError, match="external data"):
        Encoder(encoder)
    (tmp_path / "model.onnx").unlink()
    with pytest.raises(PolysemyError, match=r"has no model\.onnx"):
        Encoder(encoder)


def test_pieces_are_those_of_its_own_tokeniser(tmp_path):
    network = Encoder(save_encoder(tmp_path))._network
    # Token by token, the comma would be unknown.
    states = network.read(spellings_of(Document("zibs, oak")))
    pieces = [VOCABULARY[id] for id in states.pieces[:, : len(VOCABULARY)].argmax(axis=1)]
    assert pieces == ["[CLS]", "zib", "##s", "##,", "oak", "[SEP]"]
    assert [np.flatnonzero(own).tolist() for own in states.touches[:3]] == [[1, 2], [3], [4]]


def test_a_passage_of_too_many_pieces_is_read_in_parts(tmp_path):
    encoder = Encoder(save_encoder(tmp_path))
    long = Passage([" zib" + "s" * 50] * 40 + [" cod"], [(40, 41)])
    assert np.allclose(*encoder.encode([long, Passage([" cod"], [(0, 1)])]).uses)
