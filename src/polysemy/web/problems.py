"""What is wrong with a request, as a status and a sentence."""

from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from polysemy.web.answer import refusal

MOST_FAULTS = 5
REPEATABLE = {"id"}


async def check_query(request: Request) -> None:
    """Refuse parameters that would be ignored, so that a misspelt one changes no answer unseen."""
    known = [field.alias for field in request.scope["route"].dependant.query_params]
    for name in request.query_params:
        if name not in known:
            choices = f"Choose from: {', '.join(known)}" if known else "It takes none in its URL"
            raise HTTPException(422, f"This call has no parameter {name!r}. {choices}.")
        if name not in REPEATABLE and len(request.query_params.getlist(name)) > 1:
            raise HTTPException(422, f"{name}: Give it only once.")


async def answer_problem(request: Request, error: Exception) -> Response:
    """The answer for an invalid request, an HTTP error, or a `PolysemyError` of the library."""
    if isinstance(error, RequestValidationError):
        faults = error.errors()[:MOST_FAULTS]
        return refusal(422, " ".join(map(_sentence_for, faults)))
    if not isinstance(error, HTTPException):
        return refusal(400, str(error))

    # FastAPI reports these two failures of the JSON parser as a bare 400.
    if isinstance(error.__cause__, RecursionError):
        return refusal(422, "The body is not JSON that can be read: it is nested too deeply.")
    if isinstance(error.__cause__, ValueError):
        return refusal(422, f"The body is not JSON that can be read: {error.__cause__}.")

    detail = error.detail
    if detail in ("Not Found", "Method Not Allowed"):
        detail = f"There is no {request.method} {request.scope['path']}. See /docs."
    return refusal(error.status_code, detail, error.headers)


def _sentence_for(fault: Mapping[str, Any]) -> str:
    """One of Pydantic's faults. Its location is "body" or "query", and then a path into that."""
    part, *path = fault["loc"]
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']}, at character {path[0]}."
    field = ".".join(map(str, path)) or part
    return f"{field}: {fault['msg']}."
