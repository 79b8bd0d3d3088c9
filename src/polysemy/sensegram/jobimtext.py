"""JoBimText: words are alike by the number of significant context features that they share."""

from collections.abc import Callable
from itertools import chain
from typing import Literal, TypedDict

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from polysemy.sensegram import features
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.support.arrays import Array, bounds_of, index_of, top
from polysemy.support.bags import row_of
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import stage, track
from polysemy.text.corpus import Corpus
from polysemy.text.pairs import Pairs, count_pairs

BLOCK = 256


class Features(TypedDict, total=False):
    lowercase: bool
    """Give "Apple" and "apple" one vector."""
    parser: str | None
    """The spaCy model that parses plain text for dependency features."""
    significance: Literal["lmi", "pmi", "ll"]
    """JoBimText: how a word's features are ranked."""
    feature_count: int
    """JoBimText: keep features seen this often."""
    words_per_feature: int
    """JoBimText: drop features that more words than this have."""
    features_per_word: int
    """JoBimText's p: keep each word's best features."""
    shared_features: int
    """JoBimText: neighbours share at least this many features."""


def pmi(both: Array, word: Array, feature: Array, total: float) -> Array:
    """Pointwise mutual information, from the counts of pairs, their words and their features."""
    bits: Array = np.log2(total * both / word / feature)
    return bits


def lmi(both: Array, word: Array, feature: Array, total: float) -> Array:
    """Lexicographer's mutual information, which favours frequent pairs."""
    weighted: Array = both * pmi(both, word, feature, total)
    return weighted


def log_likelihood(both: Array, word: Array, feature: Array, total: float) -> Array:
    """G² of the two-by-two table; negative if the pair is rarer than expected."""
    cells = both, word - both, feature - both, total - word - feature + both
    margins = word, total - word, feature, total - feature
    statistic = sum(xlogy(n, n) for n in (*cells, total)) - sum(xlogy(n, n) for n in margins)
    signed: Array = 2 * statistic * np.sign(pmi(both, word, feature, total))
    return signed


MEASURES = {"pmi": pmi, "lmi": lmi, "ll": log_likelihood}


def by_features(
    corpus: Corpus,
    kind: str,
    choose_words: Callable[[list[str], Array], Array],
    count: int,
    settings: Features,
    workers: Workers = None,
) -> Thesaurus:
    """`choose_words` says, from the words and their counts, which belong in the thesaurus."""
    words, counts, word_of_form = corpus.vocabulary(settings["lowercase"], 1)
    chosen = np.flatnonzero(choose_words(words, counts))
    if kind == "dependency":
        index = index_of(words)
        events = features.dependencies(corpus, index, settings["lowercase"], settings["parser"])
    elif kind == "trigram":
        events = features.trigrams(corpus, word_of_form)
    else:
        events = features.bigrams(corpus, word_of_form)
    with stage("Counting features"):
        profiles = _best_features(events, corpus, chosen, len(words), settings, workers)
    if not profiles.nnz:
        raise PolysemyError("No two words share a feature. Give more text, or lower --sense-count.")
    sharing = profiles.T.tocsr()  # (features, words)

    def nearest(rows: slice) -> list[tuple[Array, Array]]:
        shared = profiles[rows] @ sharing  # (rows, words)
        found = []
        for row in range(rows.start, rows.stop):
            others, scores = row_of(shared, row - rows.start)
            kept = np.flatnonzero((scores >= settings["shared_features"]) & (others != row))
            # Ties go to the commoner word.
            best = kept[top(scores[kept] - others[kept] / len(chosen), count)]
            found.append((others[best], scores[best]))
        return found

    spans = blocks(len(chosen), BLOCK)
    results = track(run(nearest, spans, workers), "Finding neighbours", len(spans))
    neighbours, scores = zip(*chain.from_iterable(results), strict=True)
    return Thesaurus(
        words=[words[word] for word in chosen],
        bounds=bounds_of([len(own) for own in scores]),
        neighbours=np.concatenate(neighbours),
        scores=np.concatenate(scores),
    )


def _best_features(
    events: features.Events,
    corpus: Corpus,
    chosen: Array,
    vocabulary: int,
    settings: Features,
    workers: Workers,
) -> csr_array:
    """Chosen words by features. Significance comes from the counts before any pruning."""
    seen = np.zeros(vocabulary + 1)  # the last place takes a parser's tokens that are not ours
    row_of_word = np.full(vocabulary + 1, -1, np.int32)
    row_of_word[chosen] = np.arange(len(chosen))

    def counted() -> features.Events:
        for keys, words in events:
            seen[:] += np.bincount(np.minimum(words, vocabulary), minlength=len(seen))
            yield keys, words

    def sift(pairs: Pairs) -> tuple[Array, Array, Array]:
        keys, words, both = pairs
        words = np.minimum(words, vocabulary)
        _, feature, sharers = np.unique(keys, return_inverse=True, return_counts=True)
        totals = np.bincount(feature, both)
        useful = (
            (totals >= settings["feature_count"])
            & (sharers > 1)
            & (sharers <= settings["words_per_feature"])
        )
        kept = np.flatnonzero(useful[feature] & (row_of_word[words] >= 0))
        measure = MEASURES[settings["significance"]]
        significance = measure(both[kept], seen[words[kept]], totals[feature[kept]], seen.sum())
        positive = significance > 0
        kept = kept[positive]
        return row_of_word[words[kept]], keys[kept], significance[positive].astype(np.float32)

    # The best entries so far. Pruning after each shard keeps memory bounded.
    rows = np.zeros(0, np.int32)
    columns = np.zeros(0, np.int64)
    scores = np.zeros(0, np.float32)
    shards = count_pairs(counted(), len(corpus.ids), corpus.folder, sift, workers)
    for new_rows, new_columns, new_scores in shards:
        rows = np.append(rows, new_rows)
        columns = np.append(columns, new_columns)
        scores = np.append(scores, new_scores)
        best = _best_of_each(rows, columns, scores, settings["features_per_word"])
        rows = rows[best]
        columns = columns[best]
        scores = scores[best]
    distinct, columns = np.unique(columns, return_inverse=True)
    ones = np.ones(len(rows), np.float32)
    return csr_array((ones, (rows, columns.astype(np.int32))), (len(chosen), len(distinct)))


def _best_of_each(rows: Array, columns: Array, scores: Array, limit: int) -> Array:
    """Whether each entry is among its row's best. Only rows that overflow are sorted."""
    crowded = np.flatnonzero(np.bincount(rows)[rows] > limit)
    order = crowded[np.lexsort((columns[crowded], -scores[crowded], rows[crowded]))]
    kept = np.ones(len(rows), bool)
    rank_in_row = np.arange(len(order)) - rows[order].searchsorted(rows[order])
    kept[order] = rank_in_row < limit
    return kept
