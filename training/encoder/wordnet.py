"""WordNet 3.0 as the preparation of training data needs it."""

from collections import defaultdict
from functools import cached_property

import polysemy
from polysemy.dictionary.installed import copies
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.text.tokens import tokenize

MAX_LEMMAS = 4


class WordNet:
    """Senses are rows of the product's own inventory, so that candidates are those it offers."""

    def __init__(self) -> None:
        self.inventory = polysemy.embed("wordnet", learned=False).inventory
        self.lexicon = self.inventory.lexicon
        self.concepts = read_wordnet(next(copies()))[0].concepts
        self.keys = list(self.inventory.ids)
        self.words = list(self.inventory.words)
        self.synset_of: list[int] = self.inventory.meaning_of.tolist()
        self.counts = self.inventory.tallies.copy()
        self._senses = {_plain(key): sense for sense, key in enumerate(self.keys)}

    def sense(self, key: str) -> int | None:
        """The sense that has this key, if WordNet 3.0 has it."""
        return self._senses.get(_plain(key))

    def pos(self, sense: int) -> str:
        return chr(self.inventory.pos[sense])

    @cached_property
    def senses_of(self) -> dict[int, list[int]]:
        """Each synset's senses."""
        senses = defaultdict(list)
        for sense, synset in enumerate(self.synset_of):
            senses[synset].append(sense)
        return senses

    def lexicographer_file(self, synset: int) -> int:
        return int(self.keys[self.senses_of[synset][0]].partition("%")[2].split(":")[1])

    def neighbours(self, synset: int) -> list[int]:
        links = self.inventory.meanings.links
        return links.indices[links.indptr[synset] : links.indptr[synset + 1]].tolist()

    def definition(self, synset: int) -> str:
        concept = self.concepts[synset]
        return f"{', '.join(concept.lemmas[:MAX_LEMMAS])}: {concept.definition}"

    @cached_property
    def hypernyms(self) -> dict[int, list[int]]:
        """The synsets just above each noun. The product keeps no link's type, so NLTK is asked."""
        from nltk.corpus import wordnet

        def ours(synset) -> int | None:
            sense = self.sense(synset.lemmas()[0].key())
            return None if sense is None else self.synset_of[sense]

        above = defaultdict(list)
        for synset in wordnet.all_synsets("n"):
            parents = [ours(parent) for parent in synset.hypernyms()]
            above[ours(synset)] = [parent for parent in parents if parent is not None]
        return above

    def find(self, lemma: str, tokens: list[str]) -> tuple[int, int] | None:
        """The first token of the lemma, in any inflection, and the one after its last."""
        parts = tokenize(lemma.lower())
        for first in range(len(tokens) - len(parts) + 1):
            pairs = zip(parts, tokens[first:], strict=False)
            if parts and all(part in self.lexicon.forms[token] for part, token in pairs):
                return first, first + len(parts)
        return None


def _plain(key: str) -> str:
    """Corpora differ in whether a satellite adjective's key has type 5 or 3."""
    return key.lower().replace("%5", "%3")
