"""The one way that work is spread over cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, cast

from polysemy.errors import PolysemyError

T = TypeVar("T")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


def worker_count(workers: int | None) -> int:
    if workers is not None:
        if workers < 1:
            raise PolysemyError(f"There must be at least one worker, not {workers}.")
        return workers
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(task: Callable[[T], R], items: Iterable[T], workers: int | None = None) -> Iterator[R]:
    """Each item's result, in order, with only a few tasks in flight.

    Tasks spend their time in BLAS and in compiled kernels, so threads are enough. BLAS gets one
    thread a task, which keeps results the same whatever the number of workers.
    """
    from threadpoolctl import threadpool_limits

    workers = worker_count(workers)
    pending: deque[Future[R]] = deque()
    with threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        for item in items:
            pending.append(pool.submit(task, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def blocks(length: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def kernel(function: F) -> F:
    """Compile an inner loop so that it runs outside the interpreter's lock."""
    import numba

    return cast(F, numba.njit(cache=True, nogil=True)(function))
