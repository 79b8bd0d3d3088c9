"""Samples of the places where words stand in a corpus, and what surrounds them."""

import numpy as np

from polysemy.support.arrays import Array, bounds_of
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Window
from polysemy.tagging.case import case_of, continues_sentence
from polysemy.tagging.weighted import WeightedContext, features
from polysemy.text.corpus import BREAK, Corpus, masked
from polysemy.text.document import SENTENCE_END
from polysemy.vectors.space import Space
from polysemy.vectors.words import UNKNOWN

TRAINING_USES = 150_000
TRAINING_BLOCK = 4_096
BACKGROUND_USES = 2_000
RIDGE = 100
EXAMPLE_REACH = 200


class Uses:
    """A use is a position in the corpus's `ids`."""

    def __init__(self, corpus: Corpus, space: Space, seed: int, ignore: str | None = None) -> None:
        self.corpus = corpus
        self.space = space
        self._seed = seed
        self._ignore = ignore
        self.rows = np.fromiter(map(space.vectors.find, corpus.forms), np.int32)
        self.rows[BREAK] = UNKNOWN
        self._cases = np.fromiter(map(case_of, corpus.forms), np.int8)
        self._continues = np.fromiter(map(continues_sentence, corpus.forms), bool)
        self._starts = np.append(0, corpus.breaks + 1)

    def sample(self, chances: Array) -> Array:
        """Positions in the corpus, each form being picked with its own chance."""
        random = np.random.default_rng(self._seed)
        chances = chances.astype(np.float32)  # (forms,)
        picked = []
        for start, ids in self.corpus.blocks():
            draws = random.random(len(ids), np.float32)
            picked.append(start + np.flatnonzero(draws < chances[ids]))
        return np.concatenate(picked)

    def sample_by(self, group_of_form: Array, groups: int, limit: int) -> tuple[Array, Array]:
        """About `limit` positions at most for each group of forms, and the groups' bounds.

        A form whose group is -1 is never picked.
        """
        totals = np.bincount(group_of_form + 1, self.corpus.counts)[group_of_form + 1]  # (forms,)
        positions = self.sample((group_of_form >= 0) * limit / np.maximum(totals, 1))
        group_of_use = group_of_form[self.corpus.ids[positions]]
        order = np.argsort(group_of_use, kind="stable")
        sizes = np.bincount(group_of_use, minlength=groups)
        return positions[order], bounds_of(sizes)

    def features(self, positions: Array) -> Array:
        """What the tagger reads from each use's context: (uses, features)."""
        passage = np.searchsorted(self._starts, positions, "right") - 1
        low = self._starts[passage]
        high = self._starts[passage + 1]
        window = Window.around(positions, positions + 1, low, high, WeightedContext.window)
        rows = self.rows[window.pick(self.corpus.ids, BREAK)]  # (uses, window)
        return features(self.space, rows, window.distances)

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
        # Ridge regression, summed block by block.
        moments = RIDGE * np.eye(3 * dimensions)  # (features, features)
        products = np.zeros((3 * dimensions, dimensions))
        for block in blocks(len(positions), TRAINING_BLOCK):
            contexts = self.features(positions[block])
            hidden = self.space[self.rows[self.corpus.ids[positions[block]]]]
            moments += contexts.T @ contexts
            products += contexts.T @ hidden
        projection = np.linalg.solve(moments, products).astype(np.float32)
        step = len(positions) // BACKGROUND_USES + 1
        typical = self.features(positions[::step]) @ projection  # (uses, dimensions)
        scale = 1 / max(float(np.linalg.norm(typical, axis=1).mean()), 1e-9)
        return projection * scale, typical * scale

    def sentence(self, position: int) -> str:
        """The sentence around a position, as written but for ignored tokens, which are masked."""
        ids = self.corpus.ids
        passage = int(np.searchsorted(self._starts, position, "right")) - 1
        text = masked(self.corpus.passages[passage], self._ignore)
        form = self.corpus.forms[ids[position]].replace("_", " ")
        earlier = (ids[self._starts[passage] : position] == ids[position]).sum()
        offset = _occurrence(text, form, earlier)
        if offset < 0:
            return ""
        low = max(offset - EXAMPLE_REACH, 0)
        high = offset + EXAMPLE_REACH
        ends = [match.end() for match in SENTENCE_END.finditer(text, low, high)]
        start = max((end for end in ends if end <= offset), default=low)
        end = min((end for end in ends if end > offset), default=high)
        words = text[start:end].split()
        if start == low > 0:
            words[0] = "…"
        if end == high < len(text):
            words[-1] = "…"
        return " ".join(words)


def _occurrence(text: str, form: str, skip: int) -> int:
    """Where the form stands alone after `skip` earlier times, or -1.

    Tokenising would take far longer.
    """
    offset = text.find(form)
    while offset >= 0:
        end = offset + len(form)
        around = text[max(offset - 1, 0) : offset] + text[end : end + 1]
        if not any(character.isalnum() or character == "-" for character in around):
            if not skip:
                break
            skip -= 1
        offset = text.find(form, offset + 1)
    return offset
