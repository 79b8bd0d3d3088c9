"""Fit the decisions between a phrase and its words, a name and a word, and a sense and none.

python -m training.decisions SEMCOR DATA [METHOD...]

The methods are default and contextual, unless some are named. Each is fitted for a wordnet and
for DATA/induced, under the source of its fits. Other settings in the file are kept.
"""

import lzma
import random
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import polysemy
from polysemy.api.methods import configure
from polysemy.lexicon.targets import Place, Target, locate
from polysemy.storage.fitted import read_fitted, write_fitted
from polysemy.support.arrays import bounds_of
from polysemy.support.parallel import batched
from polysemy.tagging.absence import absence, missing_features, sense_chances
from polysemy.tagging.batch import Batch
from polysemy.tagging.contests import names_of, phrase_features
from polysemy.tagging.decisions import BY_VECTORS, Findings, source_of
from polysemy.tagging.forms import form_features
from polysemy.tagging.jobs import Layout
from polysemy.tagging.names import capitalised_targets, name_features
from polysemy.tagging.tagger import BATCH_TOKENS, Tagger
from training.conditional_logit import Choices, fit
from training.glossary_data import read_bracketed
from training.marked_phrases import marked_phrases
from training.phrases import is_meant
from training.semcor_text import passage_of, read_documents

MISSING_SHARE = 0.11
"""The share of uses that a model is assumed to have no sense for."""
MISSING_SIGNS = dict.fromkeys(["likely fit", "vector fit", "common", "long", "tally"], -1)
ASSUMED_WEIGHTS = {"phrase": -3, "rare inflection": -3, "little context": -6}
"""A phrase that is meant seldom has a new meaning, and neither has a form such as "readied", or a
word with next to nothing around it. Sentences written to show new meanings have few of these."""
FALSE_ALARMS = {"vectors": 0.01, "predictor": 0.01, "encoder": 0.015}
"""At most this share of the everyday sentences, and of running text, is to get "none". The encoder
may take more risk, since it catches more for it."""
MARKED_IMPORTANCE = 2
FIRST_LINES = 20_000
LINES_OF_A_FILE = 100
LONGEST_LINE = 400
RIDGE = 1.0
HERE = Path(__file__).parent


class Scorer(NamedTuple):
    """A model with one method, whose fits come from one source."""

    model: polysemy.SenseModel
    source: str

    def findings(self, batch):
        return Findings.of(batch, self.model.method.score(batch), self.source)


def regress(title, parts, labels, importance=None, signs=None):
    """A logistic regression's weights, from parts of a table of features.

    Each case counts for its `importance`, if that is given. A feature that has 1 or -1 in `signs`
    gets a weight of that sign, or none.
    """
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    names = list(columns)
    table = np.column_stack([columns[name] for name in names]).astype(float)
    labels = np.array(labels, bool)
    if importance is None:
        importance = np.ones(len(labels))
    means = table.mean(axis=0)
    scales = np.maximum(table.std(axis=0), 0.05)
    standard = np.column_stack([(table - means) / scales, np.ones(len(table))])

    def loss_and_gradient(weights):
        log_odds = standard @ weights
        loss = importance @ np.logaddexp(0, np.where(labels, -log_odds, log_odds))
        gradient = (importance * (expit(log_odds) - labels)) @ standard
        penalised = np.append(weights[:-1], 0)
        return loss + RIDGE * penalised @ penalised, gradient + 2 * RIDGE * penalised

    ranges = {1: (0, None), -1: (None, 0), None: (None, None)}
    bounds = [ranges[(signs or {}).get(name)] for name in [*names, "bias"]]
    start = np.zeros(len(bounds))
    found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    is_right = (standard @ found > 0) == labels
    accuracy = np.average(is_right, weights=importance)
    report(f"{title}: {labels.sum()} of {len(labels)} true, accuracy {accuracy:.3f}")
    weights = found[:-1] / scales
    by_name = dict(zip(names, weights, strict=True)) | {"bias": found[-1] - weights @ means}
    return {name: round(float(weight), 3) for name, weight in by_name.items()}


def with_share(labels, share):
    """An importance for each case, under which this share of them is true."""
    return np.where(labels, share / labels.mean(), (1 - share) / (1 - labels.mean()))


def report(line):
    print(line, file=sys.stderr)


def fit_readings(scorer, documents, marked):
    """The weights for phrases, names and forms, from whole documents scanned as plain text.

    WordNet took many of its phrases from SemCor, where they are therefore meant more often than
    elsewhere. The `marked` phrases of other text make up for that.
    """
    inventory = scorer.model.inventory
    tagger = Tagger(inventory, scorer.model.method, force_choice=True)
    phrase_parts = []
    phrase_labels = []
    name_parts = []
    name_labels = []
    form_parts = []
    for sentences in documents:
        passage = passage_of(sentences)
        layout = Layout(inventory, [tagger.scanned(passage.document, all_words=True)])
        findings = scorer.findings(layout.batch)

        [contests] = layout.contests
        verdicts = [is_meant(inventory, passage, contest.phrase) for contest in contests]
        judged = [at for at, verdict in enumerate(verdicts) if verdict is not None]
        phrase_parts.append(phrase_features(findings, [contests[at] for at in judged]))
        phrase_labels += [verdicts[at] for at in judged]

        features, labels = _names(findings, passage)
        name_parts.append(features)
        name_labels += labels
        form_parts += _forms(findings, passage)

    features, labels = _marked_phrases(scorer, tagger, marked)
    importance = np.repeat([1, MARKED_IMPORTANCE], [len(phrase_labels), len(labels)])
    phrase = regress("phrase", [*phrase_parts, features], phrase_labels + labels, importance)

    tables, hits, logits = zip(*form_parts, strict=True)
    columns = tuple(form_features(layout.batch))
    bounds = bounds_of([len(own) for own in hits])
    choices = Choices(columns, np.vstack(tables), np.concatenate(hits), bounds)
    return {
        "phrase": phrase,
        "name": regress("name", name_parts, name_labels),
        "form": fit(choices, columns, np.concatenate(logits)),
    }


def _marked_phrases(scorer, tagger, marked):
    """The features and labels of those `MarkedPhrase`s that are found in their texts."""
    inventory = scorer.model.inventory
    jobs = [tagger.scanned(polysemy.Document(own.text), all_words=True) for own in marked]
    layout = Layout(inventory, [job._replace(places=[]) for job in jobs])
    found = [
        (contest, own.is_meant)
        for own, contests in zip(marked, layout.contests, strict=True)
        for contest in contests
        if contest.document.span(contest.phrase.first, contest.phrase.last) == own.span
        and own.name in (None, names_of(inventory, contest.document, contest.phrase)[0])
    ]
    contests, labels = zip(*found, strict=True)
    return phrase_features(scorer.findings(layout.batch), contests), list(labels)


def _names(findings, passage):
    """The features and labels of the capitalised words of which SemCor can say what they are."""
    batch = findings.batch
    targets = capitalised_targets(batch)
    features = name_features(findings, targets)
    kept = []
    labels = []
    for at, target in enumerate(targets.tolist()):
        start, end = batch.places[0][target].characters(passage.document)
        around = (unit for (low, high), unit in passage.units.items() if low <= start < high)
        unit = next(around)
        is_whole = len(unit.text) == end - start
        # SemCor marks Einstein and Ohio as names too, though WordNet may have the right sense.
        may_be_listed = not (features["plain sense"][at] or features["given name"][at])
        is_in_longer_name = not is_whole and features["after capital"][at]
        if (unit.name and (is_in_longer_name or not may_be_listed)) or (unit.keys and is_whole):
            kept.append(at)
            labels.append(bool(unit.name))
    return {name: values[kept] for name, values in features.items()}, labels


def _forms(findings, passage):
    """Each tagged word whose form tells its candidates apart: features, hits and logits."""
    batch = findings.batch
    table = np.column_stack(list(form_features(batch).values()))
    for target, place in enumerate(batch.places[0]):
        own = batch.candidates(slice(target, target + 1))
        unit = passage.units.get(place.characters(passage.document))
        if unit and table[own].any():
            hits = [batch.inventory.ids[sense] in unit.keys for sense in place.senses]
            if any(hits):
                yield table[own], hits, findings.logits[own]


def table_uses(path):
    """The bracketed words of a table's sentences, as documents and spans, but for the names."""
    return [
        (polysemy.Document(target.text), [target.span])
        for target, _ in read_bracketed(path)
        if target.span[0] == 0 or target.text[target.span[0]].islower()
    ]


def running_uses(folder, wordnet):
    """The lower-case words of some unlabelled lines, of which few have a meaning that is missing.

    SemCor would not do: WordNet's counts come from it, so none of its words is without one.
    """
    dice = random.Random(0)
    uses = []
    for path in sorted(folder.glob("*.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as file:
            lines = [line.strip() for line in islice(file, FIRST_LINES) if len(line) < LONGEST_LINE]
        for line in dice.sample(lines, min(len(lines), LINES_OF_A_FILE)):
            tags = wordnet.tag(line, all_words=True, method="first-sense")
            spans = [(tag.start, tag.end) for tag in tags if tag.text.islower()]
            uses.append((polysemy.Document(line), spans))
    return uses


def findings_of(scorer, spans_of_documents):
    inventory = scorer.model.inventory
    for some in batched(spans_of_documents, lambda pair: len(pair[0].tokens), BATCH_TOKENS):
        places = []
        for document, spans in some:
            own = [locate(document, inventory.lexicon, Target("", None, span)) for span in spans]
            places.append([place for place in own if place.senses])
        if any(places):
            yield scorer.findings(Batch(inventory, [document for document, _ in some], places))


def fit_missing(scorer, weights, everyday, running, missing):
    """Add the weights for a missing meaning, and the threshold that bounds false alarms."""
    kinds = [list(findings_of(scorer, own)) for own in (everyday, running, missing)]
    sizes = np.array([sum(len(findings.batch) for findings in own) for own in kinds])
    report(f"{sizes} everyday, running and missing uses")
    shares = np.array([(1 - MISSING_SHARE) / 2, (1 - MISSING_SHARE) / 2, MISSING_SHARE])
    importance = np.repeat(shares / sizes, sizes) * sizes[-1] / MISSING_SHARE  # 1 if missing
    labels = np.repeat([False, False, True], sizes)
    parts = [missing_features(findings) for own in kinds for findings in own]
    parts = [{name: part[name] for name in part if name not in ASSUMED_WEIGHTS} for part in parts]
    fitted = regress("missing", parts, labels, importance=importance, signs=MISSING_SIGNS)
    weights = weights | {"missing": fitted | ASSUMED_WEIGHTS}

    chances = [winning_chances(own, weights) for own in kinds]
    highest = max(np.quantile(own, 1 - FALSE_ALARMS[scorer.source]) for own in chances[:-1])
    threshold = max(round(float(highest), 3), 0.3)
    report("none: " + ", ".join(f"{(own > threshold).mean():.1%}" for own in chances))
    return weights | {"threshold": threshold}


def winning_chances(all_findings, weights):
    """The probability of "none" where it is the likeliest answer, and elsewhere 0."""
    chances = []
    for findings in all_findings:
        absent = absence(findings, weights)
        rival = sense_chances(findings.batch, findings.highest(findings.probabilities), absent)
        chances.append(absent * (absent > rival))
    return np.concatenate(chances)


def scorers(model, methods):
    """One for each source of fits. Word vectors always are one, for models that have no other."""
    inventory = model.inventory
    document = polysemy.Document("the river bank")
    batch = Batch(inventory, [document], [[Place(2, 3, (0,))]])
    by_source = {BY_VECTORS: model} if "default" in methods else {}
    for name in methods:
        method = configure(model.method, {"method": name})
        source = source_of(method, method.score(batch))
        if source != BY_VECTORS:
            by_source[source] = replace(model, method=method)
    return [Scorer(own, source) for source, own in by_source.items()]


def main(folder, data, methods):
    documents = list(read_documents(folder, held_out=True))
    wordnet = polysemy.load("wordnet")
    settings = dict(read_fitted("decisions"))
    everyday = table_uses(data / "everyday" / "everyday.tsv")
    running = running_uses(data / "everyday-text", wordnet)
    marked = marked_phrases(data / "everyday-text")
    missing = table_uses(HERE / "missing.tsv")

    for model in wordnet, polysemy.load(data / "induced"):
        for scorer in scorers(model, methods):
            setting = f"{model.kind}, {scorer.source}"
            report(f"\n{setting}")
            weights = fit_readings(scorer, documents, marked) if model is wordnet else {}
            settings[setting] = fit_missing(scorer, weights, everyday, running, missing)
    write_fitted("decisions", settings)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:] or ["default", "contextual"])
