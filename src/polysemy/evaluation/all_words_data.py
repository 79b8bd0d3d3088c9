"""The all-words data sets: Raganato's format, SemEval-2007 task 7 and SemEval-2015 task 13."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from polysemy.evaluation.report import file_in, read_xml
from polysemy.lexicon.targets import Target
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines
from polysemy.text.document import Document
from polysemy.text.pos import CLOSED, known_pos

Key = dict[str, set[str]]
"""Each instance's senses. An instance that is a span has its two ends as its id, with a tab."""


class Word(NamedTuple):
    text: str
    id: str | None = None
    lemma: str | None = None
    pos: str | None = None


class Instance(NamedTuple):
    id: str
    target: Target
    pos: str


class DataSet(NamedTuple):
    instances: list[Instance]
    gold: Key
    official: Key
    """The organisers' key, where that is of an older WordNet than `gold`."""


def read_data(folder: StrPath, language: str = "en", raw: bool = False) -> DataSet:
    """With `raw`, a target is only a span of the text; else it has its lemma and part of speech."""
    patterns = "*.data.xml", "ALL/*.data.xml", "*all-words.xml", f"semeval*-{language}.xml"
    path = Path(folder) if Path(folder).is_file() else file_in(folder, *patterns)
    stem = path.name.removesuffix(".xml").removesuffix(".data")
    keys = f"{stem}.gold.key.txt", f"{stem}.key", "*.test.key"
    official = read_key(file_in(path.parent, *keys))
    gold = (
        read_key(derived)
        if (derived := next(path.parent.glob("derived-wn30*"), None))
        else official
    )
    spans: dict[str, list[str]] = {}
    for id in official:
        spans.setdefault(id.partition("\t")[0], []).append(id)
    texts = read_xml(path).iter("text")
    instances = [i for text in texts for i in instances_of(list(map(_words, text)), spans, raw)]
    if not instances:
        raise PolysemyError(f"{path} has none of the instances of its key.")
    return DataSet(instances, gold, official)


def read_key(path: StrPath) -> Key:
    key: Key = {}
    for _, line in numbered_lines(path):
        line = line.partition("!!")[0].strip()
        cells = line.split("\t")
        if len(cells) > 2 and ":" in cells[2] and "%" not in cells[1] and "." in cells[0]:
            id, senses = "\t".join(cells[:2]), cells[2:]
        elif line:
            id, *senses = line.split()
            if senses and senses[0].startswith(f"{id}."):  # task 7 puts the document first
                id, *senses = senses
        else:
            continue
        key.setdefault(id, set()).update(map(plain_key, senses))
    return key


def plain_key(sense: str) -> str:
    return sense.lower().removeprefix("wn:").replace(" ", "_")


def instances_of(
    sentences: list[list[Word]], spans: dict[str, list[str]], raw: bool
) -> Iterator[Instance]:
    """The instances of one text. `spans` lists, under each word's id, those that start there."""
    document = Document(
        "\n\n".join(" ".join(w.text for w in words) for words in sentences if words)
    )
    words, starts, at = [word for words in sentences for word in words], [], 0
    for word in words:
        starts.append(at := document.text.index(word.text, at))
        at += len(word.text)
    places = {word.id: place for place, word in enumerate(words)}
    lemmas: list[str | None] = [None] * len(document.tokens)
    document.lemmas = None if raw else lemmas
    for first, word in enumerate(words):
        for id in spans.get(word.id or "", ()):
            last = places.get(id.rpartition("\t")[2], first)
            span = starts[first], starts[last] + len(words[last].text)
            lemma, pos = word.lemma, known_pos(word.pos).strip(CLOSED)
            if last == first:
                lemmas[document.tokens_in(*span)[0]] = lemma
            else:
                lemma = " ".join(part.lemma or part.text for part in words[first : last + 1])
            target = (
                Target(document, None, span)
                if raw
                else Target(document, lemma, span, pos if last == first else None)
            )
            yield Instance(id, target, pos if last == first else "")


def _words(sentence: Element) -> list[Word]:
    words = list(map(Word, (sentence.text or "").split()))
    for element in sentence:
        if text := " ".join((element.text or "").replace("_", " ").split()):
            words.append(Word(text, *map(element.get, ("id", "lemma", "pos"))))
        words += map(Word, (element.tail or "").split())
    return words
