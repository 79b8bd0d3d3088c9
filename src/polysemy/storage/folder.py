"""The model folder: a JSON manifest that names one file of arrays.

A file of arrays is named after its content and never changed. Replacing the manifest is
therefore the one step that turns the old model into the new, and a reader needs no lock.
"""

import filecmp
import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np

from polysemy.storage import format_1
from polysemy.storage.container import arrays_in, map_file, write_arrays
from polysemy.storage.record import Record
from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing

FORMAT = "polysemy"
VERSION = 2
MANIFEST = "manifest.json"
LOCK = ".lock"
PARTIAL = ".partial"
READ_ATTEMPTS = 20
DATA_FILE = re.compile(r"arrays-[0-9a-f]{16}\.(safetensors|bin)|\.partial(-[0-9a-f]{16})?")
"""What a save in either format writes beside the manifest, and so what a later one may remove."""


def is_model(folder: Path) -> bool:
    return _manifest(folder) is not None


def check_destination(folder: Path) -> None:
    """Refuse a place that holds anything but a model, or that cannot be written."""
    with writing(folder):
        if folder.exists() and not (_is_unused(folder) or is_model(folder)):
            raise PolysemyError(f"{folder} exists and is not a model. Choose another name.")
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise PolysemyError(f"Cannot write {folder}: {nearest} is not a folder open to you.")


def write_record(folder: Path, record: Record) -> None:
    """Make the record the folder's model, or else leave the folder's model as it was."""
    from filelock import FileLock  # slow to import, and reading does not need it

    check_destination(folder)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        # Savers take turns. The system frees the lock of one that is killed.
        with FileLock(folder / LOCK):
            _remove_leftovers(folder)
            try:
                arrays_file = _publish_arrays(folder, record)
                _publish_manifest(folder, record, arrays_file)
            finally:
                _remove_leftovers(folder)


def read_record(folder: Path) -> Record:
    """The folder's model, in the current format whichever format it was saved in."""
    with blaming_damage(folder):
        for _ in range(READ_ATTEMPTS - 1):
            # A save that ends just after the manifest was read removes the file that it named.
            with suppress(FileNotFoundError):
                return _read(folder)
        return _read(folder)


@contextmanager
def blaming_damage(folder: Path) -> Iterator[None]:
    """Report whatever is found missing or malformed inside the block as damage to the model."""
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise PolysemyError(f"{folder} is damaged ({fault}). Copy or build it again.") from None


def _read(folder: Path) -> Record:
    manifest = _manifest(folder)
    if manifest is None:
        unreadable = "is not a model: it has no readable manifest"
        fault = unreadable if folder.exists() else "does not exist"
        raise PolysemyError(f"{folder} {fault}. Build one with `polysemy induce` or `embed`.")
    version = manifest.get("version")
    if version not in (1, VERSION):
        raise PolysemyError(
            f"{folder} has format {version}, and this release reads 1 to {VERSION}. "
            "Upgrade polysemy."
        )
    path = folder / Path(manifest["arrays"]).name
    size = path.stat().st_size
    if size != manifest["bytes"]:
        raise ValueError(f"{path.name} has {size:,} bytes, not {manifest['bytes']:,}")
    data = map_file(path)
    if version == 1:
        return format_1.migrate(manifest, data)
    return Record(manifest["settings"], arrays_in(data))


def _manifest(folder: Path) -> dict[str, Any] | None:
    """The folder's manifest, if it has one of ours."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        return manifest if manifest["format"] == FORMAT else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def _is_unused(folder: Path) -> bool:
    """Whether it is a folder with nothing in it but what an unfinished save leaves."""
    if not folder.is_dir():
        return False
    return all(file.name == LOCK or DATA_FILE.fullmatch(file.name) for file in folder.iterdir())


def _publish_arrays(folder: Path, record: Record) -> Path:
    partial = folder / PARTIAL
    with _durable_file(partial) as file:
        write_arrays(file, record.arrays)
    with partial.open("rb") as written:
        digest = hashlib.file_digest(written, "sha256").hexdigest()
    path = folder / f"arrays-{digest[:16]}.safetensors"
    # A reader may have mapped a file of this name, so it is replaced only if it is damaged.
    filecmp.clear_cache()
    if path.exists() and filecmp.cmp(partial, path, shallow=False):
        partial.unlink()
    else:
        partial.replace(path)
    return path


def _publish_manifest(folder: Path, record: Record, arrays_file: Path) -> None:
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "arrays": arrays_file.name,
        "bytes": arrays_file.stat().st_size,
        "settings": record.settings,
    }
    with _durable_file(folder / PARTIAL) as file:
        file.write(json.dumps(manifest, indent=1, default=np.generic.item).encode())
    (folder / PARTIAL).replace(folder / MANIFEST)


@contextmanager
def _durable_file(path: Path) -> Iterator[IO[bytes]]:
    """A new file, whose content is on the disk when the block ends."""
    with path.open("xb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _remove_leftovers(folder: Path) -> None:
    """Remove the files of earlier and of unfinished saves. Call it only under the lock."""
    manifest = _manifest(folder) or {}
    for file in folder.iterdir():
        if DATA_FILE.fullmatch(file.name) and file.name != manifest.get("arrays"):
            # Windows will not remove a file that is mapped. A later save does.
            with suppress(OSError):
                file.unlink()
