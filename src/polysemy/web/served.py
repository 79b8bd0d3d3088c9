"""A model as the server offers it: with suggestions for its words, and examples that suit it."""

from bisect import bisect_left
from functools import cached_property

from polysemy.api.examples import Examples
from polysemy.api.model import SenseModel
from polysemy.api.uses import Sentences
from polysemy.text.tokens import normalize
from polysemy.web import schemas
from polysemy.web.corrections import Corrector

SUGGESTIONS = 10
EXAMPLE_WORD = "mouse"
EXAMPLE_TEXT = "Click the left mouse button to open the file."
EXAMPLE_CANDIDATES = 1_000
"""So many of a model's first words are searched for an ambiguous one."""


class ServedModel:
    def __init__(
        self, name: str, model: SenseModel, corpus_examples: Examples, sentences: Sentences | None
    ) -> None:
        self.name = name
        self.model = model
        self.corpus_examples = corpus_examples
        self.sentences = sentences
        self.corrector = Corrector(model)

    def description(self) -> schemas.Model:
        inventory = self.model.inventory
        return schemas.Model(
            name=self.name,
            language=inventory.language,
            words=len(inventory),
            senses=len(inventory.ids),
            dictionary=inventory.kind.is_dictionary,
            corpus=self.sentences is not None,
            examples=self.examples,
        )

    def words_starting(self, prefix: str) -> list[str]:
        """The first words that start so in any case, spelled as people write them."""
        start = _folded(prefix)
        if start and prefix[-1].isspace():  # "ice " leads to "ice cream" and not to "iceberg"
            start += " "
        words = self._words
        found: list[str] = []
        for place in range(bisect_left(words, start, key=_folded), len(words)):
            if len(found) == SUGGESTIONS or not _folded(words[place]).startswith(start):
                break
            if self.model.senses(words[place]):
                found.append(words[place])
        return found

    @cached_property
    def examples(self) -> schemas.Examples:
        """Values with which every call succeeds on this model."""
        word = self._example_word()
        sense = self.model.senses(word)[0]
        text = EXAMPLE_TEXT if word == EXAMPLE_WORD else f"{word}: {sense.gloss or sense.label}"
        return schemas.Examples(text=text, texts=[text], word=word, sense=sense.id, prefix=word[:3])

    def _example_word(self) -> str:
        """A word that the model knows, and if possible an ambiguous one."""
        if self.model.inventory.language == "en" and self.model.senses(EXAMPLE_WORD):
            return EXAMPLE_WORD

        def suitability(word: str) -> tuple[bool, bool, bool]:
            sense_count = len(self.model.senses(word))
            is_plain_word = word.isalpha() and len(word) > 2
            return sense_count > 0, sense_count > 1, is_plain_word

        return max(self._words[:EXAMPLE_CANDIDATES], key=suitability)

    @cached_property
    def _words(self) -> list[str]:
        """The words as they are written, sorted without regard to case."""
        spellings = {word.replace("_", " ") for word in self.model.inventory}
        return sorted(spellings, key=lambda word: (_folded(word), word))


def _folded(phrase: str) -> str:
    words = phrase.replace("_", " ").split()
    return normalize(" ".join(words)).casefold()
