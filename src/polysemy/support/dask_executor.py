"""Running tasks on a Dask cluster whose machines share a folder with this one."""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from polysemy.support.errors import PolysemyError, missing_extra
from polysemy.support.files import writing
from polysemy.support.parallel import Submit, single_threaded_blas

MAPPED_BYTES = 2**16
"""A larger array gets a file of its own, which the workers map into memory."""


class Cluster:
    """A task goes to the shared folder with its arrays; only its name passes the scheduler."""

    def __init__(self, address: str, folder: Path) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise missing_extra("dask", "A scheduler") from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False, direct_to_workers=True)
        except (OSError, ValueError) as error:
            raise PolysemyError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            self.close()
            raise PolysemyError(
                f"The scheduler has no workers. Run: dask worker {address}"
            ) from None
        self._folder = folder.absolute()
        self.size = sum(self._client.nthreads().values())

    @contextmanager
    def running(self, task: Callable[[Any], Any]) -> Iterator[Submit]:
        with writing(self._folder):
            shared = TemporaryDirectory(prefix=".polysemy-", dir=self._folder)
        with shared:
            path = Path(shared.name, "task")
            with writing(path):
                _publish(task, path)

            def submit(item: Any) -> Any:
                # Pickled, because Dask would look inside a list or a tuple for tasks of its own.
                return self._client.submit(_perform, str(path), pickle.dumps(item), pure=False)

            yield submit

    def close(self) -> None:
        self._client.close()


def _publish(task: Callable[[Any], Any], path: Path) -> None:
    """Pickle the task to `path`, with its large arrays in files beside it."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if _is_large_array(value):
                file = path.with_name(f"{id(value)}.npy")
                np.save(file, value)
                return _mapped, (file,)
            if _is_kernel(value):
                # A worker that imports it by name finds the compiled code in its cache.
                return resolve_name, (f"{value.__module__}:{value.__name__}",)
            return super().reducer_override(value)

    with path.open("wb") as file:
        Pickler(file).dump(task)


def _is_large_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.nbytes > MAPPED_BYTES and value.dtype != object


def _is_kernel(value: Any) -> bool:
    numba = sys.modules.get("numba")  # if it was never imported, there are no kernels
    return numba is not None and isinstance(value, numba.core.dispatcher.Dispatcher)


def _mapped(file: Path) -> Any:
    return np.asarray(np.load(file, mmap_mode="c"))


@lru_cache(1)
def _task(path: str) -> Any:
    single_threaded_blas()
    try:
        return pickle.loads(Path(path).read_bytes())
    except FileNotFoundError:
        raise PolysemyError(
            f"A worker cannot see {path}. Name a shared folder with --work."
        ) from None


def _perform(path: str, item: bytes) -> Any:
    task = _task(path)
    return task(pickle.loads(item))
