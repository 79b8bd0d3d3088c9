"""The application: the API, its pages and the wording of its errors."""

from collections.abc import Callable, Collection, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from polysemy.api.model import SenseModel
from polysemy.display.markup import PALETTE
from polysemy.support.errors import PolysemyError
from polysemy.web import MAX_BODY
from polysemy.web.answer import refusal
from polysemy.web.api import api
from polysemy.web.guard import Guard

MOST_FAULTS = 5
STATIC = Path(__file__).with_name("static")
PAGES = {"index.html": "/", "docs.html": "/docs"}
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(
    models: Mapping[str, SenseModel], hosts: Collection[str] = (), max_body: int = MAX_BODY
) -> FastAPI:
    """An ASGI application over models by name. It answers to localhost, addresses and `hosts`."""
    if not models:
        raise PolysemyError("Give at least one model to serve.")
    if max_body < 1:
        raise PolysemyError(f"The largest body must be 1 byte or more, not {max_body}.")
    app = FastAPI(
        title="polysemy",
        summary="Tag text with word senses, and look senses up.",
        version=version("polysemy"),
        docs_url=None,  # FastAPI's own pages load their scripts from other hosts
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(api(models))
    # Files are read here, once, so no request ever leads to the file system.
    for file in STATIC.iterdir():
        if media_type := MEDIA_TYPES.get(file.suffix):
            address = PAGES.get(file.name, f"/static/{file.name}")
            app.add_route(address, _constant(file.read_bytes(), media_type))
    hues = "".join(f".hue-{hue}{{--hue:{colour}}}" for hue, colour in enumerate(PALETTE))
    app.add_route("/static/palette.css", _constant(hues.encode(), "text/css"))
    for kind in PolysemyError, RequestValidationError, HTTPException:
        app.add_exception_handler(kind, _problem)
    app.add_middleware(Guard, hosts=hosts, max_body=max_body)
    return app


def _constant(content: bytes, media_type: str) -> Callable[[Request], Response]:
    return lambda request: Response(content, media_type=media_type)


async def _problem(request: Request, error: Exception) -> Response:
    status, detail, headers = 400, str(error), None
    if isinstance(error, RequestValidationError):
        status, detail = 422, " ".join(map(_fault, error.errors()[:MOST_FAULTS]))
    elif isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
        if detail in ("Not Found", "Method Not Allowed"):
            detail = f"There is no {request.method} {request.scope['path']}. See /docs."
    return refusal(status, detail, headers)


def _fault(fault: Mapping[str, Any]) -> str:
    part, *path = fault["loc"]
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']}, at character {path[0]}."
    return f"{'.'.join(map(str, path)) or part}: {fault['msg']}."
