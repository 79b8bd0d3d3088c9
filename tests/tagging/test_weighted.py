"""Each kind of evidence in the default method for induced senses."""

from dataclasses import replace

import numpy as np
import pytest

import polysemy
from polysemy.senses.parts import Entry, Meanings
from polysemy.tagging.weighted import WeightedContext
from polysemy.vectors.space import Space


def model_of(counts=(1, 1), priors=(1, 1), capitalised=(0.5, 0.5), **settings):
    """Two senses of "bat": the first lies along "ball", and the second along "cave"."""
    vectors = polysemy.WordVectors(["ball", "cave"], np.eye(2), np.array(counts))
    entries = [
        Entry("bat", id, row, priors[row], capitalised=capitalised[row])
        for row, id in enumerate(["club", "animal"])
    ]
    inventory = polysemy.Inventory.of(entries, Meanings(vectors=np.eye(2, dtype="f")))
    return polysemy.SenseModel(
        replace(inventory, space=Space(vectors)), WeightedContext(**settings)
    )


def animal(model, text, **options):
    return model.disambiguate(text, "bat", **options).scores["animal"]


def test_the_context_decides():
    assert animal(model_of(), "ball bat") < 0.5 < animal(model_of(), "cave bat")


def test_the_nearer_word_counts_more():
    assert animal(model_of(), "ball and then cave bat") > 0.6


def test_the_rarer_word_counts_more():
    assert animal(model_of(counts=(99, 1)), "ball bat cave") > 0.6


def test_the_window_ends_the_context():
    assert animal(model_of(), "cave and bat", window=1) == pytest.approx(0.5)


def test_the_prior_breaks_a_tie():
    assert animal(model_of(priors=(1, 4)), "ball bat cave") > 0.6


def test_the_first_sense_ignores_the_context():
    assert animal(model_of(priors=(1, 4)), "ball bat", method="first-sense") == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("See the Bat", 0.9), ("See the bat", 0.1), ("See. Bat", 0.5), ("see the bat", 0.5)],
)
def test_case_counts_where_the_writer_had_a_choice(text, expected):
    assert animal(model_of(capitalised=(0.1, 0.9)), text) == pytest.approx(expected)


def test_the_projection_tells_left_from_right():
    projection = np.zeros((6, 2), "f")
    projection[2, 1] = 1  # "ball" on the left predicts the animal
    projection[4, 0] = 1  # and on the right, the club
    model = model_of(projection=projection)
    assert animal(model, "bat ball") < 0.5 < animal(model, "ball bat")
    assert [clue.start for clue in model.disambiguate("ball bat cave", "bat").clues] == [0]


def test_calibration_softens_the_scores():
    plain = animal(model_of(sharpness=1, doubt=0, calibration=1), "cave bat")
    assert 0.5 < animal(model_of(sharpness=1, doubt=0), "cave bat") < plain - 0.01


def test_some_doubt_remains_whatever_the_context():
    assert animal(model_of(doubt=0), "cave bat") > 0.99
    assert animal(model_of(), "cave bat") < 0.95
