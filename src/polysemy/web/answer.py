"""JSON answers, and the limit on their size."""

import json
from collections.abc import Iterable, Mapping

from starlette.exceptions import HTTPException
from starlette.responses import Response

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class Answer(Response):
    """A response whose content is JSON that is already encoded."""

    media_type = "application/json"


class BoundedJson:
    """Encodes one answer piece by piece, and refuses the request once the pieces are too long.

    An answer can be far longer than its request, since each tag repeats its senses' ids and
    label. It is counted as it grows, so an oversized one is never held in memory.
    """

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._bytes = 0

    def value(self, value: object) -> bytes:
        piece = encoded(value)
        self._bytes += len(piece) + 1  # and a comma
        if self._bytes > self._max_bytes:
            raise HTTPException(
                413,
                f"The answer would be larger than {self._max_bytes:,} bytes. "
                "Ask for less at a time, or start the server with a higher --max-work.",
            )
        return piece

    def array(self, values: Iterable[object]) -> bytes:
        return array_of(self.value(value) for value in values)


def encoded(value: object) -> bytes:
    """Half a surrogate pair, which a request may hold and UTF-8 cannot, goes back escaped."""
    return _ENCODER.encode(value).encode(errors="backslashreplace")


def array_of(pieces: Iterable[bytes]) -> bytes:
    """A JSON array of pieces that are already encoded."""
    return b"[%b]" % b",".join(pieces)


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Answer:
    return Answer(encoded({"detail": detail}), status, headers)
