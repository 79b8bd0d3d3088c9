import csv
import json
import subprocess
import sys

import conllu
import pytest


@pytest.fixture
def model(toy, tmp_path):
    toy.save(tmp_path / "toy")
    return "-m", tmp_path / "toy"


def test_text_for_people(cli, model):
    lines = cli("tag", "Nothing here. A \x1b[2J[red] bat has wings.", *model).splitlines()
    assert lines[0] == "A  [2J[red] bat has wings."
    assert lines[1].split() == ["bat", "bat#2", "90%", "cave,", "wings", "←", "wings"]


def test_json_lines_keep_their_fields_and_order(cli, model, write):
    path = write("a.jsonl", '{"id": 7, "body": "🦇 cave bat", "tags": ["mine"]}\n{"body": ""}\n')
    output = cli("tag", "-i", path, "--field", "body", "--format", "jsonl", *model)
    first, second = map(json.loads, output.splitlines())
    [tag] = first["tags"]
    assert (first["id"], first["source_tags"], second["tags"]) == (7, ["mine"], [])
    assert (tag["start"], tag["sense"]) == (7, "bat#2")
    assert tag["clues"] == [{"text": "cave", "start": 2, "end": 6}]


def test_whole_files_keep_their_offsets(cli, model, write):
    record = json.loads(
        cli("tag", "-i", write("a.txt", "cave\r\nbat\r\n"), "--whole", "--format=jsonl", *model)
    )
    assert (record["tags"][0]["start"], record["tags"][0]["sense"]) == (6, "bat#2")


def test_the_input_format_can_be_named(cli, model, write):
    path = write("records", '{"text": "cave bat"}')
    assert (
        cli("tag", "-i", path, "--input-format=jsonl", "--format=inline", *model) == "cave bat#2\n"
    )


def test_a_build_destroys_no_input(cli, model, toy_clusters, write, tmp_path):
    build = "induce", "--vectors", model[1], "--inventory", toy_clusters, "-o"
    assert "also an input" in cli(*build, model[1], fails=True)
    write("new.work/polysemy-work", "")
    notes = write("new.work/notes.txt", "mine")
    cli(*build, tmp_path / "new")
    assert notes.read_text() == "mine"


def test_inline(cli, model):
    assert cli("tag", "A Bat, a cave.", "--format", "inline", *model) == "A bat#2, a cave.\n"


def test_a_csv_cell_is_never_a_formula(cli, write, tmp_path):
    cli("embed", write("g.csv", "word,definition\nbat,=SUM(A1) of animals\n"), "-o", tmp_path / "g")
    [row] = csv.DictReader(
        cli("tag", "a bat", "--format", "csv", "-m", tmp_path / "g").splitlines()
    )
    assert (row["sense"], row["label"][:5]) == ("bat#1", "'=SUM")


def test_conllu_out_and_in(cli, model, write):
    written = cli("tag", "The cave bat. Hit.", "--format", "conllu", *model)
    assert conllu.parse(written)[0][2]["misc"] == {"SpaceAfter": "No", "Sense": "bat#2"}
    annotated = "# note = mine\n" + written.replace("cave\t_\t_", "cave\tcave\tNOUN")
    assert cli("tag", "-i", write("a.conllu", annotated), "--format", "conllu", *model) == annotated


def test_a_lexical_sample_changes_only_in_its_predictions(cli, model, write):
    header = "\ufeffcontext_id\ttarget\ttarget_pos\ttarget_position\ta\tb\tc\td\tcontext\r\n"
    rows = '042\tbat\tn\t0,3\t\t{}\tNA\t\t" cave bat\r\n7\tbat\tn\t99,102\t\t{}\t\t\tball bats'
    sample = write("s.tsv", header + rows.format("", "9"))
    assert cli("tag", "-i", sample, *model) == header + rows.format(2, 1)


def test_lookups(cli, model):
    assert "60%" in cli("senses", "bats", *model)
    assert json.loads(cli("senses", "bat", "--format", "json", *model))[1]["related"] == {
        "cave": 1,
        "wings": 1,
    }
    assert cli("similar", "bat#1", "--count", 1, *model).startswith("fruit_bat#2")
    assert json.loads(cli("info", "--format", "json", *model))["senses"] == 5
    assert "ambiguous words" in cli("info", *model)


def test_info_has_a_settings_heading_only_over_settings(cli, model, write, tmp_path):
    assert "\nsettings\n  " in cli("info", *model)
    cli("embed", write("g.csv", "word,definition\nbat,an animal\n"), "-o", tmp_path / "g")
    assert "settings" not in cli("info", "-m", tmp_path / "g")


def test_induce(cli, corpus, small, tmp_path):
    cli(
        "induce",
        corpus,
        "-o",
        tmp_path / "m",
        *(f"--{name}={value}" for name, value in small.items()),
    )
    assert "bat#2" in cli("senses", "bat", "-m", tmp_path / "m")
    assert "is not a model" in cli("induce", corpus, "-o", corpus, fails=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tag", "-i", "missing.txt"], "Cannot read missing.txt"),
        (["tag", "a", "-m", "missing"], "missing does not exist"),
        (["tag", "a cat", "--word", "bat"], "does not occur"),
        (["senses", "zorpzorp"], "no senses"),
        (["evaluate", "twsi", "missing"], "benchmark's folder"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, message):
    [line] = cli(*arguments, fails=True).splitlines()
    assert message in line


def test_standard_input_and_a_closed_pipe(model, write):
    command = [sys.executable, "-m", "polysemy", "tag", *model]
    with write("a.txt", "cave bat\n" * 50_000).open() as text:
        process = subprocess.Popen(
            command, stdin=text, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        assert process.stdout.readline() == b"cave bat\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
