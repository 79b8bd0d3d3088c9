"""Scoring on the all-words data sets."""

from collections.abc import Callable, Iterable
from itertools import product
from statistics import mean, stdev

from polysemy.api.methods import MethodOptions
from polysemy.api.model import SenseModel
from polysemy.dictionary.installed import copies
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.evaluation.all_words_data import DataSet, Key, plain_key, read_data, read_key
from polysemy.evaluation.report import Measures, Report, precision_recall
from polysemy.support.files import StrPath, numbered_lines
from polysemy.support.progress import track
from polysemy.tagging.tags import Tag

PARTS = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
# The paper's grid runs from 0.5; the working space has lower cosines.
THRESHOLDS = [step / 10 for step in range(2, 10)]


def evaluate_model(
    model: SenseModel, data: DataSet, runs: int, min_confidence: float, options: MethodOptions
) -> Report:
    key_of = _wordnet_keys(model)

    def tags(options: MethodOptions, min_confidence: float = 0) -> list[Tag]:
        targets = (instance.target for instance in data.instances)
        return list(model.disambiguate_many(targets, min_confidence=min_confidence, **options))

    def report(tags: Iterable[Tag]) -> Report:
        pairs = zip(data.instances, tags, strict=True)
        return score(
            {i.id: {key_of(tag.sense.id)} for i, tag in pairs if tag.sense}, data, data.gold
        )

    seeds: list[MethodOptions] = [{"seed": options.get("seed", 0) + run} for run in range(runs)]
    reports = [
        report(tags(options | seed if runs > 1 else options, min_confidence)) for seed in seeds
    ]
    results = [each.rows["system"] for each in reports]
    system = {name: mean(result[name] for result in results) for name in results[0]}
    if runs > 1:
        system["F deviation"] = stdev(result["F"] for result in results)
    firsts = tags({"method": "first-sense"})
    chances = [
        mean(key_of(id) in data.gold.get(instance.id, ()) for id in tag.scores)
        if tag.sense
        else None
        for instance, tag in zip(data.instances, firsts, strict=True)
    ]
    baselines = {
        "first sense": report(firsts).rows["system"],
        "random sense": _measures(chances, data),
    }
    return reports[0]._replace(rows={"system": system} | baselines)


def evaluate_key(path: StrPath, data: DataSet) -> Report:
    """Task 7's own format, which names the document first, holds WordNet 2.1 keys."""
    fields = next((line.split() for _, line in numbered_lines(path) if line.strip()), [])
    is_official = len(fields) > 1 and fields[1].startswith(f"{fields[0]}.")
    return score(read_key(path), data, data.official if is_official else data.gold)


def score(answers: Key, data: DataSet, gold: Key) -> Report:
    """An answer of several senses earns the share of them that is right."""
    credit = [
        mean(sense in gold.get(instance.id, ()) for sense in answer) if answer else None
        for instance in data.instances
        for answer in [answers.get(instance.id)]
    ]
    lines = [
        f"{id}\twn:{min(senses).replace('_', ' ')}" if "\t" in id else f"{id} {min(senses)}"
        for id, senses in answers.items()
        if senses
    ]
    return Report({"system": _measures(credit, data)}, len(credit), lines, [c == 1 for c in credit])


def tune_thresholds(model: SenseModel, folder: StrPath, options: MethodOptions) -> MethodOptions:
    """The options with the δ1 and δ2 that serve VecLesk best on this data set."""
    data = read_data(folder, model.inventory.language)
    grid: list[MethodOptions] = [
        options | {"method": "veclesk", "lemma_threshold": lemma, "sense_threshold": sense}
        for lemma, sense in product(THRESHOLDS, THRESHOLDS)
    ]
    results = [
        evaluate_model(model, data, 1, 0, point).rows["system"]["F"]
        for point in track(grid, "Tuning thresholds", len(grid))
    ]
    return grid[results.index(max(results))]


def _measures(credit: list[float | None], data: DataSet) -> Measures:
    def measure(own: list[float | None]) -> Measures:
        answered = [share for share in own if share is not None]
        return precision_recall(sum(answered), len(answered), len(own))

    by_part = {
        name: [share for share, i in zip(credit, data.instances, strict=True) if i.pos == pos]
        for pos, name in PARTS.items()
    }
    return measure(credit) | {name: measure(own)["F"] for name, own in by_part.items() if own}


def _wordnet_keys(model: SenseModel) -> Callable[[str], str]:
    """Gold keys are Princeton's, so another language's sense answers with its synset's key."""
    if model.inventory.language == "en":
        return plain_key
    princeton, _ = read_wordnet(next(copies()))
    keys = {
        princeton.concepts[entry.meaning].name: entry.id for entry in reversed(princeton.entries)
    }
    return lambda id: keys.get(id.rpartition("#")[2]) or plain_key(id)
