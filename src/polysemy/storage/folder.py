"""The model folder: a JSON manifest that describes one file of arrays."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from scipy.sparse import csr_array

from polysemy.support.arrays import Array, Strings
from polysemy.support.bags import sparse
from polysemy.support.errors import PolysemyError
from polysemy.support.files import reading, writing

FORMAT = "polysemy"
VERSION = 1
MANIFEST = "manifest.json"
ALIGNMENT = 64
COMPACT_ROWS = 1_000
OWN_FILE = re.compile(r"arrays-[0-9a-f]{16}\.bin|\.partial-[0-9a-f]{16}")


def is_model(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes())["format"] == FORMAT)
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return False


def check_destination(folder: Path) -> None:
    """Refuse a place that holds anything but a model, or that cannot be written."""
    with writing(folder):
        unused = folder.is_dir() and all(OWN_FILE.fullmatch(f.name) for f in folder.iterdir())
        if folder.exists() and not (unused or is_model(folder)):
            raise PolysemyError(f"{folder} exists and is not a model. Choose another name.")
        nearest = next(p for p in (folder, *folder.absolute().parents) if p.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise PolysemyError(f"Cannot write {folder}: {nearest} is not a folder open to you.")


def save(folder: Path, content: object, about: dict[str, Any], compact: bool) -> None:
    """Replacing the manifest is the one step that turns the old model into the new."""
    check_destination(folder)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        old = _manifest(folder).get("arrays") if is_model(folder) else None
        digest = hashlib.sha256()
        with _published(folder, lambda: f"arrays-{digest.hexdigest()[:16]}.bin") as file:

            def write(data: Any) -> None:
                file.write(data)
                digest.update(data)

            description = _Writer(write, compact).describe(content)
            size = file.tell()
        arrays = f"arrays-{digest.hexdigest()[:16]}.bin"
        manifest = {"format": FORMAT, "version": VERSION, "about": about, "arrays": arrays}
        manifest |= {"bytes": size, "content": description}
        with _published(folder, lambda: MANIFEST) as file:
            file.write(json.dumps(manifest, indent=1, default=np.generic.item).encode())
        if old != arrays and OWN_FILE.fullmatch(str(old)):
            (folder / str(old)).unlink(missing_ok=True)


def load(folder: Path, types: Iterable[type]) -> tuple[Any, dict[str, Any]]:
    """The content and what was said about it. Only the given dataclasses can be built."""
    if not is_model(folder):
        fault = (
            "is not a model: it has no readable manifest" if folder.exists() else "does not exist"
        )
        raise PolysemyError(f"{folder} {fault}. Build one with `polysemy induce` or `embed`.")
    manifest = _manifest(folder)
    if manifest.get("version") != VERSION:
        raise PolysemyError(
            f"{folder} has format {manifest.get('version')}, and this release reads {VERSION}. "
            "Upgrade polysemy."
        )
    try:
        path = folder / Path(manifest["arrays"]).name
        if (size := path.stat().st_size) != manifest["bytes"]:
            raise ValueError(f"{path.name} has {size:,} bytes, not {manifest['bytes']:,}")
        reader = _Reader(np.asarray(np.memmap(path, mode="r")), {t.__name__: t for t in types})
        return reader.build(manifest["content"]), manifest["about"]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise PolysemyError(f"{folder} is damaged ({error}). Copy or build it again.") from None


def fingerprint(value: object) -> str:
    """A digest of everything that `save` would write."""
    digest = hashlib.sha256()
    description = _Writer(digest.update, compact=False).describe(value)
    digest.update(json.dumps(description).encode())
    return digest.hexdigest()


def _manifest(folder: Path) -> dict[str, Any]:
    with reading(folder / MANIFEST) as file:
        manifest: dict[str, Any] = json.load(file)
    return manifest


@contextmanager
def _published(folder: Path, name: Callable[[], str]) -> Iterator[IO[bytes]]:
    partial = folder / f".partial-{secrets.token_hex(8)}"
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(folder / name())
    finally:
        partial.unlink(missing_ok=True)


class _Writer:
    def __init__(self, write: Callable[[Any], object], compact: bool) -> None:
        self._write, self._compact, self._size = write, compact, 0

    def describe(self, value: Any) -> Any:
        """JSON for a value, whose arrays go to the file."""
        if isinstance(value, np.ndarray):
            large = self._compact and value.ndim == 2 and len(value) > COMPACT_ROWS
            return self._quantized(value) if large else self._array(value)
        if isinstance(value, list):
            return self._node("list", utf8=Strings.of(value).utf8)
        if isinstance(value, tuple):
            return self._node("tuple", **{f"part {at}": part for at, part in enumerate(value)})
        if isinstance(value, Path):
            return self._node("path", name=str(value))
        if isinstance(value, csr_array):
            matrix = value.sorted_indices()
            parts = {"values": matrix.data, "columns": matrix.indices, "bounds": matrix.indptr}
            return self._node("sparse", **parts, width=int(value.shape[1]))
        if is_dataclass(value):
            parts = {field.name: getattr(value, field.name) for field in fields(value)}
            return self._node(type(value).__name__, **parts)
        return value

    def _node(self, type: str, **parts: Any) -> dict[str, Any]:
        return {"type": type} | {name: self.describe(part) for name, part in parts.items()}

    def _array(self, array: Array) -> dict[str, Any]:
        padding = ALIGNMENT - self._size % ALIGNMENT
        self._write(bytes(padding))
        self._write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
        offset = self._size + padding
        self._size = offset + array.nbytes
        return {"type": "array", "dtype": array.dtype.str, "shape": array.shape, "offset": offset}

    def _quantized(self, matrix: Array) -> dict[str, Any]:
        scales = np.maximum(np.abs(matrix).max(1, keepdims=True), 1e-30) / 127
        steps = np.rint(matrix / scales).astype(np.int8)
        return {"type": "quantized", "steps": self._array(steps), "scales": self._array(scales)}


class _Reader:
    def __init__(self, data: Array, types: dict[str, Callable[..., Any]]) -> None:
        self._types: dict[str, Callable[..., Any]] = types | {
            "array": lambda dtype, shape, offset: np.frombuffer(
                data, dtype, int(np.prod(shape)), offset
            ).reshape(shape),
            "quantized": lambda steps, scales: steps * scales,
            "list": lambda utf8: list(iter(Strings(utf8))),
            "tuple": lambda **parts: tuple(parts.values()),
            "path": lambda name: Path(name),
            "sparse": _checked_sparse,
            "Strings": Strings,
        }

    def build(self, node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        parts = {name: self.build(part) for name, part in node.items() if name != "type"}
        return self._types[node["type"]](**parts)


def _checked_sparse(values: Array, columns: Array, bounds: Array, width: int) -> csr_array:
    """SciPy's loops trust their indices, so a damaged file must not reach them."""
    in_range = not len(columns) or 0 <= columns.min() <= columns.max() < width
    if not in_range or (np.diff(bounds) < 0).any():
        raise ValueError("an index is out of range")
    return sparse(values, columns, bounds, width)
