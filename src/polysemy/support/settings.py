"""Checking keyword settings against the `TypedDict` that declares them."""

from collections.abc import Collection, Mapping
from functools import cache
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from polysemy.support.errors import PolysemyError, choose

_types_of = cache(get_type_hints)


def check(settings: Mapping[str, Any], declared: type, may_be_zero: Collection[str] = ()) -> None:
    """Refuse a setting that is unknown, of the wrong type or out of range.

    Args:
        settings: What the user gave, by name.
        declared: The `TypedDict` that lists the settings and their types.
        may_be_zero: The numbers that may be 0. All others must be positive.
    """
    for name, value in settings.items():
        kind = choose("setting", name, _types_of(declared))
        if isinstance(kind, UnionType):  # always of the form `X | None`
            if value is None:
                continue
            kind = get_args(kind)[0]
        if get_origin(kind) is Literal:
            choose(name, value, dict.fromkeys(get_args(kind)))
        elif kind in (int, float):
            _check_number(name, value, whole=kind is int, may_be_zero=name in may_be_zero)
        elif not isinstance(value, kind):
            raise PolysemyError(f"{name} must be a {kind.__name__}, not {value!r}.")


def _check_number(name: str, value: Any, *, whole: bool, may_be_zero: bool) -> None:
    is_number = isinstance(value, Integral if whole else Real)
    # NaN and infinity fail the comparison too.
    if is_number and 0 <= value < 2**31 and (value != 0 or may_be_zero):
        return
    number = "a whole number" if whole else "a number"
    least = "of 0 or more" if may_be_zero else "above 0"
    raise PolysemyError(f"{name} must be {number} {least}, not {value!r}.")
