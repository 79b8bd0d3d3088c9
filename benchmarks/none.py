"""How often a model says that no sense fits: where it is right to, and where it is not.

python benchmarks/none.py FOLDER [METHOD]

The folder has everyday.tsv and missing.tsv. Each row has a `sentence` with one word in brackets,
and the WordNet `keys` that are right for it, of which the second file has none.
"""

import csv
import sys
from pathlib import Path
from statistics import mean

import polysemy

SURE = 0.7


def tagged(model, path, method):
    """Each row's tag, with its right keys."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    targets = []
    for row in rows:
        sentence = row["sentence"]
        span = (sentence.index("["), sentence.index("]") - 1)
        targets.append(polysemy.Target(sentence.replace("[", "").replace("]", ""), None, span))
    tags = model.disambiguate_many(targets, method=method)
    return [(tag, row["keys"].split()) for tag, row in zip(tags, rows, strict=True)]


def main(folder, method="default"):
    model = polysemy.load("wordnet")
    missing = [tag for tag, _ in tagged(model, Path(folder, "missing.tsv"), method)]
    ordinary = tagged(model, Path(folder, "everyday.tsv"), method)
    figures = {
        "missing meanings, caught": [tag.sense is None for tag in missing],
        "missing meanings, sure": [bool(tag.sense) and tag.confidence >= SURE for tag in missing],
        "ordinary uses, none": [tag.status == "none" for tag, _ in ordinary],
        "ordinary uses, right": [
            bool(tag.sense) and tag.sense.id in keys for tag, keys in ordinary
        ],
    }
    for name, outcomes in figures.items():
        print(f"{name}: {mean(outcomes):.1%} of {len(outcomes)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
