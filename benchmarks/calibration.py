"""How well confidence matches accuracy, and precision against coverage.

python benchmarks/calibration.py DATA docs/calibration.svg      (needs matplotlib)
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib import pyplot
from outcomes import Outcome, calibration_error

import polysemy
from polysemy.evaluation.all_words_data import read_data
from polysemy.evaluation.twsi import DataSet, gold_mappings


def on_all(data, method):
    """The outcomes of WordNet on Raganato's ALL."""
    data_set = read_data(data / "raganato")
    targets = [instance.target for instance in data_set.instances]
    tags = polysemy.load("wordnet").disambiguate_many(targets, method=method, force_choice=True)
    return [
        Outcome(tag.confidence, tag.sense.id in data_set.gold[instance.id])
        for instance, tag in zip(data_set.instances, tags, strict=True)
        if len(tag.scores) > 1
    ]


def on_twsi(data, method):
    """The outcomes of the starter on TWSI, without the gold senses that it lacks."""
    model = polysemy.load()
    twsi = DataSet(data / "twsi")
    mappings = gold_mappings(model, twsi)
    tags = model.disambiguate_many(
        [instance.target for instance in twsi.instances], method=method, force_choice=True
    )
    outcomes = []
    for instance, weight, tag in zip(twsi.instances, twsi.weights, tags, strict=True):
        gold_of = mappings[instance.word]
        reachable = set(gold_of.values())
        if instance.gold not in reachable or len(reachable) == 1 or tag.sense.id not in gold_of:
            continue
        # Senses that map to one gold sense pool their probability.
        answer = gold_of[tag.sense.id]
        confidence = sum(score for sense, score in tag.scores.items() if gold_of[sense] == answer)
        outcomes.append(Outcome(confidence, answer == instance.gold, weight))
    return outcomes


def precision_by_coverage(outcomes):
    """The share that is answered and its precision, as targets are added from the surest down."""
    surest_first = sorted(outcomes, key=lambda outcome: -outcome.confidence)
    _, right, weights = np.array(surest_first).T  # each (targets,)
    coverage = weights.cumsum() / weights.sum()
    precision = (right * weights).cumsum() / weights.cumsum()
    return coverage, precision


def main(data, picture):
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6.5, 3.6), layout="constrained")
    steps = np.linspace(0.05, 1, 39)
    for title, outcomes_of in {"WordNet on ALL": on_all, "starter on TWSI": on_twsi}.items():
        for method in ("default", "contextual"):
            outcomes = outcomes_of(data, method)
            error = calibration_error(outcomes)
            coverage, precision = precision_by_coverage(outcomes)
            surer_half = precision[coverage.searchsorted(0.5)]
            print(f"{title}, {method}: calibration error {error:.3f}, surer half {surer_half:.3f}")
            axes.plot(steps, np.interp(steps, coverage, precision), label=f"{title}, {method}")
    axes.set(xlabel="share of ambiguous targets answered, surest first", ylabel="precision")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(picture, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
