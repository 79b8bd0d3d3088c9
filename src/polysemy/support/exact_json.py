"""JSON whose numbers are written back digit for digit."""

import json
from typing import Any

import simplejson


class Number(simplejson.RawJSON):
    """A number as it was written, since a float would round it or overflow."""

    encoded_json: str

    def __str__(self) -> str:
        return self.encoded_json


def _constant(name: str) -> Number | None:
    """Python writes these, though JSON has none of them. 1e999 reads back as infinity."""
    return None if name == "NaN" else Number(name.replace("Infinity", "1e999"))


_DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=_constant)
_ENCODER = simplejson.JSONEncoder(ensure_ascii=False)


def from_json(text: str) -> Any:
    """The value, with a `Number` for each number."""
    return _DECODER.decode(text)


def to_json(value: object) -> str:
    return _ENCODER.encode(value)
