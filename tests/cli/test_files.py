import csv
import io
import json
import os
import re
import subprocess
import sys

import conllu
import pytest

import polysemy

COMMAND = [sys.executable, "-m", "polysemy"]
WRAPPED = "It was late at night when we came to the cave and saw a\nbat there.\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX streams and signals")


@pytest.fixture
def model(toy, tmp_path):
    toy.save(tmp_path / "toy")
    return "-m", tmp_path / "toy"


def rows_of(output):
    return list(csv.DictReader(io.StringIO(output, newline="")))


def test_csv_traces_each_tag_and_keeps_every_column(cli, model, write):
    table = write("a.csv", 'label,Text,gain\nbat,"Hit it.\nThe  cave bat flew.",-1.5\n')
    records = write(
        "b.jsonl", '{"text": "none"}\n{"text": "ball bat", "late": ["=1"], "gain": "=1"}'
    )
    first, second = rows_of(cli("tag", "-i", table, "-i", records, "--format", "csv", *model))
    assert (first["file"], first["line"], first["sense"]) == (str(table), "2", "bat#2")
    assert (first["sentence"], first["position"]) == ("The cave bat flew.", "9")
    assert (first["source_label"], first["gain"], first["late"]) == ("bat", "-1.5", "")
    assert (second["file"], second["late"], second["gain"]) == (str(records), '["=1"]', "'=1")


def test_a_sentence_without_end_is_quoted_in_part(cli, model):
    [row] = rows_of(cli("tag", "cave " * 500 + "bat" + " cave" * 500, "--format", "csv", *model))
    assert len(row["sentence"]) < 700
    assert row["sentence"][int(row["position"]) :].startswith("bat")


def test_group_and_induce_read_the_text_column(cli, model, write, toy_vectors, toy_clusters):
    table = write("a.tsv", "kind\tbody\nbat\tcave bat\nbat\tball bat\n")
    rows = rows_of(cli("group", "bat", table, "--field", "body", "--format", "csv", *model))
    assert [(row["line"], row["left"], row["kind"]) for row in rows] == [
        ("2", "cave ", "bat"),
        ("3", "ball ", "bat"),
    ]
    built = polysemy.induce(
        table, field="body", vectors=toy_vectors, inventory=toy_clusters, preset="thesis"
    )
    assert built.info()["corpus tokens"] == 4


def test_wrapped_prose_keeps_its_context_and_its_lines(cli, model, write):
    path = write("a.txt", WRAPPED)
    tag = "tag", "-i", path, *model, "--format"
    assert cli(*tag, "inline") == WRAPPED.replace("bat", "bat#2")
    assert cli(*tag, "inline", "--input-format", "lines") == WRAPPED.replace("bat", "bat#1")
    [row] = rows_of(cli(*tag, "csv"))
    assert (row["line"], row["sentence"]) == ("2", " ".join(WRAPPED.split()))
    [use] = rows_of(cli("group", "bat", path, "--format", "csv", *model))
    assert use["left"].endswith("cave and saw a ")


def test_a_phrase_over_a_line_break_keeps_the_break(cli, model):
    assert cli("tag", "a fruit\nbat flew", "--format", "inline", *model) == "a fruit_bat#1\n flew\n"


def test_json_numbers_pass_through_as_written(cli, model, write):
    fields = f'"a": 0.12345678901234567890, "b": [1e999, -0.0, {"9" * 5_000}], "text": ""'
    path = write("a.jsonl", f'{{{fields}, "c": -Infinity, "d": NaN}}')
    output = cli("tag", "-i", path, "--format", "jsonl", *model)
    assert output == f'{{{fields}, "c": -1e999, "d": null, "tags": []}}\n'


def treebank(*rows):
    return "".join(f"{id}\t{form}\t_\t{pos}\t_\t_\t_\t_\t_\t_\n" for id, form, pos in rows)


@pytest.mark.parametrize("comment", ["# text = am cave bats's inbat\n", ""])
def test_multiword_tokens_keep_the_text_as_written(cli, model, write, comment):
    words = treebank(
        ("1-2", "am", "_"), (1, "an", "ADP"), (2, "dem", "DET"), (3, "cave", "NOUN"),
        ("4-5", "bats's", "_"), (4, "bats", "NOUN"), (5, "'s", "PART"), (6, "inbat", "X"),
    )  # fmt: skip
    tag = "tag", "-i", write("a.conllu", comment + words), *model, "--format"
    record = json.loads(cli(*tag, "jsonl"))
    assert (record["text"], record["tags"][0]["start"]) == ("am cave bats's inbat", 8)
    [sentence] = conllu.parse(cli(*tag, "conllu"))
    assert [word["id"] for word in sentence if word["misc"]] == [4]
    assert sentence.metadata["sent_id"] == "1-1"


def test_written_sentences_have_distinct_ids(cli, model, write):
    written = cli("tag", "-i", write("a.txt", "One. Two.\nThree.\n"), "--format", "conllu", *model)
    ids = [sentence.metadata["sent_id"] for sentence in conllu.parse(written)]
    assert ids == ["1-1", "1-2", "2-1"]


def test_senses_draws_masked_examples_from_a_corpus(cli, toy, write, tmp_path):
    about = {"settings": {"ignore": r"\d+"}}
    polysemy.SenseModel(toy.inventory, toy.method, about).save(tmp_path / "m")
    corpus = write("a.txt", "No. The bat 123 left the cave.\nHit the ball, bat.\n" * 2)
    senses = "senses", "bat", "-m", tmp_path / "m", "--format", "json"
    examples = [sense["examples"] for sense in json.loads(cli(*senses, "--corpus", corpus))]
    assert examples == [["Hit the ball, bat."], ["The bat ▒▒▒ left the cave."]]
    assert not any(sense["examples"] for sense in json.loads(cli(*senses)))


def test_the_output_is_never_read_as_input(model, write):
    folder = write("texts/a.txt", "cave bat\n").parent
    output = write("texts/out.txt", "earlier bat\n")
    tag = [*COMMAND, "tag", "--format", "inline", *model, "-i"]
    with output.open("a") as file:
        subprocess.run([*tag, folder], stdout=file, check=True, timeout=60)
        named = subprocess.run([*tag, output], stdout=file, stderr=subprocess.PIPE, timeout=60)
    assert output.read_text() == "earlier bat\ncave bat#2\n"
    assert b"is also the output" in named.stderr


@posix_only
@pytest.mark.parametrize(("closing", "stream"), [("<&-", "input"), (">&-", "output")])
def test_a_closed_stream_is_one_line(model, closing, stream):
    shell = ["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "tag", *model]
    result = subprocess.run(shell, capture_output=True, text=True)
    [line] = result.stderr.splitlines()
    assert line.startswith(f"Standard {stream} is closed")
    assert result.returncode == 1


INTERRUPTED_IMPORT = """
import signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name == "cyclopts":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {} from None

sys.meta_path.insert(0, Interrupter())
from polysemy.cli import main
sys.exit(main())
"""


@posix_only
@pytest.mark.parametrize("error", ["KeyboardInterrupt", "ImportError"])
def test_an_early_interrupt_is_quiet(error):
    program = [sys.executable, "-c", INTERRUPTED_IMPORT.format(error)]
    result = subprocess.run(program, capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


def test_an_empty_spacy_vocabulary_is_refused():
    spacy = pytest.importorskip("spacy")
    with pytest.raises(polysemy.PolysemyError, match="no word vectors"):
        polysemy.induce(vectors=spacy.blank("en").vocab)


def test_serve_draws_examples_from_a_corpus(model, write):
    pytest.importorskip("fastapi")
    pytest.importorskip("uvicorn")
    httpx = pytest.importorskip("httpx")
    corpus = write("a.csv", "id,body\n1,The bat left the cave.\n")
    serve = [*COMMAND, "serve", *model, "--port", "0", "--corpus", corpus, "--field", "body"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = next(line for line in server.stderr if line.startswith("Serving"))
            address = re.search(r"http://\S+", greeting)[0]
            answer = httpx.get(f"{address}/api/senses?word=bat", trust_env=False, timeout=30)
        finally:
            server.kill()
    assert [sense["examples"] for sense in answer.json()] == [[], ["The bat left the cave."]]
