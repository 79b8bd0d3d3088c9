"""What every benchmark returns."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple
from xml.etree import ElementTree

from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, reading

Measures = dict[str, float]


class Report(NamedTuple):
    rows: dict[str, Measures]
    """The system's measures under "system", then those of its baselines."""
    instances: int
    answers: list[str]
    """The system's answers, as lines of the benchmark's key format."""
    correct: Sequence[bool] = ()
    """Whether each instance was answered rightly, if answers are simply right or wrong."""
    options: Mapping[str, Any] = MappingProxyType({})
    """The method's options, after any tuning."""

    def __repr__(self) -> str:
        return f"Report({self.rows})"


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


def read_xml(path: Path) -> ElementTree.Element:
    with reading(path) as file:  # as text, since some sets declare an encoding that does not exist
        try:
            return ElementTree.fromstring(file.read())
        except ElementTree.ParseError as error:
            raise PolysemyError(f"{path} is not well-formed XML: {error}.") from None
