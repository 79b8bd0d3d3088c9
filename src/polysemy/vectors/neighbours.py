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
FAMILIARITY = 0.03
EXCLUDED = -9.0


class FrequentWords:
    def __init__(self, space: Space, language: str) -> None:
        self.space, self.language = space, language
        usable = (row for row, word in enumerate(space.vectors.words) if is_word(word))
        self.rows = np.fromiter(islice(usable, FREQUENT), int)
        self.words = [space.vectors.words[row] for row in self.rows]
        self.stems = stems_of(self.words, language)
        self.matrix = unit(space[self.rows])
        frequencies = space.vectors.frequencies[self.rows]
        self._familiar = FAMILIARITY * np.log(frequencies / frequencies.min(initial=1)).astype("f")
        self._forms: dict[str, list[int]] = defaultdict(list)
        for place, stem in enumerate(self.stems):
            self._forms[stem].append(place)

    def nearest(
        self, queries: Array, words: Sequence[str], count: int, bonus: Array | None = None
    ) -> list[tuple[Array, Array]]:
        """Each query's best places in `rows` and their scores, without forms of its own word."""
        found = []
        for scores, stem in zip(
            queries @ self.matrix.T, stems_of(words, self.language), strict=True
        ):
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
            floor = 0.9 * max(scores[-1], 0) if len(scores) > RELATED else 0
            pairs = zip(places[:RELATED].tolist(), (scores - floor).tolist(), strict=False)
            related.append({self.words[at]: round(weight, 4) for at, weight in pairs if weight > 0})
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
        queries = unit(senses) + OWN_WORD * unit(self.space[self.space.vectors.rows(words)])
        return self.nearest(queries, words, count, self._familiar)
