"""Samples of the places where words stand in a corpus, and what surrounds them."""

import numpy as np

from polysemy.support.arrays import Array, bounds_of
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Window, case_of, continues_sentence
from polysemy.tagging.weighted import WeightedContext, features
from polysemy.text.corpus import BREAK, Corpus
from polysemy.text.document import SENTENCE_END
from polysemy.vectors.space import Space
from polysemy.vectors.words import UNKNOWN

TRAINING_USES = 150_000
RIDGE = 100
EXAMPLE_REACH = 200


class Uses:
    def __init__(self, corpus: Corpus, space: Space, seed: int) -> None:
        self.corpus, self.space, self._seed = corpus, space, seed
        self.rows = np.fromiter(map(space.vectors.find, corpus.forms), np.int32)
        self.rows[BREAK] = UNKNOWN
        self._cases = np.fromiter(map(case_of, corpus.forms), np.int8)
        self._continues = np.fromiter(map(continues_sentence, corpus.forms), bool)
        self._starts = np.append(0, corpus.breaks + 1)

    def sample(self, chances: Array) -> Array:
        """Positions in the corpus, each form being picked with its own chance."""
        random, chances = np.random.default_rng(self._seed), chances.astype(np.float32)
        return np.concatenate(
            [
                start + np.flatnonzero(random.random(len(ids), np.float32) < chances[ids])
                for start, ids in self.corpus.blocks()
            ]
        )

    def sample_by(self, group_of_form: Array, groups: int, limit: int) -> tuple[Array, Array]:
        """About `limit` positions at most for each group of forms, and the groups' bounds."""
        totals = np.bincount(group_of_form + 1, self.corpus.counts)[group_of_form + 1]
        positions = self.sample((group_of_form >= 0) * limit / np.maximum(totals, 1))
        group = group_of_form[self.corpus.ids[positions]]
        return positions[np.argsort(group, kind="stable")], bounds_of(
            np.bincount(group, None, groups)
        )

    def features(self, positions: Array) -> Array:
        passage = np.searchsorted(self._starts, positions, "right") - 1
        ends = self._starts[passage], self._starts[passage + 1]
        window = Window.around(positions, positions + 1, *ends, WeightedContext.window)
        return features(
            self.space, self.rows[window.pick(self.corpus.ids, BREAK)], window.distances
        )

    def cases(self, positions: Array) -> Array:
        """1 for a capital inside a sentence, -1 for a small letter there, 0 elsewhere."""
        ids = self.corpus.ids
        cases: Array = self._cases[ids[positions]] * self._continues[ids[positions - 1]]
        return cases

    def learn_projection(self) -> tuple[Array, Array]:
        """A linear map from a context to the word it hides, and some contexts so mapped."""
        # Sampling by the root of the count keeps function words from being all that is learned.
        chances = (self.rows != UNKNOWN) / np.sqrt(self.space.vectors.frequencies[self.rows])
        positions = self.sample(chances * TRAINING_USES / max(chances @ self.corpus.counts, 1))
        dimensions = self.space.vectors.matrix.shape[1]
        moments, products = RIDGE * np.eye(3 * dimensions), np.zeros((3 * dimensions, dimensions))
        for block in blocks(len(positions), 4_096):
            contexts = self.features(positions[block])
            moments += contexts.T @ contexts
            products += contexts.T @ self.space[self.rows[self.corpus.ids[positions[block]]]]
        projection = np.linalg.solve(moments, products).astype(np.float32)
        typical = self.features(positions[:: len(positions) // 2_000 + 1]) @ projection
        scale = 1 / max(float(np.linalg.norm(typical, axis=1).mean()), 1e-9)
        return projection * scale, typical * scale

    def sentence(self, position: int) -> str:
        """The sentence around a position, as written."""
        ids, passage = self.corpus.ids, int(np.searchsorted(self._starts, position, "right")) - 1
        text, form = (
            self.corpus.passages[passage],
            self.corpus.forms[ids[position]].replace("_", " "),
        )
        at = _occurrence(text, form, (ids[self._starts[passage] : position] == ids[position]).sum())
        if at < 0:
            return ""
        low, high = max(at - EXAMPLE_REACH, 0), at + EXAMPLE_REACH
        ends = [match.end() for match in SENTENCE_END.finditer(text, low, high)]
        start = max((end for end in ends if end <= at), default=low)
        end = min((end for end in ends if end > at), default=high)
        words = text[start:end].split()
        if start == low > 0:
            words[0] = "…"
        if end == high < len(text):
            words[-1] = "…"
        return " ".join(words)


def _occurrence(text: str, form: str, skip: int) -> int:
    """Where the form stands alone after `skip` earlier times. Tokenising would take far longer."""
    at = -1
    while skip >= 0 and (at := text.find(form, at + 1)) >= 0:
        around = text[max(at - 1, 0) : at] + text[at + len(form) : at + len(form) + 1]
        skip -= not any(character.isalnum() or character == "-" for character in around)
    return at
