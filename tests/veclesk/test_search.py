from itertools import combinations, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from polysemy.support.arrays import bounds_of, groups
from polysemy.veclesk.search import Problem, search

DOCUMENTS = st.lists(
    st.lists(st.sets(st.integers(0, 7)), min_size=1, max_size=3), min_size=1, max_size=4
)


def score(senses):
    return sum(len(first & second) for first, second in combinations(senses, 2))


def solve(words, algorithm, seed=0, flights=5_000):
    senses = [sense for word in words for sense in word]
    starts = bounds_of(list(map(len, senses))).astype(np.int32)
    terms = np.array([term for sense in senses for term in sense], np.int32)
    bounds = bounds_of(list(map(len, words)))
    problem = Problem(starts, terms, np.arange(len(senses)), bounds, np.zeros(16))
    gains = search(problem, algorithm, flights, seed)
    return [word[gains[own].argmax()] for word, own in zip(words, groups(bounds), strict=True)]


@given(DOCUMENTS)
def test_cuckoo_finds_the_best_choice_in_a_small_document(words):
    assert score(solve(words, "cuckoo")) == max(map(score, product(*words)))


@given(DOCUMENTS)
def test_annealing_ends_where_no_single_change_helps(words):
    chosen = solve(words, "annealing")
    for at, word in enumerate(words):
        assert all(
            score([*chosen[:at], sense, *chosen[at + 1 :]]) <= score(chosen) for sense in word
        )


def test_ties_fall_by_the_seed_and_not_by_order():
    picks = [min(solve([[{1}, {2}], [{3}]], "annealing", seed)[0]) for seed in range(20)]
    assert set(picks) == {1, 2}
    assert picks[3] == min(solve([[{1}, {2}], [{3}]], "annealing", 3)[0])


def test_cuckoo_needs_its_flights():
    words = [[{0}, {word}] for word in range(1, 9)]
    assert score(solve(words, "cuckoo")) == 28
    assert score(solve(words, "cuckoo", flights=0)) < 28


def test_annealing_finds_what_climbing_alone_misses():
    """Without the cooling sweeps, words commit too early and the total falls further short."""
    rng = np.random.default_rng(0)
    shortfall = 0
    for _ in range(60):
        senses = [set(rng.choice(16, 3, replace=False).tolist()) for _ in range(18)]
        words = [senses[at : at + 3] for at in range(0, 18, 3)]
        best = max(score(choice) for choice in product(*words))
        shortfall += best - score(solve(words, "annealing"))
    assert shortfall <= 4
