"""How well confidence matches accuracy, and precision against coverage.

python benchmarks/calibration.py DATA docs/calibration.svg      (needs matplotlib)
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib import pyplot

import polysemy
from polysemy.evaluation.all_words_data import read_data
from polysemy.evaluation.twsi import DataSet, nearest_gold


def on_all(data, method):
    """For each ambiguous target: its confidence, whether it is right, and its weight."""
    instances, gold, _ = read_data(data / "raganato")
    tags = polysemy.load("wordnet").disambiguate_many([i.target for i in instances], method=method)
    pairs = zip(instances, tags, strict=True)
    return [(t.confidence, t.sense.id in gold[i.id], 1) for i, t in pairs if len(t.scores) > 1]


def on_twsi(data, method):
    """Senses that map to one gold sense pool their probability; missed gold senses are left out."""
    model, twsi, rows = polysemy.load(), DataSet(data / "twsi"), []
    words = {instance.word for instance in twsi.instances}
    mapped = {
        w: {s.id: nearest_gold(s, twsi.gold.get(w, {})) for s in model.senses(w)} for w in words
    }
    tags = model.disambiguate_many([i.target for i in twsi.instances], method=method)
    for instance, weight, tag in zip(twsi.instances, twsi.weights, tags, strict=True):
        own = mapped[instance.word]
        if instance.gold in own.values() and len(set(own.values())) > 1 and tag.sense.id in own:
            confidence = sum(p for id, p in tag.scores.items() if own[id] == own[tag.sense.id])
            rows.append((confidence, own[tag.sense.id] == instance.gold, weight))
    return rows


if __name__ == "__main__":
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6.5, 3.6), layout="constrained")
    for title, read in ("WordNet on ALL", on_all), ("starter on TWSI", on_twsi):
        for method in "default", "contextual":
            rows = sorted(read(Path(sys.argv[1]), method), key=lambda row: -row[0])
            confidence, right, weights = np.array(rows).T
            coverage, precision = (
                weights.cumsum() / weights.sum(),
                (right * weights).cumsum() / weights.cumsum(),
            )
            gaps = np.bincount(
                np.minimum(confidence * 10, 9).astype(int), (confidence - right) * weights
            )
            error, half = np.abs(gaps).sum() / weights.sum(), precision[coverage.searchsorted(0.5)]
            print(f"{title}, {method}: calibration error {error:.3f}, surer half {half:.3f}")
            steps = np.linspace(0.05, 1, 39)
            axes.plot(steps, np.interp(steps, coverage, precision), label=f"{title}, {method}")
    axes.set(xlabel="share of ambiguous targets answered, surest first", ylabel="precision")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(sys.argv[2], metadata={"Date": None, "Creator": None})
