"""A transformer, run by ONNX Runtime."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain, pairwise, product
from pathlib import Path

import numpy as np

from polysemy.support.arrays import Array, Memo, bounds_of, ranges, unit
from polysemy.support.bags import sparse
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import run

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 96
MAX_PIECES = 5
"""Of one token; with `MAX_TOKENS`, this keeps a window within the usual 512 positions."""
BATCH_PIECES = 384


class Encoder:
    def __init__(self, name: str) -> None:
        try:
            import onnxruntime
            import tokenizers
        except ImportError:
            raise PolysemyError(
                'The contextual method needs: pip install "polysemy[contextual]"'
            ) from None
        network, vocabulary = (
            _file(name, "onnx/model.onnx", "model.onnx"),
            _file(name, "tokenizer.json"),
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # whole batches run side by side instead
        try:
            self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
            tokenizer = tokenizers.Tokenizer.from_file(str(vocabulary))
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise PolysemyError(f"Cannot load the encoder {name}: {error}") from None
        self.identity = f"{network.resolve()} {network.stat().st_size} {network.stat().st_mtime_ns}"
        self._inputs = [put.name for put in self._session.get_inputs()]
        marks = list(self._tokenizer.encode("").ids)
        self._opening, self._closing = marks[:-1], marks[-1:]
        self._pieces = Memo(self._split)

    def encode(self, sentences: Sequence[Sequence[str]], spans: Array) -> tuple[Array, Array]:
        """Unit vectors for the sentences, and for spans of tokens, counted across sentences."""
        pieces = list(map(self._pieces.__getitem__, chain.from_iterable(sentences)))
        starts, bounds = bounds_of(list(map(len, pieces))), bounds_of(list(map(len, sentences)))
        ids = np.fromiter(chain.from_iterable(pieces), np.int64)
        # Every sentence and span is a sum over word pieces, gathered as each batch comes back.
        low, high = starts[np.vstack([np.column_stack([bounds[:-1], bounds[1:]]), spans]).T]
        members = ranges(low, high)
        owners = sparse(
            np.ones(len(members), "f"), members, bounds_of(high - low), len(ids)
        ).T.tocsr()
        windows = starts[np.array(list(_windows(bounds)), int).reshape(-1, 2)]
        sums = np.zeros((len(low), self.dimensions), np.float32)
        for at, vectors in run(lambda batch: self._run(ids, batch), _batches(windows)):
            own = owners[at]
            rows, places = np.unique(own.indices, return_inverse=True)
            sums[rows] += sparse(own.data, places, own.indptr, len(rows)).T @ vectors
        return unit(sums[: len(sentences)]), unit(sums[len(sentences) :])

    @cached_property
    def dimensions(self) -> int:
        return int(self._run(np.zeros(1, np.int64), np.array([[0, 1]]))[1].shape[1])

    def _split(self, token: str) -> list[int]:
        text = " " + token[:100].encode(errors="replace").decode()
        pieces = self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True)
        return list(pieces.ids[:MAX_PIECES])

    def _run(self, ids: Array, windows: Array) -> tuple[Array, Array]:
        """The pieces of these windows, and their vectors."""
        at, lengths = ranges(*windows.T), windows[:, 1] - windows[:, 0]
        first = len(self._opening)
        steps = np.arange(first + lengths.max() + len(self._closing))
        inside = (steps >= first) & (steps < first + lengths[:, None])
        attended = steps < first + lengths[:, None] + len(self._closing)
        tokens = attended * (self._closing or [0])[0]
        tokens[:, :first], tokens[inside] = self._opening, ids[at]
        feed = {"input_ids": tokens, "attention_mask": attended, "token_type_ids": 0 * tokens}
        states = self._session.run(
            None, {name: feed[name].astype(np.int64) for name in self._inputs}
        )
        return at, states[0][inside]


load_encoder = cache(Encoder)


def _windows(bounds: Array) -> Iterator[tuple[int, int]]:
    """Each sentence's tokens, in even parts if it is long."""
    for start, end in pairwise(bounds.tolist()):
        parts = -((start - end) // MAX_TOKENS)
        yield from pairwise(
            start + (end - start) * part // parts for part in range(parts + 1 if parts else 0)
        )


def _batches(windows: Array) -> Iterator[Array]:
    """Windows of like length together, so that little is padding."""
    lengths = windows[:, 1] - windows[:, 0]
    order, done = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)], 0
    while done < len(order):
        size = max(BATCH_PIECES // lengths[order[done]], 1)
        yield windows[order[done : done + size]]
        done += size


def _file(encoder: str, *names: str) -> Path:
    """One of an encoder's files: from its folder, the Hugging Face cache, or else the hub."""
    if Path(encoder).is_dir():
        if found := [path for name in names if (path := Path(encoder, name)).is_file()]:
            return found[0]
        raise PolysemyError(f"The encoder's folder {encoder} has no {names[-1]}.")
    from huggingface_hub import hf_hub_download

    for cached, name in product((True, False), names):
        with suppress(OSError, ValueError):
            return Path(hf_hub_download(encoder, name, local_files_only=cached))
    raise PolysemyError(
        f"Cannot get {names[0]} of {encoder} from Hugging Face. Check the name and the connection, "
        "or give --encoder a folder with model.onnx and tokenizer.json."
    )
