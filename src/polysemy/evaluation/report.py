"""What every benchmark returns."""

from dataclasses import dataclass, field
from pathlib import Path

from polysemy.errors import PolysemyError
from polysemy.files import StrPath

Measures = dict[str, float]


@dataclass(frozen=True)
class Report:
    benchmark: str
    instances: int
    rows: dict[str, Measures]
    """The system's measures under "system", then those of its baselines."""
    answers: list[str] = field(default_factory=list, repr=False)
    """The system's answers, as lines of the benchmark's key format."""
    correct: list[bool] = field(default_factory=list, repr=False)
    """Whether each instance was answered rightly, if answers are simply right or wrong."""


def precision_recall(right: float, answered: float, total: float) -> Measures:
    precision, recall = right / (answered or 1), right / (total or 1)
    return {"precision": precision, "recall": recall, "F": harmonic_mean(precision, recall)}


def harmonic_mean(first: float, second: float) -> float:
    return 2 * first * second / (first + second) if first + second else 0.0


def file_in(folder: StrPath, *patterns: str) -> Path:
    """The first file of a benchmark's folder that matches one of the patterns."""
    for pattern in patterns:
        if found := sorted(Path(folder).glob(pattern)):
            return found[0]
    raise PolysemyError(f"{folder} has no file like {patterns[0]}. Is it the benchmark's folder?")
