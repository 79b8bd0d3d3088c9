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
    size = living = len(graph)
    labels, order, members = np.arange(size), np.arange(size), np.ones(size, np.int64)
    # votes[label, node] follows the labels as they move. Labels die out fast, and the first
    # `living` of `alive` are those left, so a settled node costs almost nothing.
    votes, alive = np.maximum(graph, np.float32(0)), np.arange(size)
    np.fill_diagonal(votes, 0)
    np.random.seed(seed)
    for _ in range(SWEEPS):
        np.random.shuffle(order)
        moved = False
        for node in order:
            old = best = labels[node]
            most = votes[old, node] + 1e-4
            for label in alive[:living]:
                if votes[np.uint32(label), np.uint32(node)] > most:
                    best, most = label, votes[label, node]
            if best == old:
                continue
            lost, won, weights = votes[old], votes[best], graph[node]
            for other in range(size):  # vectorised
                weight = max(weights[other], np.float32(0)) * (other != node)
                lost[other] -= weight
                won[other] += weight
            labels[node], moved = best, True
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
