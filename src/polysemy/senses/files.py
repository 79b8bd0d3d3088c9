"""Reading senses from a file of clusters, or of sense vectors with their priors."""

import codecs
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import regex

from polysemy.senses.parts import Entry, Meanings
from polysemy.support.bags import Bags
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import StrPath, reading
from polysemy.support.tables import number_in, read_numbers, read_rows
from polysemy.text.tokens import normalize
from polysemy.vectors.formats import read_vectors

PRIORS_SUFFIX = ".inventory.csv"
VECTOR_HEADER = regex.compile(rb"\s*\d+ \d+\s*\n")
# A comma that is not part of a number, or one that ends a score.
BARE_COMMA = regex.compile(r"(?<!\d),|,(?!\d)|(?<=:-?[\d.]{1,20}),")
# The id in a member that is itself a sense, as in `rat#0`.
MEMBER_ID = regex.compile(r"(?<=.)#\d+$")


def read_senses(path: StrPath, encoding: str = "utf-8") -> tuple[list[Entry], Meanings]:
    """Read a file of clusters or of sense vectors, whichever it turns out to be."""
    with reading(path, None) as file:
        start = file.read(2_000).removeprefix(codecs.BOM_UTF8)
    if b"\t" in start and not VECTOR_HEADER.match(start):
        return _read_clusters(path, encoding)
    if not regex.search(rb"#\S* ", start):
        raise PolysemyError(
            f"{path} holds neither clusters (word, id and members, separated by tabs) "
            "nor sense vectors (with keys like word#1)."
        )
    return _read_sense_vectors(path, encoding)


def _read_clusters(path: StrPath, encoding: str) -> tuple[list[Entry], Meanings]:
    entries: dict[str, Entry] = {}
    senses: Counter[str] = Counter()
    damaged: list[str] = []

    def clusters() -> Iterator[dict[str, float]]:
        for place, cells in read_rows(path, "", encoding):
            if len(cells) < 3 or not all(cells[:2]):
                damaged.append(place)
                continue
            word = cells[0]
            number = cells[1].removesuffix(".0")  # as a spreadsheet may write it
            if not entries and word.lower() == "word" and number.lower() in ("cid", "id"):
                continue
            id = f"{word}#{number}"
            if id in entries:
                raise PolysemyError(f"{place}: {id} is there twice. Give each sense its own id.")
            cluster = _members(cells[2])
            senses[word] += 1
            entries[id] = Entry(word, id, len(entries), len(cluster), senses[word])
            yield cluster

    bags = Bags.of(clusters())
    if damaged:
        fault = f"{damaged[0]}: expected a word, an id and a cluster, separated by tabs."
        if len(damaged) >= len(entries):
            raise PolysemyError(fault)
        warn(f"{fault} Left out {len(damaged):,} such row(s).")
    return list(entries.values()), Meanings(bags)


def _members(cell: str) -> dict[str, float]:
    """A cluster's words and their scores. A word without a score weighs 1."""
    items = cell.replace(",\u00a0", ", ").split(", ")
    if len(items) == 1:
        items = BARE_COMMA.split(cell)
    members: dict[str, float] = {}
    for item in filter(None, (item.strip(" ") for item in items)):
        word, _, score = item.rpartition(":")
        weight = number_in(score.rstrip(",")) if word else None
        if weight is None:
            word = item
            weight = 1
        members.setdefault(normalize(MEMBER_ID.sub("", word)), weight)
    return members


def _read_sense_vectors(path: StrPath, encoding: str) -> tuple[list[Entry], Meanings]:
    keys, matrix = read_vectors(path, encoding)
    priors_path = Path(f"{path}{PRIORS_SUFFIX}")
    priors = {}
    if priors_path.exists():
        priors = read_numbers(priors_path, "a sense and its probability", encoding)
        missing = [key for key in keys if key not in priors]
        if missing:
            warn(f"{priors_path} has no prior for {len(missing):,} sense(s), such as {missing[0]}.")
    entries = []
    senses: Counter[str] = Counter()
    for row, key in enumerate(keys):
        word = key.rpartition("#")[0]
        if not word:
            raise PolysemyError(f"{path}: {key!r} is not word#id. Are these sense vectors?")
        senses[word] += 1
        entries.append(Entry(word, key, row, priors.get(key, 0), senses[word]))
    return entries, Meanings(vectors=matrix)
