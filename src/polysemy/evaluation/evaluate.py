"""One entry to every benchmark."""

import os
from typing import Any, Literal, Unpack, cast, get_args

from polysemy.api.loading import load
from polysemy.api.methods import MethodOptions, configure
from polysemy.api.model import SenseModel
from polysemy.evaluation import all_words, twsi
from polysemy.evaluation.all_words_data import read_data
from polysemy.evaluation.labelled import evaluate_labelled
from polysemy.evaluation.report import Report
from polysemy.sensegram.strategies import Similarity
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.files import StrPath
from polysemy.teaching.examples import ExampleSource

Benchmark = Literal[
    "twsi", "semeval2013", "raganato", "semeval2007", "semeval2015", "dwug", "labelled"
]
INDUCTION_BENCHMARKS = ("twsi", "semeval2013")
"""These score induced senses. The all-words benchmarks score WordNet's."""


def evaluate(
    benchmark: Benchmark,
    data: ExampleSource,
    model: SenseModel | StrPath | None = None,
    *,
    key: StrPath | None = None,
    language: str = "en",
    raw: bool = False,
    plain_text: bool = False,
    grouped: bool = False,
    runs: int = 1,
    tune_on: StrPath | None = None,
    min_confidence: float = 0,
    encoding: str = "utf-8",
    **options: Unpack[MethodOptions],
) -> Report:
    """Score a model, or the answers in a key file, beside the benchmark's baselines.

    Args:
        benchmark: twsi or semeval2013 for induced senses; raganato, semeval2007 or semeval2015
            (the all-words benchmarks) for WordNet's; dwug for `compare`; labelled for examples of
            your own.
        data: The folder with the benchmark's files; for labelled, whatever `teach` takes.
        model: A model or its name. Default: wordnet for all-words, and otherwise the starter.
        key: Score the answers in this key file instead of a model.
        language: semeval2015: the part that the key file answers. dwug: the language of the uses.
        raw: All-words: give the model each target's span alone, without lemma or part of speech.
        plain_text: All-words: give the model only the documents, to tag all their words. A target
            counts only if a tag has exactly its span, and "spans" is the share that do.
        grouped: semeval2013: group each word's uses afresh, as `group` does.
        runs: All-words: repeat with this many seeds, for the mean and deviation.
        tune_on: All-words: run veclesk with the thresholds that are best on this other data set.
        min_confidence: Give no answer below this probability.
        encoding: labelled: the encoding of the file.
        **options: The method and its options, as for `SenseModel.tag`.

    Returns:
        The measures of the system and of the baselines, and the system's answers.
    """
    choose("benchmark", benchmark, dict.fromkeys(get_args(Benchmark)))
    is_induction = benchmark in INDUCTION_BENCHMARKS
    is_all_words = not is_induction and benchmark not in ("dwug", "labelled")
    if not is_all_words and (raw or plain_text or runs != 1 or tune_on):
        raise PolysemyError("raw, plain_text, runs and tune_on are for the all-words benchmarks.")
    if grouped and (benchmark != "semeval2013" or options.keys() - {"method", "encoder"}):
        raise PolysemyError("grouped is for semeval2013, and takes only a method and an encoder.")
    if runs < 1:
        raise PolysemyError(f"runs must be 1 or more, not {runs}.")

    if benchmark == "labelled":
        if key is not None:
            raise PolysemyError("labelled scores a model, and takes no key file.")
        return evaluate_labelled(_opened(model, None), data, encoding, min_confidence, options)
    if not isinstance(data, str | os.PathLike):
        raise PolysemyError(f"The data of {benchmark} is a folder, not {type(data).__name__}.")
    if benchmark == "dwug":
        if key is not None or min_confidence or options.keys() - {"method"}:
            raise PolysemyError("dwug takes only a model, a method and a language.")
        from polysemy.evaluation.dwug import evaluate_dwug  # it loads all that comparing needs

        return evaluate_dwug(data, model, language, **cast(Any, options))
    if key is not None:
        return _evaluate_key(benchmark, data, key, language)
    model = _opened(model, "wordnet" if is_all_words else None)

    if benchmark == "twsi":
        return twsi.evaluate_model(model, data, min_confidence, options)
    if benchmark == "semeval2013":
        return _evaluate_semeval2013(model, data, grouped, min_confidence, options)

    data_set = read_data(data, model.inventory.language, raw or plain_text)
    if tune_on is not None:
        options = all_words.tune_thresholds(model, tune_on, options)
    trial = all_words.Trial(model, data_set, plain_text)
    report = all_words.evaluate_model(trial, runs, min_confidence, options)
    return report._replace(options=options)


def _opened(model: SenseModel | StrPath | None, default: str | None) -> SenseModel:
    return model if isinstance(model, SenseModel) else load(model or default)


def _evaluate_key(benchmark: Benchmark, data: StrPath, key: StrPath, language: str) -> Report:
    if benchmark == "twsi":
        return twsi.evaluate_key(key, data)
    if benchmark == "semeval2013":
        from polysemy.evaluation import semeval2013

        return semeval2013.score(semeval2013.read_key(key), data)
    return all_words.evaluate_key(key, read_data(data, language))


def _evaluate_semeval2013(
    model: SenseModel, data: StrPath, grouped: bool, min_confidence: float, options: MethodOptions
) -> Report:
    # These load parts of SciPy that are slow to import, and that no other benchmark needs.
    from polysemy.api.group import group
    from polysemy.evaluation import semeval2013

    targets = semeval2013.read_targets(data)
    if grouped:
        groups = group(targets.values(), model=model, **cast(Any, options))
        answers = semeval2013.key_of(targets, groups, graded=True)
    else:
        tags = model.disambiguate_many(
            targets.values(), min_confidence=min_confidence, force_choice=True, **options
        )
        # The thesis's method answers with a single sense, as it did in the thesis.
        is_thesis_method = isinstance(configure(model.method, options), Similarity)
        answers = semeval2013.key_of(targets, tags, graded=not is_thesis_method)
    return semeval2013.score(answers, data)
