"""SemEval-2013 task 13: graded senses of fifty words, to be induced."""

from collections import Counter
from collections.abc import Callable, Iterable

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
    """The targets that the gold key answers, each under its word and its instance's id."""
    gold = read_key(file_in(folder, "all.key"))
    targets = {}
    for lexelt in read_xml(file_in(folder, "*.senseval2.xml")).iter("lexelt"):
        word = lexelt.get("item", "")  # such as bank.n
        lemma, _, pos = word.rpartition(".")
        for instance in lexelt:
            instance_id = instance.get("id", "")
            head = instance.find("context/head")
            if head is None or instance_id not in gold.get(word, ()):
                continue
            before = instance.findtext("context", "")
            form = head.text or ""
            after = head.tail or ""
            span = (len(before), len(before) + len(form))
            targets[word, instance_id] = Target(before + form + after, lemma, span, pos)
    return targets


def key_of(instances: Iterable[tuple[str, str]], tags: Iterable[Tag], graded: bool) -> Key:
    """The tags as answers: all their likely senses if `graded`, and otherwise only the best."""
    key: Key = {}
    for (word, instance_id), tag in zip(instances, tags, strict=True):
        if not tag.sense:
            continue
        weights = _scaled(tag.scores if graded else {tag.sense.id: 1})
        kept = {sense: round(weight, 4) for sense, weight in weights.items() if weight > MIN_WEIGHT}
        key.setdefault(word, {})[instance_id] = kept
    return key


def score(system: Key, folder: StrPath) -> Report:
    """The measures of the answers, beside those of the task's three baselines."""
    gold = read_key(file_in(folder, "all.key"))
    commonest = {word: _commonest_sense(instances.values()) for word, instances in gold.items()}
    one_sense = _baseline(gold, lambda word, instance_id: word)
    one_per_instance = _baseline(gold, lambda word, instance_id: instance_id)
    most_frequent = _baseline(gold, lambda word, instance_id: commonest[word])
    rows = {
        "system": graded_measures(system, gold),
        "one sense": graded_measures(one_sense, gold),
        "one per instance": graded_measures(one_per_instance, gold),
        "most frequent sense": graded_measures(most_frequent, gold, mapping=False),
    }
    instance_count = sum(len(instances) for instances in gold.values())
    return Report(rows, instance_count, _key_lines(system))


def read_key(path: StrPath) -> Key:
    """Read lines of a word, an instance's id, and senses such as `bank#1/0.5`."""
    key: Key = {}
    for number, line in numbered_lines(path):
        fields = line.split()
        if len(fields) == 1:
            raise PolysemyError(f"{path}, line {number}: expected a word, an instance and senses.")
        if len(fields) > 2:
            word, instance_id, *senses = fields
            key.setdefault(word, {})[instance_id] = _scaled(_read_weights(senses))
    if not key:
        raise PolysemyError(f"{path} holds no answers.")
    return key


def _read_weights(fields: list[str]) -> Weights:
    """Unless every sense has a weight, they all count alike."""
    weights: dict[str, float | None] = {}
    for field in fields:
        sense, _, tail = field.rpartition("/")
        if sense:
            weights[sense] = number_in(tail)
        else:
            weights[tail] = None
    if None in weights.values():
        return dict.fromkeys(weights, 1)
    return {sense: weight or 0 for sense, weight in weights.items()}


def _key_lines(key: Key) -> list[str]:
    lines = []
    for word, instances in key.items():
        for instance_id, weights in instances.items():
            senses = [f"{sense}/{weight}" for sense, weight in weights.items()]
            lines.append(" ".join([word, instance_id, *senses]))
    return lines


def _baseline(gold: Key, sense_of: Callable[[str, str], str]) -> Key:
    """One sense for each instance, chosen from its word and its id alone."""
    key: Key = {}
    for word, instances in gold.items():
        key[word] = {instance_id: {sense_of(word, instance_id): 1} for instance_id in instances}
    return key


def _commonest_sense(instances: Iterable[Weights]) -> str:
    counts = Counter(sense for weights in instances for sense in weights)
    [(sense, _)] = counts.most_common(1)
    return sense


def _scaled(weights: Weights) -> Weights:
    """The positive weights, scaled so that the largest is 1."""
    largest = max(weights.values())
    return {sense: weight / largest for sense, weight in weights.items() if weight > 0}
