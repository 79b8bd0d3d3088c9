"""Lemmas and stems in any language; where a language has none, a word is its own."""

from collections.abc import Iterable
from functools import cache

import Stemmer

from polysemy.support.errors import PolysemyError


def language_code(language: str) -> str:
    """`pt` for "pt-BR"."""
    code = language.lower().replace("_", "-").partition("-")[0]
    if not (code.isalpha() and 2 <= len(code) <= 3):
        raise PolysemyError(
            f"Name the language by its ISO code, such as en or ru: not {language!r}."
        )
    return code


def lemma_of(word: str, language: str) -> str:
    """The word's dictionary form: "mouse" for "mice"."""
    if not (word.isalpha() and _has_lemmas(language)):
        return word
    from simplemma import lemmatize

    return lemmatize(word, language)


def is_ordinary(word: str, language: str) -> bool:
    """Whether the language has this word. In a language without a word list, any word may be."""
    if not word.isalpha():
        return False
    if not _has_lemmas(language):
        return True
    from simplemma import is_known

    return is_known(word, language)


def stems_of(words: Iterable[str], language: str) -> list[str]:
    """Each word's stem, in lower case."""
    # The stemmer refuses lone surrogates, which the round trip replaces.
    lowered = [word.lower().encode(errors="replace").decode() for word in words]
    try:
        stemmer = Stemmer.Stemmer(language, maxCacheSize=0)
    except KeyError:
        return lowered
    stems: list[str] = stemmer.stemWords(lowered)
    return stems


@cache
def _has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES
