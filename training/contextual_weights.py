"""Fit how the default's score, the predictor and the encoders are weighed against each other.

python -m training.contextual_weights SEMCOR DATA [ours] [others]

This writes data/learned-weights.json and data/contextual-weights.json. It uses only text that no
network was trained on: SemCor's held-out documents, and the development sets in DATA. The
weights for other people's encoders do not change when ours is trained again.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

import polysemy
from polysemy.lexicon.targets import locate
from polysemy.storage.fitted import read_fitted, write_fitted
from polysemy.support.arrays import bounds_of, dots
from polysemy.tagging.batch import Batch
from polysemy.tagging.contextual import CONTEXTUAL_FEATURES, EncodedEvidence
from polysemy.tagging.gloss_evidence import GLOSS_FEATURES
from polysemy.tagging.learned import LEARNED_FEATURES
from training.calibration import twsi_instances
from training.conditional_logit import Choices, fit
from training.encoder.annotated import HELD_OUT_EVERY
from training.gloss_weights import gloss_features, semcor_choices
from training.glossary_data import read_bracketed

OTHER_ENCODER = "Xenova/all-MiniLM-L6-v2"
"""Stands for the encoders that were not trained here."""


def joined(parts, shares):
    """Several `Choices` as one, and the importance of each target that gives each its share."""
    sizes = [np.diff(part.bounds) for part in parts]
    choices = Choices(
        parts[0].columns,
        np.vstack([part.features for part in parts]),
        np.hstack([part.is_right for part in parts]),
        bounds_of(np.hstack(sizes)),
    )
    importance = [np.ones(len(own)) * share for own, share in zip(sizes, shares, strict=True)]
    return choices, np.hstack([own / len(own) for own in importance])


def labelled_choices(model, labelled, columns, features_of):
    """From pairs of a target and its right ids, with `features_of(batch, tallies)`."""
    ids = list(model.inventory.ids)
    documents = []
    places = []
    is_right = []
    for target, gold in labelled:
        document = polysemy.Document(target.text)
        place = locate(document, model.inventory.lexicon, target)
        hits = [ids[sense] in gold for sense in place.senses]
        if any(hits) and not all(hits):
            documents.append(document)
            places.append([place])
            is_right += hits
    batch = Batch(model.inventory, documents, places)
    features = features_of(batch, model.inventory.tallies[batch.senses])
    return Choices(columns, features, np.array(is_right), batch.bounds)


def everyday(data):
    """Each everyday sentence's word, its target, and its right keys."""
    for target, row in read_bracketed(data / "everyday" / "everyday.tsv"):
        yield row["word"], target, row["keys"].split()


def fit_on_wordnet(model, semcor, data, columns, features_of):
    """SemCor with and without its lemmas, and everyday sentences, count about equally."""
    sentences = [(target, keys) for _, target, keys in everyday(data)]
    parts = [
        semcor_choices(model, semcor, False, columns, features_of, HELD_OUT_EVERY),
        semcor_choices(model, semcor, True, columns, features_of, HELD_OUT_EVERY),
        labelled_choices(model, sentences, columns, features_of),
    ]
    choices, importance = joined(parts, [1, 1, 1])
    names = [name for name, own in zip(columns, choices.features.T, strict=True) if own.any()]
    return dict.fromkeys(columns, 0) | fit(choices, names, importance=importance)


def gloss_logits(glosses, batch, tallies):
    """The glosses' logits and the log priors, as they would be under these counts."""
    features, classes = gloss_features(glosses, batch, tallies)
    tie_breakers = np.exp(-features[:, GLOSS_FEATURES.index("number")])
    return dots(features, glosses.weights[classes]), np.log(tallies + tie_breakers)


def learned_features(method, batch, tallies):
    fits = method.score(batch).fits
    return np.column_stack([*gloss_logits(method.glosses, batch, tallies), fits])


def after_glosses(glosses, encoder, batch, tallies):
    encoded = EncodedEvidence(batch, encoder).features()
    return np.column_stack([*gloss_logits(glosses, batch, tallies), encoded])


def after_default(method, encoder, batch, tallies=None):
    encoded = EncodedEvidence(batch, encoder).features()
    return np.column_stack([method.score(batch).logits, batch.log_priors, encoded])


def induced_weights(data, encoder):
    """Fitted on TWSI, with senses that were induced from scratch and TWSI's own together."""
    induced = polysemy.load(data / "induced")
    gold = polysemy.induce(vectors=induced, inventory=data / "twsi" / "Inventory-TWSI-2.csv")
    parts = []
    shares = []
    for model in (induced, gold):
        batch, is_right, of_text = twsi_instances(data / "twsi", model)
        features = after_default(model.method, encoder, batch)
        parts.append(Choices(CONTEXTUAL_FEATURES, features, is_right, batch.bounds))
        shares.append(of_text * len(of_text))
    choices, importance = joined(parts, shares)
    return fit(choices, CONTEXTUAL_FEATURES, importance=importance)


def fit_ours(wordnet, semcor, data):
    features_of = partial(learned_features, wordnet.method)
    learned = fit_on_wordnet(wordnet, semcor, data, LEARNED_FEATURES, features_of)
    write_fitted("learned-weights", learned)
    return fit_kinds(wordnet, semcor, data, "english")


def fit_others(wordnet, semcor, data):
    weights = fit_kinds(wordnet, semcor, data, OTHER_ENCODER)
    return {f"{kind}, other encoder": own for kind, own in weights.items()}


def fit_kinds(wordnet, semcor, data, encoder):
    features_of = partial(after_glosses, wordnet.method.glosses, encoder)
    return {
        "wordnet": fit_on_wordnet(wordnet, semcor, data, CONTEXTUAL_FEATURES, features_of),
        "induced": induced_weights(data, encoder),
    }


FITTERS = {"ours": fit_ours, "others": fit_others}


def main(semcor, data, parts):
    wordnet = polysemy.load("wordnet")
    for part in parts:
        weights = FITTERS[part](wordnet, semcor, data)
        write_fitted("contextual-weights", read_fitted("contextual-weights") | weights)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:] or FITTERS)
