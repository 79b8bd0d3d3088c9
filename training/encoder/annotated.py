"""Sentences with labelled words: SemCor, MASC, the gloss corpus and WordNet's examples."""

import gzip
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from polysemy.text.document import Document
from training.encoder.wordnet import WordNet
from training.glossary_data import read_bracketed

HELD_OUT_EVERY = 12
"""One in this many of SemCor's fully tagged documents is never trained on."""
QUOTES = {"``": '"', "''": '"', "`": "'"}
CLOSING = re.compile(r"[.,;:!?)\]%]+$|''$|n't$|'(s|re|ve|ll|d|m)?$", re.IGNORECASE)
OPENING = ("``", "`", "(", "[", "$")


class Label(NamedTuple):
    start: int
    end: int
    senses: list[int]
    """Any of them is right."""
    is_name: bool = False


@dataclass
class Sentence:
    text: str = ""
    labels: list[Label] = field(default_factory=list)
    continues: bool = False
    _is_open: bool = True

    def add(self, word: str, senses: list[int], is_name: bool = False) -> None:
        """Append a word of a tokenised corpus, spaced as a writer would have spaced it."""
        if not (self._is_open or CLOSING.match(word)):
            self.text += " "
        self._is_open = word in OPENING
        start = len(self.text)
        self.text += QUOTES.get(word, word)
        if senses:
            self.labels.append(Label(start, len(self.text), senses, is_name))


def semcor_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """The documents to train on, and those that are held out."""
    held_out = sorted(folder.glob("brown[12]/tagfiles/*.xml"))[::HELD_OUT_EVERY]
    everything = sorted(folder.glob("brown*/tagfiles/*.xml"))
    return [path for path in everything if path not in held_out], held_out


def semcor(paths: list[Path], wordnet: WordNet) -> Iterator[Sentence]:
    for path in paths:
        for number, element in enumerate(ElementTree.parse(path).iter("s")):
            sentence = Sentence(continues=number > 0)
            for child in element:
                word = " ".join((child.text or "").replace("_", " ").split())
                lemma = child.get("lemma")
                keys = [f"{lemma}%{sense}" for sense in child.get("lexsn", "").split(";")]
                name = child.get("pn")
                # The words of "Federal Reserve Bank" keep their meanings; those of a person do not.
                if name and name != "person" and " " in word:
                    keys = []
                if word:
                    sentence.add(word, _known(keys, wordnet), is_name=bool(name))
            yield sentence


def masc(archive: Path, wordnet: WordNet) -> Iterator[Sentence]:
    """MASC's words have Oxford senses, each of which maps to one or more of WordNet's."""
    with tarfile.open(archive) as tar:
        files = {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}
    senses = defaultdict(list)
    for line in files["masc-noad/manual_map.txt"].decode().splitlines():
        oxford, keys = line.split("\t")
        senses[oxford] = _known(keys.split(","), wordnet)
    for name, content in sorted(files.items()):
        # The all-words test sets have Wall Street Journal articles too.
        if "/masc/" not in name or not name.endswith(".xml") or "wsj" in name.lower():
            continue
        sentence = Sentence()
        for word in ElementTree.fromstring(content).iter("word"):
            if word.get("break_level") in ("SENTENCE_BREAK", "PARAGRAPH_BREAK"):
                yield sentence
                sentence = Sentence(continues=True)
            sentence.add(word.get("text", ""), senses[word.get("sense")])
        yield sentence


def gloss_corpus(path: Path, wordnet: WordNet) -> Iterator[Sentence]:
    """Definitions whose words were tagged by hand at Princeton."""
    with gzip.open(path) as file:
        definitions = list(ElementTree.parse(file).iter("def"))
    for definition in definitions:
        sentence = Sentence()
        for element in definition.iter():
            if element.tag not in ("wf", "cf"):
                continue
            is_tagged = element.tag == "wf" and element.get("tag") == "man"
            keys = [id.get("sk", "") for id in element.iter("id")] if is_tagged else []
            word = "".join(element.itertext()).strip()
            if word and word.isascii():
                sentence.add(word, _known(keys, wordnet))
        yield sentence


def examples(wordnet: WordNet) -> Iterator[Sentence]:
    """WordNet's example sentences, in which a lemma of the synset has that sense."""
    for synset, concept in enumerate(wordnet.concepts):
        for example in concept.examples:
            document = Document(example)
            for sense in wordnet.senses_of[synset]:
                if place := wordnet.find(wordnet.words[sense], document.tokens):
                    yield Sentence(example, [Label(*document.span(*place), [sense])])
                    break


def everyday(path: Path, wordnet: WordNet) -> Iterator[Sentence]:
    """A table of word, meaning, keys and a sentence with its target in square brackets."""
    for target, row in read_bracketed(path):
        yield Sentence(target.text, [Label(*target.span, _known(row["keys"].split(), wordnet))])


def _known(keys: list[str], wordnet: WordNet) -> list[int]:
    senses = [wordnet.sense(key) for key in keys]
    return [sense for sense in senses if sense is not None]
