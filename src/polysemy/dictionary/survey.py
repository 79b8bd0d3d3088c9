"""One pass over unlabelled text, for what it shows of a glossary's terms."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, TypeVar

import numpy as np

from polysemy.lexicon.scanning import scan
from polysemy.lexicon.targets import Place, Target
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Memo, Strings
from polysemy.tagging.declared import definitions_of
from polysemy.tagging.long_forms import long_forms_of, namings
from polysemy.text.acronyms import definitions_in, words_of
from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.language import stems_of
from polysemy.text.sentences import quote

T = TypeVar("T")

USES_OF_A_TERM = 200
EXAMPLES_OF_A_SENSE = 8
"""More would drown the examples that a person gives later."""
MOST_UNLISTED = 100_000
NEAR = 20
"""A word within so many tokens of a term stands near it."""


class Sample(Generic[T]):
    """An even sample of a stream, of bounded size."""

    def __init__(self, size: int, dice: random.Random) -> None:
        self.items: list[T] = []
        self.seen = 0
        self._size = size
        self._dice = dice

    def add(self, item: T) -> None:
        self.seen += 1
        if len(self.items) < self._size:
            self.items.append(item)
        elif (place := self._dice.randrange(self.seen)) < self._size:
            self.items[place] = item


class Survey:
    """What some documents show. Memory grows with the glossary, and not with the text.

    Attributes:
        tokens: How many tokens were read.
        uses: Under each list of several candidates, a sample of the uses that have it.
        examples: Under each sense, a sample of the uses that the text itself shows to have it.
        counterexamples: Under a term's first sense, uses that the text defines as something else.
        written: How often each sense is written out.
        unlisted: How often the text defines each acronym with a long form that the glossary lacks.
        stem_counts: How often the text has each stem of the glossary's definitions.
        near_counts: The same, near the uses of each list of candidates.
    """

    def __init__(self, inventory: Inventory, documents: Iterable[Document]) -> None:
        dice = random.Random(0)
        self.tokens = 0
        self.uses = defaultdict[tuple[int, ...], Sample[Target]](
            lambda: Sample(USES_OF_A_TERM, dice)
        )
        self.examples = defaultdict[int, Sample[Target]](lambda: Sample(EXAMPLES_OF_A_SENSE, dice))
        self.counterexamples = defaultdict[int, Sample[Target]](self.examples.default_factory)
        self.written = Counter[int]()
        self.unlisted = Counter[tuple[str, str]]()
        self.stem_counts = Counter[str]()
        self.near_counts = defaultdict[tuple[int, ...], Counter[str]](Counter)

        self._inventory = inventory
        self._spelled_out = _with_long_forms(inventory)
        self._stems_of_token = Memo(self._content_stems)
        self.stems_of_sense = [
            self._content_stems(next(iter(long_forms_of(sense)), sense.gloss or ""))
            for sense in (inventory.views[row] for row in range(len(inventory.ids)))
        ]
        """Those of its long form, or else of its definition."""
        self.can_be_written = np.array(
            [bool(self._spelled_out.views[row].aliases) for row in range(len(inventory.ids))]
        )
        self._wanted = {stem for stems in self.stems_of_sense for stem in stems}
        for document in documents:
            self._read(document)

    def _read(self, document: Document) -> None:
        self.tokens += len(document.tokens)
        stems = [self._stems_of_token[token] for token in document.tokens]
        self.stem_counts.update(stem for own in stems for stem in own if stem in self._wanted)
        self._note_unlisted(document)

        places = scan(document, self._spelled_out.lexicon, fewest=1, content_only=True)
        definitions = list(definitions_of(document, places))
        defining = {definition.last for definition in definitions if definition}
        for place, definition in zip(places, definitions, strict=True):
            if self._is_written_out(document, place):
                [sense] = place.senses
                self.written[sense] += 1
                if place.last not in defining:  # there the acronym itself is the example
                    self.examples[sense].add(_use(document, place, self._inventory.words[sense]))
                continue
            if len(place.senses) > 1:
                self.uses[place.senses].add(_use(document, place))
                near = stems[max(place.first - NEAR, 0) : place.last + NEAR]
                self.near_counts[place.senses].update(set().union(*near) & self._wanted)
            if definition:
                naming = self._inventory.derived(namings)[definition.long_form, place.senses]
                if naming.is_sure and len(naming.senses) == 1:
                    self.examples[naming.senses[0]].add(_use(document, place))
                elif definition.is_clear and not naming.senses:
                    self.counterexamples[place.senses[0]].add(_use(document, place))

    def _is_written_out(self, document: Document, place: Place) -> bool:
        """Whether a long form or an alias stands here, of one sense, and too long to mistake."""
        if len(place.senses) > 1:
            return False
        sense = self._inventory.views[place.senses[0]]
        start, end = place.characters(document)
        words = words_of(document.text[start:end])
        if sense.word.isupper() and len(words) == 1:  # such as "electrocardiogram"
            return len(words[0]) > 2 * len(sense.word) + 2
        return max(map(len, words), default=0) > 1 and len(words) > len(words_of(sense.word))

    def _note_unlisted(self, document: Document) -> None:
        naming_of = self._inventory.derived(namings)
        for definition in definitions_in(document):
            senses = self._inventory.lexicon.of_token[document.tokens[definition.at]]
            is_listed = senses and naming_of[definition.long_form, senses].senses
            key = (definition.acronym, definition.long_form.lower())
            has_room = key in self.unlisted or len(self.unlisted) < MOST_UNLISTED
            if definition.is_clear and not is_listed and has_room:
                self.unlisted[key] += 1

    def _content_stems(self, text: str) -> list[str]:
        words = [word for word in words_of(text) if word not in FUNCTION_WORDS]
        return stems_of(words, self._inventory.language) if words else []


def _with_long_forms(inventory: Inventory) -> Inventory:
    """The inventory, with the long forms that open its definitions as aliases too."""
    names = [""] * len(inventory.meaning_vectors)
    for row in range(len(inventory.ids)):
        sense = inventory.views[row]
        forms = [form.lower() for form in long_forms_of(sense)]
        names[inventory.meaning_of[row]] = "\n".join([*sense.aliases, *forms])
    return replace(inventory, meanings=replace(inventory.meanings, aliases=Strings.of(names)))


def _use(document: Document, place: Place, word: str | None = None) -> Target:
    """The place in its own sentence, with this word standing in for what is written there."""
    start, end = place.characters(document)
    sentence, position = quote(document, start, end)
    written = " ".join(document.text[start:end].split())
    word = word or written
    text = sentence[:position] + word + sentence[position + len(written) :]
    return Target(text, None, (position, position + len(word)))
