"""Open Multilingual Wordnet files: one language's words for Princeton WordNet 3.0's synsets."""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

from polysemy.dictionary.borrowing import borrow, princeton_copies
from polysemy.dictionary.dictionary import Concept, Credit, Dictionary
from polysemy.dictionary.lemmas import fuller_spellings, plain_lemmas
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import numbered_lines
from polysemy.support.tables import read_rows

ROW = re.compile(r"\d{8}-[nvars]\t")
CODE = re.compile(r"[A-Za-z]{2,3}")
KNOWN_SHARE = 0.9
"""A copy of WordNet fits a file if it has this share of the file's synsets."""


@dataclass
class Texts:
    """What the files say of one synset."""

    lemmas: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    plurals: list[tuple[str, str]] = field(default_factory=list)
    """Irregular ones, each with its lemma."""


def is_omw(path: Path, encoding: str) -> bool:
    """Whether the first line that is not blank or a comment starts with a synset."""
    for _, line in numbered_lines(path, encoding):
        if line.strip() and not line.lstrip().startswith("#"):
            return bool(ROW.match(line))
    return False


def read_heading(path: Path, encoding: str) -> tuple[str | None, Credit]:
    """The file's language, if it names one, and its makers. Only its start is read."""
    for _, cells in read_rows(path, "", encoding):
        if not cells[0].startswith("#"):
            code = cells[1].partition(":")[0] if len(cells) > 1 else ""  # "spa:lemma", or "lemma"
            return (code if CODE.fullmatch(code) else None), Credit()
        if len(cells) > 1 and CODE.fullmatch(cells[1]):
            name, language, url, licence = [*cells, "", ""][:4]
            return language, Credit(name.lstrip("# "), url, licence)
    return None, Credit()


def read_omw(paths: Sequence[Path], encoding: str) -> Dictionary:
    """One language's files as one wordnet. Its links, names and counts are Princeton's."""
    dictionary = Dictionary()
    texts_of: dict[str, Texts] = defaultdict(Texts)
    for path in paths:
        language, credit = read_heading(path, encoding)
        dictionary.language = dictionary.language or language
        dictionary.credits.append(credit)
        _read_texts(path, encoding, language, texts_of)
    princeton, places = _princeton(texts_of.keys(), paths[0])

    rows: list[int | None] = []
    for synset, row in places.items():
        if synset in texts_of:
            _add_synset(dictionary, texts_of[synset], princeton.concepts[row].name, synset[-1])
            rows.append(row)
    borrow(dictionary, princeton, rows)
    return dictionary


def _read_texts(
    path: Path, encoding: str, language: str | None, texts_of: dict[str, Texts]
) -> None:
    for place, cells in read_rows(path, "", encoding):
        if cells[0].startswith("#"):
            continue
        if len(cells) < 3:
            raise PolysemyError(f"{place}: expected synset, kind and text, separated by tabs.")
        labels = cells[1].lower().split(":")
        if labels[0] == "eng" and language != "eng":
            continue  # an English translation beside the language's own text
        texts = texts_of[cells[0].replace("-s", "-a")]  # satellites are filed as adjectives
        text = cells[-1]
        match labels[-1]:
            case "lemma":
                texts.lemmas += plain_lemmas(text)
            case "def":
                texts.definitions.append(text)
            case "exe":
                texts.examples.append(text)
            case "brokenplural":
                texts.plurals += [(text, lemma) for lemma in texts.lemmas[-1:]]


def _add_synset(dictionary: Dictionary, texts: Texts, name: str, pos: str) -> None:
    row = len(dictionary.concepts)
    lemmas = list(dict.fromkeys(texts.lemmas))
    dictionary.concepts.append(Concept(lemmas, "; ".join(texts.definitions), texts.examples))
    for word in lemmas:
        dictionary.add(word, f"{word.replace(' ', '_')}#{name}", row, pos)
        dictionary.inflections += [(form, word, pos) for form in fuller_spellings(word)]
    dictionary.inflections += [(form, lemma, pos) for form, lemma in texts.plurals]


def _princeton(synsets: Set[str], path: Path) -> tuple[Dictionary, dict[str, int]]:
    """The first copy of WordNet that has these synsets."""
    refusal = f"{path} does not name its synsets by the offsets of Princeton WordNet 3.0."
    has_copy = False
    try:
        for dictionary, places in princeton_copies():
            has_copy = True
            unknown = sorted(synsets - places.keys())
            if len(unknown) > (1 - KNOWN_SHARE) * len(synsets):
                continue
            if len(unknown) > len(synsets) // 100:  # published files have a few of their own
                warn(
                    f"{path} has {len(unknown):,} synsets that WordNet lacks, such as "
                    f"{unknown[0]}. They were left out."
                )
            return dictionary, places
    except PolysemyError:
        if not has_copy:
            raise
    raise PolysemyError(refusal)
