"""From a method's logits to tags, with their scores and clues."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from polysemy.support.arrays import Array, Memo, softmax
from polysemy.tagging.batch import Batch, Method
from polysemy.tagging.tags import Clue, Tag
from polysemy.text.english import FUNCTION_WORDS

MAX_CLUES = 3
CLUE_SHARE = 0.25
"""A clue pulls at least this hard, as a share of the strongest."""
CLUE_BLOCK = 128
"""Whoever looks at one tag's clues will look at the next, so this many are found at once."""
NO_CLUE = -1


class Ranking(NamedTuple):
    """Each target's candidates, likeliest first, in lists, which are quicker to slice."""

    ids: list[str]
    probabilities: list[float]
    bounds: list[int]


class Verdicts:
    """A method's findings for a batch. Scores and clues become objects only when looked at."""

    def __init__(self, batch: Batch, method: Method) -> None:
        scores = method.score(batch)
        logits = scores.logits
        self._batch = batch
        self._explain = scores.explain
        self._probabilities = softmax(logits.astype(float), batch.bounds)  # (candidates,)
        self._ranked = np.lexsort((-logits, batch.target_of))  # each target's likeliest first
        self._clue_blocks: dict[int, list[list[int]]] = {}

    def tags(self, min_confidence: float) -> Iterator[Tag]:
        batch = self._batch
        views = batch.inventory.views
        winners = self._ranked[batch.bounds[:-1]]  # (targets,)
        rows = batch.senses[winners].tolist()
        confidences = self._probabilities[winners].tolist()
        for target, place in enumerate(chain.from_iterable(batch.places)):
            document = batch.documents[self._document_of[target]]
            start, end = place.characters(document)
            confidence = confidences[target]
            sense = views[rows[target]] if confidence >= min_confidence else None
            yield Tag(start, end, document.text[start:end], sense, confidence, self, target)

    def scores(self, target: int) -> dict[str, float]:
        ids, probabilities, bounds = self._ranking
        own = slice(bounds[target], bounds[target + 1])
        return dict(zip(ids[own], probabilities[own], strict=True))

    def clues(self, target: int) -> list[Clue]:
        block, place_in_block = divmod(target, CLUE_BLOCK)
        if block not in self._clue_blocks:
            start = block * CLUE_BLOCK
            end = min(start + CLUE_BLOCK, len(self._batch))
            self._clue_blocks[block] = self._clue_tokens(slice(start, end))
        document = self._batch.documents[self._document_of[target]]
        return [
            Clue(document.tokens[at], *document.span(at, at + 1))
            for at in self._clue_blocks[block][place_in_block]
            if at != NO_CLUE
        ]

    @cached_property
    def _document_of(self) -> list[int]:
        documents: list[int] = self._batch.document_of.tolist()
        return documents

    @cached_property
    def _ranking(self) -> Ranking:
        batch = self._batch
        views = batch.inventory.views
        ids = [views[row].id for row in batch.senses[self._ranked].tolist()]
        return Ranking(ids, self._probabilities[self._ranked].tolist(), batch.bounds.tolist())

    @cached_property
    def _is_legible(self) -> Array:
        """Whether each token would make sense to a reader as a clue."""
        dull = FUNCTION_WORDS if self._batch.inventory.language == "en" else ()
        legible = Memo[str, bool](lambda token: token[:1].isalnum() and token.lower() not in dull)
        return np.array([legible[token] for token in self._batch.tokens])

    def _clue_tokens(self, targets: slice) -> list[list[int]]:
        """For each target, the tokens of its document that pull hardest, or `NO_CLUE`."""
        batch = self._batch
        if self._explain is None:
            return [[] for _ in range(targets.start, targets.stop)]
        starts = batch.bounds[targets]
        ends = batch.bounds[1:][targets]
        winners = self._ranked[starts]
        rivals = self._ranked[np.minimum(starts + 1, ends - 1)]  # a lone candidate is its own

        positions, pulls = self._explain(targets, winners, rivals)  # (targets, tokens)
        pulls = pulls * self._is_legible[positions]
        rows = np.arange(len(pulls))[:, None]
        strongest = np.argsort(-pulls)[:, :MAX_CLUES]
        top_pulls = pulls[rows, strongest]  # (targets, MAX_CLUES)
        is_strong = top_pulls > np.maximum(CLUE_SHARE * top_pulls[:, :1], 0)
        in_document = positions[rows, strongest] - batch.low[targets, None]
        tokens: list[list[int]] = np.where(is_strong, in_document, NO_CLUE).tolist()
        return tokens
