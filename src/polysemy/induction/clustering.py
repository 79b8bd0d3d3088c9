"""Clustering a small graph, given as a square matrix of weights."""

from collections.abc import Callable
from typing import Literal, TypedDict

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import choose
from polysemy.support.parallel import kernel

SWEEPS = 20
MARKOV_STEPS = 100


class Clustering(TypedDict, total=False):
    neighbours: int
    """N: the size of a word's ego network."""
    edges: int
    """n: a neighbour is joined to this many of its own nearest words."""
    min_size: int
    """k: the smallest cluster that counts as a sense."""
    clustering: Literal["whispers", "markov"]
    """Chinese Whispers or Markov clustering."""
    inflation: float
    """Markov clustering's inflation; higher gives more clusters."""
    seed: int
    """Seeds every random choice."""


class Clusterer:
    """The algorithm that the settings name, chosen once for all the graphs of a build."""

    def __init__(self, settings: Clustering) -> None:
        algorithms: dict[str, Callable[[Array], Array]] = {
            "whispers": lambda graph: chinese_whispers(graph, settings["seed"]),
            "markov": lambda graph: markov(graph, settings["inflation"]),
        }
        self._label = choose("clustering", settings["clustering"], algorithms)
        self._min_size = settings["min_size"]

    def clusters(self, graph: Array) -> list[Array]:
        """The nodes of each cluster that is large enough, largest cluster first."""
        if not len(graph):
            return []
        labels = self._label(graph)  # (nodes,)
        sizes = np.bincount(labels)
        large = (sizes >= self._min_size).nonzero()[0]
        largest_first = large[(-sizes[large]).argsort(kind="stable")]
        return [(labels == label).nonzero()[0] for label in largest_first]


@kernel
def nearest_graph(cosines: Array, edges: int) -> Array:
    """Join each node to its `edges` nearest others, in both directions."""
    size = len(cosines)
    graph = np.zeros((size, size), np.float32)
    best = np.empty(edges, np.float32)  # a node's highest cosines so far, highest first
    for node in range(size):
        best[:] = 0
        for other in range(size):
            cosine = cosines[node, other]
            rank = edges - 1
            if cosine > best[rank] and other != node:
                while rank and best[rank - 1] < cosine:
                    best[rank] = best[rank - 1]
                    rank -= 1
                best[rank] = cosine
        for other in range(size):
            if cosines[node, other] >= best[-1] and other != node:
                graph[node, other] = cosines[node, other]
                graph[other, node] = cosines[node, other]
    return graph


@kernel
def chinese_whispers(graph: Array, seed: int) -> Array:
    """In random order, each node takes the label that weighs most among its neighbours."""
    size = len(graph)
    labels = np.arange(size)
    order = np.arange(size)
    members = np.ones(size, np.int64)  # how many nodes have each label
    # votes[label, node] follows the labels as they move. Labels die out fast, and the first
    # `living` of `alive` are those left, so a settled node costs almost nothing.
    votes = np.maximum(graph, np.float32(0))
    np.fill_diagonal(votes, 0)
    alive = np.arange(size)
    living = size
    np.random.seed(seed)
    for _ in range(SWEEPS):
        np.random.shuffle(order)
        moved = False
        for node in order:
            old = labels[node]
            best = old
            most = votes[old, node] + 1e-4  # a tie keeps the old label
            for label in alive[:living]:
                if votes[np.uint32(label), np.uint32(node)] > most:
                    best = label
                    most = votes[label, node]
            if best == old:
                continue
            lost = votes[old]
            won = votes[best]
            weights = graph[node]
            for other in range(size):  # no branch, so that it is vectorised
                weight = max(weights[other], np.float32(0)) * (other != node)
                lost[other] -= weight
                won[other] += weight
            labels[node] = best
            moved = True
            members[best] += 1
            members[old] -= 1
            if not members[old]:
                living -= 1
                alive[(alive == old).argmax()] = alive[living]
        if not moved:
            break
    return labels


def markov(graph: Array, inflation: float) -> Array:
    """Let flow spread and then favour the strong currents, until it settles on attractors."""
    flow = np.maximum(graph, 0).astype(np.float32)  # (to, from)
    strongest = flow.max(0)
    np.fill_diagonal(flow, np.where(strongest > 0, strongest, 1))
    flow /= flow.sum(0)
    for _ in range(MARKOV_STEPS):
        before = flow
        flow = flow @ flow
        flow = (flow / flow.max(0)) ** inflation
        flow[flow < 1e-6] = 0
        flow /= flow.sum(0)
        if np.abs(flow - before).max() < 1e-5:
            break
    attractors = (flow > 0).argmax(0)
    labels: Array = attractors[attractors]
    return labels
