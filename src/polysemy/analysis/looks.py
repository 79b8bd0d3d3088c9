"""Going through a vocabulary in bounded time: a first look at every word, then a close look."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from polysemy.analysis.reader import Reader
from polysemy.analysis.samples import Draw, Sample
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import track

R = TypeVar("R")

FIRST_USES = 30
CLOSE_WORDS = 500
WORDS_PER_TASK = 8


class Looks(NamedTuple):
    uses: int
    """The close look reads so many uses of a word on each side."""
    words: int
    """It takes so many words. If there are no more than that, the first look is left out."""

    @property
    def first(self) -> int:
        """The first look reads so many uses of a word on each side."""
        return min(self.uses, FIRST_USES)

    @staticmethod
    def first_reader(reader: Reader) -> Reader:
        """The default method, unless the model has no word vectors for the text's language."""
        return replace(reader, encoder=None) if reader.has_vectors else reader


def each_word(
    title: str,
    task: Callable[[Sample], R],
    draw: Draw,
    words: list[int],
    uses: int,
    workers: Workers,
) -> Iterator[R]:
    """The task's result for a sample of each word. Only a few samples are in memory at once."""
    batches = (
        [draw.sample(word, uses) for word in words[block]]
        for block in blocks(len(words), WORDS_PER_TASK)
    )
    results = chain.from_iterable(run(partial(_each, task), batches, workers))
    return track(results, title, len(words))


def _each(task: Callable[[Sample], R], samples: list[Sample]) -> list[R]:
    return [task(sample) for sample in samples]
