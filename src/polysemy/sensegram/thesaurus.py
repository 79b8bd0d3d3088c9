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
    words: list[str]
    bounds: Array
    """Each word has the `neighbours` and `scores` between two bounds, best first."""
    neighbours: Array
    scores: Array

    @classmethod
    def by_cosine(
        cls, vectors: WordVectors, n: int = 200, workers: Workers = None, device: str | None = None
    ) -> Self:
        """Each word's `n` nearest words, exactly; with PyTorch if a `device` is named."""
        from polysemy.vectors.cosine import nearest

        if n < 1:
            raise PolysemyError(f"A thesaurus needs at least one neighbour a word, not {n}.")
        count = max(0, min(n, len(vectors) - 1))
        matrix = unit(vectors.matrix)
        neighbours, scores = (
            DeviceVectors(matrix, device).nearest(count)
            if device
            else nearest(matrix, count, workers)
        )
        bounds = np.arange(len(vectors) + 1) * count
        return cls(vectors.words, bounds, neighbours.ravel(), scores.ravel())

    @classmethod
    def read(cls, path: StrPath, encoding: str = "utf-8") -> Self:
        """Read lines of word, neighbour and score, in any order."""
        index: dict[str, int] = {}
        pairs, scores = array("i"), array("f")
        for row, (place, cells) in enumerate(read_rows(path, "word neighbour score", encoding)):
            if (score := number_in(cells[2])) is not None:
                pairs.extend([index.setdefault(normalize(w), len(index)) for w in cells[:2]])
                scores.append(score)
            elif row:
                raise PolysemyError(f"{place}: the score {cells[2]!r} is not a number.")
        if not scores:
            raise PolysemyError(f"{path} holds no pairs of words.")
        words, neighbours = np.array(pairs).reshape(-1, 2).T
        _, kept = np.unique(words.astype(np.int64) * len(index) + neighbours, return_index=True)
        kept = kept[words[kept] != neighbours[kept]]
        kept = kept[np.lexsort((kept, -np.array(scores)[kept], words[kept]))]
        bounds = bounds_of(np.bincount(words[kept], minlength=len(index)))
        return cls(list(index), bounds, neighbours[kept], np.array(scores)[kept])

    def write(self, path: StrPath) -> None:
        rows = ((w, other, f"{score:.6g}") for w in self.words for other, score in self[w].items())
        write_rows(Path(path), rows)

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._index

    def __getitem__(self, word: str) -> dict[str, float]:
        if word not in self:
            raise PolysemyError(f"{word!r} is not in the thesaurus.")
        row = slice(*self.bounds[self._index[word] : self._index[word] + 2])
        neighbours = map(self.words.__getitem__, self.neighbours[row].tolist())
        return dict(zip(neighbours, self.scores[row].tolist(), strict=True))

    def __repr__(self) -> str:
        return f"Thesaurus({len(self):,} words, {len(self.scores):,} pairs)"

    @cached_property
    def _index(self) -> dict[str, int]:
        return index_of(self.words)
