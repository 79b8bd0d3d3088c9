"""Telling when a text is not in a model's language."""

from polysemy.senses.inventory import Inventory
from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.foreign import ALL_SHORT_WORDS, SHORT_WORDS
from polysemy.text.grammar_words import grammar_words

COMMONEST_WORDS = 60
"""So many of a model's commonest words count as its language's, whatever that is said to be."""
WORDS_READ = 400


class LanguageCheck:
    """Compares a text's words with those of the model, and with other languages' short words."""

    def __init__(self, inventory: Inventory) -> None:
        self._lexicon = inventory.lexicon
        self._vectors = inventory.working_space.vectors
        self._is_english = inventory.language == "en"
        own = {word.lower() for word in self._vectors.words[:COMMONEST_WORDS]}
        own |= SHORT_WORDS.get(inventory.language, set())
        own |= (
            FUNCTION_WORDS.keys() if self._is_english else grammar_words(inventory.language).words
        )
        self._own = own
        # A language that has no list may share its short words with any but English.
        others = ALL_SHORT_WORDS if inventory.language in SHORT_WORDS else SHORT_WORDS["en"]
        self._foreign = others - own

    def is_foreign(self, document: Document) -> bool:
        """Whether the text shows another language. Rare words alone, as in jargon, do not."""
        tokens = document.tokens[:WORDS_READ]
        is_plain = document.text.isascii() or not self._is_english
        if is_plain and self._foreign.isdisjoint(tokens) and not self._opens_foreign(tokens):
            return False

        words = [token for token in tokens if token.isalpha()]
        own = sum(word.lower() in self._own for word in words)
        if 3 * own > len(words):
            return False
        # A capital inside a text marks a name, as in "Los Angeles", which says nothing.
        plain = [word for word in words[1:] if word == word.lower()]
        plain += [word.lower() for word in words[:1] if not word.isupper()]
        foreign = sum(word in self._foreign for word in plain)
        if not self._is_english:
            return foreign >= 2 and foreign > 2 * own and 8 * foreign >= len(words)

        unknown = self._unknown([word for word in plain if word not in self._foreign])
        outside = foreign + len(unknown)
        if outside < 2 or outside <= 2 * own:
            return False
        if foreign:
            return 3 * outside >= len(words)
        return 2 * outside > len(words) and not all(word.isascii() for word in unknown)

    def _opens_foreign(self, tokens: list[str]) -> bool:
        return bool(tokens) and tokens[0].lower() in self._foreign

    def _unknown(self, words: list[str]) -> list[str]:
        rows = self._vectors.rows(words).tolist()
        unlisted = [word for word, row in zip(words, rows, strict=True) if row < 0]
        return [word for word in unlisted if not self._lexicon.of_token[word]]
