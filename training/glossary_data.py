"""Labelled uses: SciAD's acronyms, and the tables whose sentences have a word in brackets."""

import csv
import json
import lzma
import re
from typing import NamedTuple

import polysemy

SCIAD_FITTED = 2_000
"""So many of the first rows of SciAD's development set are for fitting, and the rest for scores."""


class Use(NamedTuple):
    target: polysemy.Target
    senses: list[str]
    """The ids that are right. There are none if the glossary lacks the meaning."""


def bracketed(sentence):
    """The target that a sentence has in square brackets."""
    before, word, after = re.split(r"[\[\]]", sentence)
    return polysemy.Target(before + word + after, None, (len(before), len(before + word)))


def read_bracketed(path):
    """For each row of a TSV file, the target in its column `sentence`, and all its cells."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(bracketed(row["sentence"]), row) for row in rows]


def field_uses(glossary, role="scored"):
    """The uses in the table beside a field's glossary that are "scored", or each an "example"."""
    return [
        Use(target, [] if row["sense"] == "none" else [row["sense"]])
        for target, row in read_bracketed(glossary.with_suffix(".tsv"))
        if row["role"] == role
    ]


def sciad(folder):
    """A glossary's rows, with long forms alone, and the uses of the development set.

    SciAD lists common long forms early. They are sorted here, so that order gives nothing away.
    """
    long_forms = json.loads((folder / "diction.json").read_bytes())
    rows = [
        {"word": acronym, "id": f"{acronym}#{form}", "definition": form}
        for acronym, forms in long_forms.items()
        for form in sorted(forms)
    ]
    uses = []
    for use in json.loads(lzma.decompress((folder / "dev.json.xz").read_bytes())):
        tokens = use["tokens"]
        acronym = tokens[use["acronym"]]
        start = sum(len(token) + 1 for token in tokens[: use["acronym"]])
        target = polysemy.Target(" ".join(tokens), acronym, (start, start + len(acronym)))
        uses.append(Use(target, [f"{acronym}#{use['expansion']}"]))
    return rows, uses
