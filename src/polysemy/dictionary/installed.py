"""Finding a copy of Princeton WordNet, or fetching one."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
        fix = "Install it with `sudo apt install wordnet-base`, or set WNSEARCHDIR to a copy."
        download(wordnet_url(), archive, "WordNet 3.0", fix, lambda own: digest(own) == SHA256)
    yield archive


def wordnet_url() -> str:
    """Where WordNet is downloaded from. The wordnets of other languages lie beside it."""
    return os.environ.get("POLYSEMY_WORDNET_URL", URL)


def definition_of(key: str) -> str | None:
    """The definition of a sense key, if a copy of WordNet is at hand. None is downloaded."""
    part = PART_OF_KEY_TYPE.get(key.partition("%")[2][:1])
    definitions = part and _definitions(part)
    return definitions.get(key) if definitions else None


@cache
def _definitions(part: str) -> Definitions | None:
    source = next(copies(may_download=False), None)
    try:
        return Definitions(source, part) if source else None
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
    yield from (corpora / "wordnet" for corpora in _named_corpora())
    yield from map(Path, SYSTEM_FOLDERS)
    yield from (corpora / "wordnet" for corpora in _usual_corpora())


def nltk_corpora() -> list[Path]:
    """The folders in which NLTK may keep its corpora."""
    return [*_named_corpora(), *_usual_corpora()]


def _named_corpora() -> list[Path]:
    roots = os.environ.get("NLTK_DATA", "").split(os.pathsep)
    return [Path(root, "corpora") for root in roots if root]


def _usual_corpora() -> list[Path]:
    homes = [str(Path("~").expanduser()), os.environ.get("APPDATA"), *NLTK_PREFIXES]
    return [Path(home, "nltk_data/corpora") for home in homes if home]


def download(
    url: str, archive: Path, title: str, fix: str, is_genuine: Callable[[Path], bool]
) -> None:
    """Keep the zip at this address as `archive`, if it is what it should be.

    Args:
        url: Where to get it.
        archive: Where to keep it.
        title: What it is, for messages.
        fix: A sentence that says how to do without the download.
        is_genuine: Checks the downloaded file.
    """
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with stage(f"Downloading {title}"), urlopen(url, timeout=20) as response:
            content = response.read(MAX_DOWNLOAD)
    except (OSError, ValueError, HTTPException) as error:
        raise PolysemyError(
            f"No copy of {title} is installed, and {url} cannot be reached ({error}). {fix}"
        ) from None
    with appearing_whole(archive) as partial:
        partial.write_bytes(content)
        if not content.startswith(b"PK") or not is_genuine(partial):
            raise PolysemyError(f"What {url} sent is not {title}, so it was discarded. {fix}")


@contextmanager
def appearing_whole(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only if the block ends well."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder, "download")
            yield partial
            partial.replace(path)
