import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import polysemy
from polysemy.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

SYLLABLES = [consonant + vowel for consonant, vowel in product("dfgklmnprstvz", "aiou")]


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("POLYSEMY_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("POLYSEMY_WORDNET_URL", "file:///nowhere")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(capsys):
    """Runs the command; gives its output, or its message if it is meant to fail."""

    def cli(*arguments, fails=False):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        return err if fails else out

    return cli


@pytest.fixture(scope="session")
def starter():
    return polysemy.load()


@pytest.fixture(scope="session")
def toy_vectors():
    words = {
        "cave": [0, 1, 0], "wings": [0.1, 1, 0], "night": [0, 0.8, 0.3], "café": [0, 0.9, 0.1],
        "ball": [1, 0, 0], "swing": [1, 0.1, 0], "hit": [0.8, 0, 0.3], "bat": [0.7, 0.7, 0],
        "the": [0.1, 0.1, 1],
    }  # fmt: skip
    matrix = np.array(list(words.values()))
    return polysemy.WordVectors(list(words), matrix, contexts=matrix.astype("f"))


@pytest.fixture(scope="session")
def toy_clusters(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "clusters.tsv"
    path.write_text(
        "bat\t1\tball:1, swing:1, hit:0.5\nbat\t2\tcave:1, wings:1\n"
        "fruit_bat\t1\tcave:1, night:1\nfruit_bat\t2\tball:1\ncave\t1\tnight:1\n"
    )
    return path


@pytest.fixture(scope="session")
def toy(toy_vectors, toy_clusters):
    """bat#1 is for sport, with prior 0.6, and bat#2 is the animal."""
    return polysemy.induce(vectors=toy_vectors, inventory=toy_clusters)


@pytest.fixture(scope="session")
def topics():
    """Forty topics of twelve made-up words."""
    return [[f"{first}{second}x" for second in SYLLABLES[:12]] for first in SYLLABLES[:40]]


@pytest.fixture(scope="session")
def corpus(topics, tmp_path_factory):
    """Lines on one topic each. "bat" belongs to the first and, half as often, to the second."""
    dice = random.Random(0)
    lines = []
    for number in range(12_000):
        topic = number % len(topics)
        words = dice.choices(topics[topic], k=12)
        if topic == 0 or (topic == 1 and dice.random() < 0.5):
            words.insert(dice.randrange(12), "bat")
        lines.append(" ".join(words) + ".\n")
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text("".join(lines))
    return path


@pytest.fixture(scope="session")
def small():
    """Settings that suit `corpus`."""
    return {"dimensions": 32, "sample": 0, "epochs": 4, "neighbours": 24, "edges": 5, "workers": 1}


@pytest.fixture(scope="session")
def induced(corpus, small):
    return polysemy.induce(corpus, **small)


@pytest.fixture(scope="session")
def wordnet_folder(tmp_path_factory):
    """A WordNet database of a few synsets."""
    files = {
        "data.noun": """  1 A licence comes first.
00000001 05 n 01 mouse 0 001 @ 00000003 n 0000 | a small furry animal with a long tail; "a mouse ate the cheese"
00000002 06 n 02 mouse 0 computer_mouse 0 001 @ 00000004 n 0000 | a device that moves a cursor on a screen; "click the mouse"
00000003 05 n 01 rodent 0 000 | a gnawing animal such as a rat that cats hunt
00000004 06 n 01 device 0 000 | hardware for a computer, such as a keyboard
00000005 13 n 01 ice_cream 0 000 | a frozen dessert
00000006 06 n 01 saw 0 000 | a tool with teeth for cutting wood; "he sharpened the saw"; "a saw is sharp"
00000007 06 n 02 can 0 tin 0 000 | a metal box for food
00000008 18 n 01 cat 0 000 | a furry animal that hunts
00000009 06 n 01 screen 0 000 | the display of a computer that shows the cursor
""",
        "data.verb": """00000001 39 v 01 see 0 000 01 + 08 00 | perceive with the eyes; "we saw the bird"; "they saw a ship"
""",
        "data.adj": """00000001 00 a 01 large 0 001 & 00000002 s 0000 | above the usual size
00000002 00 s 01 gigantic(a) 1 001 & 00000001 a 0000 | very large
""",
        "data.adv": "00000001 02 r 01 fast 0 000 | quickly\n",
        "index.noun": """mouse n 2 1 @ 2 1 00000001 00000002
computer_mouse n 1 0 1 0 00000002
rodent n 1 0 1 0 00000003
device n 1 0 1 0 00000004
ice_cream n 1 0 1 0 00000005
saw n 1 0 1 0 00000006
can n 1 0 1 0 00000007
tin n 1 0 1 0 00000007
cat n 1 0 1 0 00000008
screen n 1 0 1 0 00000009
""",
        "index.verb": "see v 1 0 1 0 00000001\n",
        "index.adj": "large a 1 0 1 0 00000001\ngigantic a 1 0 1 0 00000002\n",
        "index.adv": "fast r 1 0 1 0 00000001\n",
        "noun.exc": "mice mouse\n",
        "verb.exc": "saw see\nseed seed\n",
        "cntlist.rev": "mouse%1:05:00:: 1 2\nsee%2:39:00:: 1 9\n",
    }
    folder = tmp_path_factory.mktemp("wordnet")
    for name, content in files.items():
        (folder / name).write_text(content)
    return folder


@pytest.fixture(scope="session")
def wordnet(wordnet_folder, starter):
    return polysemy.embed(wordnet_folder, vectors=starter)


@pytest.fixture(scope="session")
def princeton():
    """The real WordNet, whose synsets the shipped networks know. `.ci/run` installs it."""
    folder = Path("/usr/share/wordnet")
    if not folder.is_dir():
        pytest.skip("needs Debian's wordnet-base")
    return polysemy.embed(folder)
