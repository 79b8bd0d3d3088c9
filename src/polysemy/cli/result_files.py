"""Where the commands that give a list of results put it."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from cyclopts import Parameter

from polysemy.analysis.samples import Line
from polysemy.cli.terminal import paint, printable
from polysemy.display.results import ResultList
from polysemy.support.errors import PolysemyError
from polysemy.support.files import numbered_lines

L = TypeVar("L", bound=ResultList[Any])

SHOWN = 20
LINE_REACH = 45

Words = Annotated[
    list[str] | None,
    Parameter(["--word", "--words", "-w"], help="Only this word. Repeat it, or give a,b,c."),
]
WordFile = Annotated[Path | None, Parameter(help="Only the words in this file, one a line.")]
ResultFiles = Annotated[
    list[Path] | None,
    Parameter(["--output", "-o"], help="Also write this file, by its suffix. It can be repeated."),
]
Force = Annotated[bool, Parameter(negative=(), help="Replace output files that exist.")]
Top = Annotated[
    int | None, Parameter(help="Keep only so many results. Default: all, of which text shows 20.")
]


def asked_words(words: list[str] | None, file: Path | None, encoding: str) -> list[str] | None:
    if words is None and file is None:
        return None
    lines = [line for _, line in numbered_lines(file, encoding)] if file else []
    parts = [part.strip() for item in [*(words or ()), *lines] for part in item.split(",")]
    return list(filter(None, parts))


def check_files(kind: type[L], paths: list[Path] | None, force: bool, top: int | None) -> None:
    """Before any work, refuse what could not be written after it."""
    if top is not None and top < 1:
        raise PolysemyError(f"--top must be 1 or more, not {top}.")
    for path in paths or ():
        kind.format_of(path)
        if path.is_dir() or (path.exists() and not force):
            raise PolysemyError(f"{path} exists. Choose another name, or give --force.")
        if not path.parent.is_dir():
            raise PolysemyError(f"Cannot write {path}: there is no folder {path.parent}.")


def check_not_inputs(paths: list[Path] | None, inputs: Iterable[str]) -> None:
    read = {Path(name).resolve() for name in inputs}
    for path in paths or ():
        if path.resolve() in read:
            raise PolysemyError(f"{path} is also an input of this command. Choose another name.")


def deliver(
    results: L,
    as_text: Callable[[L], Iterable[str]],
    format: str,
    paths: list[Path] | None,
    top: int | None,
) -> None:
    """Files first, so that a reader who closes the pipe early does not lose them."""
    kept = results[:top]
    for path in paths or ():
        kept.write(path)
    if format != "text":
        sys.stdout.write(kept.rendered(format))
        return
    shown = results[: top or SHOWN]
    sys.stdout.writelines(as_text(shown))
    if len(shown) < len(results):
        say(f"The first {len(shown):,} are shown. See more with --top, or with -o results.csv.")


def excerpt(line: Line) -> str:
    before, word, after = line.parts(LINE_REACH)
    return paint(before, "dim") + paint(word, "bold") + paint(after, "dim")


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)
