"""A BERT's weights as an ONNX graph with 8-bit matrices, made without PyTorch.

The graph reads one passage at a time. Its activations are rounded to 8 bits by their own range,
so in a batch a word's vector would depend on the other passages.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from polysemy.support.arrays import Array
from polysemy.support.parallel import blocks

# The fused operators are ONNX Runtime's own: see its docs/ContribOperators.md.
RUNTIME = "com.microsoft"
OPERATOR_SETS = {"": 17, RUNTIME: 1}
IR_VERSION = 8
BLOCK = 8_192
TABLE_STEPS = 127
MATRIX_STEPS = 64
"""Processors without VNNI add pairs of products in 16 bits, which larger steps can overflow."""


class Graph:
    def __init__(self, weights: Mapping[str, Array], config: Mapping[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        states = self._embeddings()
        for layer in range(self._config["num_hidden_layers"]):
            states = self._layer(states, f"encoder.layer.{layer}")
        self._output = states
        del self._weights  # they can be half a gigabyte, and serialising needs as much again

    def serialised(self) -> bytes:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "pieces"])
            for name in ("input_ids", "token_type_ids", "position_ids")
        ]
        shape: list[int | str] = [1, "pieces", self._config["hidden_size"]]
        output = helper.make_tensor_value_info(self._output, TensorProto.FLOAT, shape)
        graph = helper.make_graph(self._nodes, "encoder", inputs, [output], self._constants)
        versions = [helper.make_opsetid(*version) for version in OPERATOR_SETS.items()]
        model = helper.make_model(graph, opset_imports=versions, ir_version=IR_VERSION)
        return bytes(model.SerializeToString())

    def _embeddings(self) -> str:
        steps, scales = _in_8_bits(self._weights["embeddings.word_embeddings.weight"], TABLE_STEPS)
        rows = self._node("Cast", self._node("Gather", steps, "input_ids"), to=TensorProto.FLOAT)
        words = self._node("Mul", rows, self._node("Gather", scales, "input_ids"))
        types = self._weights["embeddings.token_type_embeddings.weight"]
        positions = self._weights["embeddings.position_embeddings.weight"]
        others = self._node(
            "Add",
            self._node("Gather", types, "token_type_ids"),
            self._node("Gather", positions, "position_ids"),
        )
        return self._add_and_normalise(words, others, "embeddings")

    def _layer(self, states: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        together = self._dense(states, *parts)
        apart = [f"{together} {part}" for part in parts]
        self._nodes.append(helper.make_node("Split", [together], apart, axis=2))
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *apart, domain=RUNTIME, num_heads=heads)
        change = self._dense(attended, f"{name}.attention.output.dense")
        states = self._add_and_normalise(change, states, f"{name}.attention.output")

        wide = self._dense(states, f"{name}.intermediate.dense")
        change = self._dense(self._node("Gelu", wide, domain=RUNTIME), f"{name}.output.dense")
        return self._add_and_normalise(change, states, f"{name}.output")

    def _dense(self, values: str, *names: str) -> str:
        """The outputs of these linear layers, side by side."""
        matrix = np.vstack([self._weights[f"{name}.weight"] for name in names])
        bias = np.concatenate([self._weights[f"{name}.bias"] for name in names])
        steps, scales = _in_8_bits(matrix, MATRIX_STEPS)
        no_zero_point = ""
        inputs = (values, steps.T, scales.ravel(), no_zero_point, bias)
        return self._node("DynamicQuantizeMatMul", *inputs, domain=RUNTIME)

    def _add_and_normalise(self, values: str, others: str, name: str) -> str:
        gain = self._weights[f"{name}.LayerNorm.weight"]
        bias = self._weights[f"{name}.LayerNorm.bias"]
        epsilon = self._config["layer_norm_eps"]
        total = self._node("Add", values, others)
        return self._node("LayerNormalization", total, gain, bias, epsilon=epsilon)

    def _node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        """Add a node whose inputs are other nodes' outputs or constants, and name its output."""
        names = [put if isinstance(put, str) else self._constant(put) for put in inputs]
        output = f"{operator} {len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: Array) -> str:
        name = f"constant {len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name


def _in_8_bits(matrix: Array, most: int) -> tuple[Array, Array]:
    """Whole steps, at most `most` to either side, and each row's scale: (rows, 1)."""
    largest = np.maximum(matrix.max(axis=1, keepdims=True), -matrix.min(axis=1, keepdims=True))
    scales = np.maximum(largest, 1e-20) / most
    steps = np.empty(matrix.shape, np.int8)
    for rows in blocks(len(matrix), BLOCK):  # a multilingual vocabulary has 250,000 rows
        steps[rows] = np.rint(matrix[rows] / scales[rows])
    return steps, scales
