"""Fit how senses that have a place in the sense space are chosen, and when none of them fits.

python -m training.placed_weights SEMCOR DATA

It is fitted with the starter on text that no network was trained on: SemCor's held-out documents,
the everyday sentences and TWSI. It writes data/placed-weights.json, and the starter's own copy.
"""

import sys
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

import polysemy
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.encoder.synsets import ENCODING
from polysemy.evaluation.twsi import DataSet, gold_mappings
from polysemy.lexicon.targets import Place, locate
from polysemy.storage.fitted import STARTER, write_fitted
from polysemy.support.arrays import Memo
from polysemy.tagging.batch import Batch
from polysemy.tagging.contextual import EncodedEvidence
from polysemy.tagging.placed import PlacedEvidence
from polysemy.tagging.predictor import Prediction
from polysemy.text.document import as_document
from training import semcor_targets
from training.conditional_logit import Choices, fit
from training.contextual_weights import everyday
from training.decisions import regress
from training.encoder.annotated import HELD_OUT_EVERY

MISSING_SHARE = 0.04
"""The share of uses that a model is assumed to have no sense for."""
LEAST_CASE = 0.5
"""The weight of a capital is kept from falling lower, since these sets hardly label names."""
EVERY_NTH = 3
"""So few of the larger sets' targets are enough for a handful of weights."""


class Case(NamedTuple):
    document: polysemy.Document
    place: Place
    is_right: list[bool]
    importance: float


def cases_of(model, labelled):
    """From triples of a target, a test of whether a sense is right, and an importance."""
    cases = []
    documents = Memo(as_document)
    for target, is_right, importance in labelled:
        document = documents[target.text]
        place = locate(document, model.inventory.lexicon, target)
        hits = [is_right(model.inventory.views[row]) for row in place.senses]
        if any(hits) and not all(hits):
            cases.append(Case(document, place, hits, importance))
    total = sum(case.importance for case in cases)
    return [case._replace(importance=case.importance / total) for case in cases]


def by_keys(target, keys):
    return target, lambda sense: not set(keys).isdisjoint(sense.members), 1


def labelled_sets(model, semcor, data):
    sentences = [by_keys(target, keys) for _, target, keys in everyday(data)]
    documents = semcor_targets.documents(semcor, raw=True, step=HELD_OUT_EVERY)
    tagged = [
        by_keys(*pair) for own in documents for pair in zip(own.targets, own.gold, strict=True)
    ]

    twsi = DataSet(data / "twsi")
    mappings = gold_mappings(model, twsi)

    def by_mapping(instance):
        return lambda sense: mappings[instance.word].get(sense.id) == instance.gold

    pairs = zip(twsi.instances, twsi.weights, strict=True)
    nouns = [(instance.target, by_mapping(instance), weight) for instance, weight in pairs]
    return [sentences, tagged[::EVERY_NTH], nouns[::EVERY_NTH]]


def batch_of(model, cases):
    """Neighbours in one document share it, so that it is read once."""
    together = [list(own) for _, own in groupby(cases, lambda case: case.document)]
    documents = [own[0].document for own in together]
    return Batch(model.inventory, documents, [[case.place for case in own] for own in together])


def without_right_senses(case):
    wrong = [row for row, hit in zip(case.place.senses, case.is_right, strict=True) if not hit]
    return case._replace(place=case.place._replace(senses=tuple(wrong)))


def fit_weights(model, cases, reader):
    """A meaning that is missing is imitated by taking the right senses away."""
    batch = batch_of(model, cases)
    uses = reader(batch)
    places = model.inventory.encoding(ENCODING, model.method.space)
    evidence = PlacedEvidence(batch, model.method, uses, places)
    names = tuple(evidence.features)
    table = np.column_stack(list(evidence.features.values()))
    is_right = np.concatenate([case.is_right for case in cases])
    importance = np.array([case.importance for case in cases])
    choices = Choices(names, table, is_right, batch.bounds)
    choice = fit(choices, names, importance=importance, limits={"case": (LEAST_CASE, None)})

    lacking = batch_of(model, list(map(without_right_senses, cases)))
    parts = [evidence, PlacedEvidence(lacking, model.method, uses, places)]
    signs = [part.signs(part.logits(choice)) for part in parts]
    is_missing = np.repeat([False, True], len(cases))
    shares = len(cases) * np.outer([1 - MISSING_SHARE, MISSING_SHARE], importance).ravel()
    return {"choice": choice, "absence": regress("absence", signs, is_missing, importance=shares)}


def fit_both(model, semcor, data):
    sets = labelled_sets(model, semcor, data)
    cases = [case for labelled in sets for case in cases_of(model, labelled)]
    method = model.method
    readers = {
        "predictor": lambda batch: Prediction(method.predictor, batch, method.window).uses(),
        "encoder": lambda batch: EncodedEvidence(batch, DEFAULT_ENCODER).uses,
    }
    return {name: fit_weights(model, cases, reader) for name, reader in readers.items()}


def main(semcor, data):
    starter = polysemy.load()
    weights = fit_both(starter, semcor, data)
    write_fitted("placed-weights", weights)
    method = replace(starter.method, weights=weights["predictor"])
    replace(starter, method=method).save(STARTER, compact=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
