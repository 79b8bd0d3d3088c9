"""Fits data/lesson-weights.json: how much a word's examples count, beside its method.

    python -m training.lesson_weights SEMCOR

It makes a glossary of words that SemCor has in several distinct meanings, and of made-up acronyms
that each stand for a few of its rarer nouns. Each is then taught in many ways: evenly, by one
correction, with a sense that the glossary lacks, with "none", and with useless definitions.
"""

import random
import sys
from collections import defaultdict
from itertools import cycle
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

import polysemy
from polysemy.api.methods import configure
from polysemy.lexicon.targets import Place
from polysemy.storage.fitted import write_fitted
from polysemy.support.arrays import bounds_of, log_sums
from polysemy.tagging import lesson_evidence
from polysemy.tagging.absence import absence
from polysemy.tagging.batch import Batch
from polysemy.tagging.decisions import Findings
from polysemy.tagging.lesson_evidence import NO_SENSE, VIEWS_OF_SOURCE, WordLessons
from polysemy.tagging.lesson_views import ENCODED_VIEWS, static_views
from polysemy.tagging.predictor import shipped_predictor
from polysemy.tagging.recall import setting_of
from training.conditional_logit import Choices, fit
from training.semcor_text import passage_of, read_documents

TERMS = 120
"""So many words, and as many acronyms."""
FEWEST_USES = 6
MOST_USES = 12
USES_IN_DOCUMENT = 3
COMMONEST_NOUN = 60
"""A noun that SemCor has more often than this is too plain to be shortened to an acronym."""
EPISODES = 14
"""How many times each term is taught."""
TESTS = 3
"""In each episode, so many uses of each meaning are judged."""
ABSENT_SHARE = 0.5
"""A use that fits no sense counts for this much, since they are the rarer kind."""
UNSEEN = 2
TELLING_EXAMPLES = 4
"""A meaning is taken to occur in proportion to `UNSEEN` plus its examples, up to this many. More
say nothing further, since people add examples where the model errs."""
OFFSET = "none, here"
"""The method says "none" more often for these made-up glossaries than for real ones. This feature
takes that up and is then left out, so that examples are not credited with the correction."""
DECAY = 3e-4
VIEW_LIMITS = (0, 10)
LIMITS = {"method": (1, 1), "absence": (1, 1), "examples": (0, None)}
LIMITS |= dict.fromkeys(["method, by depth", "method, by coverage"], (-0.3, 0))
LIMITS |= dict.fromkeys(["absence, by depth", "absence, by coverage"], (-0.3, 0))
"""The method never counts against itself, and a closer example never counts for less."""


class Meaning(NamedTuple):
    key: str
    definition: str
    uses: list[tuple[str, int, int]]
    """Each a sentence, and the word's start and end."""


class Term(NamedTuple):
    word: str
    listed: list[Meaning]
    unlisted: list[Meaning]
    """The meanings that the glossary lacks."""


class Judged(NamedTuple):
    """One term's uses, and what a method made of them."""

    meanings: np.ndarray  # (uses,) the listed come first
    log_chances: np.ndarray  # (uses, listed meanings)
    absent: np.ndarray  # (uses,)
    doubts: np.ndarray  # (uses,) what teaching keeps of `absent`
    views: dict[str, np.ndarray]


def read_uses(folder):
    """Each sense key's uses, a few from each document."""
    uses = defaultdict(list)
    for held_out in True, False:
        for sentences in read_documents(folder, held_out):
            own = defaultdict(list)
            for sentence in sentences:
                document, units = passage_of([sentence])
                for span, unit in units.items():
                    if len(unit.keys) == 1 and len(sentence) < 50:
                        own[min(unit.keys)].append((document.text, *span))
            for key, found in own.items():
                uses[key] += found[:USES_IN_DOCUMENT]
    return uses


def make_terms(uses, inventory, dice):
    """The words, and the acronyms."""
    glosses = {id: inventory.views[row].gloss for row, id in enumerate(inventory.ids) if id in uses}
    by_lemma = defaultdict(dict)
    totals = defaultdict(int)
    for key in sorted(glosses, key=lambda key: len(uses[key])):
        lemma, _, numbers = key.partition("%")
        totals[lemma] += len(uses[key])
        if len(uses[key]) >= FEWEST_USES and numbers[0] in "12":
            # Of the senses in one of WordNet's fields only the commonest is kept.
            by_lemma[lemma][numbers[:4]] = Meaning(key, glosses[key], uses[key][:MOST_USES])

    words = []
    nouns = []
    for lemma, by_field in by_lemma.items():
        of_nouns = [meaning for field, meaning in by_field.items() if field[0] == "1"]
        if lemma.isalpha() and len(by_field) > 1 and of_nouns:
            words.append((lemma, dice.sample(list(by_field.values()), min(len(by_field), 4))))
        elif of_nouns and totals[lemma] <= COMMONEST_NOUN:
            nouns.append((lemma.replace("_", " "), of_nouns[0]))
    dice.shuffle(nouns)
    acronyms = {}
    while len(acronyms) < TERMS:
        acronym = "".join(dice.sample(ascii_uppercase, 3))
        chosen = [nouns.pop() for _ in range(dice.choice([2, 3, 3, 4]))]
        acronyms[acronym] = [_shortened(noun, meaning, acronym, dice) for noun, meaning in chosen]
    return [
        [_term(word, meanings, dice) for word, meanings in terms]
        for terms in (dice.sample(words, TERMS), acronyms.items())
    ]


def _shortened(noun, meaning, acronym, dice):
    uses = [
        (text[:start] + acronym + text[end:], start, start + len(acronym))
        for text, start, end in meaning.uses
    ]
    return Meaning(meaning.key, dice.choice([noun, f"{noun}: {meaning.definition}"]), uses)


def _term(word, meanings, dice):
    unlisted = dice.choice([0, 1, 1] if len(meanings) < 4 else [0, 1, 2])
    listed = meanings[unlisted:]
    if dice.random() < 0.2:
        listed = [
            meaning._replace(definition=f"meaning {number}")
            for number, meaning in enumerate(listed, 1)
        ]
    return Term(word, listed, meanings[:unlisted])


def judge(terms, wordnet=None):
    """For each method, each term's `Judged`. Any `wordnet` judges every other term."""
    rows = [
        {"word": term.word, "definition": meaning.definition}
        for term in terms
        for meaning in term.listed
    ]
    glossary = polysemy.embed(rows)
    judged = {"default": [], "contextual": []}
    for term, model in zip(terms, cycle([glossary, wordnet or glossary])):
        senses = model.inventory.lexicon.of_lemma(term.word)
        if model is wordnet:
            senses = tuple(model.inventory.row_of(meaning.key) for meaning in term.listed)
        meanings = []
        documents = []
        places = []
        for number, meaning in enumerate(term.listed + term.unlisted):
            for text, start, end in meaning.uses:
                meanings.append(number)
                documents.append(polysemy.Document(text))
                places.append([Place(*documents[-1].tokens_in(start, end), senses)])
        batch = Batch(model.inventory, documents, places)
        views = static_views(batch, shipped_predictor())
        for name, found in judged.items():
            method = configure(model.method, {"method": name})
            scores = method.score(batch)
            findings = Findings.fitted(batch, method, scores)
            log_chances = scores.logits - log_sums(scores.logits, batch.bounds)[batch.target_of]
            absent = absence(findings, findings.weights)
            doubts = absent * (model is glossary)
            encoded = dict(zip(ENCODED_VIEWS, scores.encoded or (), strict=False))
            own = log_chances.reshape(len(batch), -1)
            found.append(Judged(np.array(meanings), own, absent, doubts, views | encoded))
    return judged


def episode(term, view_names, dice):
    """One way of teaching a term: each choice's features, and each test's answer and weight."""
    listed = term.log_chances.shape[1]
    meanings = range(term.meanings.max() + 1)
    most = dice.choice([1, 1, 2, 3, 3, 5, 9])
    share = dice.choice([0, 0.5, 1, 1])  # of the meanings that get examples, besides one
    first = dice.choice(meanings)
    senses = list(range(listed))
    examples = []
    tests = []
    class_of = np.array(meanings)
    for meaning in meanings:
        uses = np.flatnonzero(term.meanings == meaning).tolist()
        dice.shuffle(uses)
        is_taught = meaning == first or dice.random() < share
        if meaning >= listed and is_taught and dice.random() < 0.5:
            senses.append(meaning)
        elif meaning >= listed:
            class_of[meaning] = NO_SENSE
        tests += uses[:TESTS]
        examples += uses[TESTS:][: dice.choice([most, most, dice.randint(1, most)]) * is_taught]

    classes = class_of[term.meanings]  # (uses,)
    views = {view: term.views[view][examples] for view in view_names}
    lessons = WordLessons(classes[examples], views, term.doubts[examples])
    is_new = np.array(senses) >= listed
    logits = np.full((len(tests), len(senses)), -np.log(min(listed, 3)))
    logits[:, :listed] = term.log_chances[tests]
    log_chances = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    uses = {view: term.views[view][tests] for view in view_names}
    features = lesson_evidence.lesson_features(lessons, senses, is_new, uses, log_chances)
    choices = np.array([*senses, NO_SENSE])
    odds = np.outer(lesson_evidence.absence_odds(term.absent[tests], False), choices == NO_SENSE)
    for name, slope in lesson_evidence.absence_features(lessons, senses).items():
        features[name] = slope * odds
    features[OFFSET] = np.broadcast_to(choices == NO_SENSE, odds.shape)
    counts = np.bincount(term.meanings[examples], minlength=len(meanings))
    importance = (counts.clip(0, TELLING_EXAMPLES) + UNSEEN)[term.meanings[tests]]
    importance = importance * np.where(classes[tests] == NO_SENSE, ABSENT_SHARE, 1)
    return features, classes[tests, None] == choices, importance / importance.mean()


def fit_weights(terms, view_names):
    dice = random.Random(0)
    episodes = [episode(term, view_names, dice) for term in terms for _ in range(EPISODES)]
    names = tuple(episodes[0][0])
    features = np.vstack(
        [np.column_stack([own[name].ravel() for name in names]) for own, _, _ in episodes]
    )
    rights = [row for _, is_right, _ in episodes for row in is_right]
    bounds = bounds_of([len(row) for row in rights])
    importance = np.concatenate([own for _, _, own in episodes])
    limits = LIMITS | {name: VIEW_LIMITS for name in names if name.startswith(view_names)}
    choices = Choices(names, features, np.concatenate(rights), bounds)
    weights = fit(choices, names, importance=importance, limits=limits, decay=DECAY)
    del weights[OFFSET]
    return weights


def fit_all(judged_words, judged_acronyms):
    weights = {}
    for is_acronym, judged in (False, judged_words), (True, judged_acronyms):
        for source, view_names in VIEWS_OF_SOURCE.items():
            setting = setting_of(is_acronym, source)
            print(setting, end=": ", file=sys.stderr)
            terms = judged["contextual" if "encoder" in source else "default"]
            weights[setting] = fit_weights(terms, view_names)
    return weights


def main(semcor):
    wordnet = polysemy.load("wordnet")
    words, acronyms = make_terms(read_uses(semcor), wordnet.inventory, random.Random(0))
    write_fitted("lesson-weights", fit_all(judge(words, wordnet), judge(acronyms)))


if __name__ == "__main__":
    main(*sys.argv[1:])
