"""How likely it is that none of a target's senses is meant."""

from typing import Any

import numpy as np

from polysemy.lexicon.function_words import class_at
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.support.arrays import Array, dots, unit
from polysemy.tagging.batch import Batch
from polysemy.tagging.decisions import Findings
from polysemy.tagging.names import capitalised_targets, name_features
from polysemy.tagging.regression import Features, chances
from polysemy.tagging.term_evidence import TermEvidence
from polysemy.tagging.weighted import context_fits
from polysemy.vectors.words import UNKNOWN

BEFORE_VERB = ("<subject>", "<modal>")
USUAL_TALLY = 20
"""In a dictionary that has no counts, every word is judged as one with this many uses."""
RARE_FORM = 1e-6
"""A form's frequency in ordinary text."""
MOST_DOUBT_OF_RARE_FORM = 0.2
CONTEXT_WIDTH = 8
"""The words this near a target are counted, since a poor fit says little if there are few."""


def absence(findings: Findings, weights: dict[str, Any]) -> Array:
    """For each target, the probability of a meaning that is not listed, or of a name."""
    batch = findings.batch
    features = missing_features(findings)
    absent = chances(features, weights["missing"])  # (targets,)
    if findings.names is None:
        absent *= features["context"] > 0  # word vectors had nothing to compare with
    elif batch.inventory.kind is Kind.WORDNET:
        rare = _rare_inflections(batch)
        absent[rare] = np.minimum(absent[rare], MOST_DOUBT_OF_RARE_FORM)

    if "name" in weights and batch.inventory.language == "en":
        targets = capitalised_targets(batch)
        if len(targets):
            is_name = chances(name_features(findings, targets), weights["name"])
            absent[targets] = 1 - (1 - absent[targets]) * (1 - is_name)
    return absent


def _rare_inflections(batch: Batch) -> list[int]:
    """The targets in a form that the networks have hardly seen, so that a poor fit says little."""
    rows = batch.rows[batch.first]  # (targets,)
    is_rare = batch.inventory.working_space.vectors.frequencies[rows] < RARE_FORM
    targets = np.flatnonzero((is_rare | (rows == UNKNOWN)) & (batch.last - batch.first == 1))
    inflected = []
    for target in targets.tolist():
        senses = batch.senses[batch.bounds[target] : batch.bounds[target + 1]]
        lemmas = {batch.inventory.words[row].lower() for row in senses.tolist()}
        if batch.tokens[batch.first[target]].lower() not in lemmas:
            inflected.append(target)
    return inflected


def sense_chances(batch: Batch, given_a_sense: Array, absent: Array) -> Array:
    """The probability that each target's likeliest sense is right."""
    if batch.inventory.kind is Kind.INDUCED:
        # These were calibrated on uses of which many fit no sense, so that doubt is in them.
        of_senses: Array = np.minimum(given_a_sense, 1 - absent)
    else:
        of_senses = given_a_sense * (1 - absent)
    return of_senses


def missing_features(findings: Findings) -> Features:
    """The evidence that a word is used in a meaning that the model lacks."""
    batch = findings.batch
    # Running totals, since a window for each target would take far more memory.
    salience = batch.inventory.working_space.salience[batch.rows]  # (tokens,)
    totals = np.concatenate([[0], salience.cumsum(dtype=float)])
    before = totals[batch.first] - totals[np.maximum(batch.first - CONTEXT_WIDTH, batch.low)]
    after = totals[np.minimum(batch.last + CONTEXT_WIDTH, batch.high)] - totals[batch.last]
    context = np.log1p(before + after)  # (targets,)
    likely_fits = findings.expected(findings.fits)
    features = {
        "best fit": findings.best_fits,
        "likely fit": likely_fits,
        "context": context,
        "fit in context": likely_fits * context,
        "senses": np.log(np.diff(batch.bounds)),
        "phrase": batch.last - batch.first > 1,
    }
    if batch.inventory.kind is Kind.GLOSSARY:
        features |= _term_features(findings)
    else:
        features |= _word_features(findings)
    return features


def _word_features(findings: Findings) -> Features:
    """A network finds some sense that it knows in any use. Plain word vectors are less obliging."""
    batch = findings.batch
    if findings.names is None:  # there is no network, and the fits are those of word vectors
        return {}
    features = {"vector fit": findings.highest(context_fits(batch))}
    if batch.inventory.derived(_has_tallies):
        # The dictionary's makers have seen more of a common word.
        tallies = np.add.reduceat(batch.inventory.tallies[batch.senses], batch.bounds[:-1])
        features["tally"] = np.log((tallies + 1) / USUAL_TALLY)
    return features


def _has_tallies(inventory: Inventory) -> bool:
    return bool(inventory.tallies.any())


def _term_features(findings: Findings) -> Features:
    """A glossary lists few of a word's meanings, so it matters how plain the word is."""
    batch = findings.batch
    space = batch.inventory.working_space
    senses, sense_of = np.unique(batch.senses, return_inverse=True)  # each is looked up once
    terms = space.vectors.rows([batch.inventory.words[row] for row in senses.tolist()])
    rows = terms[sense_of[batch.bounds[:-1]]]  # (targets,)
    is_acronym = batch.is_acronym
    is_plain = (rows >= 0) & (batch.last - batch.first == 1) & ~is_acronym
    agreement = dots(unit(space[terms]), batch.inventory.vectors_of(senses))[sense_of]
    before = [class_at(batch.tokens, at - 1) for at in batch.first.tolist()]
    is_verb = np.isin(before, BEFORE_VERB) & (batch.first > batch.low)
    has_verb = findings.highest(batch.inventory.pos[batch.senses] == ord("v"))
    signs = findings.signs or TermEvidence(batch).signs()
    return signs | {
        "acronym": is_acronym,
        "acronym's fit": is_acronym * findings.best_fits,
        "plain word": is_plain,
        "plain word, one field": is_plain * signs["cohesion"],
        "field, one field": signs["field"] * signs["cohesion"],
        "common word": is_plain * (1 - space.salience[rows]),
        "usual meaning": is_plain * findings.highest(agreement),
        "used as a verb": is_plain & is_verb & ~has_verb,
    }
