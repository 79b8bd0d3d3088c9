"""From a language's WN-LMF lexicons, each after the one that it extends, to one dictionary."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.lemmas import fuller_spellings, plain_lemmas
from polysemy.dictionary.lmf_files import LmfEntry, LmfLexicon, LmfSense, LmfSynset, Text
from polysemy.dictionary.wordnet import SATELLITE
from polysemy.senses.interlingual import ili_named
from polysemy.text.language import SHORT_CODES
from polysemy.text.pos import CLOSED, known_pos

ESCAPED_KEY = re.compile(r".+__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d\d|)")
"""Open English WordNet's ids, such as `oewn-bank__1.14.00..`, are sense keys made fit for XML."""
ESCAPES = {"-ap-": "'", "-apos-": "'", "-sl-": "/", "-sol-": "/", "-period-": ".", "--": "-"}
"""Those that the head of a satellite adjective can have."""


@dataclass
class _Sense:
    word: str
    pos: str
    id: str
    own_ids: tuple[str, str]
    """Of the sense and of its entry. A synset may list its members by either."""
    meaning: "_Meaning"
    place: float
    """Among its word's senses, as the file numbers them."""
    tally: float


@dataclass(eq=False)
class _Meaning:
    ili: int = 0
    type: str = ""
    """The part of speech as written, which may be `SATELLITE`."""
    members: list[str] = field(default_factory=list)
    senses: list[_Sense] = field(default_factory=list)
    definitions: list[Text] = field(default_factory=list)
    examples: list[Text] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)


def merged(lexicons: list[LmfLexicon], language: str) -> Dictionary:
    merger = _Merger(language)
    for lexicon in lexicons:
        merger.add(lexicon)
    return merger.finish()


class _Merger:
    def __init__(self, language: str) -> None:
        self.language = language
        self.dictionary = Dictionary(language=language)
        self.meanings: dict[str, _Meaning] = defaultdict(_Meaning)
        """By the id of each synset and of each sense, since a relation may point at either."""
        self.by_ili: dict[int, _Meaning] = {}
        """Those of the earlier lexicons. Two lexicons of a language may both have a meaning."""
        self.entries: dict[str, LmfEntry] = {}
        self.senses: dict[str, _Sense] = {}
        self.senses_of_word: dict[tuple[str, str], list[_Sense]] = defaultdict(list)

    def add(self, lexicon: LmfLexicon) -> None:
        self.dictionary.credits.append(lexicon.credit)
        for synset in lexicon.synsets:
            self._add_synset(synset)
        for entry in lexicon.entries:
            self._add_entry(entry)
        self.by_ili = {meaning.ili: meaning for meaning in self.meanings.values() if meaning.ili}

    def finish(self) -> Dictionary:
        dictionary = self.dictionary
        rows = {meaning: row for row, meaning in enumerate(dict.fromkeys(self.meanings.values()))}
        for senses in self.senses_of_word.values():
            senses.sort(key=lambda sense: sense.place)
            for number, sense in enumerate(senses, 1):
                row = rows[sense.meaning]
                dictionary.add(sense.word, sense.id, row, sense.pos, number, sense.tally)
        for meaning, row in rows.items():
            dictionary.concepts.append(self._concept(meaning))
            # A target may lie in another wordnet.
            targets = [self.meanings[id] for id in meaning.relations if id in self.meanings]
            dictionary.links += [(row, rows[target]) for target in targets]
        return dictionary

    def _add_synset(self, synset: LmfSynset) -> None:
        ili = ili_named(synset.ili)
        if ili in self.by_ili:
            self.meanings[synset.id] = self.by_ili[ili]
        meaning = self.meanings[synset.id]
        meaning.ili = meaning.ili or ili
        if synset.pos == SATELLITE:  # its words may be filed as adjectives
            meaning.type = SATELLITE
        meaning.members += synset.members
        meaning.definitions += synset.definitions
        meaning.examples += synset.examples
        meaning.relations += synset.relations

    def _add_entry(self, entry: LmfEntry) -> None:
        base = self.entries.get(entry.id, entry) if entry.word is None else entry
        if base.word is None:
            return
        self.entries[entry.id] = base
        pos = known_pos(base.pos) or CLOSED
        words = [base.word] if self.language == "en" else plain_lemmas(base.word)
        for word in words:
            forms = entry.forms + fuller_spellings(word)
            self.dictionary.inflections += [(form, word.lower(), pos) for form in forms]
        for sense in entry.senses:
            if sense.synset:
                self._add_sense(sense, base, words, pos)
            elif sense.id in self.senses:
                self.senses[sense.id].tally += sense.tally
            if sense.id in self.meanings:
                self.meanings[sense.id].examples += sense.examples
                self.meanings[sense.id].relations += sense.relations

    def _add_sense(self, given: LmfSense, entry: LmfEntry, words: list[str], pos: str) -> None:
        meaning = self.meanings[given.synset]
        self.meanings[given.id] = meaning
        meaning.type = meaning.type or entry.pos
        place = math.inf if given.number is None else given.number
        for word in words:
            if any(other.word == word for other in meaning.senses):
                continue
            id = _sense_id(given, word) if word == words[0] else f"{given.id}-{word}"
            sense = _Sense(word, pos, id, (given.id, entry.id), meaning, place, given.tally)
            meaning.senses.append(sense)
            self.senses.setdefault(given.id, sense)
            rivals = self.senses_of_word[word.lower(), pos]
            # "Earth" and "earth" in one synset are one sense, with one key.
            if not any(other.meaning is meaning and other.id == id for other in rivals):
                rivals.append(sense)

    def _concept(self, meaning: _Meaning) -> Concept:
        order = {id: place for place, id in enumerate(meaning.members)}
        senses = sorted(
            meaning.senses, key=lambda sense: min(order.get(id, math.inf) for id in sense.own_ids)
        )
        return Concept(
            lemmas=[sense.word for sense in senses],
            definition="; ".join(self._in_language(meaning.definitions)),
            examples=self._in_language(meaning.examples),
            name=self._name(meaning, senses[0]) if senses else "",
            note=next((text for text, _ in meaning.definitions), ""),
            ili=meaning.ili,
        )

    def _in_language(self, texts: list[Text]) -> list[str]:
        def is_own(tag: str) -> bool:
            code = tag.lower().partition("-")[0]
            return not code or SHORT_CODES.get(code, code) == self.language

        return list(dict.fromkeys(text for text, tag in texts if is_own(tag)))

    def _name(self, meaning: _Meaning, first: _Sense) -> str:
        """After its first word, as NLTK names Princeton's synsets."""
        lemma = first.word.lower()
        meanings = [sense.meaning for sense in self.senses_of_word[lemma, first.pos]]
        if meaning.type == SATELLITE:
            # A satellite is numbered among satellites only, but a head among all adjectives.
            meanings = [other for other in meanings if other.type == SATELLITE]
        return f"{lemma.replace(' ', '_')}.{meaning.type}.{meanings.index(meaning) + 1:02}"


def _sense_id(sense: LmfSense, word: str) -> str:
    """Princeton's sense key, where the file gives or implies one, or else the element's own id."""
    if "%" in sense.key:
        return sense.key
    match = ESCAPED_KEY.fullmatch(sense.id)
    if not match:
        return sense.id
    type, file, number, head, head_number = match.groups()
    for escape, character in ESCAPES.items():
        head = head.replace(escape, character)
    return f"{word.lower().replace(' ', '_')}%{type}:{file}:{number}:{head}:{head_number}"
