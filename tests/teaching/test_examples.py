import csv
import io
import json

import openpyxl
import pytest

import polysemy
from polysemy import Example, PolysemyError, PolysemyWarning
from polysemy.teaching.examples import read_examples

TEXT = "Ask the PM, then the other PM."


def examples_in(source):
    return [row.example for row in read_examples(source)]


def test_every_format_gives_the_same_examples(write, tmp_path):
    book = openpyxl.Workbook()
    for row in ["Term", "Sentence", "Label", "note"], ["PM", TEXT, "PM#1", "checked"]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    record = {"text": TEXT, "word": "PM", "sense": "PM#1"}
    sources = [
        tmp_path / "a.xlsx",
        write("a.csv", f"\ufeffMy examples\r\nSense;Word;Text\r\nPM#1; PM ;{TEXT}\r\n;;\r\n"),
        write("a.tsv", f"text\tword\tsense\n{TEXT}\tPM\tPM#1\n"),
        write("a.jsonl", json.dumps(record)),
        [record],
        [(TEXT, "PM", "PM#1")],
    ]
    for source in sources:
        assert examples_in(source) == [Example(TEXT, "PM", "PM#1")]


def test_null_is_none_and_a_blank_is_not_labelled(write):
    records = [{"text": TEXT, "word": "PM", "sense": sense} for sense in ("", None)]
    path = write("a.jsonl", "\n".join(map(json.dumps, records)))
    with pytest.warns(PolysemyWarning, match="left out: 1, starting at .*a.jsonl, line 1"):
        assert examples_in(path) == [Example(TEXT, "PM", None)]


def test_a_place_survives_an_edit_of_its_text():
    [example] = examples_in([{"text": TEXT, "word": "PM", "sense": "x", "start": 24, "end": 26}])
    assert example.span == (27, 29)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,word\na,b\n", "no header row with the columns text, word and sense"),
        ("text,word,sense\n", "has no examples"),
        ("text,word,sense,start\na PM,PM,x,two\n", "line 2: the start 'two' is not a whole number"),
        ("text,word,sense\na PM,PM,PM#1\na PM,PO,PO#1\n", "line 3: 'PO' does not occur"),
    ],
)
def test_a_bad_file_is_named(terms, write, content, message):
    with pytest.raises(PolysemyError, match=message):
        terms.teach(write("a.csv", content), method="default")


@pytest.mark.parametrize("column", ["sense", "label"])
def test_tags_corrected_in_a_spreadsheet(terms, cli, write, tmp_path, column):
    terms.save(tmp_path / "terms")
    lines = f"It rained. - {TEXT}\n=The PO went to a supplier. The pumps need PM.\n"
    arguments = ["tag", "-i", write("in.txt", lines), "--format", "csv", "--force-choice", "-m"]
    rows = list(csv.DictReader(io.StringIO(cli(*arguments, tmp_path / "terms"))))
    for row, sense in zip(rows, ["PM#2", "prime minister", "none", rows[3]["sense"]], strict=True):
        row[column] = sense
    with (tmp_path / "tags.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)

    cli("teach", tmp_path / "tags.csv", "-o", tmp_path / "terms", "--update", "--method", "default")
    tags = [
        tag for line in lines.splitlines() for tag in polysemy.load(tmp_path / "terms").tag(line)
    ]
    assert [tag.sense and tag.sense.id for tag in tags] == ["PM#2", "PM#3", None, "PM#2"]


@pytest.mark.parametrize(
    ("cells", "sense"),
    [
        (",,none", None),
        ("PM#1,,none", "PM#1"),
        (",boss,unsure", "boss"),
        ("PM#2,stale,sense", "PM#2"),
    ],
)
def test_the_sense_of_a_row_of_tags(write, cells, sense):
    path = write("a.csv", f"text,sentence,position,sense,label,status\nPM,a PM,2,{cells}\n")
    assert examples_in(path) == [Example("a PM", "PM", sense, (2, 4))]


@pytest.mark.parametrize(
    ("cells", "sense"),
    [
        ("PM#1,boss,sense", "PM#1"),
        ("PM#2,boss,sense", "PM#2"),
        ("PM#1,upkeep,sense", "upkeep"),
        (",upkeep,sense", "upkeep"),
        ("PM#2,upkeep,sense", "PM#2"),
        ("PM#1,,sense", "PM#1"),
        ("PM#1,boss,none", None),
    ],
)
def test_the_cell_that_was_corrected_counts(write, cells, sense):
    header = "text,sentence,position,tagged,sense,label,status"
    path = write("a.csv", f"{header}\nPM,a PM,2,PM#1: boss,{cells}\n")
    assert examples_in(path) == [Example("a PM", "PM", sense, (2, 4))]


def test_a_row_of_tags_that_says_two_things(write):
    path = write("a.csv", "text,sentence,position,sense,label,status\nPM,a PM,2,PM#1,boss,none\n")
    with pytest.raises(PolysemyError, match="line 2: the status is none"):
        examples_in(path)


def test_the_command_replaces_a_model_only_when_told_how(toy, cli, write, tmp_path):
    toy.save(tmp_path / "a")
    toy.save(tmp_path / "b")
    good = write("good.csv", "text,word,sense\nbat café,bat,bar\n")
    bad = write("bad.csv", "text,word,sense\nbat,bat,bat#9\n")
    command = ["teach", "--method", "default", "-m", tmp_path / "a", "-o"]
    assert "--update" in cli(*command, tmp_path / "b", good, fails=True)
    assert "-m names" in cli(*command, tmp_path / "b", good, "--update", fails=True)
    assert "bad.csv, line 2" in cli(*command, tmp_path / "a", good, bad, "--force", fails=True)
    assert polysemy.load(tmp_path / "a").lessons is None
    cli(*command, tmp_path / "a", good, "--force")
    assert polysemy.load(tmp_path / "a").info()["examples taught"] == 1
