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

from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing
from polysemy.support.parallel import Submit, single_threaded_blas

MAPPED_BYTES = 2**16


class Cluster:
    """A task goes to the shared folder with its arrays; only its name passes the scheduler."""

    def __init__(self, address: str, folder: Path) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise PolysemyError('A scheduler needs Dask: pip install "polysemy[dask]"') from None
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
        self._folder, self.size = folder.absolute(), sum(self._client.nthreads().values())

    @contextmanager
    def running(self, task: Callable[[Any], Any]) -> Iterator[Submit]:
        with writing(self._folder):
            shared = TemporaryDirectory(prefix=".polysemy-", dir=self._folder)
        with shared:
            path = Path(shared.name, "task")
            with writing(path):
                _publish(task, path)
            # Dask would look inside a list or a tuple for tasks of its own.
            yield lambda item: self._client.submit(
                _perform, str(path), pickle.dumps(item), pure=False
            )

    def close(self) -> None:
        self._client.close()


def _publish(task: Callable[[Any], Any], path: Path) -> None:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if (
                isinstance(value, np.ndarray)
                and value.nbytes > MAPPED_BYTES
                and value.dtype != object
            ):
                np.save(file := path.with_name(f"{id(value)}.npy"), value)
                return _mapped, (file,)
            if "numba" in sys.modules and isinstance(
                value, sys.modules["numba"].core.dispatcher.Dispatcher
            ):
                return resolve_name, (
                    f"{value.__module__}:{value.__name__}",
                )  # so its cache is used
            return super().reducer_override(value)

    with path.open("wb") as file:
        Pickler(file).dump(task)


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
    return _task(path)(pickle.loads(item))
