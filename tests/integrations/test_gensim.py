import numpy as np
import pytest


def test_keyed_vectors_agree_with_the_model(starter):
    keyed = starter.to_gensim()
    sense = starter.senses("mouse")[0]
    assert len(keyed) == starter.info()["senses"]
    assert np.array_equal(keyed[sense.key], sense.vector)
    assert dict(keyed.most_similar(sense.key, topn=5)) == pytest.approx(
        {other.key: cosine for other, cosine in starter.similar(sense, 5)}, abs=1e-5
    )


def test_dictionary_senses_survive_gensims_files(wordnet, tmp_path):
    keyed = wordnet.to_gensim()
    [sense] = wordnet.senses("ice cream")
    keyed.save_word2vec_format(tmp_path / "senses.txt")
    assert np.allclose(keyed.load_word2vec_format(tmp_path / "senses.txt")[sense.key], sense.vector)
