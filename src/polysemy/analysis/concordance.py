"""Groups of uses as senses, each with its telling words and its examples."""

from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np

from polysemy.analysis.grouping import Grain, memberships
from polysemy.analysis.telling import WINDOW, telling_words
from polysemy.analysis.uses import batch_of, uses_by_word
from polysemy.lexicon.targets import Target
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Entry, Meanings
from polysemy.support.arrays import Array, Strings, top
from polysemy.support.bags import Bags
from polysemy.tagging.batch import Batch, Scores
from polysemy.tagging.tags import Tag
from polysemy.tagging.verdicts import Verdicts

EXAMPLES = 5

UseVectors = Callable[[Batch], Array]
"""From a word's uses to their unit vectors: (uses, dimensions)."""


def group_targets(
    inventory: Inventory, targets: Iterable[Target], vectors_of: UseVectors, grain: Grain
) -> list[Tag]:
    """A tag for each target, whose sense is a group of like uses of its word."""
    tags: dict[int, Tag] = {}
    for word, uses in uses_by_word(inventory, targets).items():
        batch = batch_of(inventory, uses.values())
        vectors = vectors_of(batch)
        groups = Groups(word, batch, memberships(vectors, grain), vectors)
        among_groups = batch_of(groups.inventory(), uses.values(), groups.count)
        tags.update(zip(uses, Verdicts(among_groups, groups).tags(0), strict=True))
    return [tags[number] for number in range(len(tags))]


class Groups:
    """One word's groups, largest first. They serve as an inventory and as its tagging method."""

    def __init__(self, word: str, batch: Batch, logits: Array, vectors: Array) -> None:
        self.word = word
        self.batch = batch
        self.logits = logits  # (uses, groups)
        self.vectors = vectors  # (uses, dimensions)
        self.count = logits.shape[1]
        group_of_use = logits.argmax(1)
        self.members = [np.flatnonzero(group_of_use == group) for group in range(self.count)]
        self.window = batch.window(slice(0, len(batch)), WINDOW)
        self.tokens = [token.lower() for token in batch.tokens]
        self.telling = telling_words(batch, self.members, batch.inventory.language)

    def inventory(self) -> Inventory:
        entries = [
            Entry(self.word, f"{self.word}#{group + 1}", group, len(members), group + 1)
            for group, members in enumerate(self.members)
        ]
        examples = Strings.of(self._examples(members) for members in self.members)
        return Inventory.of(entries, Meanings(bags=Bags.of(self.telling), examples=examples))

    def score(self, batch: Batch) -> Scores:
        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            positions = self.window.positions[targets]  # (targets, window)
            pulls = []
            for group, row in zip(winners % self.count, positions.tolist(), strict=True):
                telling = self.telling[group]
                pulls.append([telling.get(self.tokens[position], 0) for position in row])
            return positions, np.array(pulls) * self.window.inside[targets]

        return Scores(self.logits.ravel(), explain)

    def _examples(self, members: Array) -> str:
        """The uses nearest to the group's centre, a line each."""
        vectors = self.vectors[members]
        # More than are needed, since some may repeat.
        typical = members[top(vectors @ vectors.sum(0), 10 * EXAMPLES)]
        lines = dict.fromkeys(self._excerpt(use) for use in typical)
        return "\n".join(islice(lines, EXAMPLES))

    def _excerpt(self, use: int) -> str:
        """A use with some words on either side."""
        document = self.batch.documents[self.batch.document_of[use]]
        first = self.batch.first[use] - self.batch.low[use] - WINDOW
        last = self.batch.last[use] - self.batch.low[use] + WINDOW
        start, end = document.span(max(first, 0), min(last, len(document.tokens)))
        before = "… " if first > 0 else ""
        after = " …" if last < len(document.tokens) else ""
        return before + " ".join(document.text[start:end].split()) + after
