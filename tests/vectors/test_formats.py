import gzip
import warnings
import zipfile

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from hypothesis import given
from hypothesis import strategies as st

from polysemy import PolysemyError, PolysemyWarning, WordVectors


def read(path):
    vectors = WordVectors.read(path)
    return {word: vectors[word].tolist() for word in vectors.words}


def binary(rows, end=b""):
    records = (key + b" " + np.array(row, "<f4").tobytes() + end for key, row in rows)
    return f"{len(rows)} 2\n".encode() + b"".join(records)


@pytest.mark.parametrize(
    "content",
    [
        "2 2\nash 1 2\nyew 0.5 -1\n",
        "ash 1 2\nyew 0.5 -1",
        "\ufeff2 2\r\nash 1 2 \r\nyew  5e-1   -1 \r\n\r\n",
        "ash\t1\t2\ryew\t0.5 -1\r",
        binary([(b"ash", [1, 2]), (b"yew", [0.5, -1])]),
        binary([(b"ash", [1, 2]), (b"yew", [0.5, -1])], b"\n"),
    ],
)
@pytest.mark.parametrize("compressed", [False, True])
def test_layouts(write, content, compressed):
    raw = content if isinstance(content, bytes) else content.encode()
    path = write("v.gz", gzip.compress(raw)) if compressed else write("v", raw)
    assert read(path) == {"ash": [1, 2], "yew": [0.5, -1]}


@pytest.mark.parametrize("header", ["", "8 2\n"])
def test_odd_keys(write, header):
    keys = ["null", "red ash", "area 51", "a\u00a0b", "\u00a0", "C#", "1,5:2", "\u2028"]
    assert list(read(write("v", header + "".join(f"{key} 1 2\n" for key in keys)))) == keys


@pytest.mark.parametrize(
    "row", ["ash 3 4", "nil 0 0", "bad nan 1", "big 1e99 1", "short 1", "  1 2", "x 1 y"]
)
def test_a_bad_row_is_reported_and_the_rest_load(write, row):
    with pytest.warns(PolysemyWarning, match="line 3"):
        found = read(write("v", f"3 2\nash 1 2\n{row}\nyew 5 6\n"))
    assert found == {"ash": [1, 2], "yew": [5, 6]}


def test_half_a_character_does_not_shadow_a_word(write):
    with pytest.warns(PolysemyWarning, match="record 1"):
        assert read(write("v", binary([(b"ol\xc3", [1, 1]), (b"ol", [2, 2])]))) == {"ol": [2, 2]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1000000000 2\nash 1 2\n", "1,000,000,000 rows and there are 1"),
        ("1 2\nash 1 2\nyew 3 4\n", "1 rows and there are 2"),
        ("1 3\nash 1 2\n", "3 dimensions"),
        (binary([(b"ash", [1, 2]), (b"yew", [3, 4])])[:-2], "2 rows and there are 1"),
        ("", "no word vectors"),
        ("just some words\n", "no word vectors"),
    ],
)
def test_refusals(write, content, message):
    with pytest.raises(PolysemyError, match=message):
        read(write("v", content))


@pytest.mark.parametrize("is_binary", [False, True])
def test_agrees_with_gensim(tmp_path, is_binary):
    theirs = KeyedVectors(7)
    theirs.add_vectors(
        [f"é{n}" for n in range(5_000)], np.random.default_rng(0).normal(size=(5_000, 7))
    )
    theirs.save_word2vec_format(tmp_path / "v", binary=is_binary)
    ours = WordVectors.read(tmp_path / "v")
    assert ours.words == theirs.index_to_key
    assert np.array_equal(ours.matrix, theirs.vectors)


@given(st.sampled_from([b"", b"2 2\n"]), st.binary() | st.text("ab 1.-e\n\r\t").map(str.encode))
def test_anything_is_read_or_refused(tmp_path_factory, header, content):
    (path := tmp_path_factory.mktemp("fuzz") / "v").write_bytes(header + content)
    try:
        with warnings.catch_warnings(action="ignore", category=PolysemyWarning):
            assert np.isfinite(WordVectors.read(path).matrix).all()
    except PolysemyError as error:
        assert str(error)


def test_an_undecodable_word_costs_only_its_row(write):
    with pytest.warns(PolysemyWarning, match=r"another encoding \(line 2\)"):
        found = read(write("v", b"ash 1 2\nol\xc3 3 4\nyew 5 6\n"))
    assert found == {"ash": [1, 2], "yew": [5, 6]}


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_a_file_in_another_encoding_is_refused_until_that_is_named(write, encoding):
    path = write("v", "дуб 1 2\nтис 3 4\nash 5 6\n".encode(encoding))
    with pytest.raises(PolysemyError, match="--encoding"):
        read(path)
    assert WordVectors.read(path, encoding).words == ["дуб", "тис", "ash"]


def test_gensims_and_fasttexts_own_files_are_named(tmp_path):
    model = FastText([["ash", "yew"]], vector_size=4, min_count=1, bucket=10, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    model.wv.save(str(tmp_path / "model.kv"))
    np.save(tmp_path / "model.npy", model.wv.vectors)
    causes = {"model.bin": "fastText model", "model.kv": "a pickle", "model.npy": "NumPy array"}
    for name, cause in causes.items():
        with pytest.raises(PolysemyError, match=cause):
            read(tmp_path / name)


def test_archives_are_named(write, tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("glove.txt", "ash 1 2\nyew 3 4\n")
    with pytest.raises(PolysemyError, match="zip archive"):
        read(tmp_path / "glove.zip")
    with pytest.raises(PolysemyError, match="gzip"):
        read(write("v.txt", gzip.compress(b"ash 1 2\n")))
