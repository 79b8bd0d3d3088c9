"""The folder in which a build works. It holds a copy of the corpus, so it is private."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import BaseFileLock, FileLock, Timeout

from polysemy.induction.stages import STAGE_NAMES, Stages
from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing
from polysemy.support.progress import logger

MARK = "polysemy-work"
LOCK = "polysemy-work.lock"
OWNER_ONLY = 0o700
SECONDS_BETWEEN_TRIES = 0.2


@contextmanager
def stages_in(work: Path | None) -> Iterator[Stages]:
    """Hold the folder for one build; other builds wait. Without a folder, nothing is kept."""
    if work is None:
        with TemporaryDirectory(prefix="polysemy-", ignore_cleanup_errors=True) as temporary:
            yield Stages(Path(temporary))
        return
    scratch = work.absolute() / "scratch"
    with writing(work):
        lock = _wait_for(work)
    try:
        with writing(work):
            work.chmod(OWNER_ONLY)
            (work / MARK).touch()
            scratch.mkdir(exist_ok=True)
        with reported_on_failure(work):
            yield Stages(scratch, work)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        _leave(work, lock)


@contextmanager
def reported_on_failure(work: Path) -> Iterator[None]:
    """If the block fails or is interrupted, say that finished stages stay on disk."""
    try:
        yield
    except BaseException:
        if any((work / name).exists() for name in STAGE_NAMES):
            logger.warning(
                "The finished stages are kept in %s, with a copy of any corpus. "
                "Run the command again to go on from there, or delete that folder.",
                work,
            )
        raise


def discard(work: Path) -> None:
    """Remove the kept stages and nothing else, unless another build is using them."""
    if not (work / MARK).exists():
        return
    lock = FileLock(work / LOCK)
    with suppress(OSError):  # which includes the lock's Timeout
        lock.acquire(timeout=0)
        for name in STAGE_NAMES:
            shutil.rmtree(work / name, ignore_errors=True)
        _leave(work, lock)


def _wait_for(work: Path) -> BaseFileLock:
    lock = FileLock(work / LOCK)
    announced = False
    while True:
        # The build that holds the folder may remove it, so each try makes it again.
        work.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
        try:
            names = {file.name for file in work.iterdir()}
            if MARK not in names and names - {LOCK}:
                raise PolysemyError(f"{work} holds other files. Name a new folder with --work.")
            lock.acquire(timeout=0)
            return lock
        except (Timeout, FileNotFoundError):
            if not announced:
                logger.warning("Waiting for another build that is using %s.", work)
                announced = True
            time.sleep(SECONDS_BETWEEN_TRIES)


def _leave(work: Path, lock: BaseFileLock) -> None:
    """Release the folder, and remove it if it keeps nothing."""
    with suppress(OSError):
        if {file.name for file in work.iterdir()} <= {MARK, LOCK}:
            (work / MARK).unlink(missing_ok=True)
            (work / LOCK).unlink()
    lock.release()
    with suppress(OSError):
        work.rmdir()  # succeeds only if it is empty
