"""An encoder's vectors for the meanings of an inventory, from what is said about each."""

from functools import cached_property
from hashlib import blake2b
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

import numpy as np

from polysemy.encoder.encoder import Passage, load_encoder, spellings_of
from polysemy.encoder.store import Store
from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.support.arrays import Array, Memo, bounds_of, groups, unit
from polysemy.support.files import cache_folder
from polysemy.support.parallel import blocks
from polysemy.text.acronyms import looks_like_acronym, opening_long_form
from polysemy.text.document import Document

RECIPE = 2
"""Raised whenever the same texts would get different vectors."""
MAX_LEMMAS = 4
RELATED_WORDS = 12
MAX_EXAMPLES = 4
MAX_TOKENS = 96
EXAMPLE_TOPIC = 0.5
"""What the topic of a meaning's examples counts for, beside that of its description."""
BLOCK = 1_024
SAMPLE = 300


class MeaningVectors(NamedTuple):
    """Unit vectors, a row for each meaning."""

    definitions: Array
    words: Array
    """Of the word itself, where it stands in the description and in the examples."""
    topics: Array


class EncodedMeanings:
    """Encodes a meaning when it is first needed.

    The cache is keyed by each meaning's own texts, so editing one sense leaves the others ready.
    """

    def __init__(self, inventory: Inventory, encoder: str) -> None:
        self._inventory = inventory
        self._encoder = load_encoder(encoder)
        name = _digest([RECIPE, self._encoder.identity]).hex()
        self._store = Store(cache_folder() / "encoded" / f"{name}.db")
        self._known: dict[int, bytes] = {}
        self._senses = np.argsort(inventory.meaning_of, kind="stable")
        self._bounds = bounds_of(np.bincount(inventory.meaning_of))  # (meanings + 1,)
        self._dimensions = self._encoder.encode([Passage(["a"], [])]).definitions.shape[1]

    def __getitem__(self, meanings: Array) -> MeaningVectors:
        """There must be at least one meaning, and each must have a sense."""
        wanted = meanings.tolist()
        missing = sorted(set(wanted) - self._known.keys())
        for block in blocks(len(missing), BLOCK):
            self._fill(missing[block])
        packed = b"".join(self._known[meaning] for meaning in wanted)
        rows = np.frombuffer(packed, np.float16).reshape(len(wanted), -1).astype(np.float32)
        return MeaningVectors(*np.split(rows, [self._dimensions, 2 * self._dimensions], axis=1))

    @cached_property
    def mean(self) -> MeaningVectors:
        """Of all the meanings, or of a sample that does not depend on their order."""
        inventory = self._inventory
        rows = range(len(inventory.ids))
        sample = nsmallest(SAMPLE, rows, key=lambda row: _digest(inventory.views[row].gloss))
        return MeaningVectors(*(rows.mean(axis=0) for rows in self[inventory.meaning_of[sample]]))

    def _fill(self, meanings: list[int]) -> None:
        texts = [self._passages(meaning) for meaning in meanings]
        keys = [_digest(passages) for passages in texts]
        found = self._store.get(keys)
        new = {key: passages for key, passages in zip(keys, texts, strict=True) if key not in found}
        if new:
            encoded = dict(zip(new, self._encode(list(new.values())), strict=True))
            self._store.put(encoded)
            found |= encoded
        self._known.update(zip(meanings, [found[key] for key in keys], strict=True))

    def _encode(self, texts: list[list[Passage]]) -> list[bytes]:
        """For each meaning's description and examples, its three vectors end to end."""
        encoded = self._encoder.encode([passage for passages in texts for passage in passages])
        has_word = [span[1] > 0 for passages in texts for _, [span] in passages]
        uses = encoded.uses * np.array(has_word)[:, None]
        rows = []
        for own in groups(bounds_of([len(passages) for passages in texts])):
            description = own.start
            examples = slice(own.start + 1, own.stop)
            word = uses[description] + unit(uses[examples].sum(axis=0))
            topic = encoded.topics[description]
            topic = topic + EXAMPLE_TOPIC * unit(encoded.topics[examples].sum(axis=0))
            row = np.concatenate([encoded.definitions[description], unit(word), unit(topic)])
            rows.append(row.astype(np.float16).tobytes())
        return rows

    def _passages(self, meaning: int) -> list[Passage]:
        """The description and then the examples, each with the span of the word itself."""
        rows = self._senses[self._bounds[meaning] : self._bounds[meaning + 1]].tolist()
        senses = [self._inventory.views[row] for row in rows[:MAX_LEMMAS]]
        lemmas = [sense.word.replace("_", " ") for sense in senses]
        lemmas = [*lemmas, *senses[0].aliases][:MAX_LEMMAS]
        text, name = self._description(senses[0], lemmas)
        description = Document(text)
        start = max(text.find(name), 0)
        span = description.tokens_in(start, start + len(name))
        passages = [Passage(spellings_of(description, 0, MAX_TOKENS), [span])]

        forms = self._inventory.lexicon.forms
        heads = {token.lower() for lemma in lemmas for token in Document(lemma).tokens[:1]}
        for example in senses[0].examples[:MAX_EXAMPLES]:
            document = Document(example)
            tokens = document.tokens[:MAX_TOKENS]
            places = [
                at for at, token in enumerate(tokens) if heads & {token.lower(), *forms[token]}
            ]
            span = (places[0], places[0] + 1) if places else (0, 0)
            if tokens:
                passages.append(Passage(spellings_of(document, 0, MAX_TOKENS), [span]))
        return passages

    def _description(self, sense: Sense, lemmas: list[str]) -> tuple[str, str]:
        """A text about the meaning, and the words in it that stand for the meaning itself."""
        said = self._describe(sense)
        if not (self._inventory.lexicon.is_glossary and looks_like_acronym(lemmas[0])):
            return f"{', '.join(lemmas)}: {said}", lemmas[0]
        # An acronym's letters are the same in all its senses, and would only blur them.
        names = [name for name in lemmas if not looks_like_acronym(name) and name != said]
        if names:
            return f"{', '.join(names)}: {said}", names[0]
        return said or lemmas[0], opening_long_form(lemmas[0], said) or said or lemmas[0]

    def _describe(self, sense: Sense) -> str:
        """An induced sense is what its corpus made it, whatever definition it was given later."""
        if self._inventory.kind.is_dictionary and sense.gloss:
            return sense.gloss
        return ", ".join(word.replace("_", " ") for word in islice(sense.related, RELATED_WORDS))


def encoded_meanings(inventory: Inventory) -> Memo[str, EncodedMeanings]:
    """By the encoder's name. `Inventory.derived` keeps this with the inventory."""
    return Memo(lambda encoder: EncodedMeanings(inventory, encoder))


def _digest(value: object) -> bytes:
    return blake2b(ascii(value).encode(), digest_size=16).digest()
