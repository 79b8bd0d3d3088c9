"""What a word's first letter says about its sense: "Apple" is seldom a fruit."""

from polysemy.support.arrays import Array, Memo


def case_of(token: str) -> int:
    """1 for a capital, -1 for a small letter, 0 for neither."""
    return token[:1].isupper() - token[:1].islower()


def continues_sentence(token: str) -> bool:
    """Whether a capital after this token would say something about the word that has it."""
    return token == "," or token.islower()


def case_likelihood(capitalised: Array, cases: Array) -> Array:
    """The probability of these cases for senses that have a capital at these rates.

    A case of 0 says nothing, and is as likely under one sense as under another.
    """
    likelihoods: Array = 0.5 + cases * (capitalised - 0.5)
    return likelihoods


CASE_OF = Memo(case_of, 50_000)
CONTINUES_SENTENCE = Memo(continues_sentence, 50_000)
