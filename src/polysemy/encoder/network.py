"""A transformer and its tokeniser, run by ONNX Runtime on one passage at a time."""

from typing import Any, NamedTuple

import numpy as np

from polysemy.encoder.sources import Files
from polysemy.support.arrays import Array, bounds_of
from polysemy.support.errors import PolysemyError

MAX_PIECES = 256
MAX_LETTERS = 60
"""Of one token. Anything longer is not a word, and its start says enough."""
INPUT_TYPES = {"tensor(int64)": np.int64, "tensor(int32)": np.int32}
INPUT_NAMES = ("input_ids", "attention_mask", "token_type_ids", "position_ids")


class States(NamedTuple):
    """What a transformer made of a passage."""

    pieces: Array  # (pieces, width), with the marks that open and close the passage
    touches: Array  # (tokens, pieces) whether the piece has a letter of the token


class Network:
    def __init__(self, name: str, files: Files, reads_capitals: bool = False) -> None:
        """With `reads_capitals`, the second token type marks the pieces of capitalised tokens."""
        import onnxruntime
        from tokenizers import Tokenizer

        self._name = name
        self._reads_capitals = reads_capitals
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # whole passages run side by side instead
        options.log_severity_level = 4  # failures are raised, and need not be logged as well
        try:
            self._session = onnxruntime.InferenceSession(
                files.network,
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # slower than the two steps apart
            )
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
        except Exception as error:  # neither library's errors share a narrower base
            raise self._refusal(_reason(error)) from None
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a user's "[SEP]" is only text
        self._input_types = {put.name: self._type_of(put) for put in self._session.get_inputs()}
        self._output = self._output_for_pieces()

    def read(self, spellings: list[str]) -> States:
        """Read tokens, each of which starts with a space unless it touches the one before."""
        spellings = [spelling[:MAX_LETTERS] for spelling in spellings]
        text = "".join(spellings).encode(errors="replace").decode()
        skipped = int(text.startswith(" "))
        encoding = self._tokenizer.encode(text[skipped:])
        if len(encoding) > MAX_PIECES and len(spellings) > 1:
            return self._read_halves(spellings)

        bounds = bounds_of([len(spelling) for spelling in spellings])[:, None] - skipped
        starts, ends = np.array(encoding.offsets).reshape(-1, 2).T  # each (pieces,)
        touches = (starts < bounds[1:]) & (ends > bounds[:-1]) & (starts < ends)
        types = np.zeros(len(encoding), int)
        if self._reads_capitals and not text.isupper():
            has_capital = np.array([spelling.lstrip()[:1].isupper() for spelling in spellings])
            types = touches[has_capital].any(axis=0)
        [states] = self._run([self._output], np.array(encoding.ids), types)
        return States(states[0].astype(np.float32, copy=False), touches)

    def _read_halves(self, spellings: list[str]) -> States:
        left = self.read(spellings[: len(spellings) // 2])
        right = self.read(spellings[len(spellings) // 2 :])
        touches = np.zeros(np.add(left.touches.shape, right.touches.shape), bool)
        tokens, pieces = left.touches.shape
        touches[:tokens, :pieces] = left.touches
        touches[tokens:, pieces:] = right.touches
        return States(np.vstack([left.pieces, right.pieces]), touches)

    def _run(self, outputs: list[str] | None, ids: Array, types: Array) -> list[Array]:
        values = (ids, np.ones(len(ids)), types, np.arange(len(ids)))
        inputs = dict(zip(INPUT_NAMES, values, strict=True))
        feed: dict[str, Array] = {
            name: inputs[name][None].astype(type) for name, type in self._input_types.items()
        }
        try:
            results: list[Array] = self._session.run(outputs, feed)
        except Exception as error:
            raise self._refusal(_reason(error)) from None
        return results

    def _type_of(self, put: Any) -> type:
        if put.name not in INPUT_NAMES or put.type not in INPUT_TYPES:
            raise self._refusal(
                f"it has an input {put.name} of type {put.type}, and only "
                f"{', '.join(INPUT_NAMES)} can be given, as integers"
            )
        return INPUT_TYPES[put.type]

    def _output_for_pieces(self) -> str:
        """Some exports put a pooled vector first."""
        ids = np.array(self._tokenizer.encode("a short trial").ids)
        names: list[str] = [output.name for output in self._session.get_outputs()]
        for name, output in zip(names, self._run(None, ids, 0 * ids), strict=True):
            if np.ndim(output) == 3 and output.shape[1] == len(ids):
                return name
        raise self._refusal(f"none of its outputs ({', '.join(names)}) has a vector for each piece")

    def _refusal(self, reason: str) -> PolysemyError:
        return PolysemyError(f"Cannot use the encoder {self._name}: {reason}.")


def _reason(error: Exception) -> str:
    reason = " ".join(str(error).split()).rstrip(".")
    if "external" in reason.lower():
        return f"its external data must be in one folder with model.onnx ({reason})"
    return reason
