"""`polysemy tag`."""

import os
import sys
from contextlib import closing, nullcontext
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal, Unpack, cast

from cyclopts import Parameter

from polysemy.api.loading import load
from polysemy.api.methods import MethodOptions
from polysemy.cli.options import Encoding, Field, Flag, MinConfidence, ModelName, Scheduler, Workers
from polysemy.cli.tag_formats import CSV_HEADER, WRITERS
from polysemy.sensegram.lexical_sample import is_sample, tag_sample
from polysemy.storage.folder import is_model
from polysemy.support.dask_executor import Cluster
from polysemy.support.errors import PolysemyError
from polysemy.support.files import STANDARD_INPUT
from polysemy.support.parallel import Processes, batched, core_count, run
from polysemy.text.document import Document
from polysemy.text.sources import read_documents

BATCH_CHARACTERS = 100_000
LOCAL_BATCHES = 16

Inputs = Annotated[list[str] | None, Parameter(["--input", "-i"], allow_leading_hyphen=True)]


def tag(
    text: str | None = None,
    /,
    *,
    inputs: Inputs = None,
    model: ModelName = None,
    word: str | None = None,
    all_words: Flag = False,
    format: Literal["text", "jsonl", "csv", "conllu", "inline", "sample"] | None = None,
    input_format: Literal["text", "jsonl", "conllu"] | None = None,
    whole: Flag = False,
    min_confidence: MinConfidence = 0,
    encoding: Encoding = "utf-8",
    field: Field = "text",
    workers: Workers = None,
    scheduler: Scheduler = None,
    work: Path = Path(),
    **options: Unpack[MethodOptions],
) -> None:
    """Tag the ambiguous words of a text with their senses.

    Args:
        text: The text to tag. With neither a text nor files, standard input is read.
        inputs: A file or folder of plain text, JSON Lines or CoNLL-U, or a lexical sample.
        word: Tag only this word, wherever it occurs.
        all_words: Also tag words that have one sense.
        format: text by default, and sample for a lexical sample.
        input_format: For standard input, or files whose suffix does not say.
        whole: Take each file as one document, instead of each line.
        work: A folder that the scheduler's workers share with this machine.
    """
    if text is not None and inputs:
        raise PolysemyError("Give a text or files (-i), not both.")
    if text is None and not inputs and sys.stdin.isatty():
        raise PolysemyError(
            'Give a text, as in: polysemy tag "Click the mouse". For files, use -i.'
        )
    if text and os.path.isfile(text) and Path(text).suffix:  # noqa: PTH113
        raise PolysemyError(f"{text} is a file. To tag what is in it, write: -i {text}")
    _load.cache_clear()
    name = str(Path(model).absolute()) if model and is_model(Path(model)) else model
    senses, paths = _load(name), inputs or [STANDARD_INPUT]
    if format == "sample" or (
        format is None and inputs and all(is_sample(p, encoding) for p in paths)
    ):
        if text is not None:
            raise PolysemyError("A lexical sample is a file. Name it with -i.")
        for path in paths:
            sys.stdout.buffer.writelines(
                tag_sample(senses, path, encoding, min_confidence, options)
            )
        return
    settings = {"word": word, "all_words": all_words, "min_confidence": min_confidence, **options}
    print(CSV_HEADER if format == "csv" else "", end="", flush=True)
    if text is not None:
        tags = senses.tag(document := Document(text), **cast(Any, settings))
        sys.stdout.write(WRITERS[format or "text"](1, document, tags))
        if not tags and format in (None, "text"):
            print("The model knows no ambiguous word in this text.", file=sys.stderr)
        return
    documents = enumerate(
        read_documents(paths, encoding=encoding, field=field, whole=whole, format=input_format), 1
    )
    batches = batched(documents, lambda numbered: len(numbered[1].text), BATCH_CHARACTERS)
    task = partial(_render, name, format or "text", settings)
    # Starting processes takes a moment, which a short input is spared.
    for batch in islice(
        batches, None if core_count(workers) == 1 and not scheduler else LOCAL_BATCHES
    ):
        sys.stdout.buffer.write(task(batch))
        sys.stdout.flush()
    with (
        closing(Cluster(scheduler, work))
        if scheduler
        else nullcontext(Processes(core_count(workers))) as executor
    ):
        sys.stdout.buffer.writelines(run(task, batches, executor))


_load = lru_cache(1)(load)


def _render(
    model: str | None, format: str, settings: dict[str, Any], batch: list[tuple[int, Document]]
) -> bytes:
    tagged = _load(model).tag_many((document for _, document in batch), **settings)
    lines = (WRITERS[format](*numbered, tags) for numbered, tags in zip(batch, tagged, strict=True))
    return "".join(lines).encode(errors="backslashreplace")
