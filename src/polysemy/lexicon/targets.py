"""Finding the words that a caller asks about, with their candidate senses."""

from collections.abc import Sequence
from numbers import Integral
from typing import NamedTuple

from polysemy.lexicon.function_words import is_function_word, meant
from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.lexicon.parts import parts_of
from polysemy.lexicon.phrases import phrases_in
from polysemy.lexicon.spelling import is_shouted, without_accents
from polysemy.lexicon.unspaced import UNSPACED_LANGUAGES, unspaced_words
from polysemy.support.errors import PolysemyError
from polysemy.text.document import Document, as_document
from polysemy.text.pos import known_pos, pos_of
from polysemy.text.tokens import normalize, tokenize

QUOTED_CHARACTERS = 70

Text = str | Document | list[str] | tuple[str, ...]
"""A text as callers give it. Tokens stand for the text that has a space between each two."""


def document_of(text: Text) -> Document:
    if isinstance(text, list | tuple):
        return Document.from_tokens(text)
    return as_document(text)


class Target(NamedTuple):
    """A word to disambiguate.

    Args:
        text: The text that holds the word.
        word: The word or phrase. With `span` it may be the lemma, or None.
        span: The word's first character and the one after its last. By default, where the word
            first occurs.
        pos: Choose only within this part of speech: n, v, a, r or a Universal tag.
    """

    text: str | Document
    word: str | None
    span: tuple[int, int] | None = None
    pos: str | None = None


class Place(NamedTuple):
    """Where a target stands in its document, and the senses to choose from."""

    first: int
    """Its first token."""
    last: int
    """The token after its last."""
    senses: Senses
    span: tuple[int, int] | None = None
    """The characters that were asked about, which may be only part of a token, as in
    "river-bank". If none were, the target is its whole tokens."""

    def characters(self, document: Document) -> tuple[int, int]:
        return self.span or document.span(self.first, self.last)


def locate(document: Document, lexicon: Lexicon, target: Target) -> Place:
    """The target's span or else the word's first occurrence."""
    if target.span is None:
        places = occurrences(document, lexicon, target.word, target.pos)
        whole_tokens = [place for place in places if place.span is None]
        return (whole_tokens or places)[0]
    start, end = _checked_span(target.span, len(document.text))
    if not isinstance(target.word, str | None):
        raise PolysemyError(f"A word must be a str, not {type(target.word).__name__}.")
    first, last = document.tokens_in(start, end)
    if first >= last:
        raise PolysemyError(f"There is no word in the span {target.span!r}.")
    word = target.word or document.text[start:end]
    is_part = (start, end) != document.span(first, last) and not target.word
    senses = lexicon.of_phrase(word, pos_of(target.pos)) if is_part else ()
    senses = senses or candidates(document, lexicon, first, last, word, target.pos)
    return Place(first, last, senses, (start, end))


def occurrences(
    document: Document, lexicon: Lexicon, word: str | None, pos: str | None = None
) -> list[Place]:
    """What `find` finds; an error if that is nothing."""
    if not isinstance(word, str) or not word.strip():
        raise PolysemyError("Name the word to disambiguate, or give its span.")
    places = find(document, lexicon, word, pos)
    if not places:
        text = document.text
        if len(text) >= QUOTED_CHARACTERS:
            text = text[: QUOTED_CHARACTERS - 3] + "..."
        raise PolysemyError(f"{word!r} does not occur in the text {text!r}.")
    return places


def find(document: Document, lexicon: Lexicon, word: str, pos: str | None = None) -> list[Place]:
    """Each place where the word stands, in any case or inflection."""
    if lexicon.is_other_wordnet and lexicon.language in UNSPACED_LANGUAGES:
        whole_words = _in_unspaced(document, lexicon, word, pos)
        if whole_words:
            return whole_words
    forms_of = lexicon.forms
    forms = [forms_of[token] for token in document.tokens]
    if document.lemmas:
        lemmas = [(lemma or "").lower() for lemma in document.lemmas]
        forms = [own | {lemma} for own, lemma in zip(forms, lemmas, strict=True)]

    # "US" finds "us" only where the text has no "US" and the model does not tell them apart.
    matches = _matches(forms, normalize(word)) if word.isupper() and len(word) > 1 else []
    has_own_entry = word.isupper() and lexicon.of_phrase(word) != lexicon.of_phrase(word.lower())
    if not matches and not has_own_entry:
        matches = _matches(forms, normalize(word.lower()))
    if not matches and lexicon.language == "en" and not word.isascii():
        matches = _matches(forms, without_accents(word.lower()))
    places = [
        Place(first, last, candidates(document, lexicon, first, last, word, pos))
        for first, last in matches
    ]
    if lexicon.is_english_wordnet and not word.isalpha():
        places += _split_uses(document, lexicon, word, pos)
    if "-" in document.text:
        places += _in_compounds(document, lexicon, word, pos)
    return sorted(places, key=lambda place: place.first)


def _in_unspaced(document: Document, lexicon: Lexicon, word: str, tag: str | None) -> list[Place]:
    """The places where the word stands in any inflection, and is no part of a longer one."""
    own = set(lexicon.of_lemma(word))
    parts, _ = unspaced_words(document, lexicon)
    return [
        Place(
            part.first, part.last, candidates(document, lexicon, part.first, part.last, word, tag)
        )
        for part in parts
        if not own.isdisjoint(part.senses)
    ]


def _split_uses(document: Document, lexicon: Lexicon, word: str, tag: str | None) -> list[Place]:
    """The verbs of the places where an object splits this phrasal verb."""
    senses = lexicon.only(lexicon.of_phrase(word, pos_of(tag)), "v")
    if not senses:
        return []
    splits = [phrase for phrase in phrases_in(document, lexicon) if phrase.particle is not None]
    own = [phrase for phrase in splits if senses[0] in phrase.senses]
    return [Place(phrase.first, phrase.last, senses) for phrase in own]


def _in_compounds(document: Document, lexicon: Lexicon, word: str, tag: str | None) -> list[Place]:
    """The places where the word is a part of a hyphenated one that has no entry."""
    wanted = normalize(word if word.isupper() else word.lower())
    places = []
    for at, token in enumerate(document.tokens):
        if "-" in token and not lexicon.of_token[token]:
            for part, span in parts_of(document, at):
                if wanted in lexicon.forms[part]:
                    senses = _named(lexicon, part, word, pos_of(tag))
                    places.append(Place(at, at + 1, senses, span))
    return places


def _named(lexicon: Lexicon, written: str, word: str, pos: str) -> Senses:
    """The senses of written words that the caller has named, as they stand or by their lemma."""
    if word.lower() == written.lower():
        return lexicon.of_phrase(written, pos) or lexicon.of_phrase(word, pos)
    return lexicon.of_lemma(word, pos) or lexicon.of_phrase(written, pos)


def as_read(document: Document, lexicon: Lexicon, at: int) -> str:
    """The token, in lower case if its capitals are only those of a text that is all in capitals."""
    token = document.tokens[at]
    if token.isupper() and lexicon.has_pos and not lexicon.is_glossary:
        return token.lower() if is_shouted(document, at) else token
    return token


def candidates(
    document: Document,
    lexicon: Lexicon,
    first: int,
    last: int,
    word: str | None = None,
    tag: str | None = None,
) -> Senses:
    """The senses of these tokens. The caller's word and tag come before the document's own."""
    written = " ".join(document.tokens[first:last])
    pos = pos_of(tag)
    is_one_token = last - first == 1
    if is_one_token and document.tags and not pos:
        pos = known_pos(document.tags[first])
    lemma = document.lemmas[first] if is_one_token and document.lemmas else None
    if lemma:
        if word and word != written:
            lemma = word
        return lexicon.of_lemma(lemma, pos) or lexicon.of_phrase(written, pos)
    if not is_one_token:
        return _named(lexicon, written, word or written, pos)
    senses = _named(lexicon, as_read(document, lexicon, first), word or written, pos)
    if is_function_word(written) or len(written) == 2 or lexicon.is_other_wordnet:
        # As a scan would read it, if a scan would take it at all.
        return meant(document, lexicon, first, senses, all_words=True) or senses
    return senses


def _checked_span(span: Sequence[int], length: int) -> tuple[int, int]:
    is_pair = isinstance(span, tuple | list) and len(span) == 2
    is_whole = is_pair and all(isinstance(offset, Integral) for offset in span)
    if not (is_whole and 0 <= span[0] < span[1] <= length):
        raise PolysemyError(
            f"The span {span!r} is not a start and an end within {length} characters."
        )
    return int(span[0]), int(span[1])


def _matches(forms: list[frozenset[str]], word: str) -> list[tuple[int, int]]:
    """The ranges of tokens that spell the word, given all that each token may stand for."""
    ends = {}
    for parts in _tokenisations(word):
        opening = parts[0]
        for first in [at for at, own in enumerate(forms) if opening in own]:
            last = first + len(parts)
            if last <= len(forms) and all(
                part in forms[at] for at, part in enumerate(parts, first)
            ):
                ends[first] = last
    return sorted(ends.items())


def _tokenisations(phrase: str) -> list[list[str]]:
    """A phrase may stand in a text as one joined token, or as its words."""
    if phrase.isalpha() and phrase.isascii():
        return [[phrase]]
    words = tokenize(phrase.replace("_", " "))
    return [["_".join(words)], words] if words else []
