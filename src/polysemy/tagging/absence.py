"""How likely it is that none of a target's senses is meant."""

from typing import Any

import numpy as np

from polysemy.lexicon.function_words import class_at
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.support.arrays import Array, dots, unit
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch
from polysemy.tagging.decisions import Findings
from polysemy.tagging.names import capitalised_targets, name_features
from polysemy.tagging.regression import Features, chances
from polysemy.tagging.term_evidence import TermEvidence
from polysemy.tagging.weighted import BLOCK
from polysemy.vectors.words import UNKNOWN

BEFORE_VERB = ("<subject>", "<modal>")
USUAL_TALLY = 20
"""In a dictionary that has no counts, every word is judged as one with this many uses."""
FAMILIAR = 5e-6
"""The frequency in ordinary text of a word such as "tablet", the kind that takes new meanings."""
RARE_FORM = 1e-6
"""The networks have hardly seen a form that is rarer, so that a poor fit says little."""
SHORT_WORD = 7
LITTLE_CONTEXT = 0.8
"""The feature "context" of a sentence that has about one other content word."""
CONTEXT_WIDTH = 8
"""The words this near a target are counted, since a poor fit says little if there are few."""


def absence(findings: Findings, weights: dict[str, Any]) -> Array:
    """For each target, the probability of a meaning that is not listed, or of a name."""
    batch = findings.batch
    features = missing_features(findings)
    absent = chances(features, weights["missing"])  # (targets,)
    if "missing, plain words" in weights:
        of_words = chances(features, weights["missing, plain words"])
        absent = np.where(features["plain word"], of_words, absent)
    if findings.names is None:
        absent *= features["context"] > 0  # word vectors had nothing to compare with

    if "name" in weights and batch.inventory.language == "en":
        targets = capitalised_targets(batch)
        if len(targets):
            is_name = chances(name_features(findings, targets), weights["name"])
            absent[targets] = 1 - (1 - absent[targets]) * (1 - is_name)
    return absent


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
    features = {
        "likely fit": findings.expected(findings.fits),
        "context": context,
        "phrase": batch.last - batch.first > 1,
    }
    if batch.inventory.kind is Kind.GLOSSARY:
        return features | _term_features(findings, context)
    features["little context"] = (LITTLE_CONTEXT - context).clip(min=0)
    has_network = findings.names is not None
    return features | _word_features(findings) if has_network else features


def _word_features(findings: Findings) -> Features:
    """What word vectors say beside a network, and how apt the word is to gain a meaning.

    A network finds some sense that it knows in any use of a common word, and none in the use of a
    word that it has hardly seen. Yet it is short, familiar nouns that new meanings go to.
    """
    batch = findings.batch
    inventory = batch.inventory
    space = inventory.working_space
    rows = batch.rows[batch.first]  # (targets,)
    frequencies = np.where(rows == UNKNOWN, 0, space.vectors.frequencies[rows])
    letters = np.array([len(batch.tokens[at]) for at in batch.first.tolist()])
    features = {
        "vector fit": findings.expected(findings.vector_fits),
        "usual fit": findings.highest(_usual_fits(batch)),
        "senses": np.log(np.diff(batch.bounds)),
        "noun": findings.expected(inventory.pos[batch.senses] == ord("n")),
        "common": np.log(np.maximum(frequencies / FAMILIAR, 1)),
        "rare inflection": _are_inflected(batch, frequencies < RARE_FORM),
        "long": (letters - SHORT_WORD).clip(min=0),
    }
    if inventory.derived(_has_tallies):
        # The dictionary's makers have seen more of a common word.
        tallies = np.add.reduceat(inventory.tallies[batch.senses], batch.bounds[:-1])
        features["tally"] = np.log((tallies + 1) / USUAL_TALLY)
    return features


def _are_inflected(batch: Batch, is_asked: Array) -> Array:
    """Of the targets that are asked about, those that are written as none of their lemmas is."""
    is_inflected = np.zeros(len(batch), bool)
    for target in np.flatnonzero(is_asked & (batch.last - batch.first == 1)).tolist():
        senses = batch.senses[batch.bounds[target] : batch.bounds[target + 1]]
        lemmas = {batch.inventory.words[row].lower() for row in senses.tolist()}
        is_inflected[target] = batch.tokens[batch.first[target]].lower() not in lemmas
    return is_inflected


def _usual_fits(batch: Batch) -> Array:
    """Each candidate's cosine with its word. If that is low, so are its fits with true uses."""
    space = batch.inventory.working_space
    rows = batch.rows[batch.first][batch.target_of]  # (candidates,)
    parts = [
        dots(unit(space[rows[block]]), batch.inventory.vectors_of(batch.senses[block]))
        for block in blocks(len(rows), BLOCK)
    ]
    return np.concatenate(parts)


def _has_tallies(inventory: Inventory) -> bool:
    return bool(inventory.tallies.any())


def _term_features(findings: Findings, context: Array) -> Features:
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
        "best fit": findings.best_fits,
        "fit in context": findings.expected(findings.fits) * context,
        "senses": np.log(np.diff(batch.bounds)),
        "acronym": is_acronym,
        "acronym's fit": is_acronym * findings.best_fits,
        "plain word": is_plain,
        "shift in context": signs.get("predicted shift", 0) * context,
        "field, one field": signs["field"] * signs["cohesion"],
        "common word": 1 - space.salience[rows],
        "usual meaning": findings.highest(agreement),
        "used as a verb": is_verb & ~has_verb,
    }
