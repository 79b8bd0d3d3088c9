"""Glossaries: SciAD's acronyms, and three fields in which a fifth of the uses have no sense.

python -m benchmarks.glossaries [SCIAD]

SCIAD is a folder with diction.json and dev.json.xz. The rows that weights were fitted on are never
scored. The glossaries in fields/ are model-labelled, and nothing was fitted or tuned on them.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import mean

import polysemy
from training.glossary_data import SCIAD_FITTED, field_uses, sciad

FIELDS = sorted((Path(__file__).parent / "fields").glob("*.csv"))
METHODS = ("default", "contextual")
MOST_EXAMPLES = 3


def examples_of(uses, most):
    """The first few uses of each sense."""
    counts = Counter()
    for target, [sense] in uses:
        counts[sense] += 1
        if counts[sense] <= most:
            yield polysemy.Example(target.text, target.word, sense, target.span)


def answers(model, uses, **options):
    """For each use, a list that holds the id of its tag's sense, or is empty."""
    tags = model.disambiguate_many([use.target for use in uses], **options)
    return [[tag.sense.id] if tag.sense else [] for tag in tags]


def score_sciad(folder):
    rows, uses = sciad(folder)
    plain = polysemy.embed(rows)
    half = len(uses) // 2
    corpus = [polysemy.Document(use.target.text) for use in uses]
    settings = {
        "long forms alone": (plain, uses[SCIAD_FITTED:]),
        "with its sentences as a corpus": (
            polysemy.embed(rows, corpus=corpus),
            uses[SCIAD_FITTED:],
        ),
        "with up to three examples a sense": (
            plain.teach(examples_of(uses[:half], MOST_EXAMPLES)),
            uses[half:],
        ),
    }
    for title, (model, scored) in settings.items():
        for method in METHODS:
            given = answers(model, scored, method=method, force_choice=True)
            right = mean(answer == use.senses for answer, use in zip(given, scored, strict=True))
            print(f"SciAD ({len(scored)} rows), {title}, {method}: right {right:.3f}", flush=True)


def score_fields():
    for title, most in ("untaught", 0), ("with one example a sense", 1):
        models = {path: polysemy.embed(path) for path in FIELDS}
        if most:
            for path, model in models.items():
                models[path] = model.teach(examples_of(field_uses(path, "example"), most))
        for method in METHODS:
            pairs = {}
            for path, model in models.items():
                uses = field_uses(path)
                given = answers(model, uses, method=method)
                pairs[path.stem] = list(zip(given, [use.senses for use in uses], strict=True))
            pairs["all fields"] = [pair for own in pairs.values() for pair in own]
            for field, own in pairs.items():
                print(f"{field} ({len(own)} rows), {title}, {method}: {figures(own)}", flush=True)


def figures(pairs):
    """From each use's answer and its right one."""
    right = mean(answer == gold for answer, gold in pairs)
    caught = mean(not answer for answer, gold in pairs if not gold)
    alarms = mean(not answer for answer, gold in pairs if gold)
    return f"right {right:.3f}, none caught {caught:.3f}, false alarms {alarms:.3f}"


if __name__ == "__main__":
    score_fields()
    for folder in sys.argv[1:]:
        score_sciad(Path(folder))
