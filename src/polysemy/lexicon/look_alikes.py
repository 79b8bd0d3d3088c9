"""English content words that also serve as grammar, as "going" does in "going to rain"."""

from polysemy.lexicon.lexicon import Lexicon
from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS

PRONOUNS = frozenset({"one", "ones"})
BEFORE_INFINITIVE = frozenset({"going", "got"})
INTERJECTIONS = frozenset({"now", "ok", "okay", "please", "right", "say", "sure", "well", "yea"})
AUXILIARIES = ("be", "do", "have")
BEFORE_NOUN_OR_VERB = ("<determiner>", "<subject>", "<modal>", "to")
LOOK_ALIKES = PRONOUNS | BEFORE_INFINITIVE | INTERJECTIONS | {"till"}


def serves_as_grammar(document: Document, lexicon: Lexicon, at: int) -> bool:
    """Whether one of the `LOOK_ALIKES` stands here, in a use that no sense describes."""
    tokens = document.tokens
    word = tokens[at].lower()
    following = tokens[at + 1 : at + 3]
    if word in BEFORE_INFINITIVE:
        return len(following) == 2 and following[0] == "to" and _is_verb(lexicon, following[1])
    if word in INTERJECTIONS:
        return following[:1] == [","] and at in document.sentences
    if word == "till":
        return at > 0 and FUNCTION_WORDS.get(tokens[at - 1].lower()) not in BEFORE_NOUN_OR_VERB
    return word in PRONOUNS


def _is_verb(lexicon: Lexicon, word: str) -> bool:
    """Whether it is a verb more than it is anything else, unlike "school" and "bed"."""
    senses = lexicon.of_lemma(word) if word.islower() else ()
    return word in AUXILIARIES or 2 * len(lexicon.only(senses, "v")) > len(senses)
