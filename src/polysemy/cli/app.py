"""Choosing the command, and turning its failures into messages."""

import logging
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cyclopts import App, Parameter

from polysemy.cli.terminal import printable
from polysemy.support.errors import PolysemyError

# Each command is imported when it is run, so tagging does not wait for what building needs.
COMMANDS = {
    "tag": "tagging",
    "senses": "lookup",
    "similar": "lookup",
    "info": "lookup",
    "group": "grouping",
    "compare": "comparing",
    "discover": "discovering",
    "link": "linking",
    "induce": "building",
    "embed": "building",
    "teach": "teaching",
    "edit": "teaching",
    "export": "building",
    "evaluate": "evaluating",
    "serve": "serving",
}
SILENT_COMMANDS = ("induce", "embed", "teach", "edit", "export", "serve")
"""These have no result for standard output, so they can do without it."""


def run_command(arguments: Sequence[str] | None) -> int:
    """Run one command, and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        _replace_closed_streams(arguments[0] if arguments else "")
        with _streams():
            _app()(arguments)
        sys.stdout.flush()
    except PolysemyError as error:
        print(printable(str(error)), file=sys.stderr)
        return 1
    except MemoryError:
        print("There is not enough memory for this input.", file=sys.stderr)
        return 1
    except OSError as error:
        _discard_output()
        if not isinstance(error, BrokenPipeError):
            print(f"Cannot go on: {error}.", file=sys.stderr)
            return 1
    return 0


def _app() -> App:
    app = App(
        name="polysemy",
        help="Find the senses of words, and tag text with them.",
        default_parameter=Parameter(negative_iterable=()),
        result_action="return_value",
    )
    for order, (name, module) in enumerate(COMMANDS.items()):
        app.command(f"polysemy.cli.{module}:{name}", name=name, sort_key=order)
    return app


def _replace_closed_streams(command: str) -> None:
    """Python has None for a stream that was closed when the process started."""
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    if sys.stdout is None:
        if command not in SILENT_COMMANDS:
            raise PolysemyError("Standard output is closed, so the result has nowhere to go.")
        sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115


def _discard_output() -> None:
    """Python flushes standard output as it exits, which would only fail again."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())


@contextmanager
def _streams() -> Iterator[None]:
    """Results as UTF-8 on standard output; timings and warnings on standard error."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    logger = logging.getLogger("polysemy")
    handler = logging.StreamHandler(sys.stderr)
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            yield
    finally:
        logger.removeHandler(handler)


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"Warning: {printable(str(message))}", file=sys.stderr)
