"""The frequent words nearest to any vector. Rare words would crowd out minor senses."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from polysemy.support.arrays import Array, top, unit
from polysemy.text.language import stems_of
from polysemy.text.tokens import is_word
from polysemy.vectors.space import Space

FREQUENT = 20_000
RELATED = 200
OWN_WORD = 0.2
"""How far a sense's own word pulls the search for words that describe it."""
FAMILIARITY = 0.03
"""The bonus for each step in a word's log frequency."""
EXCLUDED = -9.0
"""A score below any that a word can earn."""


class FrequentWords:
    """The commonest words of a space. A place is an index into `rows`, `words` and `stems`."""

    def __init__(self, space: Space, language: str) -> None:
        self.space = space
        self.language = language
        usable = (row for row, word in enumerate(space.vectors.words) if is_word(word))
        self.rows = np.fromiter(islice(usable, FREQUENT), int)
        self.words = [space.vectors.words[row] for row in self.rows]
        self.stems = stems_of(self.words, language)
        self.matrix = unit(space[self.rows])  # (frequent words, dimensions)
        frequencies = space.vectors.frequencies[self.rows]
        self._familiar = FAMILIARITY * np.log(frequencies / frequencies.min(initial=1)).astype("f")
        self._forms: dict[str, list[int]] = defaultdict(list)
        for place, stem in enumerate(self.stems):
            self._forms[stem].append(place)

    def nearest(
        self, queries: Array, words: Sequence[str], count: int, bonus: Array | None = None
    ) -> list[tuple[Array, Array]]:
        """Each query's best places in `rows` and their scores, without forms of its own word."""
        all_scores = queries @ self.matrix.T  # (queries, frequent words)
        stems = stems_of(words, self.language)
        found = []
        for scores, stem in zip(all_scores, stems, strict=True):
            if bonus is not None:
                scores += bonus
            scores[self._forms.get(stem, [])] = EXCLUDED
            best = top(scores, count)
            best = best[scores[best] > EXCLUDED]
            found.append((best, scores[best]))
        return found

    def related(self, senses: Array, words: Sequence[str]) -> list[dict[str, float]]:
        """Words that describe each sense: near it, near its word, and familiar."""
        related = []
        for places, scores in self._describing(senses, words, RELATED + 1):
            # Weights are measured from a little under the first word that is left out.
            floor = 0.9 * max(scores[-1], 0) if len(scores) > RELATED else 0
            weights = (scores[:RELATED] - floor).tolist()
            bag = {}
            for place, weight in zip(places[:RELATED].tolist(), weights, strict=True):
                if weight > 0:
                    bag[self.words[place]] = round(weight, 4)
            related.append(bag)
        return related

    def labels(self, senses: Array, words: Sequence[str], length: int = 4) -> list[str]:
        """Each sense's first related words, one for each stem."""
        labels = []
        for places, _ in self._describing(senses, words, 3 * length):
            distinct: dict[str, str] = {}
            for place in places.tolist():
                distinct.setdefault(self.stems[place], self.words[place])
            labels.append(", ".join(islice(distinct.values(), length)))
        return labels

    def _describing(
        self, senses: Array, words: Sequence[str], count: int
    ) -> list[tuple[Array, Array]]:
        word_vectors = self.space[self.space.vectors.rows(words)]  # (senses, dimensions)
        queries = unit(senses) + OWN_WORD * unit(word_vectors)
        return self.nearest(queries, words, count, self._familiar)
