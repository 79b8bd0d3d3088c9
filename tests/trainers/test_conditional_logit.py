import numpy as np
import pytest

from training.conditional_logit import Choices, fit


def test_fitting_recovers_the_weights_that_made_the_choices():
    dice = np.random.default_rng(0)
    features = dice.normal(size=(4_000, 3, 2)) * [1, 10]  # (targets, candidates, features)
    utilities = features @ [2, -0.1] + dice.gumbel(size=(4_000, 3))
    is_right = utilities == utilities.max(axis=1, keepdims=True)
    bounds = np.arange(0, is_right.size + 1, 3)
    choices = Choices(("near", "far"), features.reshape(-1, 2), is_right.ravel(), bounds)
    assert fit(choices, ["far", "near"]) == pytest.approx({"near": 2, "far": -0.1}, rel=0.1)
