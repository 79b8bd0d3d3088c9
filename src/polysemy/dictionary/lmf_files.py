"""The lexicons in WN-LMF XML, in a file, a folder or a tar archive, as they are written there."""

import lzma
import tarfile
import zlib
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, ParseError, iterparse

from polysemy.dictionary.dictionary import Credit
from polysemy.support.errors import PolysemyError
from polysemy.support.files import files_in, kind_of, reading
from polysemy.support.tables import number_in

LEXICONS = ("Lexicon", "LexiconExtension")
ENTRIES = ("LexicalEntry", "ExternalLexicalEntry")
SYNSETS = ("Synset", "ExternalSynset")
ARCHIVES = (".tar", ".tgz", ".txz")

Text = tuple[str, str]
"""A definition or an example, and its language if it names one."""


class LmfSense(NamedTuple):
    id: str
    synset: str
    """Empty where an extension adds to a sense of its base."""
    key: str
    """What `dc:identifier` says."""
    number: float | None
    tally: float
    examples: list[Text]
    relations: list[str]


class LmfEntry(NamedTuple):
    id: str
    word: str | None
    """None where an extension adds to an entry of its base."""
    pos: str
    forms: list[str]
    senses: list[LmfSense]


class LmfSynset(NamedTuple):
    id: str
    ili: str
    pos: str
    members: list[str]
    definitions: list[Text]
    examples: list[Text]
    relations: list[str]


@dataclass(eq=False)
class LmfLexicon:
    file: str
    """Its path, or its name in the archive."""
    id: str
    language: str | None
    credit: Credit
    requires: list[str] = field(default_factory=list)
    extends: str | None = None
    entries: list[LmfEntry] = field(default_factory=list)
    synsets: list[LmfSynset] = field(default_factory=list)


def is_lmf(path: Path) -> bool:
    """Whether it is XML, a tar archive, or a folder of XML that is no WordNet database."""
    if not path.is_dir():
        return kind_of(path) in (".xml", *ARCHIVES)
    is_database = any((folder / "data.noun").exists() for folder in (path, path / "dict"))
    return not is_database and any(kind_of(file) == ".xml" for file in files_in(path))


def read_headings(path: Path) -> list[LmfLexicon]:
    """The first lexicon of each file, without its entries and synsets, which is quick."""
    files = _files(path, lambda name: True)
    return [own for name, file in files for own in _parse(path, name, file, only_heading=True)]


def read_lexicons(path: Path, names: Container[str] | None = None) -> list[LmfLexicon]:
    """The lexicons of all the files, or of those with these names."""
    files = _files(path, lambda name: names is None or name in names)
    return [lexicon for name, file in files for lexicon in _parse(path, name, file)]


def _files(path: Path, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, IO[bytes]]]:
    if path.is_dir() or kind_of(path) not in ARCHIVES:
        for file in files_in(path):
            if kind_of(file) == ".xml" and is_wanted(str(file)):
                with reading(file, None) as stream:
                    yield str(file), stream
        return
    # Nothing is unpacked, so a member's name cannot lead anywhere.
    try:
        with tarfile.open(path, "r|*") as archive:
            for member in archive:
                name = PurePosixPath(member.name)
                is_xml = name.suffix.lower() == ".xml" and not name.name.startswith(".")
                if member.isfile() and is_xml and is_wanted(member.name):
                    inside = archive.extractfile(member)
                    assert inside is not None
                    yield member.name, inside
    except (tarfile.TarError, OSError, EOFError) as error:
        raise PolysemyError(f"Cannot read {path}: {error}.") from None


def _parse(path: Path, name: str, file: IO[bytes], only_heading: bool = False) -> list[LmfLexicon]:
    """In one pass, without holding the XML in memory."""
    place = f"{path} ({name})" if kind_of(path) in ARCHIVES else name
    lexicons: list[LmfLexicon] = []
    try:
        for event, element in iterparse(file, ("start", "end")):
            if event == "end":
                if lexicons:
                    _take(element, lexicons[-1])
            elif element.tag in LEXICONS:
                lexicons.append(_lexicon(element, name))
            elif only_heading and (element.tag in ENTRIES + SYNSETS or not _opens_lmf(element)):
                break
    except KeyError as error:
        raise PolysemyError(f"{place}: a {element.tag} lacks its {error}.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise PolysemyError(f"{place} is not well-formed XML: {error}.") from None
    except (tarfile.TarError, OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise PolysemyError(f"Cannot read {place}: {error}.") from None
    return lexicons


def _opens_lmf(element: Element) -> bool:
    return element.tag in ("LexicalResource", "Requires", "Extends")


def _lexicon(element: Element, file: str) -> LmfLexicon:
    name = f"{element.get('label', '')} {element.get('version', '')}".strip()
    credit = Credit(name, element.get("url", ""), element.get("license", ""))
    return LmfLexicon(file, element.get("id", ""), element.get("language"), credit)


def _take(element: Element, lexicon: LmfLexicon) -> None:
    if element.tag in ENTRIES:
        lexicon.entries.append(_entry(element))
    elif element.tag in SYNSETS:
        lexicon.synsets.append(_synset(element))
    elif element.tag == "Requires":
        lexicon.requires.append(element.get("ref") or element.attrib["id"])  # `ref` since 1.4
    elif element.tag == "Extends":
        lexicon.extends = element.get("ref") or element.attrib["id"]
    else:
        return
    element.clear()


def _entry(element: Element) -> LmfEntry:
    lemma = element.find("Lemma")
    return LmfEntry(
        id=element.get("id", ""),
        word=None if lemma is None else lemma.attrib["writtenForm"],
        pos="" if lemma is None else lemma.get("partOfSpeech", ""),
        forms=[form.attrib["writtenForm"] for form in element.iter("Form")],
        senses=[_sense(child) for child in element if child.tag in ("Sense", "ExternalSense")],
    )


def _sense(element: Element) -> LmfSense:
    counts = [number_in(count) or 0 for count, _ in _texts(element, "Count")]
    return LmfSense(
        id=element.attrib["id"],
        synset=element.attrib["synset"] if element.tag == "Sense" else "",
        key=next((value for name, value in element.items() if name.endswith("identifier")), ""),
        number=number_in(element.get("n", "")),
        tally=sum(max(count, 0) for count in counts),
        examples=_texts(element, "Example"),
        relations=_targets(element, "SenseRelation"),
    )


def _synset(element: Element) -> LmfSynset:
    return LmfSynset(
        id=element.attrib["id"],
        ili=element.get("ili", ""),
        pos=element.get("partOfSpeech", ""),
        members=element.get("members", "").split(),
        definitions=_texts(element, "Definition"),
        examples=_texts(element, "Example"),
        relations=_targets(element, "SynsetRelation"),
    )


def _targets(element: Element, tag: str) -> list[str]:
    return [relation.attrib["target"] for relation in element.iter(tag)]


def _texts(element: Element, tag: str) -> list[Text]:
    children = [child for child in element.iter(tag) if child.text]
    return [(" ".join((own.text or "").split()), own.get("language", "")) for own in children]
