"""McNemar's test of whether two runs differ by more than chance."""

from collections.abc import Sequence

from scipy.stats import binom, chi2

from polysemy.evaluation.report import Measures
from polysemy.support.errors import PolysemyError


def mcnemar(first: Sequence[bool], second: Sequence[bool]) -> Measures:
    """Two-sided p-values from whether each instance was right in each run."""
    if len(first) != len(second) or not len(first):
        raise PolysemyError(
            "McNemar's test needs two runs with right or wrong on the same instances."
        )
    only_first = sum(bool(a and not b) for a, b in zip(first, second, strict=True))
    only_second = sum(bool(b and not a) for a, b in zip(first, second, strict=True))
    fewer, differing = min(only_first, only_second), only_first + only_second
    statistic = (only_first - only_second) ** 2 / (differing or 1)
    tail = 2 * float(binom.cdf(fewer, differing, 0.5))
    return {
        "only first right": only_first,
        "only second right": only_second,
        "chi-squared": statistic,
        "chi-squared p": float(chi2.sf(statistic, 1)),
        "exact p": min(tail, 1),
        "mid-p": min(tail - float(binom.pmf(fewer, differing, 0.5)), 1),
    }
