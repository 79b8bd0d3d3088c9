"""Opening users' files, compressed or not, with failures turned into clear errors."""

import lzma
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from polysemy.support.errors import PolysemyError
from polysemy.support.signatures import START_BYTES, other_format

StrPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_LINE = 100_000_000
COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
UNREADABLE_COMPRESSION = {".zst": "Zstandard", ".lz4": "LZ4"}


@contextmanager
def reading(
    path: StrPath, encoding: str | None = "utf-8", mark: bool = False, errors: str = "strict"
) -> Iterator[IO[Any]]:
    """Open a file as text with its line endings kept, or as bytes.

    Args:
        path: The file, or "-" for standard input.
        encoding: The text's encoding, or None for bytes.
        mark: Keep a byte-order mark instead of dropping it.
        errors: What to do with bytes that cannot be decoded, as for `open`.
    """
    from smart_open import open as smart_open

    compression = UNREADABLE_COMPRESSION.get(Path(path).suffix.lower())
    if compression:
        raise PolysemyError(
            f"{path} is compressed with {compression}. Decompress it, or use .gz, .bz2 or .xz."
        )
    # An absolute path is never taken for a URL.
    source = standard_input() if path == STANDARD_INPUT else str(Path(path).absolute())
    options: dict[str, Any] = {"mode": "rb"}
    if encoding:
        codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") and not mark else encoding
        options = {"mode": "r", "encoding": codec, "errors": errors, "newline": ""}
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise PolysemyError(f"There is no text encoding called {encoding!r}.") from None
    try:
        with smart_open(source, closefd=isinstance(source, str), **options) as file:
            if encoding:
                _require_text(path, file.buffer.peek(START_BYTES)[:START_BYTES], encoding)
            yield file
    except UnicodeError:
        raise PolysemyError(
            f"{path} is not {encoding} text. Save it as UTF-8, or name its encoding (--encoding)."
        ) from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise PolysemyError(f"Cannot read {path}: {_reason(error)}.") from None


def name_of(path: StrPath) -> str:
    """The input's name, for the start of a message."""
    return "Standard input" if path == STANDARD_INPUT else str(path)


def standard_input() -> int:
    """Its file descriptor."""
    if sys.stdin is None:
        raise PolysemyError("Standard input is closed. Name a file instead.")
    return sys.stdin.fileno()


@contextmanager
def writing(path: StrPath) -> Iterator[None]:
    """Blame `path` for whatever the file system refuses inside the block."""
    try:
        yield
    except OSError as error:
        raise PolysemyError(f"Cannot write {path}: {_reason(error)}.") from None


def numbered_lines(
    path: StrPath,
    encoding: str = "utf-8",
    ends: bool = False,
    mark: bool = False,
    errors: str = "strict",
) -> Iterator[tuple[int, str]]:
    """Each line's number, from 1, and its text; with the line ending only if `ends`."""
    with reading(path, encoding, mark, errors) as file:
        lines = iter(lambda: file.readline(MAX_LINE + 1), "")
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE:
                raise PolysemyError(
                    f"{path}, line {number}: longer than {MAX_LINE:,} characters. Split it."
                )
            yield number, line if ends else line.rstrip("\r\n")


def files_in(path: StrPath) -> list[StrPath]:
    """The path itself or, for a folder, the files below it in order, without hidden ones."""
    folder = Path(path)
    if not folder.is_dir():
        return [path]
    files: list[StrPath] = []
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        is_office_lock = file.name.startswith("~$")  # Windows hides these
        if file.is_file() and not (is_hidden or is_office_lock):
            files.append(file)
    return files


def kind_of(path: StrPath) -> str:
    """The file's suffix under any compression suffix: `.jsonl` for `news.JSONL.gz`."""
    for suffix in reversed(Path(str(path).lower()).suffixes):
        if suffix not in COMPRESSION_SUFFIXES:
            return suffix
    return ""


def cache_folder() -> Path:
    """Where downloads and built models are kept: `POLYSEMY_CACHE`, or the system's place."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("POLYSEMY_CACHE") or user_cache_path("polysemy"))


def _require_text(path: StrPath, start: bytes, encoding: str) -> None:
    cause = other_format(str(path), start, encoding)
    if cause:
        raise PolysemyError(f"{name_of(path)} is {cause}")


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
