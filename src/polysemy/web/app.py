"""The application: the API, its description and its pages."""

from collections.abc import Callable, Collection, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from polysemy.api.examples import Examples
from polysemy.api.model import SenseModel
from polysemy.api.uses import Sentences
from polysemy.support.errors import PolysemyError
from polysemy.support.markup import PALETTE
from polysemy.web import MAX_BODY, MAX_WORK
from polysemy.web.api import Service, router
from polysemy.web.guard import Guard
from polysemy.web.problems import answer_problem

STATIC = Path(__file__).with_name("static")
PAGES = {"index.html": "/", "docs.html": "/docs"}
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(
    models: Mapping[str, SenseModel],
    hosts: Collection[str] = (),
    max_body: int = MAX_BODY,
    max_work: int = MAX_WORK,
    examples: Mapping[str, Examples] | None = None,
    sentences: Mapping[str, Sentences] | None = None,
) -> FastAPI:
    """An ASGI application that serves the JSON API and the explorer.

    Args:
        models: The models under the names that requests use. The first is the default.
        hosts: Host names to answer to, besides localhost and IP addresses.
        max_body: The largest request, in bytes.
        max_work: The most work that a request may ask for, in steps: about one for each token and
            one for each of its senses, and more for slow methods. It also limits the answer.
        examples: For a model's name, further sentences to show, by the id of their sense.
        sentences: For a model's name, a corpus from which to offer uses to check.
    """
    if not models:
        raise PolysemyError("Give at least one model to serve.")
    if max_body < 1:
        raise PolysemyError(f"The largest body must be 1 byte or more, not {max_body}.")
    if max_work < 1:
        raise PolysemyError(f"The most work must be 1 step or more, not {max_work}.")
    app = _Application(
        title="polysemy",
        summary="Tag text with word senses, and look senses up.",
        version=version("polysemy"),
        docs_url=None,  # FastAPI's own pages load their scripts from other hosts
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = Service(models, max_work, examples or {}, sentences or {})
    app.include_router(router)
    _add_pages(app)
    for kind in (PolysemyError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, answer_problem)
    app.add_middleware(Guard, hosts=hosts, max_body=max_body)
    return app


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """The description, with examples that work on the default model."""
        description = super().openapi()
        examples = self.state.service.served(None).examples.model_dump()
        for name, schema in _request_fields(description):
            if "examples" in schema:
                schema["examples"] = [examples[name]]
        return description


def _request_fields(description: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The name and schema of every query parameter, and of every field of a request's body."""
    fields = []
    for operations in description["paths"].values():
        for operation in operations.values():
            parameters = operation.get("parameters", [])
            fields += [(parameter["name"], parameter["schema"]) for parameter in parameters]
    for name, shape in description["components"]["schemas"].items():
        if name.endswith("Request"):
            fields += shape["properties"].items()
    return fields


def _add_pages(app: FastAPI) -> None:
    """Files are read here, once, so no request ever leads to the file system."""
    for file in STATIC.iterdir():
        if file.suffix in MEDIA_TYPES:
            address = PAGES.get(file.name, f"/static/{file.name}")
            app.add_route(address, _constant(file.read_bytes(), MEDIA_TYPES[file.suffix]))
    # The cards of senses take their colours from the same palette as the picture.
    hues = "".join(f".hue-{hue}{{--hue:{colour}}}" for hue, colour in enumerate(PALETTE))
    app.add_route("/static/palette.css", _constant(hues.encode(), "text/css"))


def _constant(content: bytes, media_type: str) -> Callable[[Request], Response]:
    return lambda request: Response(content, media_type=media_type)
