import numpy as np

from polysemy import WordVectors
from polysemy.support.arrays import unit
from polysemy.vectors.space import Space


def test_whitening_evens_out_the_axes():
    matrix = np.random.default_rng(0).normal(size=(900, 6)) * [9, 5, 1, 1, 1, 1] + 3
    vectors = WordVectors([f"w{n}" for n in range(900)], matrix)
    space = Space.whitened(vectors, 0.5)
    whitened = (unit(vectors.matrix) - space.mean) @ space.basis
    assert np.allclose((whitened.T * vectors.frequencies) @ whitened, np.eye(6), atol=1e-3)
    assert np.allclose(space[np.array([7, -1])], [unit(whitened[7]), np.zeros(6)], atol=1e-6)


def test_keys_are_kept_as_written_and_found_as_typed():
    vectors = WordVectors(["cafe\u0301", "fine", "red ash", "Oslo"], np.eye(4))
    assert vectors.rows(["Café", "ﬁne", "ＦＩＮＥ", "red_ash", "oslo", "x"]).tolist() == [
        0,
        1,
        1,
        2,
        3,
        -1,
    ]


def test_a_phrase_without_a_vector_is_made_of_its_words(toy_vectors):
    phrase, unknown = Space(toy_vectors).phrases(["Cave ball", "zorp"])
    assert phrase[0] > 0.5 < phrase[1]
    assert not unknown.any()
