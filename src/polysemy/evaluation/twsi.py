"""TWSI: nouns in sentences, whose gold senses are bags of substitutes."""

import csv
import math
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Unpack

import numpy as np

from polysemy.disambiguation.methods import MethodOptions
from polysemy.disambiguation.targets import Target
from polysemy.errors import PolysemyError
from polysemy.evaluation.report import Measures, Report, file_in, precision_recall
from polysemy.files import StrPath, reading
from polysemy.inventory.inventory import Inventory
from polysemy.inventory.sense import Sense
from polysemy.model.model import SenseModel
from polysemy.tables import read_rows

MAX_RELATED = 200

Bag = dict[str, float]


class Instance(NamedTuple):
    id: str
    target: Target
    word: str
    gold: str


def evaluate_twsi(
    model: SenseModel, data: StrPath, min_confidence: float = 0, **options: Unpack[MethodOptions]
) -> Report:
    """`data` is the benchmark's folder, or one of the data sets in it."""
    folder = Path(data).parent if Path(data).is_file() else Path(data)
    dataset = data if Path(data).is_file() else file_in(folder, "Dataset-TWSI-dev*", "Dataset-*")
    instances, gold = read_instances(dataset), read_gold_senses(folder)
    senses = {word: model.senses(word) for word in {instance.word for instance in instances}}
    mapping = {
        (word, sense.id): nearest_gold(sense, gold.get(word, {}))
        for word, own in senses.items()
        for sense in own
    }
    counts = Counter(row[2] for _, row in read_rows(file_in(folder, "*GOLD-results*"), "a b c"))
    weights = [counts[instance.gold.replace("#", "@@")] for instance in instances]

    def measure(chances: list[float | None]) -> Measures:
        """Each instance's chance of being right, or None if it has no answer."""
        right = np.array([chance or 0 for chance in chances], float)
        answered = np.array([chance is not None for chance in chances])
        weighted = precision_recall(right @ weights, answered @ weights, sum(weights))
        balanced = precision_recall(right.sum(), answered.sum(), len(right))
        return {name: float(x) for name, x in (balanced | {"weighted F": weighted["F"]}).items()}

    def hits(instance: Instance) -> list[bool]:
        return [mapping[instance.word, s.id] == instance.gold for s in senses[instance.word]]

    targets = (instance.target for instance in instances)
    tags = model.disambiguate_many(targets, min_confidence=min_confidence, **options)
    answers = list(zip(instances, (tag.sense for tag in tags), strict=True))
    system = [s and float(mapping.get((i.word, s.id)) == i.gold) for i, s in answers]
    possible, polysemy = list(map(hits, instances)), [len(own) for own in senses.values() if own]
    commonest = {
        w: max(own, key=lambda id: counts[id.replace("#", "@@")]) for w, own in gold.items()
    }
    rows = {
        "system": measure(system) | {"senses a word": sum(polysemy) / (len(polysemy) or 1)},
        "upper bound": measure([1 if any(hit) else None for hit in possible]),
        "most frequent sense": measure([hit[0] if hit else None for hit in possible]),
        "random sense": measure([sum(hit) / len(hit) if hit else None for hit in possible]),
        "most frequent gold sense": measure([commonest.get(i.word) == i.gold for i in instances]),
        "random gold sense": measure([1 / len(gold.get(i.word) or [0]) for i in instances]),
    }
    lines = [f"{i.word} {i.id} {sense.id}" for i, sense in answers if sense]
    return Report("twsi", len(instances), rows, lines, list(map(bool, system)))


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
                instances.append(Instance(row["context_id"], target, word, gold))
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


def nearest_gold(sense: Sense, gold: Mapping[str, Bag]) -> str | None:
    """The gold sense with the highest cosine, unless none shares a word with this one."""
    related: Bag = {}
    for word, weight in list(sense.related.items())[:MAX_RELATED]:
        related[word.lower()] = related.get(word.lower(), 0) + weight
    cosines = {
        id: sum(weight * bag.get(word, 0) for word, weight in related.items())
        / (math.hypot(*bag.values()) or 1)
        for id, bag in gold.items()
    }
    return max(cosines, key=cosines.__getitem__) if any(c > 0 for c in cosines.values()) else None
