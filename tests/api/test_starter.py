import os
import subprocess
import sys

import pytest

import polysemy
from polysemy import PolysemyError
from polysemy.storage.fitted import STARTER


@pytest.mark.parametrize(
    ("word", "text", "related"),
    [
        ("mouse", "Click the mouse button", "keyboard"),
        ("mouse", "The owl caught two mice", "animals"),
        ("bank", "The bank raised its interest rate", "loans"),
        ("bank", "We rowed to the far bank", "river"),
        ("apple", "She peeled an apple", "fruit"),
        ("apple", "She bought an Apple laptop", "microsoft"),
        ("java", "The server runs Java", "javascript"),
        ("java", "A volcano erupted on Java", "indonesia"),
        ("plant", "The plant has yellow flowers", "species"),
        ("plant", "The plant builds trucks", "factory"),
    ],
)
def test_everyday_sentences(starter, word, text, related):
    assert related in list(starter.disambiguate(text, word).sense.related)[:10]


@pytest.mark.parametrize(
    ("word", "text", "label"),
    [
        ("python", "A python had wrapped itself around the branch", "snake"),
        ("python", "The backend is written in Python", "language"),
        ("key", "I left my keys in the front door", "lock"),
        ("match", "He lit the stove with a match", "fire"),
        ("tab", "Close that tab and reload the website", "browser"),
    ],
)
@pytest.mark.parametrize("method", ["default", "contextual"])
def test_labels_name_everyday_and_modern_meanings(starter, word, text, label, method):
    if method == "contextual":
        pytest.importorskip("onnxruntime")
    assert label in starter.disambiguate(text, word, method=method).sense.label


def test_a_meaning_that_survives_keeps_its_id(starter):
    assert starter.disambiguate("Click the mouse button", "mouse").sense.id == "mouse#1"
    assert starter.disambiguate("The owl caught two mice", "mouse").sense.id == "mouse#3"
    assert "mouse#2" in starter.edits.retired


def test_definitions_come_from_an_installed_wordnet(wordnet_folder):
    code = "import polysemy; print([sense.gloss for sense in polysemy.load().senses('mouse')])"
    environment = os.environ | {"WNSEARCHDIR": str(wordnet_folder)}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert b"a small furry animal with a long tail" in output


def test_a_meaning_that_is_missing_gets_no_sense(starter):
    text = "He moored the boat at the muddy bank of the river."
    [money] = [sense for sense in starter.senses("bank") if sense.id == "bank#1"]
    [tag] = starter.tag(text, word="bank")
    assert tag.status == "sense"
    finance = polysemy.induce([f"The bank lent us {n} dollars." for n in range(60)])
    assert [sense.label for sense in finance.senses("bank")] == [money.label]
    assert finance.disambiguate(text, "bank").status == "none"


def test_similar_senses(starter):
    river = starter.disambiguate("the bank of the river", "bank").sense
    similar = starter.similar(river.id, 20)
    assert len(similar) == 20
    assert any(sense.word in ("river", "shore", "tributary") for sense, _ in similar)
    with pytest.raises(PolysemyError, match="Try: bank#1"):
        starter.similar("bank")


def test_it_is_small_and_holds_no_corpus_text(starter):
    assert sum(file.stat().st_size for file in STARTER.iterdir()) <= 45_000_000
    assert not any(starter.inventory.meanings.examples)
    assert not any(word.startswith(("formula_", "codice_")) for word in starter.vectors.words)


def test_tagging_imports_nothing_heavy():
    code = (
        "import sys; from polysemy.cli import main; main(['tag', 'the mouse']);"
        "assert not {'numba', 'gensim', 'torch', 'onnxruntime'} & set(sys.modules)"
    )
    assert (
        b"mouse#"
        in subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout
    )
