import numpy as np
import pytest


def test_each_other_synset_is_listed_once_under_the_word_that_names_it(wordnet):
    synsets = {sense.synset for word in wordnet.inventory for sense in wordnet.senses(word)}
    similar = [sense for sense, _ in wordnet.similar("mouse.n.02", 100)]
    assert sorted(sense.synset for sense in similar) == sorted(synsets - {"mouse.n.02"})

    words = {sense.synset: sense.word for sense, _ in wordnet.similar("cat.n.01", 100)}
    assert words["mouse.n.02"] == "mouse"  # and not "computer mouse", which sorts first


def test_the_nearest_come_first_with_their_cosines(wordnet):
    [cat] = wordnet.senses("cat")
    everything = wordnet.similar(cat, 100)
    assert wordnet.similar(cat, 3) == everything[:3]
    cosines = [cosine for _, cosine in everything]
    assert cosines == sorted(cosines, reverse=True)
    for sense, cosine in everything:
        lengths = np.linalg.norm(cat.vector) * np.linalg.norm(sense.vector)
        assert cosine == pytest.approx(cat.vector @ sense.vector / lengths, abs=1e-5)
