"""Wordnets in WN-LMF XML."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.wordnet import SATELLITE
from polysemy.support.errors import PolysemyError
from polysemy.support.files import reading
from polysemy.support.tables import number_in
from polysemy.text.pos import CLOSED, known_pos


def read_lmf(path: Path) -> Dictionary:
    """Read a wordnet in one pass, without holding its XML in memory."""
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
    """Gathers what entries and synsets say of each other; they may come in any order."""

    def __init__(self) -> None:
        self.dictionary = Dictionary()
        self.synsets: dict[str, int] = {}
        """The concept of each synset, in order of first mention."""
        self.rows: dict[str, int] = {}
        """The concept of each synset and of each sense, since a relation may point at either."""
        self.relations: list[tuple[str, str]] = []
        self.members: dict[tuple[str, str], list[str]] = defaultdict(list)
        """The synsets of each word and part of speech, in the order of its senses."""

        # By synset id.
        self.lemmas: dict[str, list[str]] = defaultdict(list)
        self.types: dict[str, str] = {}
        """The part of speech as written, which may be `SATELLITE`."""
        self.examples: dict[str, list[str]] = defaultdict(list)
        self.definitions: dict[str, str] = {}

    def take(self, element: Element) -> None:
        if element.tag == "Lexicon":
            self.dictionary.language = self.dictionary.language or element.get("language")
        elif element.tag == "Synset":
            synset = element.attrib["id"]
            self.definitions[synset] = "; ".join(_texts(element, "Definition"))
            if element.get("partOfSpeech") == SATELLITE:  # its words may be filed as adjectives
                self.types[synset] = SATELLITE
            self._annotate(element, synset, "SynsetRelation")
        else:
            self._entry(element)

    def finish(self) -> Dictionary:
        for synset in self.synsets:
            concept = Concept(
                lemmas=self.lemmas[synset],
                definition=self.definitions.get(synset, ""),
                examples=self.examples[synset],
                name=self._name(synset),
            )
            self.dictionary.concepts.append(concept)
        for source, target in self.relations:
            if target in self.rows:  # it may lie in another wordnet
                self.dictionary.links.append((self.rows[source], self.rows[target]))
        return self.dictionary

    def _name(self, synset: str) -> str:
        """After its first word, as NLTK names Princeton's synsets."""
        if not self.lemmas[synset]:
            return ""
        lemma = self.lemmas[synset][0].lower()
        type = self.types[synset]
        synsets = self.members[lemma, known_pos(type) or CLOSED]
        if type == SATELLITE:
            # A satellite is numbered among satellites only, but a head among all adjectives.
            synsets = [other for other in synsets if self.types[other] == SATELLITE]
        return f"{lemma.replace(' ', '_')}.{type}.{synsets.index(synset) + 1:02}"

    def _entry(self, entry: Element) -> None:
        lemma = entry.find("Lemma")
        if lemma is None:
            return
        word = lemma.attrib["writtenForm"]
        lowered = word.lower()
        written_pos = lemma.get("partOfSpeech", "")
        pos = known_pos(written_pos) or CLOSED
        for form in entry.iter("Form"):
            self.dictionary.inflections.append((form.attrib["writtenForm"], lowered, pos))
        for sense in entry.iter("Sense"):
            synset = sense.attrib["synset"]
            row = self._annotate(sense, synset, "SenseRelation")
            self.members[lowered, pos].append(synset)
            number = len(self.members[lowered, pos])
            self.lemmas[synset].append(word)
            self.types.setdefault(synset, written_pos)
            tally = sum(max(number_in(count) or 0, 0) for count in _texts(sense, "Count"))
            self.dictionary.add(word, _sense_id(sense), row, pos, number, tally)

    def _annotate(self, element: Element, synset: str, relation: str) -> int:
        """Give a synset the examples and relations of this element; returns its concept."""
        row = self.synsets.setdefault(synset, len(self.synsets))
        self.rows[element.attrib["id"]] = row
        self.rows[synset] = row
        self.examples[synset] += _texts(element, "Example")
        self.relations += [(synset, link.attrib["target"]) for link in element.iter(relation)]
        return row


def _sense_id(sense: Element) -> str:
    """Princeton's sense key, where `dc:identifier` gives one, or else the element's own id."""
    for name, value in sense.items():
        if name.endswith("identifier") and "%" in value:
            return value
    return sense.attrib["id"]


def _texts(element: Element, tag: str) -> list[str]:
    return [" ".join(child.text.split()) for child in element.iter(tag) if child.text]
