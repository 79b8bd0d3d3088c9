import gzip
import io
import tarfile

import pytest

from polysemy import PolysemyError
from polysemy.text.sources import read_documents


def texts(path, **options):
    return [document.text for document in read_documents([path], **options)]


def tar():
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return content.getvalue()


REFUSALS = [
    ("a.html", "<p>A bank</p>", "is HTML"),
    ("a.txt", "\n<!DOCTYPE html>\n<p>A bank", "is HTML"),
    ("a.txt", '{"text": "A bank"}', "is JSON"),
    ("a.rtf", r"{\rtf1 A bank}", "RTF"),
    ("a", b"%PDF-1.7\n\xe2\xe3", "PDF"),
    ("a.docx", b"PK\x03\x04\xff", "Word"),
    ("a.doc", b"\xd0\xcf\x11\xe0", "Word"),
    ("a.zip", b"PK\x03\x04\xff", "zip archive"),
    ("a.tar.gz", gzip.compress(tar()), "tar archive"),
    ("a.txt", gzip.compress(b"A bank"), "end its name in .gz"),
    ("a.csv", "text\nA bank".encode("utf-16"), "--encoding utf-16$"),
    ("a.txt", "A bank".encode("utf-16-le"), "--encoding utf-16-le"),
    ("a.txt", "Мы на берегу реки".encode("utf-16-be"), "--encoding utf-16-be"),
    ("a.json", '{"TEXT": "a", "Text": "b"}', "several fields"),
    ("a.json", '{"text": ["a"]}', "is not text"),
]


@pytest.mark.parametrize(("name", "content", "cause"), REFUSALS, ids=range(len(REFUSALS)))
def test_other_formats_are_refused_with_their_cause(write, name, content, cause):
    with pytest.raises(PolysemyError, match=cause):
        texts(write(name, content))


def test_a_named_encoding_or_format_is_believed(write):
    assert texts(write("a.txt", "A bank".encode("utf-16-le")), encoding="utf-16-le") == ["A bank"]
    assert texts(write("a.html", "<p>"), format="text") == ["<p>"]


def test_the_text_column_is_found_in_any_case(write):
    path = write("a.csv", "id, TEXT ,Body\n1,one,two\n2,,\n")
    assert texts(path) == ["one", ""]
    assert texts(path, field="body") == ["two", ""]
