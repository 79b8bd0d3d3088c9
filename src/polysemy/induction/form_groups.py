"""Which of a corpus's forms are read together, and which headwords they may belong to."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from polysemy.induction.headwords import Selection, eligible
from polysemy.lexicon.lexicon import Senses
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array
from polysemy.text.corpus import Corpus
from polysemy.text.english import ALSO_NOUNS, FUNCTION_WORDS
from polysemy.text.language import lemma_of

NO_GROUP = -1
GRAMMAR = FUNCTION_WORDS.keys() - ALSO_NOUNS


class Group(NamedTuple):
    """What some forms have in common. "saw" may be of two headwords, and "saws" of one."""

    headwords: tuple[str, ...]
    seeds: Senses
    """The known senses that the forms can have."""


class FormGroups(NamedTuple):
    groups: list[Group]
    group_of_form: Array  # (forms,)
    counts: Array  # (groups,)

    def chances(self, limits: Array | float) -> Array:
        """For each form, the chance that gives its group about so many uses at most."""
        of_groups = np.append(limits / self.counts, 0)  # the last is for `NO_GROUP`
        chances: Array = of_groups[self.group_of_form]
        return chances


def group_forms(
    corpus: Corpus, seeds: Inventory | None, language: str, settings: Selection
) -> FormGroups:
    """Group the forms of every headword that may be common enough to get senses."""
    words, counts, word_of_form = corpus.vocabulary(lowercase=True, min_count=1)
    vocabulary = set(words)

    def group_of(word: str) -> Group:
        if language == "en" and word in GRAMMAR:
            return Group((), ())
        senses = seeds.lexicon.of_token[word] if seeds else ()
        if seeds and senses:
            return Group(tuple(dict.fromkeys(map(seeds.headword_of, senses))), senses)
        lemma = lemma_of(word, language).lower()
        is_own = lemma in vocabulary and not (seeds and lemma in seeds)
        return Group((lemma if is_own else word,), ())

    of_words = [group_of(word) for word in words]
    totals: Counter[str] = Counter()
    for group, count in zip(of_words, counts.tolist(), strict=True):
        totals.update(dict.fromkeys(group.headwords, count))
    headwords = sorted(totals, key=lambda word: (-totals[word], word))
    passed = eligible(headwords, np.array([totals[word] for word in headwords]), settings)
    wanted = {word for word, is_wanted in zip(headwords, passed, strict=True) if is_wanted}

    places: dict[Group, int] = {}
    group_of_word = [
        NO_GROUP if wanted.isdisjoint(group.headwords) else places.setdefault(group, len(places))
        for group in of_words
    ]
    group_of_form = np.array([*group_of_word, NO_GROUP])[word_of_form]
    group_counts = np.bincount(group_of_form + 1, corpus.counts, len(places) + 1)[1:]
    return FormGroups(list(places), group_of_form, group_counts)
