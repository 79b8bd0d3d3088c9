"""Tokens that have an entry, and yet are mostly grammar or stray letters."""

from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.lexicon.look_alikes import serves_as_grammar
from polysemy.lexicon.parts import is_in_symbol
from polysemy.lexicon.spelling import is_shouted
from polysemy.support.arrays import Memo
from polysemy.text.document import Document
from polysemy.text.english import ALSO_MODIFIERS, ALSO_NOUNS, ALSO_VERBS, FUNCTION_WORDS
from polysemy.text.grammar_words import grammar_words
from polysemy.text.pos import known_pos
from polysemy.text.tokens import normalize

ONLY_GRAMMAR = FUNCTION_WORDS.keys() - ALSO_NOUNS - ALSO_VERBS - ALSO_MODIFIERS
DEMONSTRATIVES = ("this", "that", "these", "those", "each")
"""Determiners that also stand alone, so that "that can" need not be a noun."""
VOWELS = frozenset("aeiouy")
BOUNDARY = "|"
CONTENT = "<content>"


def _class_of(token: str) -> str:
    """A function word's class, or `CONTENT`, or for punctuation `BOUNDARY`."""
    word_class = FUNCTION_WORDS.get(token.lower().replace("’", "'"))
    return word_class or (CONTENT if token[:1].isalnum() else BOUNDARY)


CLASS_OF = Memo(_class_of, 50_000)


def class_at(tokens: list[str], at: int) -> str:
    """The class of the token at this place, which may lie beyond the text's ends."""
    return CLASS_OF[tokens[at]] if 0 <= at < len(tokens) else BOUNDARY


def is_function_word(token: str) -> bool:
    return CLASS_OF[token] not in (CONTENT, BOUNDARY)


def is_letter(token: str) -> bool:
    """A lone letter of an alphabet that has capitals. A Chinese character is a word."""
    return len(token) == 1 and token.lower() != token.upper()


def meant(document: Document, lexicon: Lexicon, at: int, senses: Senses, all_words: bool) -> Senses:
    """Those of a token's senses that it can have here. Grammar and stray letters have none.

    With `all_words`, a wordnet's light words count too: "other", "very", and "have" as a main verb.
    """
    token = document.tokens[at]
    tag = document.tags[at] if document.tags else None
    if is_letter(token) and not (lexicon.is_glossary or tag):
        return ()
    if (token.isupper() or is_letter(token)) and is_in_symbol(document, at):
        return ()
    if token.isdigit() and not (all_words or lexicon.is_glossary):
        return ()
    if lexicon.language != "en":
        return (
            _unless_grammar(document, lexicon, at, senses) if lexicon.is_other_wordnet else senses
        )
    if not (all_words or lexicon.is_glossary) and serves_as_grammar(document, lexicon, at):
        return ()
    if not is_function_word(token):
        is_syllable = len(token) == 2 and not (token.isupper() or VOWELS.isdisjoint(token.lower()))
        if is_syllable and lexicon.is_english_wordnet:  # "oh" is not Ohio, though "tv" is TV
            return lexicon.without_symbols(senses, token)
        return senses
    if lexicon.is_glossary:
        return senses if _is_term_here(document, at) else ()
    if tag:
        return senses if known_pos(tag) in ("n", "v") and tag != "AUX" else ()
    if token.isupper():
        if is_shouted(document, at):
            return ()
        return lexicon.spelled_as(senses, token) if lexicon.has_pos else senses
    if _is_noun_here(document.tokens, at):
        return lexicon.only(senses, "n")
    if all_words and lexicon.has_pos:
        if token.lower() in ALSO_MODIFIERS:
            return lexicon.only(senses, "a") + lexicon.only(senses, "r")
        if token in ALSO_VERBS and _has_object(document.tokens, lexicon, at):
            return lexicon.only(senses, "v")
    return ()


def _unless_grammar(document: Document, lexicon: Lexicon, at: int, senses: Senses) -> Senses:
    """`meant`, for a wordnet of another language than English."""
    grammar = grammar_words(lexicon.language)
    token = document.tokens[at]
    word = normalize(token).lower()
    if word not in grammar.words:  # Spanish "dos" is not DOS
        return lexicon.without_symbols(senses, token) if token.islower() else senses
    tag = document.tags[at] if document.tags else None
    if tag:
        return senses if known_pos(tag) in ("n", "v") and tag != "AUX" else ()
    before = document.tokens[at - 1] if at else ""
    follows_determiner = before.lower() in grammar.determiners
    # A capital inside a sentence marks a noun, as in German "die Waren", or an acronym.
    has_capital = not token.islower() and token != word and not is_shouted(document, at)
    is_noun = follows_determiner and (has_capital or word in grammar.also_nouns)
    return lexicon.only(senses, "n") if is_noun else ()


def _is_term_here(document: Document, at: int) -> bool:
    """Whether a glossary's term that looks like a function word is one here: "IT", "5 A"."""
    token = document.tokens[at]
    if not token.isupper():
        return True
    if len(token) == 1 and (token == "I" or at in document.sentences):
        return False
    return not is_shouted(document, at)


def _is_noun_here(tokens: list[str], at: int) -> bool:
    """Whether a function word's look-alike stands here, as in "a can"."""
    if tokens[at] not in ALSO_NOUNS or class_at(tokens, at - 1) != "<determiner>":
        return False
    return tokens[at - 1].lower() not in DEMONSTRATIVES


def _has_object(tokens: list[str], lexicon: Lexicon, at: int) -> bool:
    """Whether a noun phrase follows, which makes "have" or "do" a main verb."""
    following = class_at(tokens, at + 1)
    if following == CONTENT:
        senses = lexicon.of_token[tokens[at + 1]]
        is_verb_or_adverb = lexicon.only(senses, "v") or lexicon.only(senses, "r")
        is_plural = tokens[at + 1].endswith("s") and lexicon.only(senses, "n")
        return bool(is_plural or (senses and not is_verb_or_adverb))
    opens_question = class_at(tokens, at - 1) in (BOUNDARY, "what", "why", "how", "where", "when")
    return following in ("<determiner>", "<object>") and not opens_question
