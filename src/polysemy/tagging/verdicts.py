"""From a method's logits to tags, with their scores and clues."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from polysemy.lexicon.targets import Place
from polysemy.senses.edits import Origins
from polysemy.senses.lookup import form_weights
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, Memo, softmax
from polysemy.tagging.absence import absence, sense_chances
from polysemy.tagging.batch import MIN_PRIOR, Batch, Method, Scores
from polysemy.tagging.clues import can_be_clue
from polysemy.tagging.contests import Contest, phrase_features
from polysemy.tagging.decisions import Findings, source_of
from polysemy.tagging.declared import Declared
from polysemy.tagging.edited import score_edited
from polysemy.tagging.forms import form_evidence
from polysemy.tagging.profiles import profile_evidence
from polysemy.tagging.recall import Recall
from polysemy.tagging.regression import chances
from polysemy.tagging.tags import Clue, Tag
from polysemy.text.document import Document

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
    """A method's findings for a batch. Scores and clues become objects only when looked at.

    Args:
        batch: The targets.
        method: What scores them.
        is_plain: Take the method's scores as they are.
        origins: The senses as the method knows them, if they have been edited since.
        recall: The model's lessons, if it has any.
    """

    def __init__(
        self,
        batch: Batch,
        method: Method,
        is_plain: bool = True,
        origins: Origins | None = None,
        recall: Recall | None = None,
    ) -> None:
        scores = score_edited(method, origins, batch) if origins else method.score(batch)
        if not is_plain:
            scores = _corrected(batch, method, scores)
        self._batch = batch
        self._method = method
        self._scores = scores
        """As they were before any lessons, which is how the fitted decisions know them."""
        self._taught = recall.judge(batch, method, scores) if recall else None
        if self._taught:
            scores = self._taught.scores
        self._declared = None
        if batch.inventory.lexicon.is_glossary and not is_plain:
            is_remembered = self._taught.is_remembered if self._taught else None
            self._declared = Declared(batch, origins, is_remembered)
            scores = self._declared.applied_to(scores)
        self._explain = scores.explain
        self._probabilities = softmax(scores.logits.astype(float), batch.bounds)  # (candidates,)
        self._ranked = np.lexsort((-scores.logits, batch.target_of))  # a target's likeliest first
        self._clue_blocks: dict[int, list[list[int]]] = {}
        self._views = batch.inventory.views

        winners = self._ranked[batch.bounds[:-1]]  # (targets,)
        self._rows: list[int | None] = batch.senses[winners].tolist()
        """Each target's sense, or None if no sense fits."""
        self._confidences: list[float] = self._probabilities[winners].tolist()
        self.absent = np.zeros(len(batch))
        """For each target, the probability that no sense fits, once that is allowed."""
        self.encoded = self._scores.encoded

    def allow_none(self, has_evidence: list[bool]) -> None:
        """Let "none" compete with the senses, in each document whose words are evidence."""
        batch = self._batch
        weights = self._findings.weights
        can_judge = np.array(has_evidence)[batch.document_of] & ~batch.is_alone  # (targets,)
        judged = self._scores.absent
        absent = can_judge * (absence(self._findings, weights) if judged is None else judged)
        if self._taught:
            absent = self._taught.absence(absent)
        if self._declared:
            absent = self._declared.absence(absent)
        self.absent = absent
        of_senses = sense_chances(batch, np.array(self._confidences), absent)
        is_none = absent > np.maximum(of_senses, weights["threshold"])
        self._confidences = np.where(is_none, absent, of_senses).tolist()
        for target in np.flatnonzero(is_none).tolist():
            self._rows[target] = None

    def tags(self, min_confidence: float) -> Iterator[Tag]:
        """A tag for each of the batch's targets."""
        batch = self._batch
        for target, place in enumerate(chain.from_iterable(batch.places)):
            yield self.tag(
                batch.documents[self._document_of[target]], place, target, min_confidence
            )

    def tag(
        self, document: Document, place: Place, target: int, least: float, chance: float = 1
    ) -> Tag:
        """A target's tag, which is unsure under `least`. `chance` is that of its reading."""
        start, end = place.characters(document)
        row = self._rows[target]
        confidence = self._confidences[target] * chance
        is_sure = confidence >= least
        sense = self._views[row] if is_sure and row is not None else None
        is_none = is_sure and row is None
        return Tag(start, end, document.text[start:end], sense, confidence, self, target, is_none)

    def of_phrases(self, contests: list[Contest]) -> Array:
        """The probability that each phrase is meant as a whole."""
        if not contests:
            return np.zeros(0)
        findings = self._findings
        of_phrases = chances(phrase_features(findings, contests), findings.weights["phrase"])
        targets = [contest.target for contest in contests]
        if self._taught:  # the reading that was taught for this very sentence wins
            is_remembered = np.append(self._taught.is_remembered, False)  # last for `NO_TARGET`
            of_phrases[is_remembered[[contest.rival for contest in contests]]] = 0
            of_phrases[is_remembered[targets]] = 1
        return np.where(self._batch.is_alone[targets], 1.0, of_phrases)

    @property
    def best_fits(self) -> Array:
        """For each target, the fit of the sense that fits it best."""
        return self._findings.best_fits

    @cached_property
    def _findings(self) -> Findings:
        return Findings.fitted(self._batch, self._method, self._scores)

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
        language = self._batch.inventory.language
        legible = Memo[str, bool](lambda token: can_be_clue(token, language))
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


def _corrected(batch: Batch, method: Method, scores: Scores) -> Scores:
    """The scores with the evidence of form and corpus, and the prior where there is no other."""
    logits = scores.logits
    inventory = batch.inventory
    if inventory.lexicon.is_english_wordnet:
        setting = f"{inventory.kind}, {source_of(method, scores)}"
        weights = read_fitted("decisions").get(setting)
        if weights:
            logits = logits + form_evidence(batch, weights["form"])
    if inventory.lexicon.is_glossary:
        logits = logits + profile_evidence(batch)
    if batch.is_alone.any():
        priors = np.maximum(form_weights(inventory, batch.senses), MIN_PRIOR)
        logits = np.where(batch.is_alone[batch.target_of], np.log(priors), logits)
    return replace(scores, logits=logits)
