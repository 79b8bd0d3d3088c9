"""Finding each example's word in its text, and its sense in the model."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from polysemy.lexicon.lexicon import Senses
from polysemy.lexicon.phrases import verbs_at
from polysemy.lexicon.targets import Place, Target, document_of, find, locate
from polysemy.senses.edits import Edits
from polysemy.senses.inventory import SUGGESTED_IDS, Inventory
from polysemy.senses.sense import Sense
from polysemy.support.arrays import Memo
from polysemy.support.errors import PolysemyError
from polysemy.teaching.examples import Example, Row
from polysemy.text.document import Document
from polysemy.text.tokens import normalize

NONE_NAME = "none"
LOOKS_LIKE_ID = re.compile(r".+#\s*\d+|\S+%\d\S*|\S+\.[nvasr]\.\d+")
"""Ours, a sense key, or a synset's name."""
DIGITS = re.compile(r"\d+")


class Labelled(NamedTuple):
    """An example, in the model's terms."""

    row: Row
    document: Document
    place: Place
    sense: int | None
    """None for "none", and for a sense that the model lacks."""
    new_name: str | None = None

    @property
    def written(self) -> str:
        """The word as it stands in the text."""
        start, end = self.place.characters(self.document)
        return self.document.text[start:end]


def labelled(inventory: Inventory, edits: Edits, rows: Iterable[Row]) -> Iterator[Labelled]:
    """Each row's example. An error names its row."""
    reader = _Reader(inventory, edits)
    for row in rows:
        try:
            yield reader.read(row)
        except PolysemyError as error:
            raise PolysemyError(f"{row.place}: {error}") from None


def name_key(name: str) -> str:
    """A label or a definition, without the differences that people make in typing it."""
    return " ".join(normalize(name).casefold().split()).rstrip(".…") or name


class _Reader:
    def __init__(self, inventory: Inventory, edits: Edits) -> None:
        self._inventory = inventory
        self._lexicon = inventory.lexicon
        self._edits = edits
        self._document = Document("")
        self._names = Memo(self._names_of)

    def read(self, row: Row) -> Labelled:
        example = row.example
        if example.text != self._document.text:
            self._document = document_of(example.text)
        document = self._document
        place = self._place(document, example)
        name = _name_of(example.sense)
        if name is None:
            return Labelled(row, document, place, None)
        for reading in self._readings(document, place, example.word):
            sense = self._among(reading.senses, name)
            if sense is not None:
                return Labelled(row, document, reading, sense)
        self._refuse_id(name, place.senses)
        return Labelled(row, document, place, None, name)

    def _place(self, document: Document, example: Example) -> Place:
        word = example.word
        if example.span is None:
            place = locate(document, self._lexicon, Target(document, word))
            return place._replace(senses=place.senses or self._lexicon.of_lemma(word or ""))
        place = locate(document, self._lexicon, Target(document, None, example.span))
        start, end = place.characters(document)
        written = document.text[start:end]
        if word is None or name_key(written) == name_key(str(word)):
            return place
        of_word = locate(document, self._lexicon, Target(document, word, example.span))
        uses = find(document, self._lexicon, word)
        is_its_form = any(use.first <= place.first < use.last for use in uses)
        if not (is_its_form or set(place.senses) & set(self._lexicon.of_lemma(word))):
            raise PolysemyError(
                f"the text has {written!r} from {start} to {end}, and not {word!r}. "
                "Correct the word or its place."
            )
        return of_word

    def _readings(self, document: Document, place: Place, word: str | None) -> Iterator[Place]:
        """The place; the phrasal verbs that it may open; and all the senses of its word."""
        yield place
        for phrase in verbs_at(document, self._lexicon, place.first):
            yield Place(phrase.first, phrase.last, phrase.senses, place.span)
        written = " ".join(document.tokens[place.first : place.last])
        for spelling in written, word or written:
            yield place._replace(senses=self._lexicon.of_phrase(spelling))
        for lemma in sorted(self._lexicon.forms[written]):
            yield place._replace(senses=self._lexicon.of_lemma(lemma))

    def _among(self, senses: Senses, name: str) -> int | None:
        by_id, by_name = self._names[senses]
        id = self._edits.successors.get(name, name)
        if id in by_id:
            return by_id[id]
        named = list(dict.fromkeys(by_name.get(name_key(name), [])))
        if len(named) > 1:
            ids = " and ".join(self._inventory.ids[row] for row in named)
            raise PolysemyError(f"{name!r} could be {ids}. Give the id.")
        return named[0] if named else None

    def _names_of(self, senses: Senses) -> tuple[dict[str, int], dict[str, list[int]]]:
        """The senses by their ids, and by everything else that a person may call them."""
        by_id: dict[str, int] = {}
        by_name: dict[str, list[int]] = {}
        by_label: dict[str, list[int]] = {}
        for row in senses:
            sense = self._inventory.views[row]
            by_id |= dict.fromkeys([sense.id, *sense.members], row)
            number = sense.id.rpartition("#")[2]
            for name in sense.id, sense.key, number, sense.synset, sense.gloss:
                if name:
                    by_name.setdefault(name_key(name), []).append(row)
            by_label.setdefault(name_key(sense.label), []).append(row)
        return by_id, by_label | by_name | self._chosen(by_label)

    def _chosen(self, by_label: dict[str, list[int]]) -> dict[str, list[int]]:
        """The labels that a person chose, which come before any other name."""
        ids = self._inventory.ids
        renamed = self._edits.renamed
        chosen = {key: [row for row in by_label[key] if ids[row] in renamed] for key in by_label}
        return {key: rows for key, rows in chosen.items() if rows}

    def _refuse_id(self, name: str, senses: Senses) -> None:
        """An id that was mistyped must not become the name of a new sense."""
        ids = [self._inventory.ids[row] for row in senses]
        shapes = {DIGITS.sub("0", id) for id in ids}  # such as C0 for C0018787
        has_their_shape = bool(DIGITS.search(name)) and DIGITS.sub("0", name) in shapes
        is_number = name.isdecimal() and bool(ids)
        is_retired = name in self._edits.retired
        if not (LOOKS_LIKE_ID.fullmatch(name) or has_their_shape or is_number or is_retired):
            return
        fault = "is no longer a sense" if is_retired else "is not a sense of this word"
        choices = f"{', '.join(ids[:SUGGESTED_IDS])}, " if ids else ""
        raise PolysemyError(f"{name!r} {fault}. Give {choices}none, or a name for a new sense.")


def _name_of(sense: object) -> str | None:
    if isinstance(sense, Sense):
        return sense.id
    if sense is None:
        return None
    if not isinstance(sense, str | int):
        raise PolysemyError(f"a sense is an id, a name or None, not {type(sense).__name__}.")
    name = " ".join(str(sense).split())
    return None if name.lower() == NONE_NAME else name
