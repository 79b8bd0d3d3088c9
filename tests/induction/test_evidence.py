"""Each stage of the default pipeline, on data that nothing else could get right."""

import random

import numpy as np
import pytest

import polysemy
from polysemy import Document, Inventory, WordVectors
from polysemy.induction.refinement import GRANULARITIES, Contexts, Mixture, simplify
from polysemy.induction.uses import Uses
from polysemy.support.arrays import unit
from polysemy.text.corpus import Corpus
from polysemy.vectors.space import Space

AXES = np.eye(48, dtype=np.float32)


def around(centre, count, noise=0.04, seed=0):
    scatter = np.random.default_rng(seed).normal(0, noise, (count, len(AXES)))
    return unit(centre + scatter).astype(np.float32)


def planted(topics, bat):
    """Vectors with an axis for each topic. They are too few to be whitened."""
    words = ["bat"]
    rows = [unit(bat)[None]]
    for axis, topic in enumerate(topics[:20]):
        words += topic
        rows.append(around(AXES[axis], len(topic), seed=axis))
    return WordVectors(words, np.vstack(rows), np.full(len(words), 100))


def topics_of_bat(model):
    return [int(sense.vector.argmax()) for sense in model.senses("bat")]


def lines_about(topic, count, word="bat"):
    dice = random.Random(topic[0])
    return [
        " ".join([*dice.choices(topic, k=5), word, *dice.choices(topic, k=5)]) for _ in range(count)
    ]


def test_seeds_are_the_clusters_of_a_words_neighbours(topics):
    vectors = planted(topics, AXES[0] + AXES[1])
    model = polysemy.induce(vectors=vectors, neighbours=24, edges=5)
    assert sorted(topics_of_bat(model)) == [0, 1]
    assert [sense.prior for sense in model.senses("bat")] == pytest.approx([0.5, 0.5])


def test_the_residual_search_finds_a_sense_beyond_the_nearest_neighbours(topics):
    vectors = planted(topics, AXES[0] + 0.5 * AXES[1])
    model = polysemy.induce(vectors=vectors, neighbours=12, edges=11)
    assert topics_of_bat(model) == [0, 1]


def test_stray_uses_seed_a_sense_that_the_neighbours_miss(topics):
    vectors = planted(topics, AXES[0] + 0.18 * AXES[1])  # too faint for a seed
    lines = lines_about(topics[0], 300) + lines_about(topics[1], 100)
    for topic in topics[:20]:
        lines += lines_about(topic, 200, word="")
    model = polysemy.induce(iter(lines), vectors=vectors, neighbours=12, edges=11)
    assert topics_of_bat(model) == [0, 1]
    assert model.senses("bat")[1].prior == pytest.approx(0.25, abs=0.02)


def test_the_projection_learns_what_a_context_predicts(topics, write):
    """Words of topic 2 stand only beside those of topic 0, and 3 beside 1; none are alike."""
    dice = random.Random(0)
    lines = [
        f"{dice.choice(topics[2 + side])} {dice.choice(topics[side])}" for side in [0, 1] * 2_000
    ]
    clusters = write("c", f"bat\t1\t{', '.join(topics[0])}\nbat\t2\t{', '.join(topics[1])}\n")
    vectors = planted(topics, AXES[0] + AXES[1])
    model = polysemy.induce(iter(lines), vectors=vectors, inventory=clusters)
    for topic, id in (topics[2], "bat#1"), (topics[3], "bat#2"):
        tags = [model.disambiguate(f"{word} bat", "bat") for word in topic]
        assert {tag.sense.id for tag in tags} == {id}
        assert min(tag.confidence for tag in tags) > 0.75


def mixture_of(seeds, priors):
    seeds = np.array(seeds, np.float32)
    capitalised = np.full(len(seeds), 0.5, np.float32)
    return Mixture(unit(seeds.sum(0)), seeds, seeds.copy(), np.array(priors, "f"), capitalised)


def simplified(mixture, uses):
    contexts = Contexts(uses, uses, np.zeros(len(uses), np.float32))
    simplify(mixture, contexts, around(AXES[9], 100), GRANULARITIES["medium"])
    return mixture


def test_senses_that_are_alike_are_merged():
    twins = [unit(AXES[0] + 0.5 * AXES[1]), unit(AXES[0] - 0.5 * AXES[1])]
    uses = np.vstack([around(twins[0], 100), around(twins[1], 100), around(AXES[2], 100)])
    mixture = simplified(mixture_of([*twins, AXES[2]], [0.4, 0.3, 0.3]), uses)
    assert mixture.priors == pytest.approx([2 / 3, 1 / 3], abs=0.02)
    assert mixture.seeds[0] @ AXES[0] > 0.99


def test_a_sense_with_too_few_uses_is_dropped():
    uses = np.vstack([around(AXES[0], 100), around(AXES[1], 50), around(AXES[2], 4)])
    mixture = simplified(mixture_of(AXES[:3], [0.2, 0.2, 0.6]), uses)
    assert mixture.vectors.argmax(1).tolist() == [0, 1]


def test_case_decides_where_the_context_does_not():
    mixture = mixture_of(AXES[:2], [0.5, 0.5])
    neutral = around(AXES[5], 2, noise=0)
    uses = np.vstack([around(AXES[0], 50), around(AXES[1], 50), neutral])
    cases = np.array([1] * 50 + [-1] * 50 + [1, -1], np.float32)
    memberships = mixture.fit(Contexts(uses, uses, cases))
    assert memberships[0, -2] > 0.8
    assert memberships[1, -1] > 0.8


def test_a_corpus_teaches_which_sense_takes_a_capital(topics):
    lines = lines_about(topics[0], 100, "Bat") + lines_about(topics[1], 100)
    for topic in topics[:20]:
        lines += lines_about(topic, 200, word="")
    vectors = planted(topics, AXES[0] + AXES[1])
    model = polysemy.induce(iter(lines), vectors=vectors, neighbours=24, edges=5)
    for text, topic in ("One zorp Bat", 0), ("One zorp bat", 1):
        tag = model.disambiguate(text, "bat")
        assert tag.sense.vector.argmax() == topic
        assert tag.confidence > 0.75


def test_a_capital_counts_only_inside_a_sentence(toy_vectors, tmp_path):
    corpus = Corpus.spool([Document("Bat the Bat the bat. Bat")], tmp_path)
    uses = Uses(corpus, Space(toy_vectors), seed=0)
    assert uses.cases(np.array([0, 2, 4, 6])).tolist() == [0, 1, -1, 0]


def test_given_ids_stay_when_the_corpus_reverses_their_order(topics, write):
    clusters = write("c", f"bat\t1\t{', '.join(topics[0])}\nbat\tx\t{', '.join(topics[1][:6])}\n")
    lines = lines_about(topics[0], 50) + lines_about(topics[1], 150)
    vectors = planted(topics, AXES[0] + AXES[1])
    model = polysemy.induce(iter(lines), vectors=vectors, inventory=Inventory.read(clusters))
    assert [sense.id for sense in model.senses("bat")] == ["bat#x", "bat#1"]
    assert topics_of_bat(model) == [1, 0]
