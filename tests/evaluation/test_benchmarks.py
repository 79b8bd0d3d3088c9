import json
import math

import pytest
from scipy.stats import binomtest

import polysemy
from polysemy.evaluation import all_words
from polysemy.evaluation.all_words_data import read_data
from polysemy.evaluation.graded import graded_measures


@pytest.fixture
def twsi(write, tmp_path):
    write(
        "twsi/Inventory-TWSI-2.csv", "bat\t1\tball:3\nbat\t2\tthe cave:1\nbat\t3\tball:9, swing:9\n"
    )
    write("twsi/AssignedSenses-TWSI-2.csv", "bat@@1\nbat@@2\n")
    write("twsi/stopwords.csv", "word\nthe\n")
    write("twsi/TWSI-2.0-GOLD-results.csv", "1\tbat\tbat@@1\n" * 6 + "2\tbat\tbat@@2\n" * 2)
    rows = [("6,9", 1, "swing bat"), ("6,9", 2, '"café bat ""wings"""'), ("4,7", 2, "hit bat")]
    header = "context_id\ttarget\ttarget_position\tgold_sense_ids\tcontext\n"
    write(
        "twsi/Dataset-TWSI-dev.csv",
        header + "".join("1\tBat\t{}\t{}\t{}\n".format(*r) for r in rows),
    )
    return tmp_path / "twsi"


def test_twsi(toy, twsi):
    rows = polysemy.evaluate("twsi", twsi, toy).rows
    assert rows["system"] == pytest.approx(
        {"precision": 2 / 3, "recall": 2 / 3, "F": 2 / 3, "weighted F": 0.8, "senses a word": 2}
    )
    assert rows["upper bound"]["F"] == 1
    assert rows["most frequent sense"]["F"] == pytest.approx(1 / 3)
    assert rows["random sense"]["F"] == 0.5
    assert rows["most frequent gold sense"]["weighted F"] == pytest.approx(0.6)
    assert rows["random gold sense"]["F"] == 0.5


def test_two_runs_are_compared_through_a_key(toy, twsi, cli, tmp_path):
    toy.save(tmp_path / "toy")
    command = "evaluate", "twsi", twsi, "-m", tmp_path / "toy"
    assert "upper bound" in cli(
        *command, "--method", "first-sense", "--write-key", tmp_path / "key"
    )
    test = json.loads(cli(*command, "--against", tmp_path / "key", "--format", "json"))["McNemar"]
    assert (test["only first right"], test["only second right"]) == (1, 0)
    assert "exists" in cli(*command, "--write-key", tmp_path / "key", fails=True)


ALL_WORDS = {
    "raganato": (
        "x.data.xml",
        '<wf>screen</wf><instance id="d.1" lemma="mouse" pos="NOUN">mice</instance><instance id="d.2" lemma="zorp" pos="VERB">zorp</instance>',
        "x.gold.key.txt",
        "d.1 other%1:00:00:: mouse%1:06:00::\nd.2 zorp%2:00:00::\n",
    ),
    "semeval2007": (
        "eng-coarse-all-words.xml",
        '\nscreen\n<instance id="d.1" lemma="Mouse" pos="n">mice</instance>\n<instance id="d.2" lemma="zorp" pos="v">zorp</instance>',
        "dataset21.test.key",
        "d d.1 Mouse%1:06:00:: !! lemma=mouse#n\nd d.2 zorp%2:00:00::\n",
    ),
    "semeval2015": (
        "semeval-2015-task-13-en.xml",
        '<wf id="d.0">screen</wf><wf id="d.1" lemma="mouse" pos="N">mice</wf><wf id="d.2" lemma="zorp" pos="V">zorp</wf>',
        "semeval-2015-task-13-en.key",
        "d.1\td.1\tbn:1n\twn:computer mouse%1:06:00::\twn:mouse%1:06:00::\nd.1\td.2\tbn:2n\n",
    ),
}


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize("benchmark", ALL_WORDS)
def test_all_words(wordnet, write, tmp_path, benchmark, raw):
    name, words, key_name, key = ALL_WORDS[benchmark]
    write(name, f"<corpus><text><sentence>{words}</sentence></text></corpus>")
    write(key_name, key)
    report = polysemy.evaluate(benchmark, tmp_path, wordnet, raw=raw)
    system = report.rows["system"]
    assert (system["precision"], system["recall"], system["nouns"]) == (1, 0.5, 1)
    assert (report.rows["first sense"]["F"], report.rows["random sense"]["precision"]) == (0, 0.5)
    again = polysemy.evaluate(benchmark, tmp_path, key=write("answers", "\n".join(report.answers)))
    assert again.rows["system"] == system


@pytest.fixture
def raganato(write, tmp_path):
    name, words, key_name, key = ALL_WORDS["raganato"]
    write(name, f"<corpus><text><sentence>{words}</sentence></text></corpus>")
    write(key_name, key)
    return tmp_path


@pytest.fixture
def calls(monkeypatch):
    """The options of each call of `disambiguate_many`."""
    recorded = []
    disambiguate_many = polysemy.SenseModel.disambiguate_many

    def record(model, targets, **options):
        recorded.append(options)
        return disambiguate_many(model, targets, **options)

    monkeypatch.setattr(polysemy.SenseModel, "disambiguate_many", record)
    return recorded


def test_each_run_has_its_own_seed(wordnet, raganato, calls):
    report = polysemy.evaluate("raganato", raganato, wordnet, runs=3, method="lesk", seed=5)
    assert [call["seed"] for call in calls if call["method"] == "lesk"] == [5, 6, 7]
    assert "F deviation" in report.rows["system"]


def test_tuning_runs_each_grid_point_once_and_no_baseline(wordnet, raganato, calls):
    report = polysemy.evaluate("raganato", raganato, wordnet, tune_on=raganato)
    grid_size = len(all_words.THRESHOLDS) ** 2
    assert [call["method"] for call in calls] == ["veclesk"] * (grid_size + 1) + ["first-sense"]
    assert calls[grid_size].items() >= report.options.items()


def test_tuning_keeps_the_best_grid_point(wordnet, raganato, monkeypatch):
    data = read_data(raganato)

    def right_at_one_point(trial, options):
        is_best = (options["lemma_threshold"], options["sense_threshold"]) == (0.4, 0.7)
        return all_words.score(data.gold if is_best else {}, data, data.gold)

    monkeypatch.setattr(all_words.Trial, "run", right_at_one_point)
    best = all_words.tune_thresholds(wordnet, raganato, {"seed": 3})
    assert best == {"method": "veclesk", "lemma_threshold": 0.4, "sense_threshold": 0.7, "seed": 3}


def test_graded_measures():
    gold = {"w": {str(n): {"ab"[n % 2]: 1} for n in range(20)}}
    renamed = {"w": {id: {f"my-{min(senses)}": 1} for id, senses in gold["w"].items()}}
    expected = {
        "Jaccard": 1,
        "Tau": 1,
        "WNDCG": 0.75,
        "Fuzzy NMI": 1,
        "Fuzzy B-Cubed": 1,
        "headline": 100,
    }
    assert graded_measures(renamed, gold) == pytest.approx(expected)
    lumped = graded_measures({"w": {id: {"x": 1} for id in gold["w"]}}, gold)
    precision = 9 / 19
    assert (lumped["Jaccard"], lumped["Fuzzy NMI"]) == (0.5, 0)
    assert lumped["Fuzzy B-Cubed"] == pytest.approx(2 * precision / (precision + 1))
    swapped = graded_measures(
        {"w": {"1": {"a": 0.5, "b": 1}}}, {"w": {"1": {"a": 1, "b": 0.5}}}, mapping=False
    )
    gain = 0.5 * (2**1.5 - 1) + 0.5 * 3 / math.log2(3)
    assert (swapped["Tau"], swapped["WNDCG"]) == pytest.approx(
        (0, gain / (4 + 2**1.5 / math.log2(3)))
    )


def test_semeval2013(toy, write, tmp_path):
    instance = '<instance id="bat.n.{}"><context>{} <head>bats</head>.</context></instance>'
    instances = "".join(instance.format(n, ["cave", "ball"][n % 2]) for n in range(20))
    write("t.senseval2.xml", f'<corpus><lexelt item="bat.n">{instances}</lexelt></corpus>')
    write("all.key", "".join(f"bat.n bat.n.{n} s{n % 2}/4\n" for n in range(20)))
    assert "bat#2/1.0 bat#1/0.1" in polysemy.evaluate("semeval2013", tmp_path, toy).answers[0]
    report = polysemy.evaluate("semeval2013", tmp_path, toy, method="similarity")
    assert report.rows["system"]["headline"] == pytest.approx(100)
    assert report.rows["most frequent sense"]["Jaccard"] == 0.5
    key = write("answers", "\n".join(report.answers))
    assert polysemy.evaluate("semeval2013", tmp_path, key=key).rows == report.rows


def test_mcnemar():
    test = polysemy.mcnemar([True] * 9 + [False] * 2 + [True] * 5, [False] * 9 + [True] * 7)
    assert test["chi-squared"] == pytest.approx(49 / 11)
    assert test["exact p"] == pytest.approx(binomtest(2, 11).pvalue)
    assert test["mid-p"] == pytest.approx(test["exact p"] - 55 / 2**11)
    assert polysemy.mcnemar([True], [True])["mid-p"] == 1
