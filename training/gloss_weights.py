"""Fit data/gloss-weights.json, the weights of the default method for dictionaries, on SemCor.

python -m training.gloss_weights SEMCOR
"""

import sys

import numpy as np

import polysemy
from polysemy.lexicon.targets import locate
from polysemy.storage.fitted import write_fitted
from polysemy.support.arrays import bounds_of, dots
from polysemy.tagging.batch import Batch
from polysemy.tagging.gloss_evidence import (
    CLASS_CUE_FEATURES,
    GLOSS_FEATURES,
    POS_FEATURES,
    GlossEvidence,
)
from training.conditional_logit import Choices, fit
from training.semcor_targets import documents

CLASS_FEATURES = CLASS_CUE_FEATURES + POS_FEATURES
"""These choose among parts of speech, so they are fitted on text that does not give them."""
COUNT_FEATURES = ("count", "number")
UNUSED_FEATURES = ("discourse",)
"""With this, a word's sense would depend on which other words were asked about."""


def semcor_choices(model, folder, raw, columns, features_of, step=1):
    """The ambiguous targets of every `step`th document, with `features_of(batch, tallies)`."""
    inventory = model.inventory
    ids = list(inventory.ids)
    features = []
    is_right = []
    sizes = []
    for targets, gold, key_counts in documents(folder, raw, step):
        document = targets[0].text
        places = []
        for target, keys in zip(targets, gold, strict=True):
            place = locate(document, inventory.lexicon, target)
            hits = [ids[sense] in keys for sense in place.senses]
            if len(hits) > 1 and any(hits):
                places.append(place)
                is_right += hits
                sizes.append(len(hits))
        batch = Batch(inventory, [document], [places])
        # WordNet's counts and order come from SemCor: take out each document's own tags.
        own_tags = [key_counts[ids[sense]] for sense in batch.senses]
        tallies = np.maximum(inventory.tallies[batch.senses] - own_tags, 0)
        features.append(features_of(batch, tallies).astype(np.float32))
    return Choices(columns, np.vstack(features), np.array(is_right), bounds_of(sizes))


def gloss_features(method, batch, tallies):
    """The default method's features under these counts, and each candidate's part of speech."""
    evidence = GlossEvidence(batch, method.tables, method.window)
    features = evidence.features()
    features[:, GLOSS_FEATURES.index("count")] = np.log(tallies + 0.5)
    features[:, GLOSS_FEATURES.index("number")] = np.log(_numbers(batch, tallies))
    return features, evidence.classes


def _numbers(batch, tallies):
    """Sense numbers by the remaining counts; a sense whose count fell loses ties at random."""
    inventory = batch.inventory
    numbers = inventory.numbers[batch.senses]  # (candidates,)
    entry = batch.target_of * 256 + inventory.pos[batch.senses]  # a target and a part of speech
    highest_number = np.zeros(entry.max() + 1)
    np.maximum.at(highest_number, entry, numbers)

    has_fallen = tallies < inventory.tallies[batch.senses]
    random_places = 0.5 + np.random.default_rng(0).random(len(numbers)) * highest_number[entry]
    order = np.lexsort((np.where(has_fallen, random_places, numbers), -tallies, entry))
    entry_starts = np.searchsorted(entry[order], entry[order])
    ranks = np.empty(len(order))
    ranks[order] = np.arange(len(order)) - entry_starts + 1
    return ranks


def fit_by_class(tagged, raw, absent=()):
    """Each feature's weight for each part of speech; then those that choose among the parts."""
    names = [
        name for name in GLOSS_FEATURES if name not in (*absent, *CLASS_FEATURES, *UNUSED_FEATURES)
    ]
    pos_columns = [GLOSS_FEATURES.index(name) for name in POS_FEATURES]
    weights = np.zeros((len(POS_FEATURES), len(GLOSS_FEATURES)))
    for row, column in enumerate(pos_columns):
        own = tagged.features[:, column] > 0  # (candidates,)
        sizes = np.diff(tagged.bounds)[own[tagged.bounds[:-1]]]
        of_class = Choices(
            GLOSS_FEATURES, tagged.features[own], tagged.is_right[own], bounds_of(sizes)
        )
        for name, weight in fit(of_class, names).items():
            weights[row, GLOSS_FEATURES.index(name)] = weight

    classes = raw.features[:, pos_columns].argmax(axis=1)
    offset = dots(raw.features, weights[classes])
    for name, weight in fit(raw, CLASS_FEATURES, offset).items():
        weights[:, GLOSS_FEATURES.index(name)] = weight
    return dict(zip(GLOSS_FEATURES, weights.T.tolist(), strict=True))


def main(folder):
    model = polysemy.embed("wordnet", learned=False)

    def features_of(batch, tallies):
        features, _ = gloss_features(model.method, batch, tallies)
        return features

    tagged = semcor_choices(model, folder, False, GLOSS_FEATURES, features_of)
    raw = semcor_choices(model, folder, True, GLOSS_FEATURES, features_of)
    weights = {
        "with counts": fit_by_class(tagged, raw),
        "without counts": fit_by_class(tagged, raw, absent=COUNT_FEATURES),
    }
    write_fitted("gloss-weights", weights)


if __name__ == "__main__":
    main(sys.argv[1])
