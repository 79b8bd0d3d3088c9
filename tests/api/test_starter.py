import subprocess
import sys

import pytest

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


def test_similar_senses(starter):
    river = starter.disambiguate("the bank of the river", "bank").sense
    similar = starter.similar(river.id, 20)
    assert len(similar) == 20
    assert any(sense.word in ("river", "shore", "tributary") for sense, _ in similar)
    with pytest.raises(PolysemyError, match="Try: bank#1"):
        starter.similar("bank")


def test_it_is_small_and_holds_no_corpus_text(starter):
    assert sum(file.stat().st_size for file in STARTER.iterdir()) <= 30_000_000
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
