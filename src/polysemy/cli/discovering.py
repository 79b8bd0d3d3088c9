"""`polysemy discover`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import polysemy
from polysemy.analysis.looks import CLOSE_WORDS
from polysemy.api.corpora import MethodName
from polysemy.api.discover import CLOSE_USES, MIN_SCORE
from polysemy.cli.inputs import input_files
from polysemy.cli.options import (
    Encoding,
    Field,
    Flag,
    InputFormatName,
    ModelName,
    Scheduler,
    Workers,
)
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
    excerpt,
    say,
)
from polysemy.cli.terminal import paint, printable
from polysemy.display.candidates import CandidateList, title_of
from polysemy.text.sources import read_documents

SHOWN_LINES = 2


def discover(
    corpus: list[str],
    /,
    *,
    model: ModelName = None,
    method: MethodName = "default",
    word: Words = None,
    word_file: WordFile = None,
    names: Flag = False,
    language: str | None = None,
    format: Literal["text", "csv", "jsonl", "html"] = "text",
    output: ResultFiles = None,
    force: Force = False,
    top: Top = None,
    min_score: float = MIN_SCORE,
    min_uses: int | None = None,
    uses: int = CLOSE_USES,
    close_words: int = CLOSE_WORDS,
    input_format: InputFormatName = None,
    encoding: Encoding = "utf-8",
    field: Field = "text",
    workers: Workers = None,
    scheduler: Scheduler = None,
    work: Path | None = None,
) -> None:
    """Find meanings that a corpus has and a model lacks.

    Args:
        corpus: Files or folders.
        method: contextual is more accurate, and needs the extra of that name.
        names: Also list, after the meanings, the words that are used as names.
        language: The text's ISO code, which must be the model's.
        format: The format of standard output. teach takes the csv.
        min_score: Leave out candidates with a lower score.
        min_uses: The uses that a candidate needs. Default: one for each million tokens and at
            least 5; or 2 with --word.
        uses: How many uses of a word the close look reads.
        close_words: How many words get the close look.
        work: A folder for temporary files, which a scheduler's workers must share.
    """
    check_files(CandidateList, output, force, top)
    check_not_inputs(output, corpus)
    candidates = polysemy.discover(
        read_documents(input_files(corpus), encoding=encoding, field=field, format=input_format),
        model,
        method=method,
        words=asked_words(word, word_file, encoding),
        names=names,
        language=language,
        min_score=min_score,
        min_uses=min_uses,
        uses=uses,
        close_words=close_words,
        workers=workers,
        scheduler=scheduler,
        work=work,
    )
    deliver(candidates, _as_text, format, output, top)
    say(candidates.summary())
    if not candidates:
        say("A listed sense seems to fit every group of uses. A lower --min-score shows more.")


def _as_text(candidates: CandidateList) -> Iterator[str]:
    for candidate in candidates:
        word = paint(candidate.word, "bold cyan")
        facts = paint(f"{candidate.score:.2f}  {candidate.count:,} uses", "green")
        yield f"{word}  {facts}  {printable(title_of(candidate))}\n"
        nearest = candidate.nearest
        yield f"  nearest: {printable(nearest.label)}\n" if nearest else "  no entry\n"
        yield from (f"    {excerpt(line)}\n" for line in candidate.lines[:SHOWN_LINES])
        yield "\n"
