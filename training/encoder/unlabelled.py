"""Sentences of ordinary text, and the labels that can be had from them for nothing."""

import lzma
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from polysemy.encoder.encoder import spellings_of
from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS
from training.encoder.annotated import Label, Sentence
from training.encoder.dataset import Source
from training.encoder.wordnet import WordNet

MIN_TOKENS = 4
MAX_TOKENS = 70
RARE_QUOTA = 4
"""How many sentences are kept for the sake of a word with one sense."""
USES_PER_SUBSTITUTE = 4
USES_PER_ACRONYM = 3


def sample(paths: list[Path], quota: int, wordnet: WordNet) -> Iterator[tuple[list[str], bool]]:
    """Each sentence that has a word of which fewer than `quota` uses were kept so far.

    Yields its spellings, and whether it continues the sentence before.
    """
    paragraphs = []
    for path in paths:
        with lzma.open(path, "rt", encoding="utf-8") as file:
            paragraphs += file
    paragraphs = list(dict.fromkeys(paragraphs))
    random.Random(0).shuffle(paragraphs)
    wanted: dict[str, int] = {}
    for paragraph in paragraphs:
        document = Document(paragraph)
        bounds = [*document.sentences, len(document.tokens)]
        spellings = None
        continues = False
        for first, last in pairwise(bounds):
            words = set(document.tokens[first:last])
            for word in words.difference(wanted):
                senses = len(wordnet.lexicon.of_token[word]) if word.islower() else 0
                wanted[word] = quota if senses > 1 else RARE_QUOTA * senses
            needed = [word for word in words if wanted[word]]
            if not needed or not MIN_TOKENS <= last - first <= MAX_TOKENS:
                continues = False
                continue
            for word in needed:
                wanted[word] -= 1
            spellings = spellings or spellings_of(document)
            yield spellings[first:last], continues
            continues = True


class FreeLabels:
    """A word with one sense labels itself, and so does whatever is put in its place."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._made: Counter[tuple[Source, int]] = Counter()
        self._random = random.Random(0)
        self._substitutes = cache(self._find_substitutes)

    def of(self, spellings: list[str]) -> Iterable[tuple[Source, Sentence]]:
        """At most one labelled copy of this sentence."""
        for first, last, sense in self._one_sense_words([word.strip() for word in spellings]):
            before = "".join(spellings[:first]).lstrip()
            written = "".join(spellings[first:last]).strip()
            after = "".join(spellings[last:])
            for source, word, meant, limit in self._replacements(written, sense):
                if self._made[source, meant] < limit:
                    self._made[source, meant] += 1
                    return [(source, _sentence(before, word, after, meant))]
        return []

    def _one_sense_words(self, tokens: list[str]) -> Iterator[tuple[int, int, int]]:
        lexicon = self._wordnet.lexicon
        end = 0
        for first, token in enumerate(tokens):
            if first < end or token in FUNCTION_WORDS or len(token) < 3 or not token.islower():
                continue
            end, senses = lexicon.longest(tokens, first) if lexicon.followers[token] else (0, ())
            if not senses:
                end = first + 1
                senses = lexicon.of_token[token]
            elif self._wordnet.pos(senses[0]) != "n":
                continue  # most matches of other phrases are chance
            if len(senses) == 1:
                yield first, end, senses[0]

    def _replacements(self, written: str, sense: int) -> Iterator[tuple[Source, str, int, int]]:
        """What may stand in the word's place, the sense it has there, and how often to use it."""
        wordnet = self._wordnet
        lemma = wordnet.words[sense]
        is_noun = wordnet.pos(sense) == "n"
        is_plural = is_noun and written in (lemma + "s", lemma + "es")
        if written == lemma or is_plural:
            for substitute in self._substitutes(wordnet.synset_of[sense]):
                word = wordnet.words[substitute]
                word = _plural(word) if is_plural else word
                if wordnet.lexicon.of_token[word].count(substitute):
                    yield Source.SUBSTITUTED, word, substitute, USES_PER_SUBSTITUTE
            if is_noun and (" " in lemma or self._random.random() < 0.05):
                yield Source.ACRONYM, acronym(lemma) + "s" * is_plural, sense, USES_PER_ACRONYM
        yield Source.ONE_SENSE, written, sense, 1

    def _find_substitutes(self, synset: int) -> list[int]:
        """The senses of ambiguous words in this synset, and in those one or two levels above."""
        wordnet = self._wordnet
        parents = wordnet.hypernyms[synset]
        grandparents = [above for parent in parents for above in wordnet.hypernyms[parent]]
        # Two levels up is often too vague to be said, unless the definition says it.
        said = wordnet.definition(synset).replace(":", " ").replace(",", " ").split()
        senses = [sense for own in [synset, *parents] for sense in wordnet.senses_of[own]]
        for grandparent in grandparents:
            senses += [s for s in wordnet.senses_of[grandparent] if wordnet.words[s] in said]
        return [
            sense
            for sense in senses
            if wordnet.words[sense].isalpha() and wordnet.words[sense].islower()
            if len(wordnet.lexicon.of_token[wordnet.words[sense]]) > 1
        ]


def acronym(lemma: str) -> str:
    words = lemma.replace("-", " ").split()
    letters = [word[0] for word in words] if len(words) > 1 else [lemma[0], lemma[len(lemma) // 2]]
    return "".join(letters).upper()


def _plural(noun: str) -> str:
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return noun + "es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + "s"


def _sentence(before: str, word: str, after: str, sense: int) -> Sentence:
    earlier, space, article = before.rpartition(" ")
    if article in ("a", "an"):  # the old word's article would give the substitution away
        before = earlier + space + ("an" if word[0] in "aeiou" else "a")
    before += " " if before else ""
    return Sentence(before + word + after, [Label(len(before), len(before + word), [sense])])
