"""A vector in the sense space for each sampled use of a corpus, from a network."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polysemy.encoder.encoder import Passage, load_encoder
from polysemy.induction.sampling import Sample
from polysemy.lexicon.targets import Place
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, groups
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import track
from polysemy.tagging.batch import Batch
from polysemy.tagging.predictor import Prediction, Predictor
from polysemy.text.corpus import Corpus
from polysemy.text.document import Document

SENTENCES_PER_TASK = 256


class Sentence(NamedTuple):
    tokens: list[str]
    targets: list[int]


Reader = Callable[[list[Sentence]], Array]
"""Gives a vector for each target of some sentences."""


@dataclass(frozen=True, eq=False)
class ReadUses:
    positions: Array  # (uses,)
    vectors: Array  # (uses, dimensions), in half precision


def read_uses(corpus: Corpus, sample: Sample, reader: Reader, workers: Workers) -> ReadUses:
    """The vectors go into a file beside the corpus, since a large vocabulary has many."""
    _, first_uses = np.unique(sample.starts, return_index=True)
    bounds = np.append(first_uses, len(sample.positions))  # (sentences + 1,)
    tasks = blocks(len(first_uses), SENTENCES_PER_TASK)

    def sentences(task: slice) -> Iterator[Sentence]:
        for uses in groups(bounds[task.start : task.stop + 1]):
            start = sample.starts[uses.start]
            ids = corpus.ids[start : sample.ends[uses.start]].tolist()
            targets = sample.positions[uses] - start
            yield Sentence([corpus.forms[id] for id in ids], targets.tolist())

    results = run(reader, (list(sentences(task)) for task in tasks), workers)
    path = corpus.folder / "uses"
    path.unlink(missing_ok=True)  # vectors that were mapped from it stay as they are
    with path.open("wb") as file:
        for vectors in track(results, "Reading the uses", len(tasks)):
            file.write(vectors.astype(np.float16).tobytes())
    flat = np.asarray(np.memmap(path, np.float16, mode="r"))
    return ReadUses(sample.positions, flat.reshape(len(sample.positions), -1))


def by_encoder(name: str, sentences: list[Sentence]) -> Array:
    """The transformer's vectors."""
    passages = [
        Passage(
            [" " + token.replace("_", " ") for token in tokens],
            [(at, at + 1) for at in targets],
        )
        for tokens, targets in sentences
    ]
    return load_encoder(name).encode(passages).uses


def by_predictor(predictor: Predictor, inventory: Inventory, sentences: list[Sentence]) -> Array:
    """The small network's guesses at those vectors."""
    documents = [Document.from_tokens(tokens, sentences=[0]) for tokens, _ in sentences]
    unread = (0,)  # the candidates, of which every target of a batch has one
    places = [[Place(at, at + 1, unread) for at in targets] for _, targets in sentences]
    batch = Batch(inventory, documents, places)
    return Prediction(predictor, batch, len(batch.tokens)).uses()
