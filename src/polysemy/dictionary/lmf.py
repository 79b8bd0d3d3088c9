"""Wordnets in WN-LMF XML."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.support.errors import PolysemyError
from polysemy.support.files import reading
from polysemy.support.tables import number_in
from polysemy.text.pos import CLOSED, known_pos


def read_lmf(path: Path) -> Dictionary:
    reader = _Reader()
    try:
        for element in _elements(path):
            reader.take(element)
    except KeyError as error:
        raise PolysemyError(f"{path}: a {element.tag} lacks its {error}.") from None
    return reader.finish()


def _elements(path: Path) -> Iterator[Element]:
    with reading(path, None) as file:
        try:
            for _, element in iterparse(file):
                if element.tag in ("LexicalEntry", "Synset", "Lexicon"):
                    yield element
                    element.clear()
        except (ParseError, LookupError, ValueError) as error:
            raise PolysemyError(f"{path} is not well-formed XML: {error}.") from None


class _Reader:
    def __init__(self) -> None:
        self.dictionary = Dictionary()
        self.rows: dict[str, int] = {}
        """The concept of each synset and of each sense, by id."""
        self.lemmas: dict[str, list[str]] = defaultdict(list)
        self.names: dict[str, str] = {}
        self.examples: dict[str, list[str]] = defaultdict(list)
        self.definitions: dict[str, str] = {}
        self.synsets: dict[str, int] = {}
        self.relations: list[tuple[str, str]] = []
        self.numbers = Counter[tuple[str, str]]()

    def take(self, element: Element) -> None:
        if element.tag == "Lexicon":
            self.dictionary.language = self.dictionary.language or element.get("language")
        elif element.tag == "Synset":
            self.definitions[element.attrib["id"]] = "; ".join(_texts(element, "Definition"))
            self._annotate(element, element.attrib["id"], "SynsetRelation")
        elif (lemma := element.find("Lemma")) is not None:
            self._entry(element, lemma.attrib["writtenForm"], lemma.get("partOfSpeech", ""))

    def finish(self) -> Dictionary:
        self.dictionary.concepts = [
            Concept(
                self.lemmas[id],
                self.definitions.get(id, ""),
                self.examples[id],
                self.names.get(id, ""),
            )
            for id in self.synsets
        ]
        self.dictionary.links = [
            (self.rows[a], self.rows[b]) for a, b in self.relations if b in self.rows
        ]
        return self.dictionary

    def _entry(self, entry: Element, word: str, type: str) -> None:
        pos = known_pos(type) or CLOSED
        forms = (form.attrib["writtenForm"] for form in entry.iter("Form"))
        self.dictionary.inflections += [(form, word.lower(), pos) for form in forms]
        for sense in entry.iter("Sense"):
            synset = sense.attrib["synset"]
            row = self._annotate(sense, synset, "SenseRelation")
            self.numbers[word.lower(), pos] += 1
            number = self.numbers[word.lower(), pos]
            self.lemmas[synset].append(word)
            self.names.setdefault(synset, f"{word.lower().replace(' ', '_')}.{type}.{number:02}")
            keys = (
                key for name, key in sense.items() if name.endswith("identifier") and "%" in key
            )
            tally = sum(max(number_in(count) or 0, 0) for count in _texts(sense, "Count"))
            self.dictionary.add(word, next(keys, sense.attrib["id"]), row, pos, number, tally)

    def _annotate(self, element: Element, synset: str, relation: str) -> int:
        row = self.rows[element.attrib["id"]] = self.synsets.setdefault(synset, len(self.synsets))
        self.rows[synset] = row
        self.examples[synset] += _texts(element, "Example")
        self.relations += [(synset, link.attrib["target"]) for link in element.iter(relation)]
        return row


def _texts(element: Element, tag: str) -> list[str]:
    return [" ".join(child.text.split()) for child in element.iter(tag) if child.text]
