"""Checking keyword settings against the `TypedDict` that declares them."""

from collections.abc import Collection, Mapping
from functools import cache
from math import isfinite
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from polysemy.support.errors import PolysemyError, choose

_types_of = cache(get_type_hints)


def check(settings: Mapping[str, Any], declared: type, may_be_zero: Collection[str] = ()) -> None:
    for name, value in settings.items():
        kind = choose("setting", name, _types_of(declared))
        if isinstance(kind, UnionType):
            if value is None:
                continue
            kind = get_args(kind)[0]
        if get_origin(kind) is Literal:
            choose(name, value, dict.fromkeys(get_args(kind)))
        elif kind in (int, float):
            zero = name in may_be_zero
            fits = isinstance(value, Integral if kind is int else Real) and isfinite(value)
            if not fits or not (0 <= value < 2**31) or not (value or zero):
                number = "a whole number" if kind is int else "a number"
                least = "of 0 or more" if zero else "above 0"
                raise PolysemyError(f"{name} must be {number} {least}, not {value!r}.")
        elif not isinstance(value, kind):
            raise PolysemyError(f"{name} must be a {kind.__name__}, not {value!r}.")
