"""The results of `discover` as a table for `teach`, in a notebook and as a report."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from polysemy.analysis.candidates import Candidate
from polysemy.display.page import REPORTED, page, quotation, ranking, section
from polysemy.display.results import ResultList, marked
from polysemy.support import notebook
from polysemy.support.markup import element

FOR_TEACHING = ["word", "sense", "text", "start", "end"]
FOR_READING = ["candidate", "kind", "score", "count", "nearest", "nearest_label", "file", "line"]
EXPLANATION = (
    "Each candidate is a group of uses that no listed sense seems to fit. Its score, from 0 to 1, "
    "says how likely that is. The counts of common words are estimated from a sample."
)


class CandidateList(ResultList[Candidate]):
    """A list of `Candidate`. Its table has a row for each of their lines, and `teach` takes it."""

    def summary(self) -> str:
        """One sentence on how many were found."""
        names = sum(candidate.kind == "name" for candidate in self)
        of_names = f" Names: {names:,}." if names else ""
        return f"Candidate meanings: {len(self) - names:,}.{of_names}"

    def _header(self) -> list[str]:
        return FOR_TEACHING + FOR_READING

    def _cells(self) -> Iterator[list[Any]]:
        for number, candidate in enumerate(self, 1):
            facts: list[Any] = [number, candidate.kind, candidate.score, candidate.count]
            nearest = candidate.nearest
            facts += [nearest.id, nearest.label] if nearest else [None, None]
            for text, start, end, file, line in candidate.lines:
                yield [candidate.word, candidate.sense, text, start, end, *facts, file, line]

    def _notebook_table(self) -> Element:
        rows: list[list[notebook.Cell]] = [
            [
                element("b", candidate.word),
                notebook.bar(candidate.score),
                f"{candidate.count:,}",
                title_of(candidate),
                candidate.nearest.label if candidate.nearest else None,
                marked(candidate.lines[0]),
            ]
            for candidate in self
        ]
        return notebook.table(["word", "score", "uses", "label", "nearest sense", "line"], rows)

    def _report(self) -> str:
        shown = self[:REPORTED]
        summary = self.summary()
        if len(self) > len(shown):
            summary += f" The first {len(shown)} are shown."
        bars = [(own.word, own.score, f"{own.score:.2f}", own.kind != "name") for own in shown]
        return page(
            "Meanings that the dictionary lacks",
            element("p", summary),
            element("p", EXPLANATION, class_="note"),
            ranking(bars),
            *(_section(number, candidate) for number, candidate in enumerate(shown, 1)),
        )


def title_of(candidate: Candidate) -> str:
    return f"a name: {candidate.label}" if candidate.kind == "name" else candidate.label


def _section(number: int, candidate: Candidate) -> Element:
    nearest = candidate.nearest
    listed = "The word has no entry."
    if nearest:
        listed = f"Nearest listed sense: {nearest.gloss or nearest.label} ({nearest.id})"
    return section(
        number,
        candidate.word,
        f"score {candidate.score:.2f}, {candidate.count:,} uses",
        element("h3", element("bdi", title_of(candidate))),
        element("p", listed, class_="note"),
        element("ul", *map(quotation, candidate.lines)),
    )
