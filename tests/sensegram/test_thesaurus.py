import math
import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from polysemy import Document, PolysemyError, Thesaurus, WordVectors
from polysemy.api.recipe import DEFAULT
from polysemy.sensegram.jobimtext import by_features, log_likelihood
from polysemy.support.arrays import unit
from polysemy.text import pairs
from polysemy.text.corpus import Corpus, documents_in
from polysemy.vectors import cosine


@given(st.integers(1, 200), st.integers(1, 12) | st.just(300), st.integers(1, 3))
def test_tiles_find_what_a_full_sort_finds(size, count, workers):
    # Small whole numbers give exact products, and many ties.
    matrix = np.random.default_rng(size).integers(-9, 10, (size, 4)).astype("f")
    products, count = matrix @ matrix.T, min(count, size - 1)
    np.fill_diagonal(products, -np.inf)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"BAND": 32, "TILE": 16, "SMALL": 40, "SAMPLE_SHARE": 0.4}.items():
            patch.setattr(cosine, name, value)
        neighbours, scores = cosine.nearest(matrix, count, workers)
    assert np.array_equal(neighbours, np.argsort(-products, kind="stable")[:, :count])
    assert np.array_equal(scores, np.take_along_axis(products, neighbours, 1))


def test_a_vocabulary_below_n_and_the_file(tmp_path):
    vectors = WordVectors(["ash", "yew", "twin"], np.array([[3, 4], [0, 2], [3, 4]]))
    Thesaurus.by_cosine(vectors).write(tmp_path / "graph")
    neighbours = Thesaurus.read(tmp_path / "graph")["ash"]
    assert list(neighbours) == ["twin", "yew"]
    assert list(neighbours.values()) == pytest.approx([1, unit(vectors["ash"])[1]])


def test_a_file_in_any_order(write):
    path = write("t", "word\tneighbour\tscore\na\tb\t1\nb\ta\t1\na\ta\t9\na\tc d\t5\na\tb\t1\n")
    assert list(Thesaurus.read(path)["a"].items()) == [("c d", 5), ("b", 1)]
    with pytest.raises(PolysemyError, match="line 2"):
        Thesaurus.read(write("t", "a\tb\t1\na\tc\tmany\n"))


def everything(words, counts):
    return np.ones(len(words), bool)


@pytest.mark.parametrize("kind", ["trigram", "bigram"])
def test_jobimtext_matches_a_plain_count(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(pairs, "SHARD", 500)
    dice = random.Random(0)
    lines = [dice.choices("abcdefghijklmnop", range(1, 17), k=9) for _ in range(300)]
    both = Counter()
    for line in lines:
        for left, word, right in zip(["", *line], line, [*line[1:], ""], strict=False):
            features = [(left, right)] if kind == "trigram" else [(left, None), (None, right)]
            both.update((word, feature) for feature in features)
    words, totals, sharers, kept = Counter(), Counter(), Counter(), defaultdict(set)
    for (word, feature), count in both.items():
        words[word] += count
        totals[feature] += count
        sharers[feature] += 1
    for (word, feature), count in both.items():
        if (
            math.log2(both.total() * count / words[word] / totals[feature]) > 0
            and 1 < sharers[feature] <= 15
        ):
            kept[word].add(feature)
    corpus = Corpus.spool([Document(" ".join(line)) for line in lines], tmp_path)
    thesaurus = by_features(corpus, kind, everything, 200, DEFAULT | {"words_per_feature": 15})
    for word in words:
        shared = {other: len(kept[word] & kept[other]) for other in words if other != word}
        assert thesaurus[word] == {other: count for other, count in shared.items() if count >= 2}
    pruned = by_features(
        corpus, kind, everything, 200, DEFAULT | {"features_per_word": 5, "shared_features": 1}
    )
    assert pruned.scores.max() <= 5


def test_log_likelihood_is_signed_g_squared():
    for both, sign in (8, 1), (1, -1):
        table = [[both, 20 - both], [30 - both, 150 + both]]
        expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert log_likelihood(*np.array([both, 20, 30]), 200) == pytest.approx(sign * expected)


def test_dependencies_come_from_conllu(write, tmp_path):
    clauses = [(n, v) for n in ("cat", "dog") for v in ("eats", "barks")] + [("car", "rusts")] * 4
    tree = "1\t{}\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\t{}\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
    path = write("a.conllu", "".join(tree.format(*clause) for clause in clauses))
    thesaurus = by_features(
        Corpus.spool(documents_in(path), tmp_path), "dependency", everything, 9, DEFAULT
    )
    assert (thesaurus["cat"], thesaurus["eats"], thesaurus["car"]) == ({"dog": 2}, {"barks": 2}, {})
    with pytest.raises(PolysemyError, match="--parser"):
        by_features(Corpus.spool([Document("a b")], tmp_path), "dependency", everything, 9, DEFAULT)
