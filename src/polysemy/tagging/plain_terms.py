"""Whether a glossary's term that is also a plain English word has its everyday meaning here.

Our networks know the senses of plain words, though the glossary lists only its own.
"""

from functools import cache

import numpy as np

from polysemy.lexicon.targets import Place
from polysemy.senses.interlingual import digests
from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted_arrays
from polysemy.storage.record import Record
from polysemy.support.arrays import Array, Memo, dots, unit
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch
from polysemy.tagging.predictor import Prediction, shipped_predictor
from polysemy.tagging.regression import Features
from polysemy.text.document import Document

WINDOW = 20
BLOCK = 64
CANDIDATE_BLOCK = 4_096
OTHER_MEANING = 0.4
SAME_MEANING = 0.52
"""A compound's cosine with a definition. Between these two, it may or may not be of that sense."""
USUAL_LEAD = 0.1
"""Among so many synsets, one is this much nearer than even the right definition."""


def predicted_shifts(batch: Batch) -> Array:
    """For each target, how far the predictor puts its use from the word in any of its definitions.

    It is 0 for an acronym or a phrase.
    """
    shifts = np.zeros(len(batch))
    targets = np.flatnonzero(_are_words(batch))
    if len(targets):
        own = batch.only(targets)
        uses = _predicted(own)  # (targets, dimensions)
        defined = batch.inventory.derived(in_definitions)
        parts = []
        for block in blocks(len(own.senses), CANDIDATE_BLOCK):
            senses = np.array([defined[row] for row in own.senses[block].tolist()])
            parts.append(dots(uses[own.target_of[block]], senses))
        cosines = np.concatenate(parts)  # (candidates,)
        shifts[targets] = 1 - np.maximum.reduceat(cosines, own.bounds[:-1])
    return shifts


def other_compounds(batch: Batch) -> Array:
    """From 0 to 1, how surely each target ends a compound of another meaning, as in "step stool".

    The compound is one that WordNet lists. Had the glossary listed it, it would be the target.
    """
    signs = np.zeros(len(batch))
    targets = np.flatnonzero(_are_words(batch) & (batch.first > batch.low)).tolist()
    defined = batch.inventory.derived(in_definitions)
    for target in targets:
        senses = batch.senses[batch.bounds[target] : batch.bounds[target + 1]].tolist()
        before = batch.tokens[batch.first[target] - 1]
        compound = _compound_vector(f"{before} {batch.inventory.words[senses[0]]}".lower())
        if compound is not None:
            cosine = max(compound @ defined[row] for row in senses)
            signs[target] = np.interp(cosine, [OTHER_MEANING, SAME_MEANING], [1, 0])
    return signs


def synset_signs(batch: Batch, uses: Array, definitions: Array) -> Features:
    """What the synsets of WordNet say of each target. Each sign is 0 for an acronym or a phrase.

    A synset that fits far better than the glossary does is likely an everyday meaning. That says
    less if WordNet lacks the glossary's meaning, since the encoder then has to settle for another.

    Args:
        batch: A glossary's targets.
        uses: Their vectors from our encoder.
        definitions: The vectors of their candidates' definitions.
    """
    is_word = _are_words(batch)
    of_words = is_word[batch.target_of]  # (candidates,)
    _, first, sense_of = np.unique(batch.senses[of_words], return_index=True, return_inverse=True)
    listed = np.zeros_like(definitions)  # the synset that each definition amounts to
    listed[of_words] = _nearest_synsets(definitions[of_words][first])[sense_of]
    meant = np.zeros_like(uses)  # the synset that each use amounts to
    meant[is_word] = _nearest_synsets(uses[is_word])

    def highest(of_candidates: Array) -> Array:
        return np.maximum.reduceat(of_candidates, batch.bounds[:-1])

    leads = dots(uses, meant) - highest(dots(uses[batch.target_of], definitions))
    return {
        "synset lead": (leads - USUAL_LEAD).clip(min=0) * is_word,
        "definition is a synset": highest(dots(definitions, listed)),
        "fit with that synset": highest(dots(uses[batch.target_of], listed)),
    }


def _are_words(batch: Batch) -> Array:
    is_word: Array = (batch.last - batch.first == 1) & ~batch.is_acronym
    return is_word


def _nearest_synsets(vectors: Array) -> Array:
    nearest = np.zeros_like(vectors)
    for block in blocks(len(vectors), BLOCK):
        nearest[block] = _synsets()[(vectors[block] @ _synsets().T).argmax(axis=1)]
    return nearest


def _predicted(batch: Batch) -> Array:
    return unit(Prediction(shipped_predictor(), batch, WINDOW).uses())


def in_definitions(inventory: Inventory) -> Memo[int, Array]:
    """By a sense's row, the predictor's vector for its word, with its definition as the context."""

    def vector(row: int) -> Array:
        sense = inventory.views[row]
        document = Document(f"{sense.word}, {sense.gloss or sense.label}")
        place = Place(*document.tokens_in(0, len(sense.word)), (row,))
        predicted: Array = _predicted(Batch(inventory, [document], [[place]]))[0]
        return predicted

    return Memo(vector, 20_000)


def _compound_vector(compound: str) -> Array | None:
    """That of its synset, if WordNet has the compound."""
    [digest] = digests([compound]).tolist()
    definition = _compounds().get(digest)
    if definition is None:
        return None
    synsets = _shipped_synsets()
    rows = np.flatnonzero(synsets.array("definitions") == np.uint64(definition))
    vector: Array = unit(synsets.array("vectors")[rows])[0]
    return vector


@cache
def _compounds() -> dict[int, int]:
    """By the digest of each compound, that of its definition."""
    shipped = read_fitted_arrays("compounds")
    words = shipped.array("words").tolist()
    return dict(zip(words, shipped.array("definitions").tolist(), strict=True))


@cache
def _shipped_synsets() -> Record:
    return read_fitted_arrays("synsets")


@cache
def _synsets() -> Array:
    return unit(_shipped_synsets().array("vectors"))
