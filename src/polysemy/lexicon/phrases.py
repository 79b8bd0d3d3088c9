"""Finding the entries of several words that a text may hold, whole or split by an object."""

from itertools import compress, count
from typing import NamedTuple

from polysemy.lexicon.function_words import BOUNDARY, CONTENT, class_at, is_function_word
from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.text.document import Document
from polysemy.text.english import PARTICLES, PREPOSITIONS_TOO

LONGEST_OBJECT = 4
"""So many tokens may stand between a verb and its particle."""
IN_OBJECT = (CONTENT, "<determiner>", "<object>", "all", "other", "own", "something", "everything")
QUANTIFIERS = ("all", "both", "few", "many", "more", "most", "much", "other", "several", "such")
OPENS_OBJECT = (CONTENT, "<determiner>", "<object>", "<subject>", "of", *QUANTIFIERS)


class Phrase(NamedTuple):
    """An entry of several words, where it may stand in a document."""

    first: int
    last: int
    """The token after its last; in a split phrase, the one after its verb."""
    senses: Senses
    particle: int | None = None
    """In a split phrase, such as "switched the lamp off", the token of its last word."""

    @property
    def tokens(self) -> list[int]:
        own = list(range(self.first, self.last))
        return own if self.particle is None else [*own, self.particle]


def phrases_in(document: Document, lexicon: Lexicon) -> list[Phrase]:
    """Every phrase that the document may hold, from left to right. They may overlap."""
    if not lexicon.has_phrases:
        return []
    tokens = document.tokens
    phrases = []
    for first in _possible_starts(tokens, lexicon):
        phrases += _whole_phrases(document, lexicon, first)
    if lexicon.is_english_wordnet and not PARTICLES.isdisjoint(tokens):
        for particle in [at for at, token in enumerate(tokens) if token in PARTICLES]:
            phrases += _split_before(tokens, lexicon, particle)
        phrases.sort(key=lambda phrase: phrase.first)
    return phrases


def verbs_at(document: Document, lexicon: Lexicon, first: int) -> list[Phrase]:
    """The verbs of several words that may start at this token."""
    tokens = document.tokens
    if not (lexicon.is_english_wordnet and lexicon.followers[tokens[first]]):
        return []
    phrases = _whole_phrases(document, lexicon, first)
    for particle in range(first + 2, min(first + 2 + LONGEST_OBJECT, len(tokens))):
        if tokens[particle] in PARTICLES:
            splits = _split_before(tokens, lexicon, particle)
            phrases += [phrase for phrase in splits if phrase.first == first]
    return [phrase for phrase in phrases if lexicon.only(phrase.senses, "v")]


def longest_first(document: Document, lexicon: Lexicon, phrases: list[Phrase]) -> list[Phrase]:
    """A choice among the phrases that needs no scores: the longest, from left to right."""
    is_english_prose = lexicon.language == "en" and not lexicon.is_glossary
    chosen = []
    taken_until = 0
    for phrase in sorted(phrases, key=lambda phrase: (phrase.first, -phrase.last)):
        if phrase.first < taken_until or phrase.particle is not None:
            continue
        # "a lot" and "in time" are more often plain grammar than the idioms that wordnets list.
        if is_english_prose and opens_with_function_word(document, phrase):
            continue
        taken_until = phrase.last
        chosen.append(phrase)
    return chosen


def opens_with_function_word(document: Document, phrase: Phrase) -> bool:
    """A title, such as "The Hague", does not count."""
    tokens = document.tokens[phrase.first : phrase.last]
    return is_function_word(tokens[0]) and not all(token[0].isupper() for token in tokens)


def _possible_starts(tokens: list[str], lexicon: Lexicon) -> list[int]:
    """The tokens that, with the next one, begin some entry. This spares most a full look-up."""
    followers_of = lexicon.followers
    forms_of = lexicon.phrase_forms
    followers = [followers_of[token] for token in tokens[:-1]]
    with_followers = compress(count(), followers)
    return [at for at in with_followers if not followers[at].isdisjoint(forms_of[tokens[at + 1]])]


def _whole_phrases(document: Document, lexicon: Lexicon, first: int) -> list[Phrase]:
    phrases = []
    for last, senses in lexicon.phrases(document.tokens, first):
        start, end = document.span(first, last)
        if not _is_broken(document.text[start:end]):
            phrases.append(Phrase(first, last, senses))
    return phrases


def _is_broken(phrase: str) -> bool:
    """Whether it runs over a paragraph's end, or starts with the mark that ends a sentence."""
    return phrase.count("\n") > 1 or (not phrase[0].isalnum() and phrase[1:2].isspace())


def _split_before(tokens: list[str], lexicon: Lexicon, particle: int) -> list[Phrase]:
    """The phrasal verbs whose object may stand between them and this particle."""
    following = class_at(tokens, particle + 1)
    has_object = following in OPENS_OBJECT
    if following == "of" or (tokens[particle] in PREPOSITIONS_TOO and has_object):
        return []  # it is a preposition, as in "put the lamp on the desk"
    phrases = []
    for verb in range(particle - 2, max(particle - 2 - LONGEST_OBJECT, -1), -1):
        word_class = class_at(tokens, verb + 1)
        is_pronoun = tokens[verb + 1].lower() in ("it", "you")
        if word_class == BOUNDARY or not (word_class in IN_OBJECT or is_pronoun):
            break
        if tokens[particle] in lexicon.followers[tokens[verb]]:
            senses = lexicon.only(lexicon.longest([tokens[verb], tokens[particle]], 0)[1], "v")
            if senses and class_at(tokens, verb - 1) != "<determiner>":
                phrases.append(Phrase(verb, verb + 1, senses, particle))
    return phrases
