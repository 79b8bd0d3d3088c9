"""SemCor as running text, with the spans of its phrases and names."""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from polysemy import Document

HELD_OUT = 12
"""Every 12th document, from the first, is one that the shipped networks have not seen."""


class Unit(NamedTuple):
    """What the annotators took as one word, which may be several."""

    text: str
    lemma: str | None
    keys: frozenset[str]
    name: str | None
    """person, location, group or other, if it is a name."""
    tag: str | None


class Passage(NamedTuple):
    document: Document
    units: dict[tuple[int, int], Unit]
    """By their spans of characters."""


def read_documents(folder, held_out):
    """The sentences of each document that is held out, or of each that is not."""
    paths = sorted(Path(folder).glob("brown[12]/tagfiles/*.xml"))
    for number, path in enumerate(paths):
        if (number % HELD_OUT == 0) == held_out:
            sentences = ElementTree.parse(path).iter("s")
            yield [[_unit(element) for element in sentence] for sentence in sentences]


def passage_of(sentences):
    text = ""
    units = {}
    for sentence in sentences:
        for unit in sentence:
            is_attached = unit.text[:1] in ",.;:?!'" and not unit.text[1:2].isdigit()
            if text and not is_attached:
                text += " "
            units[len(text), len(text) + len(unit.text)] = unit
            text += unit.text
    return Passage(Document(text), units)


def _unit(element):
    text = " ".join((element.text or "").replace("_", " ").split())
    lemma = element.get("lemma")
    name = element.get("pn")
    senses = element.get("lexsn", "")
    keys = frozenset()
    if lemma and senses[:1].isdigit() and not name:
        keys = frozenset(f"{lemma}%{sense}" for sense in senses.split(";"))
    return Unit(text, lemma, keys, name, element.get("pos"))
