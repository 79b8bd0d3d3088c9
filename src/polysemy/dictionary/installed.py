"""Finding a copy of Princeton WordNet, or fetching one."""

import hashlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from polysemy.dictionary.wordnet import Definitions, read_files
from polysemy.support.errors import PolysemyError
from polysemy.support.files import cache_folder, writing
from polysemy.support.progress import stage

URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
# Of the database's files and not of the archive, so that any mirror's zip of them passes.
SHA256 = "54dc8d87a086af4112880c797eee10d8fbe4330f303ef19961f0267ec102692a"
MAX_DOWNLOAD = 50_000_000
PART_OF_KEY_TYPE = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
SYSTEM_FOLDERS = [
    "/usr/share/wordnet",
    "/usr/local/WordNet-3.0/dict",
    "/usr/share/wordnet-3.0/dict",
]
NLTK_PREFIXES = [
    sys.prefix,
    f"{sys.prefix}/share",
    f"{sys.prefix}/lib",
    "/usr/share",
    "/usr/local/share",
    "/usr/lib",
    "/usr/local/lib",
]


def copies(may_download: bool = True) -> Iterator[Path]:
    """The installed copies, those named by the environment first, and then a downloaded one."""
    for place in _usual_places():
        for folder in (place, place / "dict"):
            if os.access(folder / "data.noun", os.R_OK):
                yield folder
        archive = Path(f"{place}.zip")
        if os.access(archive, os.R_OK):
            yield archive
    archive = cache_folder() / "wordnet-3.0.zip"
    if not archive.exists():
        if not may_download:
            return
        _download(os.environ.get("POLYSEMY_WORDNET_URL", URL), archive)
    yield archive


def definition_of(key: str) -> str | None:
    """The definition of a sense key, if a copy of WordNet is at hand. None is downloaded."""
    part = PART_OF_KEY_TYPE.get(key.partition("%")[2][:1])
    definitions = part and _definitions(part)
    return definitions.get(key) if definitions else None


@cache
def _definitions(part: str) -> Definitions | None:
    source = next(copies(may_download=False), None)
    try:
        return source and Definitions(source, part)
    except PolysemyError:  # a damaged copy is reported when WordNet itself is asked for
        return None


def digest(source: Path) -> str:
    """The SHA-256 of the database's files, one after another."""
    content = b"".join(read_files(source).values())
    return hashlib.sha256(content).hexdigest()


def _usual_places() -> Iterator[Path]:
    """Where WordNet's own installer, system packages and NLTK put the database."""
    for variable in ("WNSEARCHDIR", "WNHOME"):
        if os.environ.get(variable):
            yield Path(os.environ[variable])
    for root in os.environ.get("NLTK_DATA", "").split(os.pathsep):
        if root:
            yield Path(root, "corpora/wordnet")
    for folder in SYSTEM_FOLDERS:
        yield Path(folder)
    for home in [str(Path("~").expanduser()), os.environ.get("APPDATA"), *NLTK_PREFIXES]:
        if home:
            yield Path(home, "nltk_data/corpora/wordnet")


def _download(url: str, archive: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with stage("Downloading WordNet 3.0"), urlopen(url, timeout=20) as response:
            content = response.read(MAX_DOWNLOAD)
    except (OSError, ValueError, HTTPException) as error:
        raise PolysemyError(
            f"No WordNet 3.0 is installed, and {url} cannot be reached ({error}). "
            "Install it with `sudo apt install wordnet-base`, or set WNSEARCHDIR to a copy."
        ) from None
    with writing(archive):
        archive.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=archive.parent) as folder:
            partial = Path(folder, "download")
            partial.write_bytes(content)
            if not content.startswith(b"PK") or digest(partial) != SHA256:
                raise PolysemyError(f"What {url} sent is not WordNet 3.0, so it was discarded.")
            partial.replace(archive)
