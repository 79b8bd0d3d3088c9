"""An encoder: a network, and the heads that turn its states into vectors that can be compared."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain
from typing import NamedTuple

import numpy as np

from polysemy.encoder import sources
from polysemy.encoder.network import Network
from polysemy.support.arrays import Array, unit
from polysemy.support.errors import missing_extra
from polysemy.support.parallel import blocks, run
from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.language import language_code
from polysemy.text.tokens import is_unspaced

DEFAULT_ENCODER = "english"
MULTILINGUAL_ENCODER = "multilingual"
NEEDED_MODULES = ("huggingface_hub", "onnx", "onnxruntime", "tokenizers")
PASSAGES_PER_TASK = 8


class Passage(NamedTuple):
    """Tokens that are read together, and the uses among them that are wanted."""

    spellings: list[str]
    """Each starts with a space unless it touches the one before."""
    spans: list[tuple[int, int]]
    """Each use's first token, and the one after its last."""


def spellings_of(document: Document, first: int = 0, last: int | None = None) -> list[str]:
    """A run of the document's tokens, as a passage spells them."""
    offsets = document.offsets
    tokens = document.tokens

    def touches_previous(at: int) -> bool:
        if offsets[2 * at - 1] == offsets[2 * at]:
            return True
        # A tokeniser may have put spaces into Japanese, and the base has never seen it so.
        return is_unspaced(tokens[at]) or is_unspaced(tokens[at - 1])

    return [
        token if at > first and touches_previous(at) else " " + token
        for at, token in enumerate(tokens[first:last], first)
    ]


class Encoded(NamedTuple):
    """Unit vectors for some passages."""

    uses: Array  # (spans, dimensions), passage after passage
    definitions: Array  # (passages, dimensions) where each would lie if it were a definition
    topics: Array  # (passages, topic dimensions)


class Head(NamedTuple):
    weight: Array  # (dimensions, width)
    bias: Array

    def __call__(self, states: Array) -> Array:
        # In single precision, a row's rounding would depend on how many rows there are.
        return unit(states.astype(float) @ self.weight.T + self.bias).astype(np.float32)


class Encoder:
    """One of ours, whose uses and definitions lie in the sense space, or anyone else's.

    Attributes:
        is_trained: Whether it is one of ours.
        identity: Changes whenever its vectors would.
    """

    def __init__(self, name: str) -> None:
        if not has_extra():
            raise missing_extra("contextual", "The contextual method")
        self.is_trained = name in sources.own_encoders()
        if self.is_trained:
            folder = sources.merged_folder(name)
            files = sources.Files(folder / sources.NETWORK, folder / sources.TOKENIZER)
            self._network = Network(name, files, sources.own_encoders()[name]["capitals"])
            self.identity = folder.name
            with np.load(folder / sources.HEADS) as heads:
                self._heads = [
                    Head(heads[f"{head}.weight"].astype(float), heads[f"{head}.bias"])
                    for head in ("use", "definition", "topic")
                ]
        else:
            files = sources.other_files(name)
            self._network = Network(name, files)
            status = files.network.stat()
            self.identity = f"{files.network.resolve()} {status.st_size} {status.st_mtime_ns}"
            self._heads = self._centring_heads()

    def encode(self, passages: Sequence[Passage]) -> Encoded:
        """Each passage's vectors depend on that passage alone. There must be at least one."""
        uses, wholes = self._states(passages)
        use, definition, topic = self._heads
        return Encoded(use(uses), definition(wholes), topic(wholes))

    def _states(self, passages: Sequence[Passage]) -> tuple[Array, Array]:
        """The mean state of each span, and of each passage."""

        def read_block(block: slice) -> list[Array]:
            return [self._read(passage) for passage in passages[block]]

        tasks = blocks(len(passages), PASSAGES_PER_TASK)
        results = run(read_block, tasks) if len(tasks) > 1 else map(read_block, tasks)
        means = list(chain.from_iterable(results))
        return np.vstack([own[1:] for own in means]), np.array([own[0] for own in means])

    def _read(self, passage: Passage) -> Array:
        """The mean state of the whole passage, and then that of each span."""
        states = self._network.read(passage.spellings)
        weights = np.ones((1 + len(passage.spans), len(states.pieces)))
        for row, (first, last) in enumerate(passage.spans, 1):
            weights[row] = states.touches[first:last].any(axis=0)
        means: Array = weights @ states.pieces / np.maximum(weights.sum(axis=1, keepdims=True), 1)
        return means

    def _centring_heads(self) -> list[Head]:
        """An untrained encoder's states all share a direction, which says nothing."""
        words = [f" {word}" for word in sorted(FUNCTION_WORDS)]
        lines = [words[start::16] for start in range(16)]
        passages = [Passage(line, [(at, at + 1) for at in range(len(line))]) for line in lines]
        uses, wholes = self._states(passages)
        same = np.eye(uses.shape[1])
        of_passages = Head(same, -wholes.mean(axis=0))
        return [Head(same, -uses.mean(axis=0)), of_passages, of_passages]


def encoder_for(language: str) -> str:
    """The name of our encoder for text in this language."""
    return DEFAULT_ENCODER if language_code(language) == "en" else MULTILINGUAL_ENCODER


def require_encoder(language: str) -> None:
    """Fetch our encoder for this language, or say what is missing, before any slow work."""
    require_extra(language)
    sources.merged_folder(encoder_for(language))


def require_extra(language: str) -> None:
    if not has_extra():
        raise missing_extra("contextual", f"A model for the language {language} with no --vectors")


def has_extra() -> bool:
    """Whether the extra "contextual" is installed."""
    return all(_is_installed(module) for module in NEEDED_MODULES)


def _is_installed(module: str) -> bool:
    """Without importing it, since a cached encoder needs neither the hub nor onnx."""
    return find_spec(module) is not None


load_encoder = cache(Encoder)
