"""Keeping a build's finished stages, so that a build that was cut short goes on from there."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from polysemy.api.model import STORED_TYPES
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.storage import folder as storage
from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing
from polysemy.support.progress import logger
from polysemy.text.corpus import Corpus

T = TypeVar("T")

STAGES = "corpus", "vectors", "thesaurus", "clusters", "refinement"
MARK = "polysemy-work"
RECIPE = 1
"""Raised whenever the same inputs would give some stage a different result."""


class Stages:
    def __init__(self, scratch: Path, kept: Path | None) -> None:
        self.scratch, self._kept = scratch, kept

    def __call__(self, name: str, inputs: tuple[Any, ...] | None, compute: Callable[[], T]) -> T:
        """What an earlier build computed from the same `inputs`, or else `compute()`."""
        if self._kept is None or inputs is None:
            return compute()
        folder, about = self._kept / name, {"inputs": storage.fingerprint((RECIPE, inputs))}
        with suppress(PolysemyError):
            result: T
            result, found = storage.load(folder, (*STORED_TYPES, Corpus, Thesaurus))
            if found == about:
                logger.info("Reusing the %s of an earlier build.", name)
                return result
        result = compute()
        storage.save(folder, result, about, compact=False)
        return result


def discard(work: Path) -> None:
    """Remove the kept stages and nothing else; the folder goes only if that empties it."""
    with suppress(OSError):
        for folder in work.iterdir():
            if folder.name in STAGES and storage.is_model(folder):
                shutil.rmtree(folder)
        _remove_if_spent(work)


def _remove_if_spent(work: Path) -> None:
    if [file.name for file in work.iterdir()] == [MARK]:
        shutil.rmtree(work)


@contextmanager
def stages_in(work: Path | None) -> Iterator[Stages]:
    """Without a `work` folder, nothing is kept."""
    if work is None:
        with TemporaryDirectory(prefix="polysemy-", ignore_cleanup_errors=True) as scratch:
            yield Stages(Path(scratch), None)
        return
    with writing(work):
        if work.exists() and not (work / MARK).exists() and any(work.iterdir()):
            raise PolysemyError(f"{work} holds other files. Name a new folder with --work.")
        work.mkdir(parents=True, exist_ok=True)
        (work / MARK).touch()
        (work / "scratch").mkdir(exist_ok=True)
    try:
        yield Stages(work.absolute() / "scratch", work)
    finally:
        shutil.rmtree(work / "scratch", ignore_errors=True)
        _remove_if_spent(work)
