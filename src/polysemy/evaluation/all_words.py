"""Scoring on the all-words data sets."""

from collections.abc import Callable, Iterable
from itertools import groupby, product
from statistics import mean, stdev
from typing import Any

from polysemy.api.methods import MethodOptions
from polysemy.api.model import SenseModel
from polysemy.dictionary.installed import copies
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.evaluation.all_words_data import DataSet, Key, plain_key, read_data, read_key
from polysemy.evaluation.report import Credit, Measures, Report, precision_recall
from polysemy.senses.interlingual import OFFSET
from polysemy.support.files import StrPath, numbered_lines
from polysemy.support.progress import track
from polysemy.tagging.tags import Tag

PARTS_OF_SPEECH = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
# The paper's grid runs from 0.5; the working space has lower cosines.
THRESHOLDS = [step / 10 for step in range(2, 10)]
NOT_FOUND = Tag(0, 0, "")


class Trial:
    """One model on one data set, which can be run with many sets of options."""

    def __init__(self, model: SenseModel, data: DataSet, plain_text: bool = False) -> None:
        self.model = model
        self.data = data
        self._plain_text = plain_text
        self._sense_key = _offsets(model) if _has_offsets(data) else _sense_keys(model)

    def run(self, options: MethodOptions, min_confidence: float = 0) -> Report:
        """The system's row alone, without baselines."""
        tags = self._tags(options, min_confidence)
        report = self._score(tags)
        if self._plain_text:
            report.rows["system"]["spans"] = mean(tag.status != "unknown" for tag in tags)
        return report

    def baselines(self) -> dict[str, Measures]:
        """The first sense, and the expected result of choosing a sense at random."""
        tags = self._tags({"method": "first-sense"})
        chances: list[Credit] = []
        for instance, tag in zip(self.data.instances, tags, strict=True):
            candidates = [self._sense_key(sense_id) for sense_id in tag.scores]
            chances.append(_share_right(candidates, self.data.gold.get(instance.id, set())))
        return {
            "first sense": self._score(tags).rows["system"],
            "random sense": _measures(chances, self.data),
        }

    def _tags(self, options: MethodOptions, min_confidence: float = 0) -> list[Tag]:
        targets = [instance.target for instance in self.data.instances]
        settings: dict[str, Any] = {"min_confidence": min_confidence, "force_choice": True}
        settings |= options
        if not self._plain_text:
            return list(self.model.disambiguate_many(targets, **settings))

        tags = []
        for text, own in groupby(targets, lambda target: target.text):
            found = self.model.tag(text, all_words=True, **settings)
            by_span: dict[object, Tag] = {(tag.start, tag.end): tag for tag in found}
            tags += [by_span.get(target.span, NOT_FOUND) for target in own]
        return tags

    def _score(self, tags: list[Tag]) -> Report:
        answers: Key = {}
        for instance, tag in zip(self.data.instances, tags, strict=True):
            if tag.sense:
                answers[instance.id] = {self._sense_key(tag.sense.id)}
        return score(answers, self.data, self.data.gold)


def evaluate_model(
    trial: Trial, runs: int, min_confidence: float, options: MethodOptions
) -> Report:
    """The mean measures of the runs, beside the baselines. The answers are the first run's."""
    reports = [trial.run(seeded, min_confidence) for seeded in _seeded(options, runs)]
    results = [report.rows["system"] for report in reports]
    system = {name: mean(result[name] for result in results) for name in results[0]}
    if runs > 1:
        system["F deviation"] = stdev(result["F"] for result in results)
    return reports[0]._replace(rows={"system": system} | trial.baselines())


def evaluate_key(path: StrPath, data: DataSet) -> Report:
    """Score the answers in a key file."""
    gold = data.official if _is_in_task7_format(path) else data.gold
    return score(read_key(path), data, gold)


def score(answers: Key, data: DataSet, gold: Key) -> Report:
    """An answer of several senses earns the share of them that is right."""
    credits = [
        _share_right(answers.get(instance.id, ()), gold.get(instance.id, set()))
        for instance in data.instances
    ]
    return Report(
        rows={"system": _measures(credits, data)},
        instances=len(credits),
        answers=[_key_line(id, min(senses)) for id, senses in answers.items() if senses],
        correct=[credit == 1 for credit in credits],
    )


def tune_thresholds(model: SenseModel, folder: StrPath, options: MethodOptions) -> MethodOptions:
    """The options with the δ1 and δ2 that serve VecLesk best on this data set."""
    trial = Trial(model, read_data(folder, model.inventory.language))
    grid: list[MethodOptions] = [
        options | {"method": "veclesk", "lemma_threshold": lemma, "sense_threshold": sense}
        for lemma, sense in product(THRESHOLDS, THRESHOLDS)
    ]
    points = track(grid, "Tuning thresholds", len(grid))
    return max(points, key=lambda point: trial.run(point).rows["system"]["F"])


def _seeded(options: MethodOptions, runs: int) -> list[MethodOptions]:
    """The options of each run. A single run gets no seed, since most methods take none."""
    if runs == 1:
        return [options]
    first_seed = options.get("seed", 0)
    return [options | {"seed": first_seed + run} for run in range(runs)]


def _share_right(senses: Iterable[str], gold: set[str]) -> Credit:
    hits = [sense in gold for sense in senses]
    return sum(hits) / len(hits) if hits else None


def _measures(credits: list[Credit], data: DataSet) -> Measures:
    """Precision, recall and F of all instances, and the F of each part of speech."""
    measures = _precision_recall_of(credits)
    for pos, name in PARTS_OF_SPEECH.items():
        pairs = zip(credits, data.instances, strict=True)
        credits_of_pos = [credit for credit, instance in pairs if instance.pos == pos]
        if credits_of_pos:
            measures[name] = _precision_recall_of(credits_of_pos)["F"]
    return measures


def _precision_recall_of(credits: list[Credit]) -> Measures:
    answered = [credit for credit in credits if credit is not None]
    return precision_recall(sum(answered), len(answered), len(credits))


def _key_line(instance_id: str, sense: str) -> str:
    if "\t" in instance_id:  # a span, which only SemEval-2015's format has
        return f"{instance_id}\twn:{sense.replace('_', ' ')}"
    return f"{instance_id} {sense}"


def _is_in_task7_format(path: StrPath) -> bool:
    """That format names the document before the instance, and holds WordNet 2.1 keys."""
    for _, line in numbered_lines(path):
        fields = line.split()
        if fields:
            return len(fields) > 1 and fields[1].startswith(f"{fields[0]}.")
    return False


def _has_offsets(data: DataSet) -> bool:
    """Whether the key names synsets by Princeton's offsets, as XL-WSD's can."""
    return all(OFFSET.fullmatch(sense) for senses in data.gold.values() for sense in senses)


def _offsets(model: SenseModel) -> Callable[[str], str]:
    inventory = model.inventory
    return lambda id: inventory.views[inventory.row_of(id)].offset or id


def _sense_keys(model: SenseModel) -> Callable[[str], str]:
    """A function from the model's sense ids to the sense keys of gold files.

    Gold keys are Princeton's, so another language's sense answers with its synset's first key.
    """
    if model.inventory.language == "en":
        return plain_key
    princeton, _ = read_wordnet(next(copies()))
    key_of_synset: dict[str, str] = {}
    for entry in princeton.entries:
        key_of_synset.setdefault(princeton.concepts[entry.meaning].name, entry.id)

    def sense_key(sense_id: str) -> str:
        synset = sense_id.rpartition("#")[2]
        return key_of_synset.get(synset) or plain_key(sense_id)

    return sense_key
