"""WordNet and the starter on everyday sentences: how often each is right, and says "none".

python -m benchmarks.everyday TABLE...

Each row of a table has a `sentence` with one word in brackets, and the WordNet `keys` that are
right for it. Where WordNet lacks the meaning there are no keys. ordinary.tsv, beside this script,
is such a table. With the columns `word` and `meaning`, it also shows how well meanings are kept
apart. It is model-labelled, and nothing was trained or tuned on it.
"""

import sys
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import mean

import polysemy
from benchmarks.outcomes import Outcome, calibration_error
from training.glossary_data import read_bracketed

SURE = 0.7


def figures(model, targets, gold, method):
    tags = list(model.disambiguate_many(targets, method=method))
    if not any(gold):
        return {
            "caught": mean(tag.sense is None for tag in tags),
            "sure of a sense": mean(bool(tag.sense) and tag.confidence >= SURE for tag in tags),
        }
    forced = model.disambiguate_many(targets, method=method, force_choice=True)
    right = [is_right(tag, keys) for tag, keys in zip(tags, gold, strict=True)]
    outcomes = [Outcome(tag.confidence or 0, hit) for tag, hit in zip(tags, right, strict=True)]
    return {
        "right": mean(right),
        "right if forced": mean(map(is_right, forced, gold)),
        "none": mean(tag.status == "none" for tag in tags),
        "calibration error": calibration_error(outcomes),
    }


def kept_apart(model, path, method):
    """The share of meanings whose sentences all get one sense, which no other meaning gets."""
    targets, rows = zip(*read_bracketed(path), strict=True)
    tags = model.disambiguate_many(targets, method=method, force_choice=True)
    senses_of = defaultdict(set)
    meanings_of = defaultdict(set)
    for row, tag in zip(rows, tags, strict=True):
        meaning = (row["word"], row["meaning"])
        sense = tag.sense and tag.sense.id
        senses_of[meaning].add(sense)
        meanings_of[sense].add(meaning)
    return mean(
        len(senses) == 1 and None not in senses and len(meanings_of[min(senses)]) == 1
        for senses in senses_of.values()
    )


def is_right(tag, keys):
    return bool(tag.sense) and not set(keys).isdisjoint(tag.sense.members)


def main(paths):
    models = {name: polysemy.load(name) for name in ("wordnet", "wordnet-coarse", "starter")}
    for path in paths:
        targets, rows = zip(*read_bracketed(path), strict=True)
        gold = [row["keys"].split() for row in rows]
        for (model_name, model), method in product(models.items(), ("default", "contextual")):
            found = figures(model, targets, gold, method)
            if any(gold):
                found["kept apart"] = kept_apart(model, path, method)
            listed = ", ".join(f"{name} {value:.3f}" for name, value in found.items())
            print(f"{path.name} ({len(gold)} rows), {model_name}, {method}: {listed}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
