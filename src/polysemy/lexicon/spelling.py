"""Which differences of case and accent are harmless, and which tell words apart."""

import re
import unicodedata

from polysemy.text.document import Document
from polysemy.text.language import is_ordinary

_ACCENT = re.compile("[\u0300-\u036f\u0653-\u0655]")  # with the hamza, which Arabic often omits
SHOUT_REACH = 4
"""How many tokens on each side show whether a text is in capitals."""


def spellings(word: str) -> list[str]:
    """The spellings to look a word up under, its own first."""
    lowered = word.lower()
    found = [word, lowered, lowered.replace("-", "_")]
    capitalised = word.capitalize()
    # Never the word in capitals, so that an entry for IT leaves "it" alone, and one for A "a".
    if not capitalised.isupper():
        found.append(capitalised)
    return list(dict.fromkeys(found))


def without_accents(word: str) -> str:
    """`cafe` for "café"."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word)))


def folded(word: str) -> str:
    """What is left of a word without its case and its accents: `massstab` for "Maßstab"."""
    return without_accents(word.casefold())


def acronym_singulars(word: str) -> list[str]:
    """What the word is the plural of, if it is that of an acronym: CDs, mRNAs, OSes."""
    singulars = []
    for ending in ("s", "es"):
        singular = word.removesuffix(ending)
        if singular != word and len(singular) > 1 and singular[-1].isupper():
            singulars.append(singular)
    return singulars


def has_inner_capital(word: str) -> bool:
    """Whether it is spelled as AIDS, ToM and mRNA are, and not as a name or a plain word is."""
    return any(part[1:] != part[1:].lower() for part in re.split("[- ]", word))


def is_unlike_a_word(token: str) -> bool:
    """Whether it is written as no plain word is, like "MRI", "mRNA" and "B12"."""
    return has_inner_capital(token) or not token.isalpha()


def is_symbol(word: str) -> bool:
    """Whether it is an acronym, or is as short as the symbols of chemistry are."""
    return has_inner_capital(word) or (len(word) <= 2 and word != word.lower())


def term_headword(term: str) -> str:
    """A glossary's acronyms keep their case, so that an entry for IT leaves "it" alone."""
    is_shouted_phrase = " " in term and len(term) > 8
    is_acronym = term.isupper() and len(term) > 1 and not is_shouted_phrase
    return term if is_acronym else term.lower()


def may_spell(written: str, term: str, pos: str, language: str) -> bool:
    """Whether a written word may stand for a glossary's term, given the capitals of both.

    Args:
        written: The word in the text.
        term: The term as the glossary spells it.
        pos: The part of speech of the inflection that leads from the one to the other, if any.
        language: The ISO code of the glossary's language.
    """
    if term == term.lower() or written.startswith(term):
        return pos != "v" or term == term.lower()
    if pos == "v" or len(term) == 1:
        return False  # a name has no tenses, so "went" is not Go
    if has_inner_capital(term) and not written.isupper():
        # "phd" is PhD, but "Tom" is not ToM, and two letters can stand for too much.
        return len(written) > 2 and not is_ordinary(written.lower(), language)
    return True


def is_shouted(document: Document, at: int) -> bool:
    """Whether most words around this token are in capitals, so that its own say nothing."""
    tokens = document.tokens
    around = tokens[max(at - SHOUT_REACH, 0) : at] + tokens[at + 1 : at + 1 + SHOUT_REACH]
    words = [token for token in around if len(token) > 1 and token.isalpha()]
    in_capitals = sum(word.isupper() for word in words)
    return 3 * in_capitals >= 2 * len(words) > 0
