"""The one way that work is spread: over threads, processes or a cluster."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, TypeVar, cast

from polysemy.support.errors import PolysemyError

T = TypeVar("T")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Future(Protocol):
    def result(self) -> Any: ...

    def cancel(self) -> object: ...


Submit = Callable[[Any], Future]


class Executor(Protocol):
    @property
    def size(self) -> int: ...

    def running(self, task: Callable[[Any], Any]) -> AbstractContextManager[Submit]:
        """Yields the function that starts the task on an item."""


Workers = int | Executor | None
"""A number of threads, by default one for each core, or another executor."""


@dataclass(frozen=True)
class Threads:
    """Enough for tasks that spend their time in BLAS and in compiled kernels."""

    size: int

    @contextmanager
    def running(self, task: Callable[[Any], Any]) -> Iterator[Submit]:
        with single_threaded_blas(), futures.ThreadPoolExecutor(self.size) as pool:
            yield lambda item: pool.submit(task, item)


@dataclass(frozen=True)
class Processes:
    """For tasks that spend their time in Python. The task must be small, and picklable."""

    size: int

    @contextmanager
    def running(self, task: Callable[[Any], Any]) -> Iterator[Submit]:
        from multiprocessing import get_context

        context = get_context("spawn")  # a fork would copy the locks that other threads hold
        try:
            with futures.ProcessPoolExecutor(self.size, context, _start_process) as pool:
                yield lambda item: pool.submit(task, item)
        except futures.BrokenExecutor:
            raise PolysemyError("A worker process was killed. Try fewer --workers.") from None


def run(task: Callable[[T], R], items: Iterable[T], workers: Workers = None) -> Iterator[R]:
    """Each item's result, in order, with only a few tasks in flight."""
    executor = Threads(core_count(workers)) if isinstance(workers, int | None) else workers
    pending: deque[Future] = deque()
    with executor.running(task) as submit:
        try:
            for item in items:
                pending.append(submit(item))
                if len(pending) > 2 * executor.size:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()


def core_count(workers: Workers) -> int:
    """How many of this machine's cores to use."""
    if isinstance(workers, int):
        if workers < 1:
            raise PolysemyError(f"There must be at least one worker, not {workers}.")
        return workers
    if hasattr(os, "sched_getaffinity"):  # a container may allow fewer cores than there are
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def single_threaded_blas() -> AbstractContextManager[Any]:
    """One BLAS thread a task keeps results the same whatever the number of workers."""
    limit: AbstractContextManager[Any] = _blas().limit(limits=1)
    return limit


def blocks(length: int, size: int) -> list[slice]:
    """Slices of at most `size` items that cover `length` items."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def batched(items: Iterable[T], weight: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Lists that start small, so that the first answer comes at once, and grow to `limit`."""
    waiting: list[T] = []
    total = 0
    goal = 1
    try:
        for item in items:
            waiting.append(item)
            total += weight(item) + 1
            if total >= goal:
                yield waiting
                goal = min(2 * total, limit)
                waiting = []
                total = 0
    except PolysemyError:
        yield waiting  # what came before a bad input is still answered
        raise
    if waiting:
        yield waiting


def kernel(function: F) -> F:
    """Compile an inner loop so that it runs outside the interpreter's lock."""
    import numba

    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # there is no folder in which to keep the compiled code
        return cast(F, numba.njit(nogil=True)(function))


@cache
def _blas() -> Any:
    import numpy  # noqa: F401  (only a loaded BLAS can be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _start_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    single_threaded_blas()
