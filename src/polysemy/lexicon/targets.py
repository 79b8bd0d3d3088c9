"""Finding the places in a document that are to be tagged, with their candidate senses."""

from collections.abc import Iterator
from itertools import compress, count
from numbers import Integral
from operator import not_
from typing import NamedTuple

from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.support.errors import PolysemyError
from polysemy.text.document import Document
from polysemy.text.english import ALSO_NOUNS, FUNCTION_WORDS
from polysemy.text.pos import CLOSED, known_pos, pos_of
from polysemy.text.tokens import normalize, tokenize

_FUNCTION_FORMS = frozenset(
    spell(word).replace("'", mark)
    for word in FUNCTION_WORDS
    for spell in (str.lower, str.capitalize, str.upper)
    for mark in "'’"
)


class Target(NamedTuple):
    """A word to disambiguate. `span` says where it is, and `word` may then be its lemma."""

    text: str | Document
    word: str | None
    span: tuple[int, int] | None = None
    pos: str | None = None


Place = tuple[int, int, Senses]
"""The first token, the one after the last, and the senses to choose from."""


def scan(document: Document, lexicon: Lexicon, fewest: int, content_only: bool) -> list[Place]:
    """Every word or phrase with at least `fewest` senses; a phrase hides the words in it."""
    tokens = document.tokens
    if document.lemmas or document.tags:
        candidates = [_annotated(document, lexicon, at) for at in range(len(tokens))]
    else:
        candidates = list(map(lexicon.of_token.__getitem__, tokens))
    if content_only:
        for at in compress(count(), map(_FUNCTION_FORMS.__contains__, tokens)):
            if len(candidates[at]) >= fewest and not _is_content_here(document, at):
                candidates[at] = ()
    ends = list(range(1, len(tokens) + 1))
    for first, last, senses in _phrases(document, lexicon, content_only):
        candidates[first:last], ends[first] = [senses] + [()] * (last - first - 1), last
    wanted = map(fewest.__le__, map(len, candidates))
    return list(compress(zip(count(), ends, candidates), wanted))


def locate(document: Document, lexicon: Lexicon, target: Target) -> Place:
    """The target's span or else the word's first occurrence."""
    _, word, span, pos = target
    if span is None:
        return occurrences(document, lexicon, word, pos)[0]
    if not (
        isinstance(span, tuple | list)
        and len(span) == 2
        and all(isinstance(offset, Integral) for offset in span)
        and 0 <= span[0] < span[1] <= len(document.text)
    ):
        raise PolysemyError(
            f"The span {span!r} is not a start and an end within {len(document.text)} characters."
        )
    if not isinstance(word, str | None):
        raise PolysemyError(f"A word must be a str, not {type(word).__name__}.")
    first, last = document.tokens_in(*span)
    if first >= last:
        raise PolysemyError(f"There is no word in the span {span!r}.")
    word = word or document.text[span[0] : span[1]]
    return first, last, _candidates(document, lexicon, first, last, word, pos)


def occurrences(
    document: Document, lexicon: Lexicon, word: str | None, pos: str | None = None
) -> list[Place]:
    """Each place where the word stands, in any case or inflection; an error if there is none."""
    if not isinstance(word, str) or not word.strip():
        raise PolysemyError("Name the word to disambiguate, or give its span.")
    places = find(document, lexicon, word, pos)
    if not places:
        text = document.text if len(document.text) < 70 else document.text[:67] + "..."
        raise PolysemyError(f"{word!r} does not occur in the text {text!r}.")
    return places


def find(document: Document, lexicon: Lexicon, word: str, pos: str | None = None) -> list[Place]:
    forms = list(map(lexicon.forms.__getitem__, document.tokens))
    if document.lemmas:
        forms = [
            f | {(lemma or "").lower()} for f, lemma in zip(forms, document.lemmas, strict=True)
        ]
    # "US" finds "us" only where the text has no "US" and the model does not tell them apart.
    spans = _matches(forms, normalize(word)) if word.isupper() and len(word) > 1 else []
    if not spans and not (
        word.isupper() and lexicon.of_phrase(word) != lexicon.of_phrase(word.lower())
    ):
        spans = _matches(forms, normalize(word.lower()))
    return [(*span, _candidates(document, lexicon, *span, word, pos)) for span in spans]


def _matches(forms: list[frozenset[str]], word: str) -> list[tuple[int, int]]:
    spans = {
        first: first + len(parts)
        for parts in ([[word]] if word.isalpha() and word.isascii() else _spellings(word))
        for first, form in enumerate(forms[: max(len(forms) - len(parts) + 1, 0)])
        if parts[0] in form
        and all(map(frozenset.__contains__, forms[first : first + len(parts)], parts))
    }
    return sorted(spans.items())


def _spellings(phrase: str) -> list[list[str]]:
    words = tokenize(phrase.replace("_", " "))
    return [["_".join(words)], words] if words else []


def _candidates(
    document: Document, lexicon: Lexicon, first: int, last: int, word: str | None, tag: str | None
) -> Senses:
    written = " ".join(document.tokens[first:last])
    pos = pos_of(tag)
    if last - first == 1 and (document.lemmas or document.tags):
        pos = pos or known_pos(document.tags[first] if document.tags else None)
        if lemma := document.lemmas[first] if document.lemmas else None:
            word = lemma if not word or word == written else word
            return lexicon.of_lemma(word, pos) or lexicon.of_phrase(written, pos)
    if word and word.lower() != written.lower():
        return lexicon.of_lemma(word, pos) or lexicon.of_phrase(written, pos)
    return lexicon.of_phrase(word or written, pos)


def _annotated(document: Document, lexicon: Lexicon, at: int) -> Senses:
    tag = document.tags[at] if document.tags else None
    if lexicon.has_pos and (tag == "AUX" or known_pos(tag) == CLOSED):
        return ()
    return _candidates(document, lexicon, at, at + 1, None, None)


def _phrases(document: Document, lexicon: Lexicon, content_only: bool) -> Iterator[Place]:
    if not lexicon.has_phrases:
        return
    tokens, end = document.tokens, 0
    followers = list(map(lexicon.followers.__getitem__, tokens[:-1]))
    forms = map(lexicon.forms.__getitem__, compress(tokens[1:], followers))
    apart = map(frozenset.isdisjoint, filter(None, followers), forms)
    for first in compress(compress(count(), followers), map(not_, apart)):
        if first < end:
            continue
        last, senses = lexicon.longest(tokens, first)
        # "a lot" and "in time" are more often plain grammar than the idioms that wordnets list.
        if senses and _is_broken(document.text[slice(*document.span(first, last))]):
            continue
        if senses and not (content_only and _opens_with_function_word(tokens[first:last])):
            end = last
            yield first, last, senses


def _is_broken(phrase: str) -> bool:
    """Whether it runs over a paragraph's end, or starts with the mark that ends a sentence."""
    return phrase.count("\n") > 1 or (not phrase[0].isalnum() and phrase[1:2].isspace())


def _opens_with_function_word(tokens: list[str]) -> bool:
    return tokens[0].lower() in FUNCTION_WORDS and not all(t[0].isupper() for t in tokens)


def _is_content_here(document: Document, at: int) -> bool:
    """Whether a function word's look-alike stands here: an acronym, "a can", a tagged verb."""
    token = document.tokens[at]
    if document.tags and document.tags[at]:
        return known_pos(document.tags[at]) in ("n", "v") and document.tags[at] != "AUX"
    if len(token) > 1 and token.isupper():
        return not document.text.isupper()
    if token not in ALSO_NOUNS:
        return False
    before = FUNCTION_WORDS.get(document.tokens[at - 1].lower()) if at else None
    demonstrative = document.tokens[at - 1].lower() in ("this", "that", "these", "those", "each")
    return before == "<determiner>" and not demonstrative
