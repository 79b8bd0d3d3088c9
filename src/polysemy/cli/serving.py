"""`polysemy serve`."""

import os
from copy import copy
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from polysemy.api.examples import CHARACTERS_FOR_ALL_WORDS, find_examples, start_of
from polysemy.api.loading import load
from polysemy.api.model import SenseModel
from polysemy.api.uses import Sentences
from polysemy.cli.options import Encoding, ExampleCorpus, Field
from polysemy.support.errors import PolysemyError, missing_extra
from polysemy.text.sources import read_documents
from polysemy.web import MAX_BODY, MAX_WORK


def serve(
    *,
    models: Annotated[list[str] | None, Parameter(["--model", "-m"])] = None,
    host: str = "127.0.0.1",
    port: int = 8000,
    allow_host: list[str] | None = None,
    max_body: int = MAX_BODY,
    max_work: int = MAX_WORK,
    workers: int = 1,
    corpus: ExampleCorpus = None,
    encoding: Encoding = "utf-8",
    field: Field = "text",
) -> None:
    """Serve the explorer and the JSON API.

    Args:
        models: A model folder, wordnet, starter or NAME=FOLDER. Repeat it for several.
        host: The address to listen on. The default is open to this machine alone.
        port: 0 takes any free port.
        allow_host: A host name to answer to, such as a proxy's.
        max_body: The largest request, in bytes.
        max_work: The most work for one request, in steps: about one a token and one a sense.
        workers: Processes that answer requests; one can use one core.
    """
    if not all(map(find_spec, ["fastapi", "uvicorn"])):
        raise missing_extra("web", "Serving")
    from polysemy.web.server import run_server

    served = _by_name(models or ["starter"])
    examples = {}
    sentences = {}
    if corpus:
        documents = read_documents(corpus, encoding=encoding, field=field)
        start = list(start_of(documents, CHARACTERS_FOR_ALL_WORDS))  # a pipe is read only once
        for name, model in served.items():
            # The copies' tokens are freed as soon as they have been read.
            examples[name] = find_examples(model, map(copy, start))
            sentences[name] = Sentences(model, map(copy, start))
    limits = (max_body, max_work, workers)
    run_server(served, host, port, allow_host or [], *limits, examples, sentences)


def _by_name(arguments: list[str]) -> dict[str, SenseModel]:
    models: dict[str, SenseModel] = {}
    for argument in arguments:
        name, source = _name_and_source(argument)
        if name in models:
            raise PolysemyError(f"Two models are called {name!r}. Name one: -m NAME={source}")
        models[name] = load(source)
    return models


def _name_and_source(argument: str) -> tuple[str, str]:
    """NAME=FOLDER, unless a folder has that very name. A model is otherwise named by its folder."""
    name, _, source = argument.partition("=")
    if name and source and not os.path.exists(argument):  # noqa: PTH110 (it never raises)
        return name, source
    return Path(argument).resolve().name, argument
