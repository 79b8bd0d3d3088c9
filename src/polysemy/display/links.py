"""The results of `link` as a table and in a notebook."""

from collections.abc import Iterator
from typing import Any, ClassVar
from xml.etree.ElementTree import Element

from polysemy.analysis.links import Link
from polysemy.display.results import ResultList
from polysemy.support import notebook

COLUMNS = ["word", "sense", "label", "match", "match_label", "score", "uses"]
NO_MATCH = "no match"


class LinkList(ResultList[Link]):
    """A list of `Link`. Its table has a row for each."""

    FORMATS: ClassVar[tuple[str, ...]] = ("csv", "jsonl")

    def summary(self) -> str:
        """One sentence on how many senses have a match."""
        matched = sum(link.match is not None for link in self)
        return f"Senses: {len(self):,}. With a match: {matched:,}."

    def _header(self) -> list[str]:
        return COLUMNS

    def _cells(self) -> Iterator[list[Any]]:
        return (list(link.to_dict().values()) for link in self)

    def _notebook_table(self) -> Element:
        rows: list[list[notebook.Cell]] = [
            [sense.id, sense.label, notebook.bar(score), match.label if match else NO_MATCH]
            for sense, match, score, _ in self
        ]
        return notebook.table(["sense", "label", "score", "match"], rows)
