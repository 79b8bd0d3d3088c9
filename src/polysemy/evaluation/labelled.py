"""Scoring a model on a user's own labelled examples."""

from collections import Counter, defaultdict
from statistics import mean
from typing import Any, NamedTuple

from polysemy.api.methods import MethodOptions
from polysemy.api.model import SenseModel
from polysemy.evaluation.report import Measures, Report
from polysemy.lexicon.targets import Target
from polysemy.support.errors import warn
from polysemy.tagging.tags import Tag
from polysemy.teaching.examples import ExampleSource, read_examples
from polysemy.teaching.labelled import NONE_NAME, Labelled, labelled
from polysemy.teaching.teach import batch_of

MISTAKE_COLUMNS = (
    *("word", "sense", "label", "answer", "answer_label", "confidence"),
    *("text", "start", "end"),
)


class Case(NamedTuple):
    word: str
    right: str
    """An id, "none", or the name of a sense that the model lacks."""
    answer: str
    """An id, "none" or "unsure"."""
    first_sense: str


def evaluate_labelled(
    model: SenseModel,
    source: ExampleSource,
    encoding: str,
    min_confidence: float,
    options: MethodOptions,
) -> Report:
    examples = list(labelled(model.inventory, model.edits, read_examples(source, encoding)))
    _warn_of_flattery(model, examples)
    targets = [_target(example) for example in examples]
    tags = list(model.disambiguate_many(targets, min_confidence=min_confidence, **options))
    firsts = model.disambiguate_many(targets, method="first-sense")
    cases = [
        Case(_word(model, example), _right(model, example), _answer(tag), _answer(first))
        for example, tag, first in zip(examples, tags, firsts, strict=True)
    ]

    by_word = defaultdict(list)
    for case in cases:
        by_word[case.word].append(case)
    wrong = [at for at, case in enumerate(cases) if case.answer != case.right]
    confusions = Counter((cases[at].word, cases[at].right, cases[at].answer) for at in wrong)
    by_first_sense = [case._replace(answer=case.first_sense) for case in cases]
    return Report(
        rows={"system": _measures(cases), "first sense": _measures(by_first_sense)},
        instances=len(cases),
        answers=[case.answer for case in cases],
        correct=[case.answer == case.right for case in cases],
        words={word: _word_measures(own) for word, own in sorted(by_word.items())},
        confusions=[(*confusion, count) for confusion, count in confusions.most_common()],
        mistakes=[_mistake(model, examples[at], cases[at], tags[at]) for at in wrong],
    )


def _warn_of_flattery(model: SenseModel, examples: list[Labelled]) -> None:
    """Say what makes the score too high or too low."""
    lacking = [example for example in examples if example.new_name]
    if lacking:
        warn(
            f"Examples whose sense the model lacks count as mistakes: {len(lacking):,}, starting "
            f"with {lacking[0].new_name!r} at {lacking[0].row.place}."
        )
    known = [example for example in examples if example.place.senses]
    if model.recall and known:
        taught = int(model.recall.remembered(batch_of(model.inventory, known)).sum())
        if taught:
            warn(
                f"The model was taught {taught:,} of these {len(examples):,} examples, so the "
                "score is too high. Score it on others."
            )


def _target(example: Labelled) -> Target:
    """The word as `tag` would meet it: by its place alone, so a lemma gives nothing away."""
    return Target(example.document, None, example.place.characters(example.document))


def _word(model: SenseModel, example: Labelled) -> str:
    senses = example.place.senses
    if not senses:
        return example.written
    return model.inventory.words[senses[0] if example.sense is None else example.sense]


def _right(model: SenseModel, example: Labelled) -> str:
    if example.sense is None:
        return example.new_name or NONE_NAME
    return model.inventory.ids[example.sense]


def _answer(tag: Tag) -> str:
    """A word that the model lacks has none of its senses."""
    if tag.sense:
        return tag.sense.id
    return "unsure" if tag.status == "unsure" else NONE_NAME


def _measures(cases: list[Case]) -> Measures:
    by_sense = defaultdict(list)
    for case in cases:
        by_sense[case.word, case.right].append(case.answer == case.right)
    measures = {
        "accuracy": mean(case.answer == case.right for case in cases),
        "mean recall": mean(map(mean, by_sense.values())),
    }
    shares = {
        "none caught": [case.answer == NONE_NAME for case in cases if case.right == NONE_NAME],
        "false none": [case.answer == NONE_NAME for case in cases if case.right != NONE_NAME],
    }
    measures |= {name: mean(outcomes) for name, outcomes in shares.items() if outcomes}
    if any(case.answer == "unsure" for case in cases):
        measures["unsure"] = mean(case.answer == "unsure" for case in cases)
    return {name: float(value) for name, value in measures.items()}


def _word_measures(cases: list[Case]) -> Measures:
    return {
        "instances": len(cases),
        "accuracy": float(mean(case.answer == case.right for case in cases)),
        "first sense": float(mean(case.first_sense == case.right for case in cases)),
    }


def _mistake(model: SenseModel, example: Labelled, case: Case, tag: Tag) -> dict[str, Any]:
    """A row that `teach` reads."""
    cells = (
        example.written,
        case.right,
        None if example.sense is None else model.inventory.views[example.sense].label,
        case.answer,
        tag.sense and tag.sense.label,
        tag.confidence and round(tag.confidence, 4),
        example.document.text,
        *example.place.characters(example.document),
    )
    return dict(zip(MISTAKE_COLUMNS, cells, strict=True))
