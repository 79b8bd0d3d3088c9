import os
import shutil

import numpy as np
import pytest

import polysemy
from polysemy import Document, PolysemyError
from polysemy.dictionary import installed
from polysemy.veclesk.network import Network


def test_senses(wordnet):
    animal, device = wordnet.senses("Mice")
    assert (animal.id, animal.synset, animal.pos) == ("mouse%1:05:00::", "mouse.n.01", "n")
    assert (device.gloss, device.examples) == (
        "a device that moves a cursor on a screen",
        ["click the mouse"],
    )
    assert set(device.related) == {"device", "moves", "cursor", "screen"}
    assert [sense.id for sense in wordnet.senses("gigantic", "ADJ")] == [
        "gigantic%5:00:01:large:00"
    ]


@pytest.mark.parametrize("method", ["default", "lesk", "extended-lesk", "veclesk"])
def test_context_decides(wordnet, method):
    for text, synset in (
        ("the cat hunts mice", "mouse.n.01"),
        ("the screen and its mouse", "mouse.n.02"),
    ):
        tag = wordnet.disambiguate(text, "mouse", method=method)
        assert (tag.sense.synset, bool(tag.clues)) == (synset, True)


def test_first_sense_ignores_the_context(wordnet):
    assert (
        wordnet.disambiguate("screen mouse", "mouse", method="first-sense").sense.synset
        == "mouse.n.01"
    )


def test_raw_text(wordnet):
    tags = wordnet.tag("We saw the ice creams. A can can be larger.", all_words=True)
    assert [(tag.text, tag.sense.word) for tag in tags] == [
        ("saw", "see"), ("ice creams", "ice cream"), ("can", "can"), ("larger", "large"),
    ]  # fmt: skip


def test_endings_count_only_where_the_base_can_take_them(wordnet):
    assert wordnet.disambiguate("the canner and the can", "can").start == 19
    assert wordnet.disambiguate("cater for a cat", "cat").start == 12
    assert wordnet.senses("seed") == []


def test_given_tags_are_used(wordnet):
    assert wordnet.disambiguate("we saw the bird", "saw", pos="NOUN").sense.word == "saw"
    assert wordnet.disambiguate("the cat", "cat", pos="v").sense is None
    document = Document.from_tokens(["we", "saw", "can"], tags=["PRON", "NOUN", "AUX"])
    assert [tag.sense.word for tag in wordnet.tag(document, all_words=True)] == ["saw"]


def test_a_long_document_is_read_in_blocks_like_a_short_one(wordnet, monkeypatch):
    text = "The cat hunts a mouse. A mouse moves the cursor on the screen. " * 60
    blocks = [tag.confidence for tag in wordnet.tag(text)]
    monkeypatch.setattr("polysemy.tagging.gloss_evidence.BLOCK_TOKENS", 10**6)
    assert blocks == pytest.approx([tag.confidence for tag in wordnet.tag(text)], abs=1e-4)


def test_the_network_follows_its_definition(wordnet, cli, tmp_path):
    inventory, network = wordnet.inventory, wordnet.inventory.derived(Network)
    vectors, own = network.vectors[inventory.meaning_of], inventory.row_of("mouse.n.02")
    lemma = network._space.phrases(["mouse"])[0]
    related = (vectors @ lemma > 0.1) & (vectors @ vectors[own] > 0.2)
    related &= inventory.meaning_of != inventory.meaning_of[own]
    found = wordnet.network("mouse.n.02", 0.1, 0.2)
    assert {sense.id for sense, _ in found} == {
        inventory.ids[row] for row in np.flatnonzero(related)
    }
    assert found[0][0].word == "screen"
    wordnet.save(tmp_path / "model")
    cli("export", tmp_path / "model", tmp_path / "out", "--network", "--lemma-threshold=0.1")
    assert "mouse%1:06:00::\tscreen.n.01" in (tmp_path / "out/model.network").read_text()


def test_a_damaged_database_is_named(wordnet_folder, tmp_path):
    folder = shutil.copytree(wordnet_folder, tmp_path / "copy")
    (folder / "data.adv").write_text("00000001 02 r\n")
    with pytest.raises(PolysemyError, match=r"line 1 of data\.adv"):
        polysemy.embed(folder)


def test_offline_the_error_gives_the_fix(bare_machine):
    with pytest.raises(PolysemyError, match="apt install wordnet-base"):
        polysemy.load("wordnet")


def test_a_download_is_verified_and_kept(mirror, wordnet_folder, monkeypatch):
    with pytest.raises(PolysemyError, match="discarded"):
        polysemy.load("wordnet")
    monkeypatch.setattr(installed, "SHA256", installed.digest(wordnet_folder))
    assert polysemy.load("wordnet").senses("mouse")
    monkeypatch.setenv("POLYSEMY_WORDNET_URL", "file:///nowhere")
    assert polysemy.load("wordnet").senses("mouse")


def test_the_cache_is_rebuilt_only_when_the_source_changes(bare_machine, wordnet_folder, tmp_path):
    folder = shutil.copytree(wordnet_folder, tmp_path / "nltk_data/corpora/wordnet")
    polysemy.load("wordnet")
    [manifest] = tmp_path.glob("cache/*/manifest.json")
    os.utime(manifest, (0, 0))
    polysemy.load("wordnet")
    assert manifest.stat().st_mtime == 0
    (folder / "data.adv").write_text("00000001 02 r 01 fast 0 000 | at speed\n")
    assert polysemy.load("wordnet").senses("fast")[0].gloss == "at speed"


def test_an_open_multilingual_wordnet(wordnet_folder, write, monkeypatch, starter):
    monkeypatch.setenv("WNSEARCHDIR", str(wordnet_folder))
    rows = [
        "# Test\tspa",
        "00000001-n\tlemma\tratón",
        "00000002-n\tspa:lemma\tratón",
        "00000003-n\tlemma\trat",
        "00000004-n\tlemma\tlaptop",
    ]
    path = write("wn.tab", "\n".join(rows))
    model = polysemy.embed(path, vectors=starter)
    assert model.disambiguate("el Ratón del laptop", "ratón").sense.synset == "mouse.n.02"
