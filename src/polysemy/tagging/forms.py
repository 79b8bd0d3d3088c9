"""What a word's form says about its lemma: "glasses" is less often *glass* than counts suggest."""

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, Memo
from polysemy.tagging.batch import Batch
from polysemy.tagging.regression import Features


def form_features(batch: Batch) -> Features:
    """Whether each candidate is of the entry that is spelled just as its target is."""
    inventory = batch.inventory
    own_entries = inventory.derived(_own_entries)
    of_targets = np.array([own_entries[batch.tokens[at]] for at in batch.first.tolist()])
    start, end, ends_in_s = of_targets[batch.target_of].T  # (candidates,) each
    is_own = (batch.senses >= start) & (batch.senses < end)
    is_plain_noun = (inventory.pos[batch.senses] == ord("n")) & (
        inventory.capitalised[batch.senses] < 0.5
    )
    return {"own plural": is_own & is_plain_noun & (ends_in_s == 1)}


def form_evidence(batch: Batch, weights: dict[str, float]) -> Array:
    """What to add to each candidate's logit."""
    features = form_features(batch)
    evidence: Array = np.array([weights[name] for name in features]) @ list(features.values())
    return evidence


def _own_entries(inventory: Inventory) -> Memo[str, tuple[int, int, bool]]:
    """The rows of each token's own entry, if it has other lemmas too; and whether it ends in s."""
    lexicon = inventory.lexicon

    def own_entry(token: str) -> tuple[int, int, bool]:
        own = lexicon.of_lemma(token)
        if len(own) >= len(lexicon.of_token[token]):
            return 0, 0, False
        return own[0], own[-1] + 1, token.endswith("s")

    return Memo(own_entry)
