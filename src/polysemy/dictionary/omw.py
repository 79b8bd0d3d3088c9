"""Open Multilingual Wordnet files: one language's words for Princeton WordNet 3.0's synsets."""

import re
from collections import defaultdict
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

import numpy as np

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.installed import copies
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.support.errors import PolysemyError
from polysemy.support.files import numbered_lines
from polysemy.support.tables import read_rows

ROW = re.compile(r"\d{8}-[nvars]\t")
# The files name languages by three letters; stemmers and lemmatisers by two.
LANGUAGES = {
    "als": "sq",
    "arb": "ar",
    "bul": "bg",
    "cat": "ca",
    "ces": "cs",
    "cmn": "zh",
    "dan": "da",
    "deu": "de",
    "ell": "el",
    "eng": "en",
    "est": "et",
    "eus": "eu",
    "fas": "fa",
    "fin": "fi",
    "fra": "fr",
    "glg": "gl",
    "heb": "he",
    "hin": "hi",
    "hrv": "hr",
    "hun": "hu",
    "ind": "id",
    "isl": "is",
    "ita": "it",
    "jpn": "ja",
    "lit": "lt",
    "nld": "nl",
    "nno": "nn",
    "nob": "nb",
    "pol": "pl",
    "por": "pt",
    "ron": "ro",
    "rus": "ru",
    "slk": "sk",
    "slv": "sl",
    "spa": "es",
    "swe": "sv",
    "tha": "th",
    "tur": "tr",
    "zsm": "ms",
}
KNOWN_SHARE = 0.98
"""A copy of WordNet fits a file if it has this share of the file's synsets."""

TextsByKind = dict[str, list[str]]
"""A synset's words ("lemma"), definitions ("def") and examples ("exe")."""


def is_omw(path: Path, encoding: str) -> bool:
    """Whether the first line that is not blank or a comment starts with a synset."""
    for _, line in numbered_lines(path, encoding):
        if line.strip() and not line.lstrip().startswith("#"):
            return bool(ROW.match(line))
    return False


def read_omw(path: Path, encoding: str) -> Dictionary:
    """Links, names and counts are Princeton's: a common meaning is common in any language."""
    texts_of, language = _read_texts(path, encoding)
    princeton, places = _princeton(texts_of.keys(), path)
    meanings = [entry.meaning for entry in princeton.entries]
    counts = [entry.tally for entry in princeton.entries]
    tallies = np.bincount(meanings, counts).tolist()  # (synsets,)

    dictionary = Dictionary(links=princeton.links, language=LANGUAGES.get(language or "", language))
    for (synset, row), english in zip(places.items(), princeton.concepts, strict=True):
        texts = texts_of[synset]
        lemmas = list(dict.fromkeys(word.replace("_", " ") for word in texts["lemma"] if word))
        concept = Concept(
            lemmas=lemmas,
            definition="; ".join(texts["def"]),
            examples=texts["exe"],
            name=english.name,
            note=english.definition,
        )
        dictionary.concepts.append(concept)
        pos = synset[-1]
        for word in lemmas:
            id = f"{word.replace(' ', '_')}#{english.name}"
            dictionary.add(word, id, row, pos, tally=tallies[row])
    return dictionary


def _read_texts(path: Path, encoding: str) -> tuple[dict[str, TextsByKind], str | None]:
    """What the file says of each synset, and its language if it names one."""
    texts_of: dict[str, TextsByKind] = defaultdict(lambda: defaultdict(list))
    language = None
    for place, cells in read_rows(path, "", encoding):
        if cells[0].startswith("#"):
            if not language and len(cells) > 1:
                language = cells[1]
            continue
        if len(cells) < 3:
            raise PolysemyError(f"{place}: expected synset, kind and text, separated by tabs.")
        row_language, _, kind = cells[1].rpartition(":")  # "spa:lemma", or just "lemma"
        if row_language == "eng" and language != "eng":
            continue  # an English translation beside the language's own text
        language = language or row_language
        synset = cells[0].replace("-s", "-a")  # satellites are filed with the other adjectives
        texts_of[synset][kind].append(cells[-1])
    return texts_of, language


def _princeton(synsets: Set[str], path: Path) -> tuple[Dictionary, dict[str, int]]:
    """The first copy of WordNet that has these synsets."""
    with suppress(PolysemyError):
        for source in copies():
            dictionary, places = read_wordnet(source)
            if len(synsets & places.keys()) > KNOWN_SHARE * len(synsets):
                return dictionary, places
    raise PolysemyError(
        f"{path} needs WordNet 3.0 with Princeton's own offsets, which Debian's copy lacks. "
        "Get it with `python -m nltk.downloader wordnet`, or set WNSEARCHDIR to a copy."
    )
