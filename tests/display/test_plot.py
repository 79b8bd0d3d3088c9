import re
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import polysemy
from polysemy.display.layout import arrange


def clusters(picture):
    root = ElementTree.fromstring(picture.svg)
    return {g.get("data-of"): list(g) for g in root.iterfind(".//*[@class='cluster']")}


def word_of(node):
    return node.findtext("{*}text")


def test_each_sense_has_its_own_colour_and_words(starter):
    drawn, senses = clusters(starter.plot("mouse")), starter.senses("mouse")
    assert list(drawn) == [sense.id for sense in senses]
    colours = [
        {node.find("*[@class='tint']").get("stroke") for node in nodes} for nodes in drawn.values()
    ]
    assert all(len(own) == 1 for own in colours) and len(set.union(*colours)) == len(senses)
    for sense in senses:
        assert set(map(word_of, drawn[sense.id])) <= sense.related.keys()
    assert starter.plot("mouse")._repr_svg_() == starter.plot("mouse").svg


@pytest.mark.parametrize("width", [280, 720, 1600])
@pytest.mark.parametrize("word", ["bank", "set", "representation"])
def test_labels_stay_apart_and_inside(starter, word, width):
    nodes = [node for nodes in clusters(starter.plot(word, width=width)).values() for node in nodes]
    centres = np.array([re.findall(r"[-\d.]+", node.get("transform")) for node in nodes], float)
    sizes = np.array(
        [[n.find("{*}rect").get(side) for side in ("width", "height")] for n in nodes], float
    )
    assert len(nodes) > 10
    assert (np.abs(centres[:, 0]) + sizes[:, 0] / 2 <= width / 2).all()
    for one, other in combinations(range(len(nodes)), 2):
        assert (np.abs(centres[one] - centres[other]) >= (sizes[one] + sizes[other]) / 2).any()


def test_a_label_without_room_is_left_out():
    boxes, no_edges = np.array([[90.0, 20]] * 9), np.zeros((0, 2), int)
    centres = arrange(np.zeros(9, int), no_edges, boxes, np.array([40, 20]), np.array([120, 140]))
    assert 0 < np.isnan(centres[:, 0]).sum() < 9


def test_dictionary_senses_show_their_generated_network():
    definitions = {
        "dog": "a pet animal that barks", "puppy": "a young dog, a pet animal", "hound": "a dog, an animal that hunts",
        "terrier": "a small pet dog", "cat": "a pet animal", "tax": "money paid to the government",
    }  # fmt: skip
    model = polysemy.embed({"word": word, "definition": text} for word, text in definitions.items())
    network = [sense.id for sense, _ in model.network("dog#1")]
    assert len(network) >= 3
    assert [node.get("data-sense") for node in clusters(model.plot("dog"))["dog#1"]] == network
    assert set(map(word_of, clusters(model.plot("tax"))["tax#1"])) >= {"money", "government"}


def test_many_senses_and_markup(toy_vectors):
    word, markup = "<b>&", '</text><script a="\x01">'
    rows = [
        {"word": word, "definition": f"{markup} cave {n}", "id": f"{markup}{n}"} for n in range(11)
    ]
    model = polysemy.embed(rows, vectors=toy_vectors)
    root = ElementTree.fromstring(model.plot(word).svg)
    text = "".join(root.itertext())
    assert word in text and "</text><script" in text and "3 more not drawn" in text
    assert root.find(".//{*}script") is None
    assert len(clusters(model.plot(word, sense=model.senses(word)[10].id))) == 1


def test_a_model_of_a_few_words(toy):
    assert set(map(word_of, clusters(toy.plot("bat"))["bat#2"])) == {"cave", "wings"}
    assert list(map(word_of, clusters(toy.plot("cave"))["cave#1"])) == ["night"]


@pytest.mark.parametrize(
    ("word", "options", "cause"),
    [
        ("zzzzqx", {}, "no senses"),
        ("bat", {"sense": "cave#1"}, "bat#1"),
        ("bat", {"width": 5}, "280"),
    ],
)
def test_mistakes(toy, word, options, cause):
    with pytest.raises(polysemy.PolysemyError, match=cause):
        toy.plot(word, **options)


def test_the_command_writes_only_svg_files(cli, toy, tmp_path):
    toy.save(model := tmp_path / "model")
    assert "bat#2" in cli("senses", "bat", "-m", model, "--plot", tmp_path / "bat.svg")
    assert (tmp_path / "bat.svg").read_text("utf-8") == toy.plot("bat").svg
    assert ".svg" in cli(
        "senses", "bat", "-m", model, "--plot", model / "manifest.json", fails=True
    )
    assert "Cannot write" in cli(
        "senses", "bat", "-m", model, "--plot", tmp_path / "no/x.svg", fails=True
    )


def test_drawing_does_not_wait_for_numba():
    script = "import polysemy, sys; polysemy.load().plot('mouse'); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
