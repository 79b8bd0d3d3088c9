"""A distributional thesaurus."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from polysemy.support.arrays import Array, bounds_of, index_of, unit
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.support.parallel import Workers
from polysemy.support.tables import number_in, read_rows, write_rows
from polysemy.text.tokens import normalize
from polysemy.vectors.gpu import DeviceVectors
from polysemy.vectors.words import WordVectors


@dataclass(frozen=True, eq=False, repr=False)
class Thesaurus:
    """Each word's neighbours: `thesaurus[word]` maps them to their scores, best first."""

    words: list[str]
    bounds: Array
    """Each word has the `neighbours` and `scores` between two bounds, best first."""
    neighbours: Array
    scores: Array

    @classmethod
    def by_cosine(
        cls, vectors: WordVectors, n: int = 200, workers: Workers = None, device: str | None = None
    ) -> Self:
        """Each word's `n` nearest words, exactly.

        Args:
            vectors: The words and their vectors.
            n: How many neighbours each word gets, at most.
            workers: How many cores to use. Default: all.
            device: A PyTorch device to search on, such as "cuda".
        """
        from polysemy.vectors.cosine import nearest  # Numba is slow to import

        if n < 1:
            raise PolysemyError(f"A thesaurus needs at least one neighbour a word, not {n}.")
        count = max(0, min(n, len(vectors) - 1))
        matrix = unit(vectors.matrix)
        if device:
            neighbours, scores = DeviceVectors(matrix, device).nearest(count)
        else:
            neighbours, scores = nearest(matrix, count, workers)
        bounds = np.arange(len(vectors) + 1) * count
        return cls(vectors.words, bounds, neighbours.ravel(), scores.ravel())

    @classmethod
    def read(cls, path: StrPath, encoding: str = "utf-8") -> Self:
        """Read a thesaurus.

        Args:
            path: Lines of word, neighbour and score, separated by tabs, in any order.
            encoding: The file's encoding.
        """
        index: dict[str, int] = {}
        pairs = array("i")
        read_scores = array("f")
        for row, (place, cells) in enumerate(read_rows(path, "word neighbour score", encoding)):
            score = number_in(cells[2])
            if score is not None:
                pairs.extend([index.setdefault(normalize(word), len(index)) for word in cells[:2]])
                read_scores.append(score)
            elif row:  # the first row may be a header
                raise PolysemyError(f"{place}: the score {cells[2]!r} is not a number.")
        if not read_scores:
            raise PolysemyError(f"{path} holds no pairs of words.")
        scores = np.array(read_scores)  # (pairs,)
        words, neighbours = np.array(pairs).reshape(-1, 2).T
        # Keep the first line of each pair of different words, and put each word's best first.
        _, kept = np.unique(words.astype(np.int64) * len(index) + neighbours, return_index=True)
        kept = kept[words[kept] != neighbours[kept]]
        kept = kept[np.lexsort((kept, -scores[kept], words[kept]))]
        bounds = bounds_of(np.bincount(words[kept], minlength=len(index)))
        return cls(list(index), bounds, neighbours[kept], scores[kept])

    def write(self, path: StrPath) -> None:
        """Write lines of word, neighbour and score.

        Args:
            path: The file to write.
        """

        def rows() -> Iterator[tuple[str, str, str]]:
            for word in self.words:
                for neighbour, score in self[word].items():
                    yield word, neighbour, f"{score:.6g}"

        write_rows(Path(path), rows())

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._index

    def __getitem__(self, word: str) -> dict[str, float]:
        if word not in self:
            raise PolysemyError(f"{word!r} is not in the thesaurus.")
        row = self._index[word]
        own = slice(self.bounds[row], self.bounds[row + 1])
        neighbours = [self.words[other] for other in self.neighbours[own].tolist()]
        return dict(zip(neighbours, self.scores[own].tolist(), strict=True))

    def __repr__(self) -> str:
        return f"Thesaurus({len(self):,} words, {len(self.scores):,} pairs)"

    @cached_property
    def _index(self) -> dict[str, int]:
        return index_of(self.words)
