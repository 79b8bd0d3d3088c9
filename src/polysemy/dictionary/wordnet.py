"""Princeton WordNet's database files, in a folder or a zip."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.support.errors import PolysemyError

T = TypeVar("T")

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
FILES = [
    *(name for part in PARTS.values() for name in (f"data.{part}", f"index.{part}", f"{part}.exc")),
    "cntlist.rev",
]
MAX_FILE = 200_000_000
KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
POSITION_MARK = re.compile(r"\((?:a|p|ip)\)")
EXAMPLES_START = re.compile(r'(?:^|[;:,]|\.(?= ")|e\.g\.)\s*"')


class Synset(NamedTuple):
    id: str
    """Offset and part of speech, as in `02330245-n`."""
    type: str
    file: str
    words: list[tuple[str, int]]
    pointers: list[tuple[str, str]]
    gloss: str


def read_files(source: Path) -> dict[str, bytes]:
    """The database's files by name."""
    with _folder(source) as folder:
        paths = {name: folder / name for name in FILES}
        return {name: path.read_bytes() for name, path in paths.items() if path.exists()}


def read_wordnet(source: Path) -> tuple[Dictionary, dict[str, int]]:
    """The dictionary, and each synset's concept by offset and part of speech."""
    files = read_files(source)

    def parsed(name: str, parse: Callable[[str], T]) -> Iterator[T]:
        if name not in files and name.startswith(("data", "index")):
            raise PolysemyError(f"{source} lacks {name}. Copy the whole WordNet database.")
        text = files.get(name, b"").decode("utf-8-sig", "replace")
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if line.strip() and not line.startswith(" "):
                    yield parse(line)
            except (ValueError, LookupError):
                raise PolysemyError(f"{source}: line {number} of {name} is damaged.") from None

    synsets = [synset for part in PARTS.values() for synset in parsed(f"data.{part}", _synset)]
    numbers = {
        k: n for part in PARTS.values() for e in parsed(f"index.{part}", _order) for k, n in e
    }
    tallies = dict(parsed("cntlist.rev", _tally))
    try:
        dictionary, places = _assemble(synsets, numbers, tallies)
    except (LookupError, StopIteration) as error:
        raise PolysemyError(f"{source} is incomplete: it has no entry for {error}.") from None
    for pos, part in PARTS.items():
        for form, *lemmas in parsed(f"{part}.exc", str.split):
            dictionary.inflections += [(form, lemma, pos) for lemma in lemmas]
    return dictionary, places


@contextmanager
def _folder(source: Path) -> Iterator[Path | zipfile.Path]:
    try:
        if source.is_dir():
            yield source / "dict" if (source / "dict").is_dir() else source
            return
        with zipfile.ZipFile(source) as archive:
            if any(member.file_size > MAX_FILE for member in archive.infolist()):
                raise PolysemyError(f"{source} holds a file of over {MAX_FILE:,} bytes.")
            inside = (name for name in archive.namelist() if name.endswith("data.noun"))
            yield zipfile.Path(archive, next(inside, "").removesuffix("data.noun"))
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise PolysemyError(f"Cannot read {source}: {error}.") from None


def _synset(line: str) -> Synset:
    columns, _, gloss = line.partition("|")
    offset, file, type, size, *rest = columns.split()
    end = 2 * int(size, 16)
    pairs = zip(rest[:end:2], rest[1:end:2], strict=True)
    words = [(POSITION_MARK.sub("", word), int(id, 16)) for word, id in pairs]
    starts = range(end + 1, end + 1 + 4 * int(rest[end]), 4)
    pointers = [(rest[at], _id(rest[at + 1], rest[at + 2])) for at in starts]
    return Synset(_id(offset, type), type, file, words, pointers, gloss.strip())


def _id(offset: str, type: str) -> str:
    return f"{offset}-{'a' if type == 's' else type}"


def _order(line: str) -> list[tuple[tuple[str, str], int]]:
    lemma, pos, count, *rest = line.split()
    return [((lemma, f"{offset}-{pos}"), n) for n, offset in enumerate(rest[-int(count) :], 1)]


def _tally(line: str) -> tuple[str, int]:
    key, _, count = line.split()
    return POSITION_MARK.sub("", key), int(count)


def _assemble(
    synsets: list[Synset], numbers: dict[tuple[str, str], int], tallies: dict[str, int]
) -> tuple[Dictionary, dict[str, int]]:
    dictionary = Dictionary(language="en")
    places = {synset.id: place for place, synset in enumerate(synsets)}
    for place, synset in enumerate(synsets):
        head = ":"
        if synset.type == "s":
            similar = next(target for symbol, target in synset.pointers if symbol == "&")
            word, id = synsets[places[similar]].words[0]
            head = f"{word.lower()}:{id:02}"
        spellings: dict[str, tuple[str, int]] = {}
        for word, id in synset.words:  # "Earth" and "earth" in one synset are one sense
            first, first_id = spellings.get(word.lower(), (word, id))
            spellings[word.lower()] = max(word, first), first_id
        for lemma, (word, id) in spellings.items():
            key = f"{lemma}%{KEY_TYPES[synset.type]}:{synset.file}:{id:02}:{head}"
            number, tally = numbers[lemma, synset.id], tallies.get(key, 0)
            dictionary.add(word.replace("_", " "), key, place, synset.id[-1], number, tally)
        lemma = synset.words[0][0].lower()
        name = f"{lemma}.{synset.type}.{numbers[lemma, synset.id]:02}"
        lemmas = [word.replace("_", " ") for word, _ in spellings.values()]
        dictionary.concepts.append(Concept(lemmas, *_split_gloss(synset.gloss), name))
        dictionary.links += [(place, places[target]) for _, target in synset.pointers]
    return dictionary, places


def _split_gloss(gloss: str) -> tuple[str, list[str]]:
    start = match.start() if (match := EXAMPLES_START.search(gloss)) else len(gloss)
    return gloss[:start].strip("; "), re.findall(r'"([^"]+)"', gloss[start:])
