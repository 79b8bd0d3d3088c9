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


def missing_extra(extra: str, what: str) -> PolysemyError:
    """The error to raise when an optional dependency cannot be imported.

    Args:
        extra: The extra's name in pyproject.toml, such as "web".
        what: What needs it, as the start of a sentence, such as "Serving".
    """
    return PolysemyError(
        f'{what} needs the extra "{extra}". '
        f'In a clone of polysemy\'s repository, run: pip install ".[{extra}]"'
    )
