"""One entry to every benchmark."""

from typing import Any, Literal, Unpack, cast, get_args

from polysemy.api.loading import load
from polysemy.api.methods import MethodOptions, configure
from polysemy.api.model import SenseModel
from polysemy.evaluation import all_words, twsi
from polysemy.evaluation.all_words_data import read_data
from polysemy.evaluation.report import Report
from polysemy.sensegram.strategies import Similarity
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.files import StrPath

Benchmark = Literal["twsi", "semeval2013", "raganato", "semeval2007", "semeval2015"]
INDUCTION = "twsi", "semeval2013"


def evaluate(
    benchmark: Benchmark,
    data: StrPath,
    model: SenseModel | StrPath | None = None,
    *,
    key: StrPath | None = None,
    language: str = "en",
    raw: bool = False,
    grouped: bool = False,
    runs: int = 1,
    tune_on: StrPath | None = None,
    min_confidence: float = 0,
    **options: Unpack[MethodOptions],
) -> Report:
    """Score a model, or the answers in a `key` file, beside the benchmark's baselines."""
    choose("benchmark", benchmark, dict.fromkeys(get_args(Benchmark)))
    if benchmark in INDUCTION and (raw or runs != 1 or tune_on):
        raise PolysemyError("raw, runs and tune_on are for the all-words benchmarks.")
    if grouped and (benchmark != "semeval2013" or options.keys() - {"method", "encoder"}):
        raise PolysemyError("grouped is for semeval2013, and takes only a method and an encoder.")
    if runs < 1:
        raise PolysemyError(f"runs must be 1 or more, not {runs}.")
    if key is not None:
        return _of_key(benchmark, data, key, language)
    if not isinstance(model, SenseModel):
        model = load(model or (None if benchmark in INDUCTION else "wordnet"))
    if benchmark == "twsi":
        return twsi.evaluate_model(model, data, min_confidence, options)
    if benchmark == "semeval2013":
        from polysemy.evaluation import semeval2013

        targets = semeval2013.read_targets(data)
        if grouped:
            from polysemy.api.group import group

            groups = group(targets.values(), model=model, **cast(Any, options))
            return semeval2013.score(semeval2013.key_of(targets, groups, True), data)
        tags = model.disambiguate_many(targets.values(), min_confidence=min_confidence, **options)
        graded = not isinstance(configure(model.method, options), Similarity)  # as in the thesis
        return semeval2013.score(semeval2013.key_of(targets, tags, graded), data)
    instances = read_data(data, model.inventory.language, raw)
    if tune_on is not None:
        options = all_words.tune_thresholds(model, tune_on, options)
    report = all_words.evaluate_model(model, instances, runs, min_confidence, options)
    return report._replace(options=options)


def _of_key(benchmark: Benchmark, data: StrPath, key: StrPath, language: str) -> Report:
    if benchmark == "twsi":
        return twsi.evaluate_key(key, data)
    if benchmark == "semeval2013":
        from polysemy.evaluation import semeval2013

        return semeval2013.score(semeval2013.read_key(key), data)
    return all_words.evaluate_key(key, read_data(data, language))
