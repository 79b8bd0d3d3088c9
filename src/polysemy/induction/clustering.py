"""Clustering a small graph, given as a square matrix of weights."""

from collections.abc import Callable
from typing import Literal, TypedDict

import numpy as np

from polysemy.columns import Array
from polysemy.errors import choose
from polysemy.parallel import kernel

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


def clusters(graph: Array, settings: Clustering) -> list[Array]:
    """The nodes of each cluster that is large enough, largest cluster first."""
    algorithms: dict[str, Callable[[], Array]] = {
        "whispers": lambda: chinese_whispers(graph, settings["seed"]),
        "markov": lambda: markov(graph, settings["inflation"]),
    }
    algorithm = choose("clustering", settings["clustering"], algorithms)
    labels = algorithm() if len(graph) else np.zeros(0, int)
    sizes = np.bincount(labels)
    large = (sizes >= settings["min_size"]).nonzero()[0]
    return [
        (labels == label).nonzero()[0] for label in large[(-sizes[large]).argsort(kind="stable")]
    ]


@kernel
def chinese_whispers(graph: Array, seed: int) -> Array:
    """In random order, each node takes the label that weighs most among its neighbours."""
    size = len(graph)
    degrees, linked = np.zeros(size, np.int32), np.empty((size, size + 1), np.uint32)
    for node in range(size):
        degree = 0
        for other in range(size):
            linked[node, np.uint32(degree)] = other
            degree += (graph[node, other] > 0) & (other != node)
        degrees[node] = degree
    # votes[label, node] is kept up to date as labels move, so a settled node costs little.
    labels, order = np.arange(size).astype(np.uint32), np.arange(size)
    votes, stale = graph.copy(), np.ones(size, np.bool_)
    for node in range(size):
        votes[node, node] = 0
    np.random.seed(seed)
    for _ in range(SWEEPS):
        np.random.shuffle(order)
        for turn in range(size):
            node = int(order[turn])
            if not stale[node]:
                continue
            stale[node], best = False, labels[node]
            most = votes[best, node] + 1e-5
            for at in range(degrees[node]):
                label = labels[linked[node, at]]
                if votes[label, node] > most:
                    best, most = label, votes[label, node]
            if best != labels[node]:
                lost, won, weights = votes[labels[node]], votes[best], graph[node]
                for other in range(size):  # vectorised
                    weight = weights[other] * (other != node)
                    lost[other] -= weight
                    won[other] += weight
                    stale[other] |= weight > 0
                labels[node] = best
        if not stale.any():
            break
    return labels.astype(np.int64)


def markov(graph: Array, inflation: float) -> Array:
    """Let flow spread and then favour the strong currents, until it settles on attractors."""
    flow = np.maximum(graph, 0).astype(np.float32)
    strongest = flow.max(0)
    np.fill_diagonal(flow, np.where(strongest > 0, strongest, 1))
    flow /= flow.sum(0)
    for _ in range(MARKOV_STEPS):
        before, flow = flow, flow @ flow
        flow = (flow / flow.max(0)) ** inflation
        flow[flow < 1e-6] = 0
        flow /= flow.sum(0)
        if np.abs(flow - before).max() < 1e-5:
            break
    attractors = (flow > 0).argmax(0)
    labels: Array = attractors[attractors]
    return labels
