"""TWSI: nouns in sentences, whose gold senses are bags of substitutes."""

import csv
import math
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polysemy.api.methods import MethodOptions
from polysemy.api.model import SenseModel
from polysemy.evaluation.report import Credit, Measures, Report, file_in, precision_recall
from polysemy.lexicon.targets import Target
from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines, reading
from polysemy.support.tables import read_rows

MAX_RELATED = 200
"""How many of a sense's related words count when it is mapped to a gold sense."""
UNMAPPED = "unmapped"
"""The answer for a sense that matches no gold sense. It is always wrong."""
PHRASE_WORD_WEIGHT = 2
"""Each word of a substitute that is a phrase joins the bag at this multiple of its weight."""

Bag = dict[str, float]
"""Words and their weights."""


class Instance(NamedTuple):
    target: Target
    word: str
    gold: str
    """The gold sense's id, such as bank#2."""


class DataSet:
    """Instances, their words' gold senses, and the measures on them.

    Args:
        data: The benchmark's folder, or one of the data sets in it.
    """

    def __init__(self, data: StrPath) -> None:
        if Path(data).is_file():
            folder = Path(data).parent
        else:
            folder = Path(data)
            data = file_in(folder, "Dataset-TWSI-dev*", "Dataset-*")
        self.instances = read_instances(data)
        self.gold = read_gold_senses(folder)

        results = read_rows(file_in(folder, "*GOLD-results*"), "context word sense")
        self.counts = Counter(row[2].replace("@@", "#") for _, row in results)
        """How often each gold sense occurs in the full data set."""

        # A sample has as many instances of each sense, and weights restore their real shares.
        is_full_set = len(self.instances) > 0.9 * self.counts.total()
        self.weights = [
            1 if is_full_set else self.counts[instance.gold] for instance in self.instances
        ]

    def measure(self, credits: list[Credit]) -> Measures:
        """From each instance's chance of being right, or None if it has no answer."""
        right = np.array([credit or 0 for credit in credits], float)  # (instances,)
        answered = np.array([credit is not None for credit in credits])  # (instances,)
        measures = precision_recall(right.sum(), answered.sum(), len(right))
        weighted = precision_recall(
            right @ self.weights, answered @ self.weights, sum(self.weights)
        )
        measures["weighted F"] = weighted["F"]
        return {name: float(value) for name, value in measures.items()}

    def report(self, answers: list[str | None]) -> Report:
        """From each instance's answer as a gold sense, or None."""
        pairs = zip(self.instances, answers, strict=True)
        credits: list[Credit] = [
            answer == instance.gold if answer else None for instance, answer in pairs
        ]
        return Report(
            rows={"system": self.measure(credits)} | self._gold_baselines(),
            instances=len(answers),
            answers=[f"{number} {answer}" for number, answer in enumerate(answers, 1) if answer],
            correct=[bool(credit) for credit in credits],
        )

    def _gold_baselines(self) -> dict[str, Measures]:
        """What choosing among the gold senses earns without looking at the context."""
        most_frequent: list[Credit] = []
        at_random: list[Credit] = []
        for instance in self.instances:
            senses = self.gold.get(instance.word, {})
            commonest = max(senses, key=lambda sense: self.counts[sense], default=None)
            most_frequent.append(commonest == instance.gold)
            at_random.append(1 / (len(senses) or 1))
        return {
            "most frequent gold sense": self.measure(most_frequent),
            "random gold sense": self.measure(at_random),
        }


def evaluate_model(
    model: SenseModel, path: StrPath, min_confidence: float, options: MethodOptions
) -> Report:
    """Map each of the model's senses to a gold sense, and score its tags through that mapping."""
    data = DataSet(path)
    mappings = gold_mappings(model, data)
    targets = (instance.target for instance in data.instances)
    tags = model.disambiguate_many(
        targets, min_confidence=min_confidence, force_choice=True, **options
    )

    answers: list[str | None] = []
    for instance, tag in zip(data.instances, tags, strict=True):
        if not tag.sense:
            answers.append(None)
        elif tag.sense.id in mappings[instance.word]:
            answers.append(mappings[instance.word][tag.sense.id])
        else:  # the context led to another headword, such as a phrase
            answers.append(nearest_gold(tag.sense, data.gold.get(instance.word, {})))

    report = data.report(answers)
    sense_counts = [len(mapping) for mapping in mappings.values() if mapping]
    system = report.rows.pop("system")
    system["senses a word"] = sum(sense_counts) / (len(sense_counts) or 1)
    rows = {"system": system} | _inventory_baselines(data, mappings) | report.rows
    return report._replace(rows=rows)


def evaluate_key(key: StrPath, path: StrPath) -> Report:
    """A key has lines of an instance's number, from 1, and a gold sense such as `bank#2`."""
    data = DataSet(path)
    answers = {}
    for _, line in numbered_lines(key):
        number, _, sense = line.partition(" ")
        answers[number] = sense.strip()
    numbers = range(1, len(data.instances) + 1)
    return data.report([answers.get(str(number)) for number in numbers])


def gold_mappings(model: SenseModel, data: DataSet) -> dict[str, dict[str, str]]:
    """For each word, the gold sense of each of the model's senses, likeliest first."""
    mappings = {}
    for word in {instance.word for instance in data.instances}:
        gold = data.gold.get(word, {})
        mappings[word] = {sense.id: nearest_gold(sense, gold) for sense in model.senses(word)}
    return mappings


def nearest_gold(sense: Sense, gold: Mapping[str, Bag]) -> str:
    """The gold sense with the highest cosine, unless none shares a word with this one."""
    related: Bag = {}
    for word, weight in list(sense.related.items())[:MAX_RELATED]:
        related[word.lower()] = related.get(word.lower(), 0) + weight

    nearest = UNMAPPED
    highest = 0.0
    for gold_id, bag in gold.items():
        product = sum(weight * bag.get(word, 0) for word, weight in related.items())
        # The length of `related` is the same for every gold sense, so it is left out.
        cosine = product / (math.hypot(*bag.values()) or 1)
        if cosine > highest:
            nearest = gold_id
            highest = cosine
    return nearest


def read_instances(path: StrPath) -> list[Instance]:
    with reading(path) as file:
        reader = csv.DictReader(file, delimiter="\t")
        try:
            return [_instance_of(row) for row in reader]
        except (KeyError, ValueError, AttributeError, csv.Error):
            raise PolysemyError(f"{path}, line {reader.line_num}: not a TWSI instance.") from None


def read_gold_senses(folder: Path) -> dict[str, dict[str, Bag]]:
    """Each word's senses that occur in the data, as the bags that senses are mapped to."""
    assigned = {row[0] for _, row in read_rows(file_in(folder, "AssignedSenses*"), "sense")}
    stop_words = {row[0] for _, row in read_rows(file_in(folder, "stopwords*"), "word")}
    inventory = Inventory.read(file_in(folder, "Inventory-TWSI*"))
    gold: dict[str, dict[str, Bag]] = {}
    for row in range(len(inventory.ids)):
        sense = inventory.views[row]
        if sense.id.replace("#", "@@") in assigned:
            gold.setdefault(sense.word, {})[sense.id] = _bag_of(sense, stop_words)
    return gold


def _inventory_baselines(data: DataSet, mappings: dict[str, dict[str, str]]) -> dict[str, Measures]:
    """What choosing among the model's senses earns at best, and without the context."""
    upper_bound: list[Credit] = []
    most_frequent: list[Credit] = []
    at_random: list[Credit] = []
    for instance in data.instances:
        hits = [gold == instance.gold for gold in mappings[instance.word].values()]
        upper_bound.append(1 if any(hits) else None)
        most_frequent.append(hits[0] if hits else None)
        at_random.append(sum(hits) / len(hits) if hits else None)
    return {
        "upper bound": data.measure(upper_bound),
        "most frequent sense": data.measure(most_frequent),
        "random sense": data.measure(at_random),
    }


def _instance_of(row: dict[str, str]) -> Instance:
    text = row["context"]
    word = row["target"].lower()
    start, end = row["target_position"].split(",")
    span = (_characters_before(int(start), text), _characters_before(int(end), text))
    return Instance(Target(text, word, span), word, f"{word}#{row['gold_sense_ids']}")


def _characters_before(byte: int, text: str) -> int:
    """The data set's positions count bytes."""
    return len(text.encode()[:byte].decode(errors="ignore"))


def _bag_of(sense: Sense, stop_words: set[str]) -> Bag:
    """The sense's substitutes, and the words of those that are phrases."""
    bag = dict(sense.related)
    for substitute, weight in sense.related.items():
        if " " not in substitute:
            continue
        for word in substitute.split():
            if word not in stop_words:
                bag[word] = bag.get(word, 0) + PHRASE_WORD_WEIGHT * weight
    return bag
