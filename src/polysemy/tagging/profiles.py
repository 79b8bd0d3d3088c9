"""The stems that stood near each of a glossary's senses in an unlabelled corpus."""

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, dots, softmax
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch
from polysemy.tagging.lesson_views import STEM_SLOTS, stem_view
from polysemy.tagging.weighted import BLOCK

ENCODING = "corpus profile"
MAKER = f"{STEM_SLOTS} stems"
SHARPNESS = 25
UNSEEN_USES = 3
"""A profile is shrunk as if its sense had so many more uses, which say nothing."""
MOST_EVIDENCE = 1
"""In logits. A profile rests on the tagger's guesses, so it may tip a choice but not make one."""
ROUNDS = 2


def profiles_of(stems: Array, chances: Array) -> Array:
    """A row for each of one term's senses: a weight for each slot of stems, and last a bias.

    Uses that share rare words tend to share a sense, so those that the tagger finds clear decide
    those that it does not.

    Args:
        stems: The `stem_view` of the term's uses.
        chances: The tagger's probabilities: (uses, senses).
    """
    mean = stems.mean(axis=0)
    centred = stems - mean
    likeness = centred @ centred.T  # (uses, uses)
    # A use must not vouch for itself, either directly or through its part in the mean.
    others = 1 - np.eye(len(stems))
    usual = (likeness * others).sum(axis=1, keepdims=True) / max(len(stems) - 1, 1)
    likeness = (likeness - usual) * others

    logits = np.log(chances + 1e-9)
    bounds = np.arange(0, logits.size + 1, logits.shape[1])
    for _ in range(ROUNDS):
        evidence = (likeness @ _votes(chances)).clip(-MOST_EVIDENCE, MOST_EVIDENCE)
        chances = softmax((logits + evidence).ravel(), bounds).reshape(logits.shape)
    weights = _votes(chances).T @ centred  # (senses, STEM_SLOTS)
    return np.column_stack([weights, -weights @ mean])


def with_profiles(inventory: Inventory, of_senses: dict[int, Array]) -> Inventory:
    """The inventory, with these rows of `profiles_of` under the senses' own rows."""
    profiles = np.zeros((len(inventory.meaning_vectors), STEM_SLOTS + 1), np.float16)
    for row, profile in of_senses.items():
        profiles[inventory.meaning_of[row]] = profile
    return inventory.with_encoding(ENCODING, MAKER, profiles)


def profile_evidence(batch: Batch) -> Array | float:
    """A logit for each candidate; or 0 if the glossary has not learned from a corpus."""
    profiles = batch.inventory.encoding(ENCODING, MAKER)
    if profiles is None:
        return 0
    stems = stem_view(batch)  # (targets, STEM_SLOTS)
    parts = []
    for block in blocks(len(batch.senses), BLOCK):
        own = profiles[batch.inventory.meaning_of[batch.senses[block]]].astype(np.float32)
        parts.append(dots(stems[batch.target_of[block]], own[:, :-1]) + own[:, -1])
    return np.concatenate(parts).clip(-MOST_EVIDENCE, MOST_EVIDENCE)


def _votes(chances: Array) -> Array:
    """What each use counts for in each sense's profile."""
    votes: Array = SHARPNESS * chances / (chances.sum(axis=0) + UNSEEN_USES)
    return votes
