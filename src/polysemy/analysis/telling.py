"""The words that mark out each group of a word's uses."""

from collections import Counter
from collections.abc import Collection
from itertools import chain, islice

import numpy as np

from polysemy.senses.sense import LABEL_WORDS
from polysemy.support.arrays import Array, top
from polysemy.tagging.batch import Batch
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.grammar_words import grammar_words
from polysemy.text.language import stems_of
from polysemy.text.tokens import is_word

WINDOW = 12
TELLING_WORDS = 20


def function_words(language: str) -> Collection[str]:
    return FUNCTION_WORDS if language == "en" else grammar_words(language).words


def telling_words(batch: Batch, groups: list[Array], language: str) -> list[dict[str, float]]:
    """Words that each group of targets has far more often than the rest and ordinary text do."""
    tokens = [token.lower() for token in batch.tokens]
    dull = {*function_words(language), *(tokens[first] for first in batch.first.tolist())}
    lows = np.maximum(batch.first - WINDOW, batch.low).tolist()
    highs = np.minimum(batch.last + WINDOW, batch.high).tolist()
    contexts = [
        set(tokens[low:first] + tokens[last:high]) - dull
        for low, first, last, high in zip(lows, batch.first, batch.last, highs, strict=True)
    ]
    totals = Counter(chain.from_iterable(contexts))
    vectors = batch.inventory.working_space.vectors

    bags = []
    for members in groups:
        size = len(members)
        count = Counter(chain.from_iterable(contexts[member] for member in members.tolist()))
        words = sorted(filter(is_word, count))
        inside = np.array([count[word] for word in words])
        everywhere = np.array([totals[word] for word in words])
        rows = vectors.rows(words)
        usual = WINDOW * vectors.frequencies[rows] * (rows >= 0)
        expected = (everywhere - inside + 1) / (len(batch) - size + 100) + usual
        surprise = np.log(1 + inside / size / expected)
        scores = inside * surprise * (inside / everywhere) / (1 + 100 * usual)
        best = top(scores, TELLING_WORDS)
        bags.append({words[place]: float(scores[place] / size) for place in best})
    return bags


def labels_of(word: str, batch: Batch, groups: list[Array], language: str) -> list[str]:
    """For each group its first telling words, one for each stem."""
    [own_stem] = stems_of([word], language)
    labels = []
    for bag in telling_words(batch, groups, language):
        distinct: dict[str, str] = {}
        for stem, telling in zip(stems_of(bag, language), bag, strict=True):
            is_letter = len(telling) == 1 and telling.isascii()
            if stem != own_stem and not is_letter:
                distinct.setdefault(stem, telling)
        labels.append(", ".join(islice(distinct.values(), LABEL_WORDS)) or "no telling words")
    return labels
