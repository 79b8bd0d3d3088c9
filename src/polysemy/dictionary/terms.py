"""A glossary's terms and their other names, as people type them."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from polysemy.support.errors import warn
from polysemy.text.acronyms import looks_like_acronym, misfit, opening_long_form, words_of

BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
LONGEST_ABBREVIATION = 7
"""A longer word before a full stop is not a shortened one, as "approx." is."""
ROMAN_NUMERAL = re.compile("[IVX]+")


class Term(NamedTuple):
    place: str
    """Its file and line, for messages."""
    word: str
    aliases: list[str]
    definition: str


def term_of(place: str, cell: str, aliases: list[str], definition: str) -> Term:
    """The term in a cell, which may also hold its acronym, its long form or its field."""
    word = _without_stray_mark(cell)
    match = BRACKETED.fullmatch(word)
    if not match:
        return Term(place, word, aliases, definition)
    outer = match[1].strip()
    inner = match[2].strip()
    for acronym, long_form in (inner, outer), (outer, inner):
        if _abbreviates(acronym, long_form):
            return Term(place, acronym, [long_form, *aliases], definition or long_form)
    if looks_like_acronym(inner):
        warn(
            f"{place}: {inner!r} does not seem to be short for {outer!r}, so it is read as a note. "
            "If it is another name, put it in a column called aliases."
        )
    return Term(place, outer, aliases, definition and f"({inner}) {definition}")


def _without_stray_mark(word: str) -> str:
    """A list's punctuation is no part of a term, but the stop of "etc." and "P.O." is."""
    word = word.rstrip(",;: ") or word
    stem = word.removesuffix(".")
    if "." in stem or not stem:
        return word
    is_whole = looks_like_acronym(stem) or stem.endswith(")")
    return stem if is_whole or len(stem.split()[-1]) > LONGEST_ABBREVIATION else word


def _abbreviates(short: str, long: str) -> bool:
    """Also where the letters come from another language, as in "Nothing by mouth (NPO)"."""
    if " " in short or len(short) >= len(long):
        return False
    if misfit(short, long) < inf:
        return looks_like_acronym(short) or len(words_of(long)) > 1
    if not looks_like_acronym(short) or ROMAN_NUMERAL.fullmatch(short):
        return False
    is_long_enough = len(words_of(long)) > 1 or len(short) > 2
    has_same_start = short[0].lower() == long[0].lower() and is_long_enough
    return has_same_start or len(words_of(long)) == len(short) > 2


def with_one_spelling(terms: Sequence[Term]) -> list[Term]:
    """The terms, with a "pm" that is spelled out as an acronym filed under the glossary's "PM".

    Any other such pair may be meant, as "ms" and "MS" are, so it stays apart and is named.
    """
    acronyms = {term.word.lower(): term for term in reversed(terms) if term.word.isupper()}
    settled = []
    for term in terms:
        twin = acronyms.get(term.word.lower())
        if twin is None or twin.word == term.word or len(term.word) == 1:
            settled.append(term)
        elif _is_spelled_out(term):
            settled.append(term._replace(word=twin.word, aliases=[*term.aliases, term.word]))
        else:
            settled.append(term)
            warn(
                f"{term.place}: {term.word!r} and {twin.word!r} are read as two terms, which "
                "their capitals tell apart. If they are one, spell them alike."
            )
    return settled


def _is_spelled_out(term: Term) -> bool:
    names = [opening_long_form(term.word, term.definition), *term.aliases]
    return any(misfit(term.word, name) == 0 for name in names)
