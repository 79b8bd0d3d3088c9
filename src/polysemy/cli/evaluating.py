"""`polysemy evaluate`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Unpack

from cyclopts import Parameter

import polysemy
from polysemy.api.methods import MethodOptions
from polysemy.cli.options import Encoding, Flag, Format, MinConfidence
from polysemy.cli.terminal import print_json, table
from polysemy.evaluation.evaluate import Benchmark
from polysemy.evaluation.labelled import MISTAKE_COLUMNS
from polysemy.evaluation.report import Measures, Report
from polysemy.support.csv_text import csv_lines
from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing
from polysemy.support.tables import write_rows

CONFUSION_COLUMNS = ("word", "sense", "answer", "count")
SHOWN_CONFUSIONS = 20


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
    mistakes: Path | None = None,
    min_confidence: MinConfidence = 0,
    encoding: Encoding = "utf-8",
    **options: Unpack[MethodOptions],
) -> None:
    """Score a model on a benchmark, beside its baselines.

    Args:
        benchmark: The benchmark's name, or labelled for examples of your own.
        data: The folder with its files; for labelled, a table with text, word and sense.
        model: Default: wordnet for the all-words benchmarks, and otherwise the starter.
        key: Score the answers in this key file instead of a model.
        language: semeval2015: the part that the key file answers. dwug: the language of the uses.
        write_key: Write the answers to this new file.
        against: Compare with the answers in this key file, by McNemar's test.
        raw: Give the model each target's span alone, without lemma or part of speech.
        plain_text: Give the model only the documents, so that it must also find the targets.
        grouped: semeval2013: group each word's uses afresh, as `polysemy group` does.
        runs: Repeat with this many seeds, for the mean and deviation.
        tune_on: Run veclesk with the thresholds that are best on this other all-words set.
        mistakes: labelled: write the mistakes to this new CSV file, which teach reads.
    """
    for path in write_key, mistakes:
        if path and path.exists():
            raise PolysemyError(f"{path} exists. Choose another name.")
    if mistakes and (benchmark != "labelled" or mistakes.suffix.lower() != ".csv"):
        raise PolysemyError("--mistakes is for labelled, and names a file that ends in .csv.")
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
        encoding=encoding,
        **options,
    )
    if write_key:
        write_rows(write_key, ([line] for line in report.answers))
    if mistakes:
        cells = [list(mistake.values()) for mistake in report.mistakes]
        with writing(mistakes):
            mistakes.write_text(csv_lines([MISTAKE_COLUMNS, *cells]), "utf-8", "replace", "")

    rows = dict(report.rows)
    notes: dict[str, Mapping[str, Any]] = {}
    if tune_on:
        notes["tuned"] = report.options
    if against:
        other = polysemy.evaluate(benchmark, data, key=against, language=language)
        rows[against.name] = other.rows["system"]
        notes["McNemar"] = polysemy.mcnemar(report.correct, other.correct)

    if format == "json":
        details = _details(report) if report.words else {}
        print_json(
            {"benchmark": benchmark, "instances": report.instances, **rows, **notes} | details
        )
        return
    print(_measures_table(f"{benchmark}, {report.instances:,} instances", rows), end="")
    for title, note in notes.items():
        print(f"{title}: {_in_one_line(note)}")
    if report.words:
        print(_word_tables(report), end="")


def _details(report: Report) -> dict[str, Any]:
    confusions = [dict(zip(CONFUSION_COLUMNS, row, strict=True)) for row in report.confusions]
    return {"words": report.words, "confusions": confusions, "mistakes": report.mistakes}


def _word_tables(report: Report) -> str:
    """Each word's figures, the worst first; and the commonest confusions, with labels."""
    lines = [["word", "instances", "accuracy", "first sense"]]
    for word, row in sorted(report.words.items(), key=lambda item: item[1]["accuracy"]):
        figures = [f"{row[name]:.3f}" for name in ("accuracy", "first sense")]
        lines.append([word, f"{row['instances']:,}", *figures])
    by_word = "\n" + table(lines, ["cyan", ">", ">", ">"])
    if not report.confusions:
        return by_word

    labels = {row["sense"]: row["label"] for row in report.mistakes}
    labels |= {row["answer"]: row["answer_label"] for row in report.mistakes}
    lines = [list(CONFUSION_COLUMNS)]
    for word, right, answer, count in report.confusions[:SHOWN_CONFUSIONS]:
        names = [f"{id} {labels[id] or ''}" for id in (right, answer)]
        lines.append([word, *names, f"{count:,}"])
    return f"{by_word}\n{table(lines, ['cyan', '', '', '>'])}"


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
