"""Fit all that is particular to glossaries: the weights of both methods, and the decision for none.

python -m training.glossaries SEMCOR DATA [others]

This writes data/glossary-weights.json, and the glossary's entries in data/contextual-weights.json
and data/decisions.json. With `others` it also fits the weights for other people's encoders.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import polysemy
from polysemy.api.corpus_learning import usage_of_terms
from polysemy.dictionary.evidence import glossary_method
from polysemy.dictionary.survey import Survey
from polysemy.dictionary.usage import USAGE_FEATURES
from polysemy.lexicon.spelling import is_unlike_a_word
from polysemy.lexicon.targets import locate
from polysemy.storage.fitted import read_fitted, write_fitted
from polysemy.support.arrays import dots
from polysemy.tagging.absence import missing_features
from polysemy.tagging.batch import Batch
from polysemy.tagging.contextual import CONTEXTUAL_FEATURES, STANDING_FEATURES, EncodedEvidence
from polysemy.tagging.gloss_evidence import GLOSS_FEATURES, GlossEvidence
from polysemy.tagging.term_evidence import TERM_FEATURES, TermEvidence
from training.conditional_logit import fit
from training.contextual_weights import (
    OTHER_ENCODER,
    joined,
    labelled_choices,
)
from training.decisions import regress, report, scorers, winning_chances, with_share
from training.glossary_cases import (
    SAMPLE,
    everyday_glossary,
    field_of,
    lone_glossaries,
    prose_glossary,
    regrouped,
    sample,
    vague_glossary,
)
from training.glossary_data import SCIAD_FITTED, field_uses, sciad

FIELDS = sorted((Path(__file__).parent / "fields").glob("*.csv"))
FITTED_FEATURES = ("links", "self", "far", "overlap", *TERM_FEATURES)
MISSING_SHARES = {
    "fields": 0.2,
    "few terms": 0.2,
    "one term": 0.25,
    "mixed": 0.12,
    "prose": 0.12,
    "papers": 0.04,
    "vague": 0,
}
"""The share of each kind of use for which a glossary is assumed to have no sense."""
CASES = {
    "fields": 600,
    "few terms": 300,
    "one term": 300,
    "mixed": 300,
    "prose": 200,
    "papers": 300,
    "vague": 250,
}
"""How many cases each kind counts for."""
FITS = ("best fit", "likely fit", "fit in context", "word fit", "topic fit", "field fit")
OTHER_SIGNS = ("expected", "field", "field, one field", "phrase", "fit with that synset")
SIGNS = dict.fromkeys([*FITS, *OTHER_SIGNS], -1) | {"predicted shift": 1, "shift in context": 1}
"""These move together, and none may speak the wrong way to make up for another."""
OF_PLAIN_WORDS = (
    *("everyday meaning", "predicted shift", "shift in context", "common word", "usual meaning"),
    *("used as a verb", "synset lead", "definition is a synset", "fit with that synset"),
)
OF_OTHER_TERMS = ("acronym", "acronym's fit", "phrase")
THRESHOLD = 0.5
ASSUMED_WEIGHTS = {"shared jargon": -3, "other compound": 3}
"""These uses have few of either. A rare word of the definition all but rules out none, and a
compound such as "step stool" all but settles on it."""
TAGGED_WEIGHT = 0.5
"""Assumed too. Bare long forms are tagged too poorly for SciAD to show what the tagger's count of
a sense's uses is worth."""


def default_features(method, batch, tallies=None):
    """Candidates by `FITTED_FEATURES`."""
    table = GlossEvidence(batch, method.tables, method.window).features()
    columns = dict(zip(GLOSS_FEATURES, table.T, strict=True)) | TermEvidence(batch).features
    return np.column_stack([columns[name] for name in FITTED_FEATURES])


def choices_in(kinds, columns, features_of, weights=(1, 1, 1)):
    """Each kind of glossary counts for its weight. `features_of` takes a model's method first."""
    parts = []
    shares = []
    for glossaries, weight in zip(kinds, weights, strict=True):
        for model, uses in glossaries:
            parts.append(labelled_choices(model, uses, columns, partial(features_of, model.method)))
            shares.append(weight / len(glossaries))
    return joined(parts, shares)


def default_weights(kinds):
    """Outside English nothing says what word to expect. A count is taken at its word."""
    choices, importance = choices_in(kinds, FITTED_FEATURES, default_features)
    anywhere = [name for name in FITTED_FEATURES if name != "expected"]
    return {
        language: {"count": 1} | fit(choices, names, importance=importance)
        for language, names in [("English", FITTED_FEATURES), ("other", anywhere)]
    }


def contextual_weights(kinds, encoder, setting):
    """The entries for plain words and for acronyms."""
    columns = (*CONTEXTUAL_FEATURES, *STANDING_FEATURES)

    def features_of(method, batch, tallies):
        features = EncodedEvidence(batch, encoder).with_default(method, method.score(batch))
        return np.column_stack([features[name] for name in columns])

    def weights_for(glossaries, acronyms, names):
        of_fields = [
            (model, [use for use in uses if _is_acronym(use.target) == acronyms])
            for model, uses in fields
        ]
        choices, importance = choices_in([glossaries, of_fields], columns, features_of, [3, 1])
        weights = fit(choices, [name for name in names if name != "prior"], importance=importance)
        # No glossary here has counts. The prior makes up what the default leaves of their weight.
        return weights | {"prior": round(max(1 - weights["default"], 0), 3)}

    papers, fields, words = kinds
    return {
        setting: weights_for(words, False, CONTEXTUAL_FEATURES),
        f"{setting}, acronyms": weights_for(papers, True, columns),
    }


def _is_acronym(target):
    start, end = target.span
    return is_unlike_a_word(target.text[start:end])


def usage_weights(model, uses):
    """How a corpus's signs of a sense's frequency count, with all the sentences as that corpus."""
    documents = [polysemy.Document(use.target.text) for use in uses]
    of_senses = np.zeros((len(model.inventory.ids), len(USAGE_FEATURES)))
    for senses, features in usage_of_terms(model, Survey(model.inventory, documents)):
        of_senses[list(senses)] = features

    def features_of(batch, tallies):
        return np.column_stack([model.method.score(batch).logits, of_senses[batch.senses]])

    columns = ("default", *USAGE_FEATURES)
    choices = labelled_choices(model, uses[:SCIAD_FITTED], columns, features_of)
    offset = TAGGED_WEIGHT * choices.features[:, columns.index("tagged")]
    weights = fit(choices, [name for name in columns if name != "tagged"], offset)
    return {name: weights.get(name, TAGGED_WEIGHT) for name in USAGE_FEATURES}


def long_form_limits(wordnet):
    """Cosines that a noun phrase seldom has with another's definition, or lacks with its own."""
    senses = [
        wordnet.inventory.views[row]
        for row, word in enumerate(wordnet.inventory.words)
        if " " in word and word.islower() and "%1:" in wordnet.inventory.ids[row]
    ]
    senses = sorted(sample(senses), key=lambda sense: field_of(sense.id))
    rows = [{"word": f"X{at:04}", "definition": sense.gloss} for at, sense in enumerate(senses)]
    inventory = polysemy.embed(rows).inventory
    phrases = inventory.working_space.phrases([sense.word for sense in senses])
    is_known = phrases.any(axis=1)
    own = dots(phrases, inventory.meaning_vectors)[is_known]
    of_same_field = dots(phrases, np.roll(inventory.meaning_vectors, 1, axis=0))[is_known]
    limits = {"same": np.quantile(of_same_field, 0.95), "other": np.quantile(own, 0.08)}
    return {name: round(float(limit), 3) for name, limit in limits.items()}


def judged(model, uses, without_right=False):
    """The uses that have candidates as a batch, and whether each lacks its sense."""
    inventory = model.inventory
    documents = []
    places = []
    is_lacking = []
    for target, right in uses:
        document = polysemy.Document(target.text)
        place = locate(document, inventory.lexicon, target)
        wrong = tuple(sense for sense in place.senses if inventory.ids[sense] not in right)
        place = place._replace(senses=wrong) if without_right else place
        if place.senses:
            documents.append(document)
            places.append([place])
            is_lacking.append(place.senses == wrong)
    return Batch(inventory, documents, places), is_lacking


def none_weights(cases, method, decisions):
    """The name of a setting, and its entry. `cases` has models and what `judged` gives, by kind."""
    findings = {}
    labels = {}
    importance = []
    for kind, own in cases.items():
        findings[kind] = [scorers(model, [method])[0].findings(batch) for model, batch, _ in own]
        labels[kind] = np.concatenate([is_lacking for _, _, is_lacking in own])
        share = MISSING_SHARES[kind]
        even = with_share(labels[kind], share) if share else np.ones(len(labels[kind]))
        importance.append(even * CASES[kind] / even.sum())
    parts = [missing_features(part) for own in findings.values() for part in own]
    is_plain = np.hstack([part.pop("plain word") for part in parts])

    def weights_for(is_counted, left_out):
        own = [{name: part[name] for name in part if name not in left_out} for part in parts]
        all_labels = np.hstack(list(labels.values()))
        fitted = regress(method, own, all_labels, np.hstack(importance) * is_counted, SIGNS)
        return fitted | ASSUMED_WEIGHTS

    # Names are written alike whatever the dictionary, and these glossaries meet few.
    setting = findings["fields"][0].setting
    alike = setting.replace("glossary", "wordnet")
    weights = {"name": decisions.get(alike, decisions["wordnet, vectors"])["name"]}
    weights["missing"] = weights_for(~is_plain, OF_PLAIN_WORDS)
    weights["missing, plain words"] = weights_for(is_plain, OF_OTHER_TERMS)
    weights["threshold"] = THRESHOLD
    for kind, is_lacking in labels.items():
        is_none = winning_chances(findings[kind], weights) > THRESHOLD
        caught = is_none[is_lacking].sum() / max(is_lacking.sum(), 1)
        report(f"  {kind}: {caught:.1%} caught, {is_none[~is_lacking].mean():.1%} false alarms")
    return setting, weights


def refitted(glossaries):
    """The same glossaries, under the weights that were last written."""
    return [
        (replace(model, method=glossary_method(model.method.tables, "en")), uses)
        for model, uses in glossaries
    ]


def main(semcor, data, others):
    wordnet = polysemy.load("wordnet")
    rows, uses = sciad(data / "acronyms" / "sciad")
    kinds = [
        [(polysemy.embed(rows), uses[:SCIAD_FITTED])],
        [(polysemy.embed(path), field_uses(path)) for path in FIELDS],
        [everyday_glossary(wordnet, data)],
    ]
    limits = {"long form": long_form_limits(wordnet)}
    write_fitted("glossary-weights", default_weights(kinds) | limits)
    kinds = [refitted(glossaries) for glossaries in kinds]
    usage = {"usage": usage_weights(kinds[0][0][0], uses)}
    write_fitted("glossary-weights", read_fitted("glossary-weights") | usage)

    contextual = contextual_weights(kinds, "english", "glossary")
    if others:
        contextual |= contextual_weights(kinds, OTHER_ENCODER, "glossary, other encoder")
    write_fitted("contextual-weights", read_fitted("contextual-weights") | contextual)

    [(papers, uses)], fields, _ = kinds
    glossaries = {
        "fields": fields,
        "few terms": [small for path in FIELDS for small in regrouped([path], 5)],
        "one term": lone_glossaries(wordnet, data),
        "mixed": regrouped(FIELDS, 12),
        "prose": [prose_glossary(wordnet, semcor)],
        "papers": [(papers, uses[:SAMPLE])],
        "vague": [vague_glossary(path) for path in FIELDS],
    }
    cases = {
        kind: [(model, *judged(model, uses)) for model, uses in own]
        for kind, own in glossaries.items()
    }
    cases["papers"].append((papers, *judged(papers, uses[-SAMPLE:], without_right=True)))
    decisions = read_fitted("decisions")
    entries = [none_weights(cases, method, decisions) for method in ("default", "contextual")]
    write_fitted("decisions", decisions | dict(entries))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), "others" in sys.argv[3:])
