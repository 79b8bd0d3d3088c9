"""Fit the weights of the method that has only the multilingual encoder.

python -m training.languages XL_WSD

XL_WSD has a folder for each language, of which only `inventory.tab` and `dev` are read. The
sentences of languages.tsv and of fields/, beside this script, are model-labelled.
"""

import sys
from itertools import groupby
from pathlib import Path

import numpy as np

import polysemy
from polysemy.evaluation.all_words_data import read_data
from polysemy.lexicon.targets import document_of, locate
from polysemy.lexicon.unspaced import UNSPACED_LANGUAGES
from polysemy.storage.fitted import write_fitted
from polysemy.support.arrays import bounds_of, owners
from polysemy.tagging.batch import Batch
from polysemy.tagging.contextual import ENCODED_FEATURES, EncodedEvidence
from polysemy.tagging.encoder_only import FEATURES, features_of, likely_fits
from training.conditional_logit import Choices, fit
from training.decisions import regress, with_share
from training.glossary_data import Use, field_uses, read_bracketed

HERE = Path(__file__).parent
RELATED = 0.5
"""Meanings with a higher cosine than this would be one entry of a glossary."""
GLOSSARY_USES = 200
"""So many uses of each language's nouns make up a glossary with English definitions."""
MOST_RIVALS = 3
MISSING_SHARES = {"wordnet": 0.04, "glossary": 0.1, "glossary, acronyms": 0.04}
"""How often a use is taken to have a meaning that is not listed."""
FIXED = {"wordnet": {"case": 0.5}, "glossary": {"prior": 1}, "glossary, acronyms": {"prior": 1}}
"""These cannot be fitted: XL-WSD's inventories have no capitals, nor glossaries counts."""


def development_uses(model, folder, raw=False):
    data = read_data(next(folder.glob("dev.data.xml*")), model.inventory.language, raw)
    return [
        Use(
            own.target, [sense.id for offset in data.gold[own.id] for sense in model.senses(offset)]
        )
        for own in data.instances
    ]


def everyday_uses(model):
    uses = []
    for target, row in read_bracketed(HERE / "languages.tsv"):
        if row["language"] == model.inventory.language:
            senses = model.senses(target.text[slice(*target.span)])
            right = [sense.id for sense in senses if sense.synset in row["synsets"].split()]
            uses.append(Use(target, right))
    return uses


def as_glossary(model, uses):
    """Some nouns with their plainly different meanings as a glossary, and their uses."""
    rows = {}
    chosen = []
    nouns = [use for use in uses if use.target.pos == "n" and use.senses]
    for use in nouns[:: len(nouns) // GLOSSARY_USES + 1]:
        word = use.target.word
        if word in rows:
            continue
        senses = sorted(model.senses(word, "n"), key=lambda sense: sense.id not in use.senses)
        distinct = senses[:1]
        for sense in senses[1:]:
            if all(sense.vector @ other.vector < RELATED for other in distinct):
                distinct.append(sense)
        rows[word] = [
            {"word": word, "id": sense.id, "definition": sense.gloss}
            for sense in distinct[: 1 + MOST_RIVALS]
        ]
        chosen.append(use._replace(target=use.target._replace(pos=None)))
    entries = [row for own in rows.values() for row in own]
    return polysemy.embed(entries, language=model.inventory.language), chosen


def choices_of(model, uses):
    """The uses' `Choices`, and whether each candidate is far from every right one."""
    inventory = model.inventory
    documents = []
    places = []
    rights = []
    for text, together in groupby(uses, lambda use: use.target.text):
        document = document_of(text)
        found = [(locate(document, inventory.lexicon, use.target), use) for use in together]
        documents.append(document)
        places.append([place for place, _ in found if place.senses])
        rights += [use.senses for place, use in found if place.senses]
    batch = Batch(inventory, documents, places)
    table = features_of(batch, EncodedEvidence(batch, model.method.encoder))
    pairs = zip(batch.senses.tolist(), batch.target_of, strict=True)
    is_right = np.array([inventory.ids[row] in rights[target] for row, target in pairs])

    is_far = ~is_right
    vectors = inventory.vectors_of(batch.senses)
    for right in np.flatnonzero(is_right):
        own = batch.candidates(slice(batch.target_of[right], batch.target_of[right] + 1))
        is_far[own] &= vectors[own] @ vectors[right] < RELATED
    return Choices(FEATURES, table, is_right, batch.bounds), is_far


def only(choices, is_kept):
    """The choices among the candidates that are kept, for the targets that have any."""
    sizes = np.bincount(owners(choices.bounds)[is_kept])
    bounds = bounds_of(sizes[sizes > 0])
    return Choices(FEATURES, choices.features[is_kept], choices.is_right[is_kept], bounds)


def fit_setting(setting, names, parts):
    """The weights of the senses' features, and those that tell when the right sense is missing."""
    sizes = [np.diff(own.bounds) for own, _ in parts]
    choices = Choices(
        FEATURES,
        np.vstack([own.features for own, _ in parts]),
        np.concatenate([own.is_right for own, _ in parts]),
        bounds_of(np.concatenate(sizes)),
    )
    is_far = np.concatenate([own for _, own in parts])
    has_answer = np.logical_or.reduceat(choices.is_right, choices.bounds[:-1])  # (targets,)
    listed = only(choices, has_answer[owners(choices.bounds)])
    # Each part counts the same, however many uses it has.
    importance = np.concatenate([np.full(len(own), 1 / len(own)) for own in sizes])[has_answer]

    def logits(own, weights):
        return own.features @ [weights.get(name, 0) for name in FEATURES]

    limits = dict.fromkeys(ENCODED_FEATURES, (0, None))
    weights = fit(listed, names, logits(listed, FIXED[setting]), importance, limits, decay=1e-3)
    weights |= FIXED[setting]

    cases = [listed, only(choices, is_far)]
    fits = [likely_fits(own.features, logits(own, weights), own.bounds) for own in cases]
    cosines = [name for name in names if name in ENCODED_FEATURES]
    labels = np.repeat([False, True], [len(own.bounds) - 1 for own in cases])
    missing = regress(
        setting,
        [{name: own[name] for name in cosines} for own in fits],
        labels,
        with_share(labels, MISSING_SHARES[setting]),
        signs=dict.fromkeys(cosines, -1),
    )
    return {"senses": weights, "missing": missing}


def main(folder):
    of_wordnets = []
    of_glossaries = []
    for language in sorted(own for own in folder.iterdir() if own.is_dir()):
        model = polysemy.embed(next(language.glob("inventory.tab*")))
        uses = development_uses(model, language)
        of_wordnets.append(choices_of(model, uses))
        if language.name not in UNSPACED_LANGUAGES:  # XL-WSD has put spaces into their text
            of_wordnets.append(choices_of(model, development_uses(model, language, raw=True)))
        of_glossaries.append(choices_of(*as_glossary(model, uses)))
    for language in sorted({row["language"] for _, row in read_bracketed(HERE / "languages.tsv")}):
        model = polysemy.load(f"wordnet:{language}")
        of_wordnets.append(choices_of(model, everyday_uses(model)))
    # These are English, which the encoder reads as it does any other language.
    of_acronyms = [
        choices_of(polysemy.embed(path, language="de"), field_uses(path))
        for path in sorted(HERE.glob("fields/*.csv"))
    ]
    settings = {
        "wordnet": (["definition", "count", "links", "words"], of_wordnets),
        "glossary": (list(ENCODED_FEATURES), of_glossaries),
        "glossary, acronyms": (list(ENCODED_FEATURES), of_acronyms),
    }
    write_fitted("language-weights", {own: fit_setting(own, *settings[own]) for own in settings})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
