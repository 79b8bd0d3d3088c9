"""Acronyms and their long forms: whether one spells the other, and where a text says so."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.tokens import normalize

LONGEST_ACRONYM = 12
LETTERS_OF_A_COMPOUND = 4
"""A word lends a letter for every so many of its own: three to ECG, but "chest" only one."""
MOST_SKIPPED = 1
"""So many content words of a long form may lend no letter."""
SKIP_COST = 1.5
"""Of a content word that lends no letter, where a letter from inside a word costs 1."""
ARTICLES = ("a", "an", "the")
SOUNDS_LIKE = {"to": "2", "two": "2", "three": "3", "for": "4", "four": "4", "cross": "x"}
JOINERS = frozenset({"-", "–", "/", "&", "'s", "’s"})
QUOTES = frozenset("\"'“”‘’*")
BRACKETS = {"(": ")", "[": "]", "（": "）"}
LEAD_INS = frozenset({"the", "or", "hereafter", "hereinafter", "aka", "abbreviated"})
EXPLAINERS = (["stands", "for"], ["stand", "for"], ["is", "short", "for"], ["means"], ["="])

_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_CLAUSE_END = re.compile(r"[,:;(]|\.(?:\s|$)|\s[-–—]+\s|—")
_MAY_DEFINE = re.compile(r"[(\[（=]|stands? for|short for|means")


class Definition(NamedTuple):
    """A place where a document spells an acronym out."""

    acronym: str
    """In the singular, and without stops."""
    long_form: str
    first: int
    """The long form's first token."""
    last: int
    """The token after its last."""
    at: int
    """The acronym's token."""
    is_clear: bool
    """False if the letters may agree by chance, as in "with contrast (CT)"."""


def looks_like_acronym(word: str) -> bool:
    """Whether it is written as CT, mRNA, PhD and R&D are, and not as a plain word or a name."""
    has_inner_capital = any(part[1:] != part[1:].lower() for part in word.split("-"))
    return has_inner_capital and " " not in word and len(word) <= LONGEST_ACRONYM


def bare(acronym: str) -> str:
    """CT for "C.T." and for "CTs"."""
    word = normalize(acronym).replace(".", "")
    return word[:-1] if word.endswith("s") and word[-2:-1].isupper() and len(word) > 2 else word


def words_of(phrase: str) -> list[str]:
    """The phrase's words in lower case, with hyphenated ones apart."""
    return _WORD.findall(_POSSESSIVE.sub("", normalize(phrase).lower()))


def misfit(acronym: str, phrase: str) -> float:
    """0 if the acronym has the phrase's initials, more if it fits loosely, and else infinity."""
    letters = "".join(words_of(bare(acronym)))
    words = words_of(phrase)
    if not (2 <= len(letters) <= LONGEST_ACRONYM and 0 < len(words) <= 2 * len(letters) + 1):
        return inf
    if words[0] in ARTICLES or all(word in FUNCTION_WORDS for word in words):
        return inf

    @cache
    def cost(letter: int, place: int, skips: int) -> float:
        """Of spelling the letters from this one on with the words from this place on."""
        if place == len(words):
            return 0 if letter == len(letters) else inf
        word = words[place]
        costs = [
            lent - 1 + cost(letter + lent, place + 1, skips)
            for lent in range(1, _most_lent(word, letters[letter:]) + 1)
        ]
        if 0 < place < len(words) - 1:
            if word in FUNCTION_WORDS:
                costs.append(cost(letter, place + 1, skips))
            elif skips < MOST_SKIPPED:
                costs.append(SKIP_COST + cost(letter, place + 1, skips + 1))
        return min(costs, default=inf)

    return cost(0, 0, 0)


def _most_lent(word: str, letters: str) -> int:
    """How many of the first letters this word can give: its initial, and others in order."""
    initials = (word[0], SOUNDS_LIKE.get(word), "x" if word.startswith("ex") else None)
    if not letters or letters[0] not in initials:
        return 0
    if letters.startswith(word):  # an acronym or a number within the long form
        return len(word)
    rest = iter(word[1:])
    lent = 1
    for letter in letters[1 : max(len(word) // LETTERS_OF_A_COMPOUND, 1)]:
        if letter not in rest:
            break
        lent += 1
    return lent


def opening_long_form(acronym: str, definition: str) -> str:
    """The long form with which a definition starts, or else nothing."""
    words = _CLAUSE_END.split(definition, maxsplit=1)[0].split()
    if words and words[0].lower() in ARTICLES:
        words = words[1:]
    clause = " ".join(words)
    if misfit(acronym, clause) < inf:
        return clause
    # Where no mark ends it, as in "Project manager who plans work", only initials show it.
    starts = (" ".join(words[:size]) for size in range(2, min(len(words), 2 * LONGEST_ACRONYM)))
    return next((start for start in starts if misfit(acronym, start) == 0), "")


def long_forms(names: Sequence[str], definition: str) -> list[str]:
    """What a glossary's entry spells its acronyms out as, among its names or in its definition."""
    forms = []
    for acronym in filter(looks_like_acronym, names):
        forms += [name for name in names if len(name) > len(acronym) and _spells(acronym, name)]
        forms.append(opening_long_form(acronym, definition))
    return [form for form in dict.fromkeys(forms) if form]


def _spells(acronym: str, name: str) -> bool:
    return not looks_like_acronym(name) and misfit(acronym, name) < inf


def definitions_in(document: Document) -> list[Definition]:
    """Each "long form (SF)", "SF (long form)" and "SF stands for long form", in order."""
    if not _MAY_DEFINE.search(document.text):
        return []
    definitions = []
    for at, token in enumerate(document.tokens):
        if token[1:] != token[1:].lower() and looks_like_acronym(token):
            spans = list(_possible_long_forms(document.tokens, at))
            phrases = [document.text[slice(*document.span(*span))] for span in spans]
            misfits = [misfit(token, phrase) for phrase in phrases]
            if min(misfits, default=inf) < inf:
                best = misfits.index(min(misfits))
                acronym = bare(token)
                is_clear = misfits[best] == 0 or len(acronym) > 2
                long_form = " ".join(phrases[best].split())
                definitions.append(Definition(acronym, long_form, *spans[best], at, is_clear))
    return definitions


def _possible_long_forms(tokens: Sequence[str], at: int) -> Iterator[tuple[int, int]]:
    """The runs of tokens that stand where a long form of this acronym would, shortest first."""
    reach = 3 * len(tokens[at])
    before = _past(tokens, at, -1, QUOTES | LEAD_INS)
    after = _past(tokens, at, 1, QUOTES)
    opening = _token(tokens, before)
    following = _token(tokens, after)

    if opening in BRACKETS and following in (BRACKETS[opening], ",", ";"):
        last = _past(tokens, before, -1, QUOTES) + 1
        firsts = _phrase_tokens(tokens, last - 1, -1, reach)
        yield from ((first, last) for first in firsts if tokens[first] not in JOINERS)
    if following in BRACKETS:
        first = _past(tokens, after, 1, QUOTES | LEAD_INS)
        for end in _phrase_tokens(tokens, first, 1, reach)[-1:]:
            if _token(tokens, _past(tokens, end, 1, QUOTES)) in (BRACKETS[following], ",", ";"):
                yield first, end + 1
    for explainer in EXPLAINERS:
        if tokens[after : after + len(explainer)] == explainer:
            first = _past(tokens, after + len(explainer) - 1, 1, QUOTES | set(ARTICLES))
            yield from ((first, end + 1) for end in _phrase_tokens(tokens, first, 1, reach))


def _token(tokens: Sequence[str], at: int) -> str:
    return tokens[at] if 0 <= at < len(tokens) else ""


def _past(tokens: Sequence[str], at: int, step: int, skipped: frozenset[str]) -> int:
    """The next place in this direction whose token is not one of those to be skipped."""
    at += step
    while _token(tokens, at) in skipped:
        at += step
    return at


def _phrase_tokens(tokens: Sequence[str], start: int, step: int, reach: int) -> list[int]:
    """The places from `start` on in this direction, as far as the next punctuation."""
    places = []
    for at in range(start, start + step * reach, step):
        token = _token(tokens, at)
        if not (token[:1].isalnum() or token in JOINERS):
            break
        places.append(at)
    return places
