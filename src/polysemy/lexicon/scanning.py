"""Finding every word and phrase of a document that is worth a tag."""

from collections.abc import Iterator
from itertools import compress, count

from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.lexicon.targets import Place, candidates
from polysemy.text.document import Document
from polysemy.text.english import ALSO_NOUNS, FUNCTION_WORDS
from polysemy.text.pos import CLOSED, known_pos

FUNCTION_FORMS = frozenset(
    spell(word).replace("'", apostrophe)
    for word in FUNCTION_WORDS
    for spell in (str.lower, str.capitalize, str.upper)
    for apostrophe in "'’"
)
DEMONSTRATIVES = ("this", "that", "these", "those", "each")
"""Determiners that also stand alone, so that "that can" need not be a noun."""


def scan(document: Document, lexicon: Lexicon, fewest: int, content_only: bool) -> list[Place]:
    """Every word or phrase with at least `fewest` senses; a phrase hides the words in it."""
    tokens = document.tokens
    if document.lemmas or document.tags:
        senses_at = [_annotated(document, lexicon, at) for at in range(len(tokens))]
    else:
        senses_of = lexicon.of_token
        senses_at = [senses_of[token] for token in tokens]

    if content_only:
        for at in [at for at, token in enumerate(tokens) if token in FUNCTION_FORMS]:
            if len(senses_at[at]) >= fewest and not _is_content_here(document, at):
                senses_at[at] = ()

    ends = list(range(1, len(tokens) + 1))
    for phrase in _phrases(document, lexicon, content_only):
        senses_at[phrase.first : phrase.last] = [()] * (phrase.last - phrase.first)
        senses_at[phrase.first] = phrase.senses
        ends[phrase.first] = phrase.last

    return [
        Place(first, ends[first], senses)
        for first, senses in enumerate(senses_at)
        if len(senses) >= fewest
    ]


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
    forms_of = lexicon.forms
    followers = [followers_of[token] for token in tokens[:-1]]
    with_followers = compress(count(), followers)
    return [at for at in with_followers if not followers[at].isdisjoint(forms_of[tokens[at + 1]])]


def _is_broken(phrase: str) -> bool:
    """Whether it runs over a paragraph's end, or starts with the mark that ends a sentence."""
    return phrase.count("\n") > 1 or (not phrase[0].isalnum() and phrase[1:2].isspace())


def _opens_with_function_word(tokens: list[str]) -> bool:
    """A title, such as "The Hague", does not count."""
    return tokens[0].lower() in FUNCTION_WORDS and not all(token[0].isupper() for token in tokens)


def _is_content_here(document: Document, at: int) -> bool:
    """Whether a function word's look-alike stands here: an acronym, "a can", a tagged verb."""
    token = document.tokens[at]
    tag = document.tags[at] if document.tags else None
    if tag:
        return known_pos(tag) in ("n", "v") and tag != "AUX"
    if len(token) > 1 and token.isupper():
        return not document.text.isupper()
    if token not in ALSO_NOUNS or at == 0:
        return False
    before = document.tokens[at - 1].lower()
    return FUNCTION_WORDS.get(before) == "<determiner>" and before not in DEMONSTRATIVES
