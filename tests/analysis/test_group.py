import csv
import json
import random

import pytest

import polysemy
from polysemy import Target
from polysemy.analysis import grouping


@pytest.fixture(scope="module")
def lines(topics):
    dice = random.Random(1)
    return [
        " ".join(
            [*dice.choices(topics[n % 3 == 0], k=4), "bat", *dice.choices(topics[n % 3 == 0], k=4)]
        )
        for n in range(90)
    ]


def test_uses_fall_into_their_senses_beyond_the_sample(induced, lines, topics, monkeypatch):
    monkeypatch.setattr(grouping, "SAMPLE", 30)
    tags = polysemy.group([Target(line, "bat") for line in lines], model=induced)
    assert [tag.sense.id for tag in tags] == ["bat#2", "bat#1", "bat#1"] * 30
    minor = tags[0].sense
    assert minor.prior == pytest.approx(1 / 3)
    assert set(minor.label.split(", ")) | {clue.text for clue in tags[0].clues} <= set(topics[1])
    assert set(minor.examples) <= set(lines[::3])


def test_several_words_keep_their_order_and_one_use_is_one_group():
    tags = polysemy.group(
        [Target("a zorp", "zorp"), Target("bat", "bat"), Target("a zorp", "zorp")]
    )
    assert [tag.sense.id for tag in tags] == ["zorp#1", "bat#1", "zorp#1"]
    assert polysemy.group([]) == []


def test_the_command_compares_files(induced, lines, cli, write, tmp_path):
    induced.save(tmp_path / "model")
    files = write("old.txt", "\n".join(lines[::3])), write("new.txt", "\n".join(lines))
    command = "group", "bat", *files, "-m", tmp_path / "model"
    assert f"{files[0]} 100%; {files[1]} 33%" in cli(*command)
    records = [json.loads(line) for line in cli(*command, "--format", "jsonl").splitlines()]
    assert records[0]["left"] + records[0]["text"] + records[0]["right"] == lines[0]
    assert (
        len(list(csv.DictReader(cli(*command, "--format", "csv").splitlines())))
        == len(records)
        == 120
    )
    assert "does not occur" in cli("group", "cat", *files, fails=True)
