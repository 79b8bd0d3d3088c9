import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from polysemy.support.arrays import Strings, bounds_of, groups, ranges, shares, softmax

GROUPS = st.lists(st.lists(st.integers(0, 9), min_size=1), min_size=1)


@given(st.lists(st.text()))
def test_packed_strings_come_back(strings):
    packed = Strings.of(strings)
    assert list(packed) == strings
    assert [packed[index] for index in range(len(packed))] == strings


@given(GROUPS)
def test_grouped_arithmetic_agrees_with_a_loop(lists):
    values = np.concatenate(lists).astype(float)
    bounds = bounds_of([len(group) for group in lists])
    for group in groups(bounds):
        own = values[group]
        assert np.allclose(softmax(values, bounds)[group], np.exp(own) / np.exp(own).sum())
        expected = own / own.sum() if own.any() else 1 / len(own)
        assert np.allclose(shares(values, bounds)[group], expected)


def test_ranges_follow_one_another():
    assert ranges(np.array([5, 2, 0]), np.array([7, 2, 3])).tolist() == [5, 6, 0, 1, 2]
