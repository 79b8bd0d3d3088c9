"""SemEval-2013 task 13: graded senses of fifty words, to be induced."""

from collections import Counter
from collections.abc import Iterable

from polysemy.evaluation.graded import Key, Weights, graded_measures
from polysemy.evaluation.report import Report, file_in, read_xml
from polysemy.lexicon.targets import Target
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines
from polysemy.support.tables import number_in
from polysemy.tagging.tags import Tag

# Weights are scored in tenths, so a sense below the first tenth counts as absent.
MIN_WEIGHT = 0.1


def read_targets(folder: StrPath) -> dict[tuple[str, str], Target]:
    """The target of each word and instance that the gold key has."""
    gold, targets = read_key(file_in(folder, "all.key")), {}
    for lexelt in read_xml(file_in(folder, "*.senseval2.xml")).iter("lexelt"):
        word = lexelt.get("item", "")
        for instance in lexelt:
            id, head = instance.get("id", ""), instance.find("context/head")
            if head is not None and id in gold.get(word, ()):
                before, form = instance.findtext("context", ""), head.text or ""
                lemma, _, pos = word.rpartition(".")
                span = len(before), len(before) + len(form)
                targets[word, id] = Target(before + form + (head.tail or ""), lemma, span, pos)
    return targets


def key_of(instances: Iterable[tuple[str, str]], tags: Iterable[Tag], graded: bool) -> Key:
    key: Key = {}
    for (word, id), tag in zip(instances, tags, strict=True):
        if tag.sense:
            weights = _scaled(tag.scores if graded else {tag.sense.id: 1})
            kept = {sense: round(w, 4) for sense, w in weights.items() if w > MIN_WEIGHT}
            key.setdefault(word, {})[id] = kept
    return key


def score(system: Key, folder: StrPath) -> Report:
    gold = read_key(file_in(folder, "all.key"))
    commonest = {
        word: Counter(sense for weights in own.values() for sense in weights).most_common(1)[0][0]
        for word, own in gold.items()
    }
    rows = {
        "system": graded_measures(system, gold),
        "one sense": graded_measures(
            {w: {i: {w: 1} for i in own} for w, own in gold.items()}, gold
        ),
        "one per instance": graded_measures(
            {w: {i: {i: 1} for i in own} for w, own in gold.items()}, gold
        ),
        "most frequent sense": graded_measures(
            {w: {i: {commonest[w]: 1} for i in own} for w, own in gold.items()}, gold, mapping=False
        ),
    }
    lines = [
        " ".join([word, id, *(f"{sense}/{weight}" for sense, weight in weights.items())])
        for word, own in system.items()
        for id, weights in own.items()
    ]
    return Report(rows, sum(map(len, gold.values())), lines)


def read_key(path: StrPath) -> Key:
    key: Key = {}
    for number, line in numbered_lines(path):
        if len(fields := line.split()) == 1:
            raise PolysemyError(f"{path}, line {number}: expected a word, an instance and senses.")
        if len(fields) > 2:
            parts = [field.rpartition("/") for field in fields[2:]]
            weights = {
                (sense or last): number_in(last) if sense else None for sense, _, last in parts
            }
            is_graded = None not in weights.values()
            key.setdefault(fields[0], {})[fields[1]] = _scaled(
                {s: (w or 0) if is_graded else 1 for s, w in weights.items()}
            )
    if not key:
        raise PolysemyError(f"{path} holds no answers.")
    return key


def _scaled(weights: Weights) -> Weights:
    largest = max(weights.values())
    return {sense: weight / largest for sense, weight in weights.items() if weight > 0}
