"""JSON answers."""

import json
from collections.abc import Mapping

from starlette.responses import JSONResponse


class Answer(JSONResponse):
    def render(self, content: object) -> bytes:
        """Half a surrogate pair, which a request may hold and UTF-8 cannot, goes back escaped."""
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        return text.encode(errors="backslashreplace")


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Answer:
    return Answer({"detail": detail}, status, headers)
