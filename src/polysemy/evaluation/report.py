"""What the benchmarks share: their report, its measures, and finding their files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple
from xml.etree import ElementTree

from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, reading

Measures = dict[str, float]
Credit = float | None
"""What one instance earns, from 0 to 1; None if it was not answered."""


class Report(NamedTuple):
    """The result of `evaluate`."""

    rows: dict[str, Measures]
    """The system's measures under "system", then those of its baselines."""
    instances: int
    """How many instances the benchmark has."""
    answers: list[str]
    """The system's answers, as lines of the benchmark's key format."""
    correct: Sequence[bool] = ()
    """Whether each instance was answered rightly, if answers are simply right or wrong."""
    options: Mapping[str, Any] = MappingProxyType({})
    """The method's options, after any tuning."""
    words: Mapping[str, Measures] = MappingProxyType({})
    """labelled: each word's instances, its accuracy and that of its first sense."""
    confusions: Sequence[tuple[str, str, str, int]] = ()
    """labelled: a word, its right sense, the wrong answer and how often; commonest first."""
    mistakes: Sequence[Mapping[str, Any]] = ()
    """labelled: the examples that were answered wrongly, as rows that `teach` reads."""

    def __repr__(self) -> str:
        return f"Report({self.rows})"


def precision_recall(right: float, answered: float, total: float) -> Measures:
    precision = right / (answered or 1)
    recall = right / (total or 1)
    return {"precision": precision, "recall": recall, "F": harmonic_mean(precision, recall)}


def harmonic_mean(first: float, second: float) -> float:
    return 2 * first * second / (first + second) if first + second else 0.0


def file_in(folder: StrPath, *patterns: str) -> Path:
    """The first file of a benchmark's folder that matches one of the patterns."""
    for pattern in patterns:
        found = sorted(Path(folder).glob(pattern))
        if found:
            return found[0]
    raise PolysemyError(f"{folder} has no file like {patterns[0]}. Is it the benchmark's folder?")


def read_xml(path: Path) -> ElementTree.Element:
    with reading(path) as file:  # as text, since some sets declare an encoding that does not exist
        try:
            return ElementTree.fromstring(file.read())
        except ElementTree.ParseError as error:
            raise PolysemyError(f"{path} is not well-formed XML: {error}.") from None
