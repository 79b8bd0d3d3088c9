"""`polysemy tag`."""

import sys
from itertools import tee
from typing import Annotated, Literal, Unpack

from cyclopts import Parameter

from polysemy.cli.options import Encoding, Field, Flag, MinConfidence, ModelName
from polysemy.cli.tag_formats import CSV_HEADER, WRITERS
from polysemy.disambiguation.methods import MethodOptions
from polysemy.errors import PolysemyError
from polysemy.files import STANDARD_INPUT
from polysemy.model.lexical_sample import is_sample, tag_sample
from polysemy.model.loading import load
from polysemy.text.document import Document
from polysemy.text.sources import read_documents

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
    whole: Flag = False,
    min_confidence: MinConfidence = 0,
    encoding: Encoding = "utf-8",
    field: Field = "text",
    **options: Unpack[MethodOptions],
) -> None:
    """Tag the ambiguous words of a text with their senses.

    Args:
        text: The text to tag. With neither a text nor files, standard input is read.
        inputs: A file or folder of plain text, JSON Lines or CoNLL-U, or a lexical sample.
        word: Tag only this word, wherever it occurs.
        all_words: Also tag words that have one sense.
        format: text by default, and sample for a lexical sample.
        whole: Take each file as one document, instead of each line.
    """
    if text is not None and inputs:
        raise PolysemyError("Give a text or files (-i), not both.")
    if text is None and not inputs and sys.stdin.isatty():
        raise PolysemyError(
            'Give a text, as in: polysemy tag "Click the mouse". For files, use -i.'
        )
    senses, paths = load(model), inputs or [STANDARD_INPUT]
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
    write = WRITERS[format or "text"]
    sys.stdout.write(CSV_HEADER if format == "csv" else "")
    if text is not None:
        tags = senses.tag(
            text, word=word, all_words=all_words, min_confidence=min_confidence, **options
        )
        sys.stdout.write(write(1, Document(text), tags))
        if not tags and write is WRITERS["text"]:
            print("The model knows no ambiguous word in this text.", file=sys.stderr)
        return
    documents, copies = tee(read_documents(paths, encoding=encoding, field=field, whole=whole))
    tagged = senses.tag_many(
        copies, word=word, all_words=all_words, min_confidence=min_confidence, **options
    )
    for number, (tags, document) in enumerate(zip(tagged, documents, strict=True), 1):
        sys.stdout.write(write(number, document, tags))
