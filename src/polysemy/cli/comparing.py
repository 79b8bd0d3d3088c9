"""`polysemy compare`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal

import polysemy
from polysemy.analysis.changes import Change
from polysemy.analysis.looks import CLOSE_WORDS
from polysemy.analysis.periods import Period
from polysemy.api.compare import CLOSE_USES, RATE, side_names
from polysemy.api.corpora import MethodName
from polysemy.cli.inputs import input_files
from polysemy.cli.options import Encoding, Field, InputFormatName, ModelName, Scheduler, Workers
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
from polysemy.display.changes import ChangeList, quoted_sides, share_text
from polysemy.text.sources import read_documents


def compare(
    corpora: list[str],
    /,
    *,
    model: ModelName = None,
    method: MethodName = "default",
    word: Words = None,
    word_file: WordFile = None,
    by: str | None = None,
    period: Period | None = None,
    language: str | None = None,
    format: Literal["text", "csv", "jsonl", "html"] = "text",
    output: ResultFiles = None,
    force: Force = False,
    top: Top = None,
    rate: float = RATE,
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
    """Rank words by how much their meaning differs between corpora.

    Args:
        corpora: Two or more files or folders, oldest first; or, with --by, tables.
        model: Describe words by this model's senses. Default: find senses in the uses.
        method: contextual is more accurate, and needs the extra of that name.
        by: Take the sides from this column of dates or groups.
        period: How dates are divided. Default: the shortest period that gives up to 12 sides.
        language: The text's ISO code. Default: the model's.
        format: The format of standard output.
        rate: The share of the significant words that may be expected to be false discoveries.
        min_uses: The uses that a word needs on each of two sides. Default: 20, or 10 with --word.
        uses: How many uses of a word on each side the close look reads.
        close_words: How many words get the close look.
        work: A folder for temporary files, which a scheduler's workers must share.
    """
    check_files(ChangeList, output, force, top)
    check_not_inputs(output, corpora)
    files = [input_files([corpus]) for corpus in corpora]
    read = partial(read_documents, encoding=encoding, field=field, format=input_format)
    changes = polysemy.compare(
        dict(zip(side_names(corpora), map(read, files), strict=True)),
        model=model,
        method=method,
        words=asked_words(word, word_file, encoding),
        by=by,
        period=period,
        language=language,
        rate=rate,
        min_uses=min_uses,
        uses=uses,
        close_words=close_words,
        workers=workers,
        scheduler=scheduler,
        work=work,
    )
    deliver(changes, _as_text, format, output, top)
    say(changes.summary())


def _as_text(changes: ChangeList) -> Iterator[str]:
    for change in changes:
        yield from (line + "\n" for line in _lines(change))
        yield "\n"


def _lines(change: Change) -> Iterator[str]:
    verdict = paint("significant", "green") if change.significant else "not significant"
    counts = ", ".join(f"{side} {count:,}" for side, count in change.counts.items())
    word = paint(change.word, "bold cyan")
    yield f"{word}  {change.score:.2f}  {verdict}  {paint(f'uses: {counts}', 'dim')}"
    for sense in change.senses:
        shares = " →".join(f"{share_text(share):>5}" for share in sense.shares.values())
        parts = [shares, printable(sense.label)]
        if sense.sense:
            parts.append(paint(sense.sense.id, "cyan"))
        if sense.trend:
            parts.append(paint(f"({sense.trend})", "yellow"))
        yield " " + "  ".join(parts)
        for side in quoted_sides(sense, 1 if len(change.senses) > 1 else 2):
            yield f"      {printable(side)}: {excerpt(sense.lines[side][0])}"
