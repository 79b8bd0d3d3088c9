"""Finding every word and phrase of a document that is worth a tag."""

from polysemy.lexicon.function_words import ONLY_GRAMMAR, is_function_word, meant
from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.lexicon.look_alikes import LOOK_ALIKES
from polysemy.lexicon.parts import in_code, parts_of
from polysemy.lexicon.phrases import Phrase, longest_first, phrases_in
from polysemy.lexicon.targets import Place, as_read, candidates
from polysemy.lexicon.unspaced import UNSPACED_LANGUAGES, unspaced_words
from polysemy.support.arrays import Memo
from polysemy.text.document import Document
from polysemy.text.grammar_words import grammar_words
from polysemy.text.pos import CLOSED, known_pos


def _needs_care(token: str) -> bool:
    """Whether the token's senses depend on what stands around it."""
    is_odd = len(token) <= 2 or token.isupper() or token.isdigit() or "-" in token
    return (
        (is_odd and token[:1].isalnum()) or is_function_word(token) or token.lower() in LOOK_ALIKES
    )


NEEDS_CARE = Memo(_needs_care, 50_000)


def scan(document: Document, lexicon: Lexicon, fewest: int, content_only: bool) -> list[Place]:
    """Every phrase, and every other word with at least `fewest` senses.

    Nothing is scored, so the longest phrase always wins. Unless `content_only` is set, the light
    words of a wordnet, such as "other" and "very", count too.
    """
    words = words_in(document, lexicon, fewest, all_words=not content_only)
    if lexicon.is_other_wordnet and lexicon.language in UNSPACED_LANGUAGES:
        parts, covered = unspaced_words(document, lexicon)
        places = [word for word in words if word.first not in covered]
        places += [Place(*part[:3]) for part in parts if len(part.senses) >= fewest]
        return sorted(places, key=lambda place: place.first)
    phrases = phrases_in(document, lexicon)
    if lexicon.is_other_wordnet:
        phrases = [phrase for phrase in phrases if not _is_grammar(document, lexicon, phrase)]
    return with_phrases(words, longest_first(document, lexicon, phrases))


def _is_grammar(document: Document, lexicon: Lexicon, phrase: Phrase) -> bool:
    """Whether the phrase has nothing but function words, as "a la" has."""
    tokens = document.tokens[phrase.first : phrase.last]
    words = {token.lower() for token in tokens if token[:1].isalnum()}
    return words <= grammar_words(lexicon.language).words


def with_phrases(words: list[Place], phrases: list[Phrase]) -> list[Place]:
    """The phrases, and the words that stand outside them, in the order of the text."""
    if not phrases:
        return words
    hidden = {at for phrase in phrases for at in phrase.tokens}
    places = [word for word in words if word.first not in hidden]
    places += [Place(phrase.first, phrase.last, phrase.senses) for phrase in phrases]
    return sorted(places, key=lambda place: place.first)


def words_in(document: Document, lexicon: Lexicon, fewest: int, all_words: bool) -> list[Place]:
    """Every token, or part of one, that has at least `fewest` senses where it stands."""
    tokens = document.tokens
    is_annotated = bool(document.lemmas or document.tags)
    if is_annotated:
        senses_at = [_annotated(document, lexicon, at) for at in range(len(tokens))]
    else:
        senses_of = lexicon.of_token
        senses_at = [senses_of[token] for token in tokens]

    parts = []
    skips_grammar = lexicon.language == "en" and not (is_annotated or lexicon.is_glossary)
    if lexicon.is_other_wordnet:  # `NEEDS_CARE` knows only the function words of English
        needing_care = list(range(len(tokens)))
    else:
        needing_care = [at for at, token in enumerate(tokens) if NEEDS_CARE[token]]
    for at in needing_care:
        if skips_grammar and tokens[at] in ONLY_GRAMMAR:  # a short cut for the usual case
            senses_at[at] = ()
        elif senses_at[at]:
            if not is_annotated and tokens[at].isupper():
                senses_at[at] = lexicon.of_token[as_read(document, lexicon, at)]
            senses_at[at] = meant(document, lexicon, at, senses_at[at], all_words)
        elif "-" in tokens[at]:
            for part, span in parts_of(document, at):
                if len(lexicon.of_token[part]) >= fewest:
                    parts.append(Place(at, at + 1, lexicon.of_token[part], span))

    if not lexicon.is_glossary:
        for at in in_code(document):
            senses_at[at] = ()

    places = [
        Place(at, at + 1, senses) for at, senses in enumerate(senses_at) if len(senses) >= fewest
    ]
    return sorted(places + parts, key=lambda place: place.first) if parts else places


def _annotated(document: Document, lexicon: Lexicon, at: int) -> Senses:
    """A token's senses, in a document that has its own lemmas or parts of speech."""
    tag = document.tags[at] if document.tags else None
    if lexicon.has_pos and (tag == "AUX" or known_pos(tag) == CLOSED):
        return ()
    return candidates(document, lexicon, at, at + 1)
