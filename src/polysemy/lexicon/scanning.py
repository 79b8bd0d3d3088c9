"""Finding every word and phrase of a document that is worth a tag."""

from collections.abc import Iterator
from itertools import compress, count

from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.lexicon.parts import is_in_symbol, parts_of
from polysemy.lexicon.spelling import is_shouted
from polysemy.lexicon.targets import Place, as_read, candidates
from polysemy.support.arrays import Memo
from polysemy.text.document import Document
from polysemy.text.english import ALSO_NOUNS, FUNCTION_WORDS
from polysemy.text.pos import CLOSED, known_pos

ONLY_GRAMMAR = FUNCTION_WORDS.keys() - ALSO_NOUNS
DEMONSTRATIVES = ("this", "that", "these", "those", "each")
"""Determiners that also stand alone, so that "that can" need not be a noun."""


def _is_function_word(token: str) -> bool:
    return token.lower().replace("’", "'") in FUNCTION_WORDS


def _is_letter(token: str) -> bool:
    """A lone letter of an alphabet that has capitals. A Chinese character is a word."""
    return len(token) == 1 and token.lower() != token.upper()


def _needs_care(token: str) -> bool:
    """Whether the token's senses depend on what stands around it."""
    is_short_or_capitals = _is_letter(token) or token.isupper()
    return is_short_or_capitals or _is_function_word(token) or "-" in token[1:]


NEEDS_CARE = Memo(_needs_care, 50_000)


def scan(document: Document, lexicon: Lexicon, fewest: int, content_only: bool) -> list[Place]:
    """Every word or phrase with at least `fewest` senses; a phrase hides the words in it."""
    tokens = document.tokens
    is_annotated = bool(document.lemmas or document.tags)
    if is_annotated:
        senses_at = [_annotated(document, lexicon, at) for at in range(len(tokens))]
    else:
        senses_of = lexicon.of_token
        senses_at = [senses_of[token] for token in tokens]

    compounds = []
    skips_grammar = content_only and not (is_annotated or lexicon.is_glossary)
    for at in [at for at, token in enumerate(tokens) if NEEDS_CARE[token]]:
        if skips_grammar and tokens[at] in ONLY_GRAMMAR:
            senses_at[at] = ()
        elif len(senses_at[at]) >= fewest:
            if not is_annotated and tokens[at].isupper():
                senses_at[at] = lexicon.of_token[as_read(document, lexicon, at)]
            senses_at[at] = _meant(document, lexicon, at, senses_at[at], content_only)
        elif not senses_at[at] and "-" in tokens[at]:
            compounds.append(at)

    ends = list(range(1, len(tokens) + 1))
    hidden: set[int] = set()
    for phrase in _phrases(document, lexicon, content_only and not lexicon.is_glossary):
        senses_at[phrase.first : phrase.last] = [()] * (phrase.last - phrase.first)
        senses_at[phrase.first] = phrase.senses
        ends[phrase.first] = phrase.last
        hidden.update(range(phrase.first, phrase.last))

    places = [
        Place(first, ends[first], senses)
        for first, senses in enumerate(senses_at)
        if len(senses) >= fewest
    ]
    for at in set(compounds) - hidden:
        for part, span in parts_of(document, at):
            if len(lexicon.of_token[part]) >= fewest:
                places.append(Place(at, at + 1, lexicon.of_token[part], span))
    if compounds:
        places.sort(key=lambda place: place.first)
    return places


def _meant(
    document: Document, lexicon: Lexicon, at: int, senses: Senses, content_only: bool
) -> Senses:
    """Those of a token's senses that it can have here. Grammar and stray letters have none."""
    token = document.tokens[at]
    is_grammar = content_only and _is_function_word(token)
    if _is_letter(token) and not (lexicon.is_glossary or (document.tags and document.tags[at])):
        return ()
    if (token.isupper() or _is_letter(token)) and is_in_symbol(document, at):
        return ()
    if not is_grammar:
        return senses
    if lexicon.is_glossary:
        return senses if _is_term_here(document, at) else ()

    tag = document.tags[at] if document.tags else None
    if tag:
        return senses if known_pos(tag) in ("n", "v") and tag != "AUX" else ()
    if token.isupper():
        if is_shouted(document, at):
            return ()
        return lexicon.spelled_as(senses, token) if lexicon.has_pos else senses
    return lexicon.only(senses, "n") if _is_noun_here(document, at) else ()


def _annotated(document: Document, lexicon: Lexicon, at: int) -> Senses:
    """A token's senses, in a document that has its own lemmas or parts of speech."""
    tag = document.tags[at] if document.tags else None
    if lexicon.has_pos and (tag == "AUX" or known_pos(tag) == CLOSED):
        return ()
    return candidates(document, lexicon, at, at + 1)


def _phrases(document: Document, lexicon: Lexicon, content_only: bool) -> Iterator[Place]:
    """The longest entries of several tokens, from left to right, without overlaps."""
    if not lexicon.has_phrases:
        return
    tokens = document.tokens
    taken_until = 0
    for first in _possible_starts(tokens, lexicon):
        if first < taken_until:
            continue
        last, senses = lexicon.longest(tokens, first)
        if not senses:
            continue
        start, end = document.span(first, last)
        if _is_broken(document.text[start:end]):
            continue
        # "a lot" and "in time" are more often plain grammar than the idioms that wordnets list.
        if content_only and _opens_with_function_word(tokens[first:last]):
            continue
        taken_until = last
        yield Place(first, last, senses)


def _possible_starts(tokens: list[str], lexicon: Lexicon) -> list[int]:
    """The tokens that, with the next one, begin some entry. This spares most a full look-up."""
    followers_of = lexicon.followers
    forms_of = lexicon.phrase_forms
    followers = [followers_of[token] for token in tokens[:-1]]
    with_followers = compress(count(), followers)
    return [at for at in with_followers if not followers[at].isdisjoint(forms_of[tokens[at + 1]])]


def _is_broken(phrase: str) -> bool:
    """Whether it runs over a paragraph's end, or starts with the mark that ends a sentence."""
    return phrase.count("\n") > 1 or (not phrase[0].isalnum() and phrase[1:2].isspace())


def _opens_with_function_word(tokens: list[str]) -> bool:
    """A title, such as "The Hague", does not count."""
    return tokens[0].lower() in FUNCTION_WORDS and not all(token[0].isupper() for token in tokens)


def _is_term_here(document: Document, at: int) -> bool:
    """Whether a glossary's term that looks like a function word is one here: "IT", "5 A"."""
    token = document.tokens[at]
    if not token.isupper():
        return True
    if len(token) == 1 and (token == "I" or at in document.sentences):
        return False
    return not is_shouted(document, at)


def _is_noun_here(document: Document, at: int) -> bool:
    """Whether a function word's look-alike stands here, as in "a can"."""
    if document.tokens[at] not in ALSO_NOUNS or at == 0:
        return False
    before = document.tokens[at - 1].lower()
    return FUNCTION_WORDS.get(before) == "<determiner>" and before not in DEMONSTRATIVES
