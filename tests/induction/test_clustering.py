import chinese_whispers
import markov_clustering
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy import Thesaurus, WordVectors
from polysemy.api.recipe import DEFAULT
from polysemy.induction.clustering import Clusterer, nearest_graph
from polysemy.sensegram.ego import ego_network


def ours(graph, **settings):
    matrix = nx.to_numpy_array(graph, range(len(graph)), dtype=np.float32)
    clusterer = Clusterer(DEFAULT | {"min_size": 1} | settings)
    return {frozenset(members.tolist()) for members in clusterer.clusters(matrix)}


@pytest.mark.parametrize("seed", range(5))
def test_chinese_whispers_agrees_with_the_reference(seed):
    graph = nx.random_partition_graph([20, 15, 12, 1], 0.9, 0.02, seed)
    chinese_whispers.chinese_whispers(graph, seed=seed)
    theirs = set(map(frozenset, chinese_whispers.aggregate_clusters(graph).values()))
    # The lone node may have equal ties to two clusters.
    assert {c - {47} for c in ours(graph, seed=seed)} - {frozenset()} == {
        c - {47} for c in theirs
    } - {frozenset()}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("inflation", [1.4, 2])
def test_markov_clustering_agrees_with_the_reference(seed, inflation):
    graph = nx.random_partition_graph([14, 10, 8], 0.7, 0.06, seed)
    flow = markov_clustering.run_mcl(
        nx.to_numpy_array(graph, range(32)), inflation=inflation, pruning_threshold=0
    )
    theirs = set(map(frozenset, markov_clustering.get_clusters(flow * (flow > 1e-4))))
    assert ours(graph, clustering="markov", inflation=inflation) == theirs


@given(st.integers(1, 15), st.integers(1, 15))
def test_an_ego_network_is_algorithm_2(size, edges):
    words = [f"w{n}" for n in range(30)]
    thesaurus = Thesaurus.by_cosine(
        WordVectors(words, np.random.default_rng(size).random((30, 5))), 15
    )
    nodes = list(thesaurus["w0"])[:size]
    near = {word: dict(list(thesaurus[word].items())[:edges]) for word in nodes}
    expected = [[near[a].get(b) or near[b].get(a, 0) for b in nodes] for a in nodes]
    columns, places = (
        (thesaurus.bounds, thesaurus.neighbours, thesaurus.scores),
        np.full(30, -1, np.int32),
    )
    assert np.allclose(ego_network(thesaurus.neighbours[:size], *columns, edges, places), expected)
    assert (places == -1).all()


@given(st.integers(2, 20), st.integers(1, 25))
def test_the_nearest_graph_matches_a_sort(size, edges):
    points = np.random.default_rng(size).normal(size=(size, 4)).astype("f")
    cosines = np.triu(points @ points.T, 1)
    cosines += cosines.T
    linked = (-cosines).argsort().argsort() < edges
    assert np.array_equal(
        nearest_graph(cosines, edges), np.maximum(cosines, 0) * (linked | linked.T)
    )
