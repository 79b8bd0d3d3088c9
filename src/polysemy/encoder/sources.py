"""Where an encoder's files come from: a folder or the Hugging Face hub, and then the cache."""

import hashlib
import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from polysemy.storage.container import arrays_in, map_file
from polysemy.storage.fitted import read_fitted, read_fitted_arrays
from polysemy.storage.record import Record
from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError
from polysemy.support.files import cache_folder, writing
from polysemy.support.progress import stage

NETWORK = "model.onnx"
TOKENIZER = "tokenizer.json"
HEADS = "heads.npz"
BASE_FILES = ("config.json", TOKENIZER, "model.safetensors")
BASE_VARIABLE = "POLYSEMY_BASE"
RECIPE = 1
"""Raised whenever the same base and adapter would give other files."""


class Files(NamedTuple):
    network: Path
    tokenizer: Path


def own_encoders() -> dict[str, Any]:
    """For each encoder that has an adapter in the package: its base, and how it reads."""
    encoders: dict[str, Any] = read_fitted("encoders")["encoders"]
    return encoders


def merged_folder(name: str) -> Path:
    """The folder with one of our encoders, which is made when it is first needed."""
    about = own_encoders()[name]
    folder = cache_folder() / "encoders" / f"{name}-{about['adapter digest']}-{RECIPE}"
    if all((folder / file).is_file() for file in (NETWORK, TOKENIZER, HEADS)):
        return folder
    config, tokenizer, weights = _base_files(name)
    from polysemy.encoder.graph import Graph  # only merging needs the onnx package

    with stage("Preparing the encoder"), writing(folder):
        adapter = read_fitted_arrays(f"encoder-{name}")
        graph = Graph(merge(arrays_in(map_file(weights)), adapter), json.loads(config.read_bytes()))
        heads: dict[str, Any] = {
            key.removeprefix("head/"): array.astype(np.float32)
            for key, array in adapter.arrays.items()
            if key.startswith("head/")
        }
        folder.mkdir(parents=True, exist_ok=True)
        # Each file appears whole, so processes that start together do no harm to each other.
        with TemporaryDirectory(dir=folder) as scratch:
            Path(scratch, NETWORK).write_bytes(graph.serialised())
            shutil.copyfile(tokenizer, Path(scratch, TOKENIZER))
            np.savez(Path(scratch, HEADS), **heads)
            for file in Path(scratch).iterdir():
                file.replace(folder / file.name)
    return folder


def merge(base: dict[str, Array], adapter: Record) -> dict[str, Array]:
    """The base's weights with the adapter's changes, which are whole or of low rank."""
    merged = {}
    for name, weight in base.items():
        if adapter.has(f"change/{name}"):
            weight = weight + adapter.array(f"change/{name}")
        elif adapter.has(f"up/{name}"):
            weight = weight + adapter.array(f"up/{name}") @ adapter.array(f"down/{name}")
        merged[name] = weight
    return merged


def _base_files(name: str) -> list[Path]:
    about = own_encoders()[name]
    base = about["base"]
    folders = os.environ.get(BASE_VARIABLE, "")
    fix = f"copy its {', '.join(BASE_FILES)} into a folder and set {BASE_VARIABLE} to that folder"
    for folder in filter(None, folders.split(os.pathsep)):  # each encoder has a base of its own
        if _holds_base(Path(folder), about["base digest"]):
            return [Path(folder, file) for file in BASE_FILES]
    paths = []
    for file in BASE_FILES:
        path = _from_hub(base, file, about["revision"])
        if path is None:
            wrong_folder = f" {folders} does not hold it." if folders else ""
            raise PolysemyError(
                f"The contextual method needs {base}, which is not cached and cannot be "
                f"downloaded from Hugging Face.{wrong_folder} Connect once, or {fix}."
            )
        paths.append(path)
    return paths


def _holds_base(folder: Path, digest: str) -> bool:
    """An adapter means nothing on other weights, even those of the same shape."""
    has_files = all((folder / file).is_file() for file in BASE_FILES)
    return has_files and digest_of(folder / BASE_FILES[-1]) == digest


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def other_files(name: str) -> Files:
    """The files of someone else's encoder, which is a folder or a name on the hub."""
    is_folder = Path(name).is_dir()

    def find(*files: str) -> Path | None:
        if is_folder:
            return next((Path(name, file) for file in files if Path(name, file).is_file()), None)
        paths = (_from_hub(name, file) for file in files)
        return next((path for path in paths if path), None)

    tokenizer = find(TOKENIZER)
    network = tokenizer and find(f"onnx/{NETWORK}", NETWORK)
    if network and tokenizer:
        return Files(network, tokenizer)
    missing = NETWORK if tokenizer else TOKENIZER
    if is_folder:
        raise PolysemyError(f"The encoder's folder {name} has no {missing}.")
    raise PolysemyError(
        f"Cannot get {missing} of {name} from Hugging Face. Check the name and the connection, or "
        f"give --encoder one of {', '.join(own_encoders())} or a folder with {NETWORK} and "
        f"{TOKENIZER}."
    )


def _from_hub(repository: str, file: str, revision: str | None = None) -> Path | None:
    """The file from the hub's cache or else from the hub, if it can be had."""
    from huggingface_hub import hf_hub_download

    for only_cached in (True, False):
        try:
            path = hf_hub_download(
                repository, file, revision=revision, local_files_only=only_cached
            )
        except Exception:  # the hub's errors and its HTTP client's share no narrower base
            continue
        return Path(path)
    return None
