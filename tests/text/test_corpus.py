import gzip
import lzma
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy import Document, PolysemyError
from polysemy.text import corpus as corpus_module
from polysemy.text.corpus import Corpus, documents_in
from polysemy.text.pairs import count_pairs
from polysemy.text.phrases import join_phrases


def texts(source, **options):
    return [document.text for document in documents_in(source, **options)]


def tokens(corpus):
    return [corpus.forms[id] for id in corpus.ids]


def test_folders_are_read_in_order_whatever_the_compression(write, tmp_path):
    write("a.txt.gz", gzip.compress("\ufeffone\r\ntwo\r".encode()))
    write("b/c.jsonl.xz", lzma.compress(b'{"text": "three"}\n\n'))
    write(".hidden", "no")
    assert texts(tmp_path) == ["one", "two", "three"]


def test_a_list_of_sentences_is_text_and_a_list_of_names_is_files(write):
    assert texts(["one two", "three"]) == ["one two", "three"]
    assert texts([["one", "two"]]) == ["one two"]
    name = str(write("a.txt", "four"))
    assert texts([name]) == ["four"]
    with pytest.raises(PolysemyError, match="my typo"):
        texts([name, "my typo.txt"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "café".encode("cp1252"), "--encoding"),
        ("a.txt", "text".encode("utf-16"), "--encoding"),
        ("a.txt.gz", gzip.compress(b"words " * 99)[:-9], "Cannot read"),
        ("a.jsonl", '{"text": "a"}\n{"text"', "line 2"),
        ("a.jsonl", '{"body": "a"}', "--field"),
        ("a.conllu", "not a tree\n", "CoNLL-U"),
    ],
)
def test_bad_files_are_named(write, name, content, message):
    with pytest.raises(PolysemyError, match=message):
        texts(write(name, content))


def test_a_long_line_is_cut_into_passages_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus_module, "BLOCK", 1_000)
    corpus = Corpus.spool([Document("Word word. " * 9_000)], tmp_path)
    words, counts, _ = corpus.vocabulary(lowercase=True, min_count=1)
    assert dict(zip(words, counts, strict=True)) == {"word": 18_000, ".": 9_000}
    assert np.diff(corpus.breaks).max() < 10_000
    assert all(ids[-1] == 0 for _, ids in corpus.blocks())


def test_ignored_tokens_are_left_out(tmp_path):
    corpus = Corpus.spool([Document("so formula_1 holds")], tmp_path, r"formula_\d+")
    assert tokens(corpus) == ["so", "holds", "\n"]


@given(st.lists(st.lists(st.tuples(st.integers(0, 2**62), st.integers(0, 3)), max_size=9)))
def test_sharded_counts_match_a_counter(tmp_path_factory, batches):
    events = [tuple(np.array(batch * 2, np.int64).reshape(-1, 2).T) for batch in batches]
    shards = count_pairs(events, 20_000_000, tmp_path_factory.mktemp("pairs"), tuple)
    found = {(k, v): n for shard in shards for k, v, n in zip(*shard, strict=True)}
    assert found == Counter(pair for batch in batches for pair in batch * 2)


def test_phrases_are_joined(tmp_path, topics):
    words = [word for topic in topics[:4] for word in topic]
    lines = [Document(f"{a} New York City {b}") for a in words[:20] for b in words[20:]]
    corpus = Corpus.spool(lines, tmp_path)
    joined = join_phrases(corpus, {"min_count": 5, "phrase_threshold": 0.7})
    assert tokens(joined)[:4] == [words[0], "New_York_City", words[20], "\n"]
