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
LANGUAGES = dict(
    pair.split(":")
    for pair in """als:sq arb:ar bul:bg cat:ca ces:cs cmn:zh dan:da deu:de ell:el eng:en est:et
    eus:eu fas:fa fin:fi fra:fr glg:gl heb:he hin:hi hrv:hr hun:hu ind:id isl:is ita:it jpn:ja
    lit:lt nld:nl nno:nn nob:nb pol:pl por:pt ron:ro rus:ru slk:sk slv:sl spa:es swe:sv tha:th
    tur:tr zsm:ms""".split()  # noqa: SIM905
)


def is_omw(path: Path, encoding: str) -> bool:
    rows = (line for _, line in numbered_lines(path, encoding) if line.strip()[:1] not in "#")
    return bool(ROW.match(next(rows, "")))


def read_omw(path: Path, encoding: str) -> Dictionary:
    """Links, names and counts are Princeton's: a common meaning is common in any language."""
    texts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    language = None
    for place, cells in read_rows(path, "", encoding):
        if cells[0].startswith("#"):
            language = language or (cells[1] if len(cells) > 1 else None)
        elif len(cells) < 3:
            raise PolysemyError(f"{place}: expected synset, kind and text, separated by tabs.")
        elif (prefix := cells[1].rpartition(":")[0]) != "eng" or language == "eng":
            language = language or prefix
            texts[cells[0].replace("-s", "-a")][cells[1].rpartition(":")[2]].append(cells[-1])
    princeton, places = _princeton(texts.keys(), path)
    rows, counts = zip(*((e.meaning, e.tally) for e in princeton.entries), strict=True)
    tallies = np.bincount(rows, counts).tolist()
    dictionary = Dictionary(links=princeton.links, language=LANGUAGES.get(language or "", language))
    for (synset, row), english in zip(places.items(), princeton.concepts, strict=True):
        text = texts[synset]
        lemmas = list(dict.fromkeys(word.replace("_", " ") for word in text["lemma"] if word))
        concept = Concept(
            lemmas, "; ".join(text["def"]), text["exe"], english.name, english.definition
        )
        dictionary.concepts.append(concept)
        for word in lemmas:
            id = f"{word.replace(' ', '_')}#{english.name}"
            dictionary.add(word, id, row, synset[-1], tally=tallies[row])
    return dictionary


def _princeton(synsets: Set[str], path: Path) -> tuple[Dictionary, dict[str, int]]:
    """The first copy of WordNet that has these synsets."""
    with suppress(PolysemyError):
        for dictionary, places in map(read_wordnet, copies()):
            if len(synsets & places.keys()) > 0.98 * len(synsets):
                return dictionary, places
    raise PolysemyError(
        f"{path} needs WordNet 3.0 with Princeton's own offsets, which Debian's copy lacks. "
        "Get it with `python -m nltk.downloader wordnet`, or set WNSEARCHDIR to a copy."
    )
