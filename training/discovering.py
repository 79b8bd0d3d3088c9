"""Fit data/discovering.json: how `discover` weighs the evidence about a group of uses.

python -m training.discovering CORPUS MODEL...

Each model, such as wordnet-coarse or starter, gives the weights for its kind. A third of the
words are left alone, a third have one of their meanings hidden from the model, and a third are
written in the place of another word, which gives them a meaning that no network has met.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

import polysemy
from polysemy.analysis.discovery import has_entry
from polysemy.analysis.mentions import Vocabulary
from polysemy.analysis.prospecting import ANY_MODEL, Uses
from polysemy.analysis.reader import Reader, Reading
from polysemy.analysis.samples import Draw, Sample
from polysemy.analysis.shelf import Shelf, with_text
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.storage.fitted import read_fitted, write_fitted
from polysemy.teaching.editing import Changes
from polysemy.text.corpus import documents_in
from training.decisions import regress, with_share
from training.planting import joined, renamed

WORDS = 1_200
FEWEST_USES = 10
CONTEXTUAL_WORDS = 600
SIZES = (4, 12, 30, 30, 60, 100, 30)
"""Uses of a word, in turn. The weights must suit a handful as well as a close look."""
LEAST_HIDDEN = 0.1
"""A meaning is hidden only if it has this share of its word's uses."""
MISSING_SHARE = 0.1
"""Of all groups. It sets the level of the scores, and not their order."""
PURE = 0.7
"""A group is judged only if this share of its uses are alike in being missing or listed."""
SIGNS = {"absence": 1, "best fit": -1, "context fit": -1, "predicted fit": -1}


class Case(NamedTuple):
    sample: Sample
    missing: set[str]
    """The sentences in which the word has a meaning that the model lacks."""


def cases_of(model, draw):
    """The cases, and the model without the hidden meanings."""
    inventory = model.inventory
    reader = Reader(model.curated, None, "en", True)
    words = np.flatnonzero(draw.distinct[:, 0] >= FEWEST_USES).tolist()
    words = [word for word in words if has_entry(inventory, draw.words[word])]
    dice = random.Random(0)
    # Rare words are the most, but common ones have most of the meanings that are worth finding.
    weights = np.sqrt(np.minimum(draw.distinct[words, 0], 1_000))
    chosen = np.random.default_rng(0).choice(words, WORDS, False, weights / weights.sum()).tolist()
    changes = Changes(model.curated)
    cases = []
    treatments = cycle(["none", "hidden", "planted"])
    for word, size, treatment in zip(chosen, cycle(SIZES), treatments):
        sample = draw.sample(word, size)
        size = len(sample.firsts)
        missing = []
        if treatment == "hidden" and len(inventory[sample.word]) > 1:
            tags = Reading(reader, sample, with_tags=True).tags
            counts = Counter(tag.sense for tag in tags if tag.sense)
            senses = [sense for sense in counts if counts[sense] >= LEAST_HIDDEN * size]
            if senses:
                hidden = dice.choice(senses)
                changes.drop(hidden)
                missing = [use for use, tag in enumerate(tags) if tag.sense == hidden]
        elif treatment == "planted":
            pos = inventory.usual_pos(sample.word)
            donors = (other for other in dice.sample(chosen, 200) if other != word)
            donor = next(
                (own for own in donors if inventory.usual_pos(draw.words[own]) == pos), chosen[0]
            )
            planted = draw.sample(donor, max(2, round(size * dice.choice([0.2, 0.4, 1]))))
            kept = sample.only(list(range(len(planted.firsts), len(sample.firsts))))
            sample = joined(renamed(planted, sample.word), kept)
            missing = range(len(planted.firsts))
        cases.append(Case(sample, {sample.documents[use].text for use in missing}))
    return cases, replace(reader, model=changes.applied())


def evidence(read, reader, cases):
    """The setting, parts of a table of the groups' features, and whether each group is missing."""
    setting = None
    parts = []
    labels = []
    for sample, missing in cases:
        uses = read(reader, sample)
        if uses is None or not any(reader.senses_in(sample)):
            continue
        setting = uses.setting
        documents = uses.reading.sample.documents
        is_missing = np.array([document.text in missing for document in documents])
        groups, _ = uses.groups()
        groups = [own for own in groups if not 1 - PURE < is_missing[own].mean() < PURE]
        if groups:
            parts.append(uses.features(groups))
            labels += [is_missing[group].mean() >= PURE for group in groups]
    return setting, parts, labels


def fit(model, draw):
    cases, default = cases_of(model, draw)
    contextual = replace(default, encoder=DEFAULT_ENCODER)
    ways = [
        (Uses.at_a_glance, default, cases),
        (Uses.of, default, cases),
        (Uses.of, contextual, cases[:CONTEXTUAL_WORDS]),
    ]
    fitted = {}
    for way in ways:
        setting, parts, labels = evidence(*way)
        if not setting:
            continue
        importance = with_share(np.array(labels), MISSING_SHARE)
        fitted[setting] = regress(setting, parts, labels, importance, signs=SIGNS)
        if setting == "wordnet, default":
            # Other models' fits have scales of their own, but a probability has none.
            plain = [{"absence": part["absence"]} for part in parts]
            fitted[ANY_MODEL] = regress(ANY_MODEL, plain, labels, importance)
    write_fitted("discovering", read_fitted("discovering") | fitted)


def main(corpus, *models):
    with TemporaryDirectory() as folder:
        shelf = Shelf.spool(with_text(documents_in(corpus)), Path(folder))
        draw = Draw(shelf, Vocabulary(shelf, "en", FEWEST_USES, with_names=False), max(SIZES))
        for name in models:
            fit(polysemy.load(name), draw)


if __name__ == "__main__":
    main(*sys.argv[1:])
