"""Model-labelled places where a phrase of WordNet is, or is not, meant as a whole.

phrases.tsv has model-written sentences, most of them hard cases. phrase_labels.tsv points to a
sample of the everyday text by file, line and characters, and holds none of that text.
"""

import csv
import lzma
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from training.glossary_data import read_bracketed

HERE = Path(__file__).parent


class MarkedPhrase(NamedTuple):
    text: str
    span: tuple[int, int]
    """Of a split phrase, only its verb."""
    is_meant: bool
    name: str | None = None
    """As in phrases.json. It tells apart the phrases that share a verb."""


def marked_phrases(folder):
    """Those of both tables. The folder holds the everyday text."""
    marked = [
        MarkedPhrase(target.text, target.span, row["meant"] == "yes")
        for target, row in read_bracketed(HERE / "phrases.tsv")
    ]
    with (HERE / "phrase_labels.tsv").open(encoding="utf-8", newline="") as table:
        labels = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    for name, of_file in groupby(labels, lambda row: row["file"]):
        rows = list(of_file)
        with lzma.open(folder / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
            lines = list(islice(file, max(int(row["line"]) for row in rows)))
        for row in rows:
            text = lines[int(row["line"]) - 1].strip()
            span = (int(row["start"]), int(row["end"]))
            marked.append(MarkedPhrase(text, span, row["meant"] == "yes", row["phrase"]))
    return marked
