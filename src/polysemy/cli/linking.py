"""`polysemy link`."""

from typing import Literal

import polysemy
from polysemy.api.corpora import MethodName
from polysemy.cli.inputs import input_files
from polysemy.cli.options import Encoding, Field, Workers
from polysemy.cli.result_files import (
    Force,
    ResultFiles,
    Top,
    WordFile,
    Words,
    asked_words,
    check_files,
    check_not_inputs,
    deliver,
    say,
)
from polysemy.cli.terminal import table
from polysemy.display.links import NO_MATCH, LinkList
from polysemy.senses.alignment import ALIKE
from polysemy.text.sources import read_documents


def link(
    first: str,
    second: str,
    /,
    *,
    word: Words = None,
    word_file: WordFile = None,
    corpus: list[str] | None = None,
    method: MethodName = "default",
    min_score: float = ALIKE,
    format: Literal["text", "csv", "jsonl"] = "text",
    output: ResultFiles = None,
    force: Force = False,
    top: Top = None,
    encoding: Encoding = "utf-8",
    field: Field = "text",
    workers: Workers = None,
) -> None:
    """Link each sense of one model to the sense of another that means the same.

    Args:
        first: A model folder, starter, wordnet or wordnet-coarse.
        second: Another model, for the same language.
        corpus: A file or folder that both tag, so that senses are linked by the uses they share.
        method: How the corpus is tagged. contextual needs the extra of that name.
        min_score: Under this score, a sense has no match.
        format: The format of standard output.
    """
    check_files(LinkList, output, force, top)
    check_not_inputs(output, corpus or ())
    texts = read_documents(input_files(corpus), encoding=encoding, field=field) if corpus else None
    links = polysemy.link(
        first,
        second,
        words=asked_words(word, word_file, encoding),
        corpus=texts,
        method=method,
        min_score=min_score,
        workers=workers,
    )
    deliver(links, _as_text, format, output, top)
    say(links.summary())


def _as_text(links: LinkList) -> list[str]:
    rows = []
    for sense, match, score, _ in links:
        other = [match.id, match.label] if match else [NO_MATCH, ""]
        rows.append([sense.id, sense.label, f"{score:.2f}", *other])
    return [table(rows, ["cyan", "", ">green", "cyan", ""])]
