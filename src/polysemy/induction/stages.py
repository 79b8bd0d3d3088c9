"""Keeping a build's finished stages, so that a build that was cut short goes on from there.

A stage's result is a flat dataclass. It is kept as a folder with one `.npy` file for each field
and a JSON file that says which inputs it came from.
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array

from polysemy.support.arrays import Strings
from polysemy.support.files import writing
from polysemy.support.progress import logger

T = TypeVar("T")

STAGE_NAMES = "corpus", "vectors", "thesaurus", "clusters", "refinement", "uses"
DESCRIPTION = "stage.json"
REVISION = 2
"""Raised whenever the same inputs would give some stage a different result."""


@dataclass(frozen=True)
class Stages:
    scratch: Path
    """A folder for large files that do not outlive the build."""
    kept: Path | None = None
    """The folder that keeps finished stages, if any does."""

    def result(
        self, name: str, kind: type[T], inputs: tuple[Any, ...] | None, compute: Callable[[], T]
    ) -> T:
        """What an earlier build computed from the same `inputs`, or else `compute()`.

        Inputs that cannot be described, such as a stream of texts, are given as None.
        """
        if self.kept is None or inputs is None:
            return compute()
        folder = self.kept / name
        digest = fingerprint((REVISION, kind.__name__, inputs))
        # A stage that is missing or damaged is computed again.
        with suppress(OSError, EOFError, ValueError, LookupError, TypeError):
            description = json.loads((folder / DESCRIPTION).read_bytes())
            if description["inputs"] == digest:
                result = kind(**_read(folder, description["fields"]))
                logger.info("Reusing the %s of an earlier build.", name)
                return result
        result = compute()
        with writing(folder):
            _write(folder, result, digest)
        return result


def settings_for(settings: Mapping[str, object], *declared: type) -> dict[str, object]:
    """Only the settings that these `TypedDict`s declare."""
    names: set[str] = set()
    for kind in declared:
        names.update(kind.__annotations__)
    return {name: value for name, value in settings.items() if name in names}


def fingerprint(value: object) -> str:
    """A digest of arrays, plain values, and the tuples and dataclasses that hold them."""
    digest = hashlib.sha256()
    for piece in _pieces(value):
        digest.update(piece)
    return digest.hexdigest()


def _pieces(value: Any) -> Iterator[bytes | memoryview]:
    if isinstance(value, np.ndarray):
        yield f"{value.dtype.str}{value.shape}".encode()
        yield np.ascontiguousarray(value).reshape(-1).view(np.uint8).data
    elif isinstance(value, csr_array):
        matrix = value.sorted_indices()
        yield from _pieces((matrix.shape, matrix.data, matrix.indices, matrix.indptr))
    elif is_dataclass(value):
        yield from _pieces(tuple(getattr(value, field.name) for field in fields(value)))
    elif isinstance(value, tuple):
        yield f"({len(value)}".encode()
        for part in value:
            yield from _pieces(part)
    else:
        yield f"{value!a};".encode()


def _write(folder: Path, result: Any, digest: str) -> None:
    """The description is written last, so a stage that has one is whole."""
    (folder / DESCRIPTION).unlink(missing_ok=True)
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir()
    described: dict[str, dict[str, str]] = {}
    for field in fields(result):
        value = getattr(result, field.name)
        file = folder / f"{field.name}.npy"
        if value is None:
            described[field.name] = {"type": "none"}
        elif isinstance(value, Path):
            described[field.name] = {"type": "path", "path": str(value)}
        elif isinstance(value, list):
            described[field.name] = {"type": "list"}
            np.save(file, Strings.of(value).utf8)
        elif isinstance(value, Strings):
            described[field.name] = {"type": "strings"}
            np.save(file, value.utf8)
        else:
            described[field.name] = {"type": "array"}
            np.save(file, value, allow_pickle=False)
    (folder / DESCRIPTION).write_text(json.dumps({"inputs": digest, "fields": described}))


def _read(folder: Path, described: dict[str, dict[str, str]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, field in described.items():
        if field["type"] == "none":
            values[name] = None
        elif field["type"] == "path":
            values[name] = Path(field["path"])
        else:
            array = np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            if field["type"] == "list":
                values[name] = list(iter(Strings(array)))
            elif field["type"] == "strings":
                values[name] = Strings(array)
            else:
                values[name] = array
    return values
