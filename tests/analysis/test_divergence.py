import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon
from scipy.stats import false_discovery_control

from polysemy.analysis.divergence import (
    Kernel,
    divergence_of_shares,
    false_discovery_rates,
    largest_divergence,
    scores_of,
)
from polysemy.support.arrays import unit

SHARP = Kernel(0.5, 100)
COUNTS = st.lists(st.integers(0, 6), min_size=3, max_size=3).filter(any)


def divergence(*sides):
    """Of uses whose senses lie at right angles, from each side's count of each sense."""
    senses = np.concatenate([np.arange(len(counts)).repeat(counts) for counts in sides])
    side_of = np.arange(len(sides)).repeat([sum(counts) for counts in sides])
    return largest_divergence(
        np.eye(len(sides[0]))[senses], side_of, list(range(len(sides))), SHARP
    )


def by_chance(dice, sizes, shares):
    return divergence(*(dice.multinomial(size, shares) for size in sizes))


@given(COUNTS, COUNTS)
def test_plain_senses_give_the_jensen_shannon_divergence(first, second):
    expected = jensenshannon(first, second, base=2) ** 2
    found = divergence(np.array(first) * 50, np.array(second) * 50)
    assert found.excess == pytest.approx(expected, abs=0.03)
    shares = [np.array(counts) / sum(counts) for counts in (first, second)]
    assert divergence_of_shares(*shares) == pytest.approx(expected, abs=1e-9)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_rates_are_those_of_scipy(p_values):
    rates = false_discovery_rates(np.array(p_values))
    assert rates == pytest.approx(false_discovery_control(p_values))


@pytest.mark.parametrize("sizes", [(10, 10), (10, 100), (100, 100)])
def test_chance_is_no_change_at_any_size(sizes):
    dice = np.random.default_rng(0)
    found = [by_chance(dice, sizes, [0.4, 0.3, 0.2, 0.1]) for _ in range(300)]
    assert abs(np.mean([own.excess for own in found])) < 0.015
    assert np.mean([own.p_value() < 0.05 for own in found]) < 0.08


def test_a_small_certain_change_outranks_the_noise_of_many_senses():
    dice = np.random.default_rng(0)
    noise = [by_chance(dice, (20, 20), [0.125] * 8) for _ in range(200)]
    certain = divergence([400, 0], [360, 40])
    assert certain.distance < max(own.distance for own in noise)
    assert scores_of([certain, *noise]).argmax() == 0


def test_a_difference_within_the_margin_is_not_significant():
    found = divergence([400, 0], [360, 40])
    assert found.p_value(margin=0.03) < 1e-4
    assert found.p_value(margin=0.25) > 0.5


def test_differences_within_a_sense_count_little():
    vectors = unit(np.array([[1, 0.3, 0]] * 30 + [[1, 0, 0.3]] * 30))
    assert largest_divergence(vectors, np.arange(60) // 30, [0, 1], Kernel(0.7, 18)).distance < 0.05


def test_the_pair_that_differs_most_is_found():
    found = divergence([15, 15], [30, 0], [20, 10], [0, 30])
    assert (found.sides, found.pairs) == ((1, 3), 6)
