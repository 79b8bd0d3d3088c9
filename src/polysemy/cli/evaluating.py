"""`polysemy evaluate`."""

from pathlib import Path
from typing import Literal, Unpack

from polysemy.cli.options import Format, MinConfidence, ModelName
from polysemy.cli.terminal import print_json, table
from polysemy.disambiguation.methods import MethodOptions
from polysemy.evaluation.report import Report
from polysemy.evaluation.twsi import evaluate_twsi
from polysemy.model.loading import load


def evaluate(
    benchmark: Literal["twsi"],
    data: Path,
    /,
    *,
    model: ModelName = None,
    format: Format = "text",
    min_confidence: MinConfidence = 0,
    **options: Unpack[MethodOptions],
) -> None:
    """Score a model on a benchmark, beside its baselines.

    Args:
        benchmark: The benchmark's name.
        data: The folder with its files.
    """
    _show(evaluate_twsi(load(model), data, min_confidence, **options), format)


def _show(report: Report, format: str) -> None:
    if format == "json":
        return print_json(
            {"benchmark": report.benchmark, "instances": report.instances} | report.rows
        )
    names = list({name: None for row in report.rows.values() for name in row})
    rows = [
        [title, *(f"{row[name]:.3f}" if name in row else "" for name in names)]
        for title, row in report.rows.items()
    ]
    header = [f"{report.benchmark}, {report.instances:,} instances", *names]
    return print(table([header, *rows], ["cyan", *">" * len(names)]), end="")
