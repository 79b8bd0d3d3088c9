import csv
import gzip
import io
import json
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy import PolysemyError
from polysemy.dictionary.glossary import read_glossary
from polysemy.support.records import column_key, read_records


def records(path):
    return list(
        read_records(path, "utf-8", lambda names: "text" in map(column_key, names), "text.")
    )


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,"a, b"\n2,c\n'),
        ("a.csv", '\ufeffOur notes;\r\n;\r\nid;text;\r\n1;a, b;\r\n;\r\nID;Text\r\n2;"c"'),
        ("a.tsv.gz", gzip.compress(b"id\ttext\n1\ta, b\n2\tc\n")),
        ("a.json", '[{"id": "1", "text": "a, b"},\n {"id": "2", "text": "c"}]'),
        ("a.json", '{"id": "1", "text": "a, b"}\n\n{"id": "2", "text": "c"}\n'),
        ("a.json", '{"n": 2, "data": [{"id": "1", "text": "a, b"}, {"id": "2", "text": "c"}]}'),
    ],
)
def test_layouts(write, name, content):
    found = [record.fields for record in records(write(name, content))]
    assert found == [{"id": "1", "text": "a, b"}, {"id": "2", "text": "c"}]


@given(st.lists(st.text('ab ,;\t"\n\r'), max_size=5), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, cells, delimiter):
    rows = [[str(number), "x" + cell] for number, cell in enumerate(cells)]
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows([["id", "text"], *rows])
    path = tmp_path_factory.mktemp("table") / "a.csv"
    path.write_bytes(content.getvalue().encode())
    assert [list(record.fields.values()) for record in records(path)] == rows


def test_tsv_may_quote_its_cells_or_not(write):
    path = write("a.tsv", 'id\ttext\n1\t"two\nlines"\n2\t"Go," he said\n3\t"open\n4\t5" nail\t\n')
    found = [(record.number, record.fields["text"]) for record in records(path)]
    assert found[:2] == [(2, "two\nlines"), (4, '"Go," he said')]
    assert found[2:] == [(5, '"open'), (6, '5" nail')]


def test_no_column_or_long_cell_is_lost(write):
    [record] = records(write("a.csv", f",note,note,text\n0,a,b,{'x' * 200_000}"))
    assert record.fields == {"column_1": "0", "note": "a", "note_3": "b", "text": "x" * 200_000}


def test_a_workbook_is_read_from_the_sheet_that_has_the_header(tmp_path):
    rows = [["Title"], [], ["id", "day", "text"], [7.0, datetime(2020, 1, 2), "a"], [], [8]]
    found = records(workbook(tmp_path / "a.xlsx", [["Cover"]], rows))
    assert [(record.number, *record.fields.values()) for record in found] == [
        (4, "7", "2020-01-02", "a"),
        (6, "8", "", ""),
    ]


def test_a_glossary_may_be_a_workbook_or_a_json_array(tmp_path, write):
    rows = [["Term", "Meaning", "count"], ["PM", "a manager", 1200]]
    array = json.dumps([dict(zip(*rows, strict=True))])
    for path in workbook(tmp_path / "g.xlsx", rows), write("g.json", array):
        [entry] = read_glossary(path, "utf-8").entries
        assert (entry.id, entry.tally) == ("PM#1", 1200)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,body\n1,a\n", "no header row with text"),
        ("a.csv", "id,kind,body\n1,text,a\n2,text,b\n", "line 2: this could be the header"),
        ("a.csv", "id,text\n1,a,b\n", "line 2: more cells"),
        ("a.json", '[{"text": "a"},\n]', r"line \d: not JSON"),
        ("a.json", "[1]", "record 1: expected a JSON object"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.jsonl", '[{"text": "a"}]', r"\.json\."),
        ("a.xlsx", "id,text", "not an Excel workbook"),
    ],
    ids=range(8),
)
def test_refusals(write, name, content, message):
    with pytest.raises(PolysemyError, match=message):
        records(write(name, content))
