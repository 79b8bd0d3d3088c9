import json

import pytest

import polysemy
from polysemy import Example, PolysemyWarning

TABLE = """text,word,sense
swing the bat at the ball,bat,bat#1
a bat in a cave at night,bat,bat#2
=a bat with wings and a bat in a cave,bat,bat#1
hit the ball with a bat,bat,none
an owl at night,owl,none
"""


def test_the_measures(toy, write):
    report = polysemy.evaluate("labelled", write("gold.csv", TABLE), toy)
    assert report.answers == ["bat#1", "bat#2", "bat#2", "bat#1", "none"]
    assert report.rows["system"] == {
        "accuracy": 0.6,
        "mean recall": 0.625,
        "none caught": 0.5,
        "false none": 0,
    }
    assert report.words["bat"] == {"instances": 4, "accuracy": 0.5, "first sense": 0.5}
    assert report.confusions == [("bat", "bat#1", "bat#2", 1), ("bat", "none", "bat#1", 1)]


@pytest.mark.parametrize("from_file", [False, True])
def test_the_mistakes_can_be_taught(toy, cli, write, tmp_path, from_file):
    toy.save(tmp_path / "toy")
    gold = write("gold.csv", TABLE)
    command = ["evaluate", "labelled", gold, "-m", tmp_path / "toy"]
    mistakes = json.loads(cli(*command, "--format", "json"))["mistakes"]
    if from_file:
        mistakes = tmp_path / "mistakes.csv"
        assert "bat#2 cave, wings" in cli(*command, "--mistakes", mistakes)
        assert "exists" in cli(*command, "--mistakes", mistakes, fails=True)
    with pytest.warns(PolysemyWarning, match="was taught 2 of these 5"):
        report = polysemy.evaluate("labelled", gold, toy.teach(mistakes, method="default"))
    assert report.correct[2:4] == [True, True]


def test_a_sense_that_the_model_lacks_is_a_mistake(toy):
    with pytest.warns(PolysemyWarning, match="'a bar' at Example 1"):
        report = polysemy.evaluate("labelled", [Example("bat café", "bat", "a bar")], toy)
    assert report.correct == [False]
