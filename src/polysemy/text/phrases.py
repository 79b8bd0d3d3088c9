"""Joining words that belong together, such as `New_York`, into single tokens."""

from dataclasses import replace
from typing import TypedDict

import numpy as np

from polysemy.support.arrays import Array, index_of
from polysemy.support.files import writing
from polysemy.support.parallel import Workers
from polysemy.support.progress import stage
from polysemy.text.corpus import Corpus, mapped
from polysemy.text.pairs import Pairs, count_pairs
from polysemy.text.tokens import is_word

ROUNDS = 2
GRAMMAR_WORDS = 50


class Phrasing(TypedDict, total=False):
    phrases: bool
    """Learn phrases of up to four words, so that they get vectors and senses too."""
    phrase_threshold: float
    """The normalised PMI, up to 1, from which two words form a phrase."""
    min_count: int
    """Train vectors for words seen this often."""


def join_phrases(corpus: Corpus, settings: Phrasing, workers: Workers = None) -> Corpus:
    """Each round joins pairs of tokens, so two rounds make phrases of up to four words."""
    with stage("Learning phrases"):
        for round in range(ROUNDS):
            words, counts, word_of_form = corpus.vocabulary(True, settings["min_count"])
            # The commonest words are grammar: "of the" is frequent, but it is not a term.
            usable = np.array([*map(is_word, words), False])
            usable[: min(GRAMMAR_WORDS, len(words) // 100)] = False
            word_of_form = np.where(usable[word_of_form], word_of_form, -1).astype(np.int64)
            phrases = _collocations(corpus, word_of_form, counts, settings, workers)
            corpus = _joined(corpus, word_of_form, phrases, f"ids-{round}")
    return corpus


def _adjacent(words: Array) -> tuple[Array, Array]:
    """Where two usable words stand together, and a number for each such pair."""
    starts = np.flatnonzero((words[:-1] >= 0) & (words[1:] >= 0))
    return starts, words[starts] << 32 | words[starts + 1]


def _collocations(
    corpus: Corpus, word_of_form: Array, counts: Array, settings: Phrasing, workers: Workers = None
) -> Array:
    """The pairs that are phrases, sorted, and then a number above any pair to end a search."""
    pairs = (_adjacent(word_of_form[ids])[1] for _, ids in corpus.blocks())
    events = ((pair, np.zeros(len(pair), np.int32)) for pair in pairs)
    total = float(corpus.counts.sum())

    def sift(pairs: Pairs) -> Array:
        keys, _, together = pairs
        pmi = np.log(together * total / counts[keys >> 32] / counts[keys & 0xFFFFFFFF])
        strong = pmi >= settings["phrase_threshold"] * np.log(total / together)
        found: Array = keys[strong & (together >= settings["min_count"])]
        return found

    found = count_pairs(events, len(corpus.ids) // 3, corpus.folder, sift, workers)
    return np.sort(np.concatenate([*found, [np.iinfo(np.int64).max]]))


def _joined(corpus: Corpus, word_of_form: Array, phrases: Array, name: str) -> Corpus:
    forms = index_of(corpus.forms)
    path = corpus.folder / name
    with writing(path), path.open("wb") as file:
        for _, block in corpus.blocks():
            ids = block.copy()
            starts, pairs = _adjacent(word_of_form[block])
            starts = starts[phrases[phrases.searchsorted(pairs)] == pairs]
            # Of pairs that overlap, take the first, the third and so on.
            opens_run = np.diff(starts, prepend=-2) > 1
            run_starts = np.maximum.accumulate(np.where(opens_run, starts, 0))
            starts = starts[(starts - run_starts) % 2 == 0]
            spelled = zip(ids[starts].tolist(), ids[starts + 1].tolist(), strict=True)
            joined = (f"{corpus.forms[first]}_{corpus.forms[second]}" for first, second in spelled)
            ids[starts] = [forms.setdefault(form, len(forms)) for form in joined]
            file.write(np.delete(ids, starts + 1).tobytes())
    return replace(corpus, forms=list(forms), ids=mapped(path, np.uint32))
