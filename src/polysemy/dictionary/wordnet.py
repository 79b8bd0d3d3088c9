"""Princeton WordNet's database files, in a folder or a zip."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.support.errors import PolysemyError

T = TypeVar("T")

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# In the order in which a download's digest reads them.
FILES = [
    "data.noun",
    "index.noun",
    "noun.exc",
    "data.verb",
    "index.verb",
    "verb.exc",
    "data.adj",
    "index.adj",
    "adj.exc",
    "data.adv",
    "index.adv",
    "adv.exc",
    "cntlist.rev",
]
MAX_FILE = 200_000_000
SATELLITE = "s"
"""The type of an adjective that is filed as similar to another, its head."""
SIMILAR_TO = "&"
KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
POSITION_MARK = re.compile(r"\((?:a|p|ip)\)")
EXAMPLES_START = re.compile(r'(?:^|[;:,]|\.(?= ")|e\.g\.)\s*"')


class Synset(NamedTuple):
    id: str
    """Offset and part of speech, as in `02330245-n`."""
    type: str
    """The part of speech, or `SATELLITE`."""
    file: str
    """The number of the lexicographer's file, which is part of a sense key."""
    words: list[tuple[str, int]]
    """Each word, and the number that tells its senses in that file apart."""
    pointers: list[tuple[str, str]]
    """Each link's symbol and the id of the synset that it leads to."""
    gloss: str


Index = dict[tuple[str, str], list[str]]
"""For a lemma and a part of speech, the ids of its synsets, commonest first."""


def read_files(source: Path, names: Sequence[str] = FILES) -> dict[str, bytes]:
    """The database's files by name."""
    with _folder(source) as folder:
        paths = {name: folder / name for name in names}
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

    synsets: list[Synset] = []
    index: Index = {}
    for part in PARTS.values():
        synsets += parsed(f"data.{part}", _synset)
        index.update(parsed(f"index.{part}", _index_entry))
    tallies = dict(parsed("cntlist.rev", _tally))
    try:
        dictionary, places = _assemble(synsets, index, tallies)
    except LookupError as error:
        raise PolysemyError(f"{source} is incomplete: it has no entry for {error}.") from None
    for pos, part in PARTS.items():
        for form, *lemmas in parsed(f"{part}.exc", str.split):
            dictionary.inflections += [(form, lemma, pos) for lemma in lemmas]
    return dictionary, places


class Definitions:
    """Looks up single definitions in one part of speech, without parsing the rest."""

    def __init__(self, source: Path, part: str) -> None:
        files = read_files(source, [f"index.{part}", f"data.{part}"])
        self._entries = _lines_by_first_field(files.get(f"index.{part}", b""))
        self._synsets = _lines_by_first_field(files.get(f"data.{part}", b""))

    def get(self, key: str) -> str | None:
        """The definition of the sense that has this key, if this copy has it."""
        with suppress(ValueError, LookupError):
            _, ids = _index_entry(self._entries[key.partition("%")[0]])
            for synset in map(self._synset, ids):
                if key in _keys(synset, self._synset):
                    return _split_gloss(synset.gloss)[0]
        return None

    def _synset(self, id: str) -> Synset:
        return _synset(self._synsets[id.partition("-")[0]])


def _lines_by_first_field(content: bytes) -> dict[str, str]:
    lines = content.decode("utf-8-sig", "replace").split("\n")
    return {line[: line.find(" ")]: line for line in lines}


@contextmanager
def _folder(source: Path) -> Iterator[Path | zipfile.Path]:
    """The folder that holds the database's files, which may be inside a zip."""
    if source.is_dir():
        with _blaming(source):
            yield source / "dict" if (source / "dict").is_dir() else source
        return
    with opened_zip(source) as archive:
        inside = (name for name in archive.namelist() if name.endswith("data.noun"))
        yield zipfile.Path(archive, next(inside, "").removesuffix("data.noun"))


@contextmanager
def opened_zip(source: Path) -> Iterator[zipfile.ZipFile]:
    """The archive, unless it is damaged or would unpack to too much."""
    with _blaming(source), zipfile.ZipFile(source) as archive:
        if any(member.file_size > MAX_FILE for member in archive.infolist()):
            raise PolysemyError(f"{source} holds a file of over {MAX_FILE:,} bytes.")
        yield archive


@contextmanager
def _blaming(source: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise PolysemyError(f"Cannot read {source}: {error}.") from None


def _synset(line: str) -> Synset:
    """A line of a data file: four fields, the words, the pointers, and after `|` the gloss."""
    columns, _, gloss = line.partition("|")
    offset, file, type, word_count, *rest = columns.split()

    words_end = 2 * int(word_count, 16)
    words = []
    for at in range(0, words_end, 2):
        word = POSITION_MARK.sub("", rest[at])
        words.append((word, int(rest[at + 1], 16)))

    pointer_count = int(rest[words_end])
    pointers = []
    for at in range(words_end + 1, words_end + 1 + 4 * pointer_count, 4):
        symbol, target_offset, target_type = rest[at : at + 3]
        pointers.append((symbol, _id(target_offset, target_type)))
    return Synset(_id(offset, type), type, file, words, pointers, gloss.strip())


def _id(offset: str, type: str) -> str:
    pos = "a" if type == SATELLITE else type
    return f"{offset}-{pos}"


def _index_entry(line: str) -> tuple[tuple[str, str], list[str]]:
    """A line of an index file, which ends in the offsets of a lemma's synsets."""
    lemma, pos, count, *rest = line.split()
    offsets = rest[-int(count) :]
    return (lemma, pos), [f"{offset}-{pos}" for offset in offsets]


def _tally(line: str) -> tuple[str, int]:
    """A sense key, and how often that sense was tagged in WordNet's own corpus."""
    key, _, count = line.split()
    return POSITION_MARK.sub("", key), int(count)


def _assemble(
    synsets: list[Synset], index: Index, tallies: dict[str, int]
) -> tuple[Dictionary, dict[str, int]]:
    dictionary = Dictionary(language="en")
    places = {synset.id: place for place, synset in enumerate(synsets)}
    satellites = {synset.id for synset in synsets if synset.type == SATELLITE}
    for place, synset in enumerate(synsets):
        pos = synset.id[-1]
        words = []
        for key, spelling in _keys(synset, lambda id: synsets[places[id]]).items():
            word = spelling.replace("_", " ")
            lemma = spelling.lower()
            number = _sense_number(lemma, synset, index[lemma, pos])
            dictionary.add(word, key, place, pos, number, tallies.get(key, 0))
            words.append(word)

        definition, examples = _split_gloss(synset.gloss)
        name = _name(synset, index, satellites)
        dictionary.concepts.append(Concept(words, definition, examples, name))
        dictionary.links += [(place, places[target]) for _, target in synset.pointers]
    return dictionary, places


def _keys(synset: Synset, synset_of: Callable[[str], Synset]) -> dict[str, str]:
    """The key of each of the synset's senses, and how its word is spelled."""
    head = ":"  # the end of a sense key, which names a satellite's head
    if synset.type == SATELLITE:
        head_word, head_id = synset_of(_head_of(synset)).words[0]
        head = f"{head_word.lower()}:{head_id:02}"
    return {
        f"{lemma}%{KEY_TYPES[synset.type]}:{synset.file}:{id:02}:{head}": spelling
        for lemma, (spelling, id) in _distinct_words(synset).items()
    }


def _head_of(satellite: Synset) -> str:
    for symbol, target in satellite.pointers:
        if symbol == SIMILAR_TO:
            return target
    raise LookupError(f"the head of {satellite.id}")


def _distinct_words(synset: Synset) -> dict[str, tuple[str, int]]:
    """A spelling and a number for each lemma: "Earth" and "earth" in one synset are one sense."""
    words: dict[str, tuple[str, int]] = {}
    for word, id in synset.words:
        lemma = word.lower()
        spelling, first_id = words.get(lemma, (word, id))
        words[lemma] = (max(word, spelling), first_id)  # small letters sort after capitals
    return words


def _sense_number(lemma: str, synset: Synset, ids: list[str]) -> int:
    if synset.id not in ids:
        raise LookupError(f"{lemma} in {synset.id}")
    return ids.index(synset.id) + 1


def _name(synset: Synset, index: Index, satellites: set[str]) -> str:
    """NLTK's name for the synset, such as `mouse.n.01`, which is after its first word."""
    first_word, _ = synset.words[0]
    lemma = first_word.lower()
    ids = index[lemma, synset.id[-1]]
    if synset.type == SATELLITE:
        # NLTK numbers a satellite among satellites only, but a head among all adjectives.
        ids = [id for id in ids if id in satellites]
    return f"{lemma}.{synset.type}.{_sense_number(lemma, synset, ids):02}"


def _split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition, and the quoted examples that follow it."""
    match = EXAMPLES_START.search(gloss)
    start = match.start() if match else len(gloss)
    definition = gloss[:start].strip("; ")
    examples = re.findall(r'"([^"]+)"', gloss[start:])
    return definition, examples
