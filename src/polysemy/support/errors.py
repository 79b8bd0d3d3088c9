"""The one family of errors and warnings."""

import warnings
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class PolysemyError(Exception):
    """Something that the user can put right; the message says what and how."""


class PolysemyWarning(UserWarning):
    """Part of an input was left out, and the rest was used."""


def warn(message: str) -> None:
    warnings.warn(message, PolysemyWarning, stacklevel=3)


def choose(what: str, name: str, choices: Mapping[str, T]) -> T:
    """The choice with this name, or an error that lists them all."""
    if name not in choices:
        raise PolysemyError(f"There is no {what} {name!r}. Choose from: {', '.join(choices)}.")
    return choices[name]
