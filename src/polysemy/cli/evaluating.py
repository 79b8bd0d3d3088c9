"""`polysemy evaluate`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Unpack

from cyclopts import Parameter

import polysemy
from polysemy.api.methods import MethodOptions
from polysemy.cli.options import Flag, Format, MinConfidence
from polysemy.cli.terminal import print_json, table
from polysemy.evaluation.evaluate import Benchmark
from polysemy.evaluation.report import Measures
from polysemy.support.errors import PolysemyError
from polysemy.support.tables import write_rows


def evaluate(
    benchmark: Benchmark,
    data: Path,
    /,
    *,
    model: Annotated[str | None, Parameter(["--model", "-m"])] = None,
    format: Format = "text",
    key: Path | None = None,
    language: str = "en",
    write_key: Path | None = None,
    against: Path | None = None,
    raw: Flag = False,
    plain_text: Flag = False,
    grouped: Flag = False,
    runs: int = 1,
    tune_on: Path | None = None,
    min_confidence: MinConfidence = 0,
    **options: Unpack[MethodOptions],
) -> None:
    """Score a model on a benchmark, beside its baselines.

    Args:
        benchmark: The benchmark's name.
        data: The folder with its files.
        model: Default: the starter for twsi and semeval2013, and otherwise wordnet.
        key: Score the answers in this key file instead of a model.
        language: semeval2015: the part that the key file answers.
        write_key: Write the answers to this new file.
        against: Compare with the answers in this key file, by McNemar's test.
        raw: Give the model each target's span alone, without lemma or part of speech.
        plain_text: Give the model only the documents, so that it must also find the targets.
        grouped: semeval2013: group each word's uses afresh, as `polysemy group` does.
        runs: Repeat with this many seeds, for the mean and deviation.
        tune_on: Run veclesk with the thresholds that are best on this other all-words set.
    """
    if write_key and write_key.exists():
        raise PolysemyError(f"{write_key} exists. Choose another name.")
    report = polysemy.evaluate(
        benchmark,
        data,
        model,
        key=key,
        language=language,
        raw=raw,
        plain_text=plain_text,
        grouped=grouped,
        runs=runs,
        tune_on=tune_on,
        min_confidence=min_confidence,
        **options,
    )
    if write_key:
        write_rows(write_key, ([line] for line in report.answers))

    rows = dict(report.rows)
    notes: dict[str, Mapping[str, Any]] = {}
    if tune_on:
        notes["tuned"] = report.options
    if against:
        other = polysemy.evaluate(benchmark, data, key=against, language=language)
        rows[against.name] = other.rows["system"]
        notes["McNemar"] = polysemy.mcnemar(report.correct, other.correct)

    if format == "json":
        print_json({"benchmark": benchmark, "instances": report.instances, **rows, **notes})
        return
    print(_measures_table(f"{benchmark}, {report.instances:,} instances", rows), end="")
    for title, note in notes.items():
        print(f"{title}: {_in_one_line(note)}")


def _measures_table(title: str, rows: dict[str, Measures]) -> str:
    """A column for each measure that any row has."""
    columns = list(dict.fromkeys(measure for row in rows.values() for measure in row))
    lines = [[title, *columns]]
    for name, row in rows.items():
        figures = [f"{row[column]:.3f}" if column in row else "" for column in columns]
        lines.append([name, *figures])
    return table(lines, ["cyan"] + [">"] * len(columns))


def _in_one_line(note: Mapping[str, Any]) -> str:
    parts = []
    for name, value in note.items():
        shown = value if isinstance(value, str) else round(value, 6)
        parts.append(f"{name} {shown}")
    return ", ".join(parts)
