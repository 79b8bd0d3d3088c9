import numpy as np
import pytest

import polysemy
from polysemy import WordVectors


@pytest.fixture
def model(write):
    """The word vectors favour one sense where the context vectors favour the other."""
    words = {"ball": [1, 0], "cave": [0, 1], "hit": [0.8, 0.6], "bat": [1, 1]}
    matrix = np.array(list(words.values()), np.float32)
    vectors = WordVectors(list(words), matrix, contexts=matrix[:, ::-1].copy())
    clusters = write("c", "bat\t1\tball\nbat\t2\tcave\n")
    return polysemy.induce(vectors=vectors, inventory=clusters, preset="thesis")


@pytest.mark.parametrize(
    ("method", "chosen"), [("similarity", ["bat#1", "bat#2"]), ("probability", ["bat#2", "bat#1"])]
)
def test_each_strategy_reads_its_own_vectors(model, method, chosen):
    tags = [model.disambiguate(text, "bat", method=method) for text in ("ball bat", "cave bat")]
    assert [tag.sense.id for tag in tags] == chosen


def test_the_filter_keeps_the_most_telling_word(model):
    text = "hit " * 8 + "cave bat"
    assert model.disambiguate(text, "bat", keep=0).sense.id == "bat#1"
    assert model.disambiguate(text, "bat", keep=1).sense.id == "bat#2"
