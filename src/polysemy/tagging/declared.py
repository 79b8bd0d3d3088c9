"""Letting a document's own "long form (SF)" decide that acronym in that document."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from polysemy.lexicon.lexicon import Senses
from polysemy.lexicon.targets import Place
from polysemy.senses.edits import Origins
from polysemy.support.arrays import Array
from polysemy.tagging.batch import Batch, Scores
from polysemy.tagging.clues import CLUE_WINDOW
from polysemy.tagging.long_forms import Naming, namings
from polysemy.text.acronyms import Definition, bare, definitions_in
from polysemy.text.document import Document

LEAD = 7
"""In logits, of what the document says over anything else. Writers do slip, if rarely."""
BY_MEANING = 0.85
"""The probability of none where only a low cosine tells a long form from a definition."""


def definitions_of(document: Document, places: Sequence[Place]) -> Iterator[Definition | None]:
    """For each place, its acronym's latest definition so far, or else its first."""
    by_acronym: dict[str, list[Definition]] = defaultdict(list)
    for definition in definitions_in(document) if places else ():
        by_acronym[definition.acronym].append(definition)
    for place in places:
        start, end = place.characters(document)
        own = by_acronym.get(bare(document.text[start:end])) if by_acronym else None
        if own:
            earlier = bisect_right(own, place.first, key=lambda definition: definition.at)
            yield own[max(earlier - 1, 0)]
        else:
            yield None


class Declared:
    """What a batch's documents say of their acronyms.

    Args:
        batch: A glossary's targets.
        origins: The senses as they were built, if they were edited since.
        is_settled: Whether each target is to be left alone, as one that a person has labelled is.
    """

    def __init__(self, batch: Batch, origins: Origins | None, is_settled: Array | None) -> None:
        self._batch = batch
        self._found: dict[int, tuple[Definition, Naming]] = {}
        naming_of = batch.inventory.derived(namings)
        first_target = 0
        for document, places in zip(batch.documents, batch.places, strict=True):
            pairs = zip(places, definitions_of(document, places), strict=True)
            for target, (place, definition) in enumerate(pairs, first_target):
                if definition is None or (is_settled is not None and is_settled[target]):
                    continue
                naming = naming_of[definition.long_form, place.senses]
                if origins and not naming.is_sure:
                    naming = _by_merged(origins, definition.long_form, place.senses) or naming
                if definition.is_clear or naming.is_sure:
                    self._found[target] = (definition, naming)
            first_target += len(places)

    def applied_to(self, scores: Scores) -> Scores:
        """The scores, with the senses that a long form rules out far behind the others."""
        if not self._found:
            return scores
        batch = self._batch
        logits = scores.logits.astype(float)
        for target, (_, naming) in self._found.items():
            if naming.senses:
                own = batch.candidates(slice(target, target + 1))
                is_named = np.isin(batch.senses[own], naming.senses)
                behind = np.minimum(logits[own], logits[own][is_named].max() - LEAD)
                logits[own] = np.where(is_named, logits[own], behind)

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            if scores.explain:
                return self._with_long_forms(targets, *scores.explain(targets, winners, rivals))
            positions = batch.window(targets, CLUE_WINDOW).positions
            return self._with_long_forms(targets, positions, np.zeros(positions.shape))

        return replace(scores, logits=logits, explain=explain)

    def absence(self, by_context: Array) -> Array:
        """Each target's probability of none."""
        absent = by_context.astype(float)
        doubt = np.exp(-LEAD)
        for target, (_, naming) in self._found.items():
            if naming.is_sure:
                absent[target] = doubt
            elif not naming.senses:
                absent[target] = 1 - doubt if naming.is_by_name else BY_MEANING
        return absent

    def _with_long_forms(
        self, targets: slice, positions: Array, pulls: Array
    ) -> tuple[Array, Array]:
        """Where a long form decided, its words are the only clues, however far away they are."""
        positions = positions.copy()
        pulls = pulls.copy()
        for row, target in enumerate(range(targets.start, targets.stop)):
            definition, naming = self._found.get(target, (None, None))
            if definition and naming and naming.is_sure:
                own = np.arange(definition.first, definition.last)[: positions.shape[1]]
                positions[row, : len(own)] = self._batch.low[target] + own
                pulls[row] = 0
                pulls[row, : len(own)] = np.linspace(1, 0.5, len(own))
        return positions, pulls


def _by_merged(origins: Origins, long_form: str, senses: Senses) -> Naming | None:
    """A sense also has the long forms of those that were merged into it."""
    parts = tuple(part for row in senses for part in origins.parts(row))
    if len(parts) < 2:
        return None
    naming = origins.built.derived(namings)[long_form, parts]
    heirs = tuple(dict.fromkeys(origins.rows[list(naming.senses)].tolist()))
    return naming._replace(senses=heirs) if naming.is_sure else None
