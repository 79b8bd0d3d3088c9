"""McNemar's test of whether two runs differ by more than chance."""

from collections.abc import Sequence

from scipy.stats import binom, chi2

from polysemy.evaluation.report import Measures
from polysemy.support.errors import PolysemyError


def mcnemar(first: Sequence[bool], second: Sequence[bool]) -> Measures:
    """Test whether two runs on the same instances differ by more than chance.

    Args:
        first: Whether each instance was right in one run, such as a `Report.correct`.
        second: The same for the other run.

    Returns:
        How many instances only each run had right, the chi-squared statistic, and three two-sided
        p-values.
    """
    if len(first) != len(second) or not len(first):
        raise PolysemyError(
            "McNemar's test needs two runs with right or wrong on the same instances."
        )
    pairs = list(zip(first, second, strict=True))
    only_first = sum(1 for in_first, in_second in pairs if in_first and not in_second)
    only_second = sum(1 for in_first, in_second in pairs if in_second and not in_first)
    differing = only_first + only_second
    statistic = (only_first - only_second) ** 2 / (differing or 1)

    # By chance alone, each instance that differs would go to either run on the toss of a coin.
    fewer = min(only_first, only_second)
    both_tails = 2 * float(binom.cdf(fewer, differing, 0.5))
    observed = float(binom.pmf(fewer, differing, 0.5))
    return {
        "only first right": only_first,
        "only second right": only_second,
        "chi-squared": statistic,
        "chi-squared p": float(chi2.sf(statistic, 1)),
        "exact p": min(both_tails, 1),
        "mid-p": min(both_tails - observed, 1),
    }
