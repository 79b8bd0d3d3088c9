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
from polysemy.evaluation.report import Measures, Report, file_in, precision_recall
from polysemy.lexicon.targets import Target
from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines, reading
from polysemy.support.tables import read_rows

MAX_RELATED = 200
UNMAPPED = "unmapped"

Bag = dict[str, float]


class Instance(NamedTuple):
    target: Target
    word: str
    gold: str


class DataSet:
    def __init__(self, data: StrPath) -> None:
        """`data` is the benchmark's folder, or one of the data sets in it."""
        is_file = Path(data).is_file()
        folder = Path(data).parent if is_file else Path(data)
        self.instances = read_instances(
            data if is_file else file_in(folder, "Dataset-TWSI-dev*", "Dataset-*")
        )
        self.gold = read_gold_senses(folder)
        results = read_rows(file_in(folder, "*GOLD-results*"), "context word sense")
        self.counts = Counter(row[2].replace("@@", "#") for _, row in results)
        self.weights = [self.counts[instance.gold] for instance in self.instances]
        if len(self.instances) > 0.9 * self.counts.total():  # the full set needs no weights
            self.weights = [1] * len(self.instances)

    def measure(self, chances: list[float | None]) -> Measures:
        """From each instance's chance of being right, or None if it has no answer."""
        right = np.array([chance or 0 for chance in chances], float)
        answered = np.array([chance is not None for chance in chances])
        weighted = precision_recall(
            right @ self.weights, answered @ self.weights, sum(self.weights)
        )
        balanced = precision_recall(right.sum(), answered.sum(), len(right))
        return {name: float(x) for name, x in (balanced | {"weighted F": weighted["F"]}).items()}

    def report(self, answers: list[str | None]) -> Report:
        """From each instance's answer as a gold sense."""
        pairs = list(zip(self.instances, answers, strict=True))
        commonest = {word: max(own, key=self.counts.__getitem__) for word, own in self.gold.items()}
        rows = {
            "system": self.measure([answer == i.gold if answer else None for i, answer in pairs]),
            "most frequent gold sense": self.measure(
                [commonest.get(i.word) == i.gold for i, _ in pairs]
            ),
            "random gold sense": self.measure(
                [1 / len(self.gold.get(i.word) or [0]) for i, _ in pairs]
            ),
        }
        lines = [f"{number} {answer}" for number, answer in enumerate(answers, 1) if answer]
        return Report(rows, len(pairs), lines, [answer == i.gold for i, answer in pairs])


def evaluate_model(
    model: SenseModel, path: StrPath, min_confidence: float, options: MethodOptions
) -> Report:
    data = DataSet(path)
    senses = {word: model.senses(word) for word in {instance.word for instance in data.instances}}
    mapping = {
        word: {sense.id: nearest_gold(sense, data.gold.get(word, {})) for sense in own}
        for word, own in senses.items()
    }
    targets = (instance.target for instance in data.instances)
    tags = model.disambiguate_many(targets, min_confidence=min_confidence, **options)

    def answer(word: str, sense: Sense) -> str:
        return mapping[word].get(sense.id) or nearest_gold(sense, data.gold.get(word, {}))

    pairs = zip(data.instances, tags, strict=True)
    report = data.report([answer(i.word, tag.sense) if tag.sense else None for i, tag in pairs])
    hits = [[gold == i.gold for gold in mapping[i.word].values()] for i in data.instances]
    polysemy = [len(own) for own in senses.values() if own]
    rows = {
        "system": report.rows.pop("system")
        | {"senses a word": sum(polysemy) / (len(polysemy) or 1)},
        "upper bound": data.measure([1 if any(hit) else None for hit in hits]),
        "most frequent sense": data.measure([hit[0] if hit else None for hit in hits]),
        "random sense": data.measure([sum(hit) / len(hit) if hit else None for hit in hits]),
    }
    return report._replace(rows=rows | report.rows)


def evaluate_key(key: StrPath, path: StrPath) -> Report:
    """A key has lines of an instance's number, from 1, and a gold sense such as `bank#2`."""
    data, lines = DataSet(path), (line.partition(" ") for _, line in numbered_lines(key))
    answers = {number: sense.strip() for number, _, sense in lines}
    return data.report([answers.get(str(number + 1)) for number in range(len(data.instances))])


def read_instances(path: StrPath) -> list[Instance]:
    instances = []
    with reading(path) as file:
        reader = csv.DictReader(file, delimiter="\t")
        try:
            for row in reader:
                text, word = row["context"], row["target"].lower()
                # Positions count bytes.
                start, end = (
                    len(text.encode()[: int(at)].decode(errors="ignore"))
                    for at in row["target_position"].split(",")
                )
                target, gold = Target(text, word, (start, end)), f"{word}#{row['gold_sense_ids']}"
                instances.append(Instance(target, word, gold))
        except (KeyError, ValueError, AttributeError, csv.Error):
            raise PolysemyError(f"{path}, line {reader.line_num}: not a TWSI instance.") from None
    return instances


def read_gold_senses(folder: Path) -> dict[str, dict[str, Bag]]:
    """Each word's senses that occur in the data, as the bags that senses are mapped to."""
    assigned = {row[0] for _, row in read_rows(file_in(folder, "AssignedSenses*"), "sense")}
    stop_words = {row[0] for _, row in read_rows(file_in(folder, "stopwords*"), "word")}
    inventory = Inventory.read(file_in(folder, "Inventory-TWSI*"))
    gold: dict[str, dict[str, Bag]] = {}
    for sense in map(inventory.views.__getitem__, range(len(inventory.ids))):
        if sense.id.replace("#", "@@") in assigned:
            bag = sense.related
            for phrase, weight in sense.related.items():
                for word in phrase.split() if " " in phrase else ():
                    if word not in stop_words:
                        bag[word] = bag.get(word, 0) + 2 * weight
            gold.setdefault(sense.word, {})[sense.id] = bag
    return gold


def nearest_gold(sense: Sense, gold: Mapping[str, Bag]) -> str:
    """The gold sense with the highest cosine, unless none shares a word with this one."""
    related: Bag = {}
    for word, weight in list(sense.related.items())[:MAX_RELATED]:
        related[word.lower()] = related.get(word.lower(), 0) + weight
    cosines = {
        id: sum(weight * bag.get(word, 0) for word, weight in related.items())
        / (math.hypot(*bag.values()) or 1)
        for id, bag in gold.items()
    }
    return (
        max(cosines, key=cosines.__getitem__) if any(c > 0 for c in cosines.values()) else UNMAPPED
    )
