"""Finding a language's wordnet in NLTK's data, or fetching it."""

import hashlib
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from polysemy.dictionary import installed
from polysemy.dictionary.wordnet import opened_zip
from polysemy.support.errors import PolysemyError
from polysemy.support.files import cache_folder
from polysemy.text.language import language_code


class Package(NamedTuple):
    """One of NLTK's."""

    name: str
    title: str
    tables: re.Pattern[str]
    """Matches the end of the path of each language's file, and finds its code."""
    sha256: str
    """Of those files and not of the archive, so that any mirror's zip of them passes."""


OMW = Package(
    "omw-1.4",
    "the Open Multilingual Wordnet 1.4",
    re.compile(r"(?<!iwn)/wn-data-([a-z]{3})\.tab$"),  # Italian has two, and MultiWordNet is larger
    "45f51cfe66b4d4b72ba5973b2352a433ffc00570ddf26b0fd35bdf98e3dff34c",
)
WIKTIONARY = Package(
    "extended_omw",
    "the Extended Open Multilingual Wordnet",
    re.compile(r"/wn-wikt-([a-z]{3})\.tab$"),
    "3de1f35d55a051578f1984a6a3fee5ab871cc339b1604dc2434a0d3ec9166804",
)
_OMW_LANGUAGES = """ar bg ca da el es eu fi fr gl he hr id is it ja lt ms nb nl nn pl pt ro sk sl sq
sv th zh"""
OMW_LANGUAGES = frozenset(_OMW_LANGUAGES.split())
WITH_WIKTIONARY = "+wiktionary"
FILED_UNDER = {"sr": "hbs", "bs": "hbs", "hr": "hbs"}
"""Wiktionary treats these as one language."""


class Translation(NamedTuple):
    language: str
    with_wiktionary: bool

    @property
    def name(self) -> str:
        return f"wordnet:{self.language}{WITH_WIKTIONARY * self.with_wiktionary}"


def translation_named(name: str) -> Translation | None:
    """What "wordnet:es" or "wordnet:es+wiktionary" asks for. Plain "wordnet" is English."""
    if name == "wordnet":
        return Translation("en", False)
    if not name.startswith("wordnet:"):
        return None
    code = name.removeprefix("wordnet:").removesuffix(WITH_WIKTIONARY)
    return Translation(language_code(code), name.endswith(WITH_WIKTIONARY))


def tables_for(translation: Translation) -> list[Path]:
    """The language's own wordnet, or Wiktionary's words if it has none or they are wanted too."""
    language = translation.language
    tables = []
    if language in OMW_LANGUAGES:
        tables.append(_table(OMW, language))
    if translation.with_wiktionary or not tables:
        tables.append(_table(WIKTIONARY, FILED_UNDER.get(language, language)))
    return tables


def digest(package: Package, archive: Path) -> str:
    """The SHA-256 of the package's tables, in the order of their languages."""
    total = hashlib.sha256()
    with opened_zip(archive) as files:
        found = _members(package, files)
        for language in sorted(found):
            total.update(files.read(found[language]))
    return total.hexdigest()


def _table(package: Package, language: str) -> Path:
    """From the first copy of the package that has the language."""
    for source in _copies(package):
        find = _in_folder if source.is_dir() else _unzipped
        table = find(package, source, language)
        if table:
            return table
        if package is WIKTIONARY:  # any copy of it has every language that there is
            break
    raise PolysemyError(
        f"There is no wordnet for the language {language!r} in {source}. "
        "Name the language by its ISO code, as in wordnet:es."
    )


def _copies(package: Package) -> Iterator[Path]:
    """The installed copies, and then a downloaded one."""
    for corpora in installed.nltk_corpora():
        for source in (corpora / package.name, corpora / f"{package.name}.zip"):
            if os.access(source, os.R_OK):
                yield source
    archive = cache_folder() / f"{package.name}.zip"
    if not archive.exists():
        url = urljoin(installed.wordnet_url(), archive.name)
        fix = f"Install it with `python -m nltk.downloader {package.name}`, or set NLTK_DATA."
        installed.download(
            url, archive, package.title, fix, lambda own: digest(package, own) == package.sha256
        )
    yield archive


def _language_of(package: Package, path: str) -> str | None:
    match = package.tables.search(path)
    return language_code(match[1]) if match else None


def _in_folder(package: Package, folder: Path, language: str) -> Path | None:
    tables = sorted(folder.glob("*/*.tab"))
    return next((own for own in tables if _language_of(package, own.as_posix()) == language), None)


def _members(package: Package, files: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Each language's table."""
    members: dict[str, zipfile.ZipInfo] = {}
    for member in sorted(files.infolist(), key=lambda member: member.filename):
        if language := _language_of(package, member.filename):
            members.setdefault(language, member)
    return members


def _unzipped(package: Package, archive: Path, language: str) -> Path | None:
    """The language's table, copied out of the archive into the cache."""
    with opened_zip(archive) as files:
        member = _members(package, files).get(language)
        if member is None:
            return None
        table = cache_folder() / package.name / f"{member.CRC:08x}" / Path(member.filename).name
        if not table.exists():
            with installed.appearing_whole(table) as partial:
                partial.write_bytes(files.read(member))
    return table
