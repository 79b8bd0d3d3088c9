import shutil

from polysemy.dictionary.wordnet import read_wordnet


def test_satellites_are_numbered_among_satellites_and_heads_among_all(wordnet_folder, tmp_path):
    folder = shutil.copytree(wordnet_folder, tmp_path / "copy")
    (folder / "data.adj").write_text(
        "00000001 00 s 01 large 0 001 & 00000002 a 0000 | generous\n"
        "00000002 00 a 01 large 1 000 | above the usual size\n"
        "00000003 00 s 01 large 2 001 & 00000002 a 0000 | broad in scope\n"
    )
    (folder / "index.adj").write_text("large a 3 0 3 0 00000001 00000002 00000003\n")
    dictionary, _ = read_wordnet(folder)
    names = [concept.name for concept in dictionary.concepts if concept.lemmas == ["large"]]
    assert names == ["large.s.01", "large.a.02", "large.s.02"]
