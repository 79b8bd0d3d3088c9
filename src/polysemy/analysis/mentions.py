"""Where words stand on a shelf: all the content words, or those that were asked for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

from polysemy.analysis.shelf import Shelf
from polysemy.analysis.telling import function_words
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError
from polysemy.tagging.names import ENDS_SENTENCE
from polysemy.text.corpus import BREAK
from polysemy.text.document import Document
from polysemy.text.inflection import english_bases
from polysemy.text.language import is_ordinary, lemma_of
from polysemy.text.tokens import is_word, normalize, tokenize

NO_WORD = -1
CAPITAL = 1
MUTE = 0
SMALL = -1
CAPITALISES_NOUNS = ("de", "lb")
SHORTEST_WORD = 3
"""Shorter runs of letters are mostly grammar, symbols and the pieces of contractions."""


class Mentions(NamedTuple):
    """Some uses of words, in columns."""

    words: Array
    positions: Array
    """Of each one's first token, in the whole corpus."""


class Finder(Protocol):
    words: list[str]
    lengths: list[int]
    """Each word's number of tokens."""

    def mentions(self) -> Iterator[Mentions]:
        """A block of the corpus at a time. A word's positions ascend."""


class Vocabulary:
    """The content words of a shelf, each with its inflections.

    Args:
        shelf: The text.
        language: It chooses the lemmatiser and the function words.
        fewest: Words with fewer uses in all are left out.
        with_names: Count the uses whose capital suggests a name.
    """

    def __init__(self, shelf: Shelf, language: str, fewest: int, with_names: bool) -> None:
        self._shelf = shelf
        self._with_names = with_names or language in CAPITALISES_NOUNS
        forms = shelf.corpus.forms
        spelled = [_word_of(form, language) for form in forms]
        words, word_of_form = np.unique(np.array(spelled, object), return_inverse=True)
        is_kept = (np.bincount(word_of_form, shelf.corpus.counts) >= fewest) & (words != "")
        self.words: list[str] = words[is_kept].tolist()
        self.lengths = [1] * len(self.words)
        numbers = np.where(is_kept, is_kept.cumsum() - 1, NO_WORD)
        self._word_of_form = numbers[word_of_form]  # (forms,)
        # An acronym keeps its capitals as a word, so they are no sign of a name.
        pairs = zip(forms, spelled, strict=True)
        self._has_capital = np.array([form[0].isupper() and word.islower() for form, word in pairs])
        self._opens = np.array([form in ENDS_SENTENCE for form in forms])
        self._opens[BREAK] = True

    def mentions(self) -> Iterator[Mentions]:
        shelf = self._shelf
        is_name = None if self._with_names else self._mostly_names()
        for start, ids in shelf.corpus.blocks():
            places = np.flatnonzero(self._word_of_form[ids] != NO_WORD)
            words = self._word_of_form[ids[places]]
            if is_name is not None:
                sentences, has_capital, is_inside = self._capitals(start, ids, places)
                is_plain = ~(has_capital & (is_inside | is_name[words, shelf.side_of[sentences]]))
                places = places[is_plain]
                words = words[is_plain]
            yield Mentions(words, start + places)

    def _mostly_names(self) -> Array:
        """Words by sides: whether a capital at the start of a sentence is likely a name's too."""
        shelf = self._shelf
        votes = np.zeros((len(self.words), len(shelf.sides)))
        for start, ids in shelf.corpus.blocks():
            places = np.flatnonzero(self._word_of_form[ids] != NO_WORD)
            sentences, has_capital, is_inside = self._capitals(start, ids, places)
            cells = (self._word_of_form[ids[places]], shelf.side_of[sentences])
            np.add.at(votes, cells, is_inside * np.where(has_capital, 1.0, -1.0))
        return votes > 0

    def _capitals(self, start: int, ids: Array, places: Array) -> tuple[Array, Array, Array]:
        """For each place: its sentence, whether it has a capital, and whether it is not first."""
        sentences = self._shelf.corpus.breaks.searchsorted(start + places)
        has_capital = self._has_capital[ids[places]] & ~self._shelf.is_shouted[sentences]
        is_inside = ~self._opens[ids[places - 1]]  # a block ends in a break, so -1 is one too
        return sentences, has_capital, is_inside


class AskedWords:
    """Words and phrases, in any case and inflection. A word in capitals finds only itself."""

    def __init__(self, shelf: Shelf, language: str, words: list[str]) -> None:
        self._shelf = shelf
        self.words = words
        phrases = [tokenize(normalize(word).replace("_", " ")) for word in words]
        self.lengths = [len(tokens) for tokens in phrases]
        forms_of: dict[str, list[int]] = defaultdict(list)
        for number, form in enumerate(shelf.corpus.forms):
            for spelling in _stands_for(form, language):
                forms_of[spelling].append(number)

        def forms(token: str) -> list[int]:
            is_acronym = token.isupper() and len(token) > 1 and token in forms_of
            return forms_of[token] if is_acronym else forms_of.get(token.lower(), [])

        self._forms = [[forms(token) for token in tokens] for tokens in phrases]

    def mentions(self) -> Iterator[Mentions]:
        opens_word = np.zeros(len(self._shelf.corpus.forms), bool)
        for of_tokens in self._forms:
            opens_word[of_tokens[0]] = True
        for start, ids in self._shelf.corpus.blocks():
            openings = np.flatnonzero(opens_word[ids])
            opening_ids = ids[openings]
            found = []
            for first, *others in self._forms:
                places = openings[np.isin(opening_ids, first)]
                for step, forms in enumerate(others, 1):  # no phrase runs past the last break
                    places = places[np.isin(ids[places + step], forms)]
                found.append(start + places)
            words = np.arange(len(found)).repeat([len(own) for own in found])
            yield Mentions(words, np.concatenate(found))


def finder_for(inventory: Inventory, shelf: Shelf, asked: list[str] | None, fewest: int) -> Finder:
    """For the words that were asked for, or else for any that the inventory may have."""
    if asked is None and inventory.lexicon.is_glossary:  # its terms are often phrases
        asked = list(inventory)
    if asked is None:
        return Vocabulary(shelf, inventory.language, fewest, with_names=True)
    return AskedWords(shelf, inventory.language, asked)


def checked_words(words: str | Iterable[str]) -> list[str]:
    """The words that a caller gave, each once."""
    given = [words] if isinstance(words, str) else list(words)
    for word in given:
        if not isinstance(word, str) or not tokenize(word.replace("_", " ")):
            raise PolysemyError(f"{word!r} is not a word.")
    if not given:
        raise PolysemyError("The list of words is empty. Leave it out to take all words.")
    return list(dict.fromkeys(" ".join(word.split()) for word in given))


def _word_of(form: str, language: str) -> str:
    """The word under which a form is counted, or nothing if it is not a content word."""
    lowered = form.lower()
    if not is_word(form) or lowered in function_words(language):
        return ""
    if form.isupper() and len(form) > 1 and not is_ordinary(lowered, language):
        return form
    if len(form) < SHORTEST_WORD and form.isascii():
        return ""
    if language in CAPITALISES_NOUNS:
        lemma = lemma_of(form, language)
    else:
        lemma = lemma_of(lowered, language).lower()
    return "" if lemma.lower() in function_words(language) else lemma


def _stands_for(form: str, language: str) -> set[str]:
    """The spellings by which a caller may ask for this form."""
    lowered = form.lower()
    spellings = {lowered}
    if form.removesuffix("s").isupper():
        spellings.add(form.removesuffix("s"))
    if language == "en":
        return spellings | {base for base, _ in english_bases(lowered)}
    return spellings | {lemma_of(form, language).lower()}


def case_of(document: Document, first: int) -> int:
    """Whether the word at this token is `CAPITAL` or `SMALL`, or `MUTE` if that was not chosen."""
    tokens = document.tokens
    word = tokens[first]
    if word.islower():
        return MUTE if document.text.islower() else SMALL
    is_opening = first == 0 or tokens[first - 1] in ENDS_SENTENCE
    return MUTE if is_opening or word == word.upper() else CAPITAL
