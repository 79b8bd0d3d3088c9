import pytest

from polysemy import PolysemyError
from polysemy.support.files import files_in, kind_of, numbered_lines


@pytest.mark.parametrize(("name", "cause"), [("a.txt.zst", "Zstandard"), ("a.LZ4", "LZ4")])
def test_other_compressions_are_refused_by_name(write, name, cause):
    with pytest.raises(PolysemyError, match=cause):
        list(numbered_lines(write(name, b"\x28\xb5\x2f\xfd")))


def test_the_kind_is_under_the_compression():
    assert kind_of("news.2020.JSONL.gz") == ".jsonl"
    assert kind_of("news.gz") == ""


def test_a_folder_gives_its_visible_files_in_order(write, tmp_path):
    for name in ["b.txt", "a/z.txt", ".git/config", "a/.hidden"]:
        write(name, "")
    assert files_in(tmp_path) == [tmp_path / "a/z.txt", tmp_path / "b.txt"]
