"""`polysemy tag`."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal, Unpack

from cyclopts import Parameter

from polysemy.api.loading import load
from polysemy.api.methods import MethodOptions
from polysemy.api.model import SenseModel
from polysemy.cli.inputs import input_files
from polysemy.cli.options import (
    Encoding,
    Field,
    Flag,
    InputFormatName,
    MinConfidence,
    ModelName,
    Scheduler,
    Workers,
)
from polysemy.cli.tag_formats import WRITERS
from polysemy.cli.tag_table import as_csv, csv_header, field_names, reporting_new_fields
from polysemy.sensegram.lexical_sample import is_sample, tag_sample
from polysemy.storage.folder import is_model
from polysemy.support.dask_executor import Cluster
from polysemy.support.errors import PolysemyError
from polysemy.support.files import STANDARD_INPUT, StrPath, standard_input
from polysemy.support.parallel import Processes, batched, core_count, run
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document
from polysemy.text.sources import PLAIN_FORMATS, format_of, read_documents

BATCH_CHARACTERS = 100_000
LOCAL_BATCHES = 16
"""So many batches are tagged in this process before any worker is started."""

NumberedDocument = tuple[int, Document]
Writer = Callable[[int, Document, list[Tag]], str]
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
    input_format: InputFormatName = None,
    whole: Flag = False,
    min_confidence: MinConfidence = 0,
    force_choice: Flag = False,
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
        inputs: A file or folder of plain text, tables, JSON or CoNLL-U, or a lexical sample.
        word: Tag only this word, wherever it occurs.
        all_words: Also tag words that have one sense.
        format: text by default, and sample for a lexical sample.
        whole: Take each file as one document, instead of each line, paragraph or record.
        force_choice: Choose the likeliest sense even where none seems to fit.
        work: A folder that the scheduler's workers share with this machine.
    """
    _check_input(text, inputs)
    _load.cache_clear()
    model_name = _portable_name(model)
    opened = _load(model_name)
    paths = [] if text is not None else input_files(inputs or [STANDARD_INPUT])

    if format is None:
        are_samples = (
            inputs and not input_format and all(_is_sample(path, encoding) for path in inputs)
        )
        format = "sample" if are_samples else "text"
    if format == "sample":
        if text is not None:
            raise PolysemyError("A lexical sample is a file. Name it with -i.")
        for path in paths:
            forced = {**options, "force_choice": True}  # a sample is a benchmark
            lines = tag_sample(opened, path, encoding, min_confidence, forced)
            sys.stdout.buffer.writelines(lines)
        return

    settings = {
        "word": word,
        "all_words": all_words,
        "min_confidence": min_confidence,
        "force_choice": force_choice,
        **options,
    }
    if text is not None:
        _tag_text(opened, text, format, settings)
        return

    read = partial(read_documents, encoding=encoding, field=field, whole=whole, format=input_format)
    documents = read(paths)
    write = WRITERS[format]
    if format == "csv":
        formats = {path: format_of(path, field, input_format) for path in paths}
        first = list(islice(documents, 1))
        fields = field_names(chain(first, _look_ahead(formats, read)))
        documents = reporting_new_fields(chain(first, documents), fields)
        write = partial(as_csv, fields=fields)
        print(csv_header(fields), end="", flush=True)
    render = partial(_render, model_name, write, settings)
    _tag_stream(render, documents, workers, scheduler, work)


def _is_sample(path: str, encoding: str) -> bool:
    return format_of(path, "text", None) != "xlsx" and is_sample(path, encoding)


def _look_ahead(
    formats: dict[StrPath, str], read: Callable[[list[StrPath]], Iterator[Document]]
) -> Iterator[Document]:
    """Enough of each file's records to know all of its fields. A pipe cannot be read twice."""
    for path, format in formats.items():
        if format in PLAIN_FORMATS or path == STANDARD_INPUT or not Path(path).is_file():
            continue
        has_fixed_fields = format in ("csv", "tsv", "conllu")
        yield from islice(read([path]), 1 if has_fixed_fields else None)


def _check_input(text: str | None, inputs: list[str] | None) -> None:
    if text is not None and inputs:
        raise PolysemyError("Give a text or files (-i), not both.")
    if text is None and not inputs and os.isatty(standard_input()):
        raise PolysemyError(
            'Give a text, as in: polysemy tag "Click the mouse". For files, use -i.'
        )
    if text and os.path.isfile(text) and Path(text).suffix:  # noqa: PTH113 (it never raises)
        raise PolysemyError(f"{text} is a file. To tag what is in it, write: -i {text}")


def _portable_name(model: str | None) -> str | None:
    """A name by which a worker finds the same model from another working directory."""
    if model and is_model(Path(model)):
        return str(Path(model).absolute())
    return model


def _tag_text(model: SenseModel, text: str, format: str, settings: dict[str, Any]) -> None:
    document = Document(text)
    tags = model.tag(document, **settings)
    if format == "csv":
        sys.stdout.write(csv_header([]))
    sys.stdout.write(WRITERS[format](1, document, tags))
    if not tags and format == "text":
        print("The model knows no ambiguous word in this text.", file=sys.stderr)


def _tag_stream(
    render: Callable[[list[NumberedDocument]], bytes],
    documents: Iterable[Document],
    workers: int | None,
    scheduler: str | None,
    work: Path,
) -> None:
    """Write the documents' tags in order, a batch at a time."""
    batches = batched(enumerate(documents, 1), _length, BATCH_CHARACTERS)
    cores = core_count(workers)

    # Starting processes takes a moment, which a short input is spared.
    is_alone = cores == 1 and not scheduler
    for batch in batches if is_alone else islice(batches, LOCAL_BATCHES):
        sys.stdout.buffer.write(render(batch))
        sys.stdout.flush()

    if scheduler:
        with closing(Cluster(scheduler, work)) as cluster:
            sys.stdout.buffer.writelines(run(render, batches, cluster))
    else:
        sys.stdout.buffer.writelines(run(render, batches, Processes(cores)))


def _length(numbered: NumberedDocument) -> int:
    _, document = numbered
    return len(document.text)


@lru_cache(1)
def _load(model_name: str | None) -> SenseModel:
    """Each process opens the model once, for all of its batches."""
    return load(model_name)


def _render(
    model_name: str | None, write: Writer, settings: dict[str, Any], batch: list[NumberedDocument]
) -> bytes:
    """The output for one batch. Workers run this, so it takes the model by name."""
    tagged = _load(model_name).tag_many((document for _, document in batch), **settings)
    pieces = [
        write(number, document, tags)
        for (number, document), tags in zip(batch, tagged, strict=True)
    ]
    return "".join(pieces).encode(errors="backslashreplace")
