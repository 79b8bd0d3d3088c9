"""Progress bars for long stages: on standard error, and only on a terminal."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

logger = logging.getLogger("polysemy")


@contextmanager
def stage(title: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Show a bar during the block and log its time; yields the function that adds a step."""
    from rich import progress
    from rich.console import Console

    started = time.perf_counter()
    with progress.Progress(
        *progress.Progress.get_default_columns(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        disable=not (sys.stderr and sys.stderr.isatty()),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.advance(task)
    logger.info("%s: %.1f s", title, time.perf_counter() - started)


def track(items: Iterable[T], title: str, total: int | None = None) -> Iterator[T]:
    """The items, with a bar that advances as they are used."""
    with stage(title, total) as advance:
        for item in items:
            yield item
            advance()
