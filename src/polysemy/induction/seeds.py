"""The default first guess at senses: clusters of a word's frequent neighbours."""

import math
from typing import NamedTuple

import numpy as np

from polysemy.induction.clustering import Clustering, clusters
from polysemy.induction.refinement import Granularity, merge
from polysemy.senses.inventory import Entry, Inventory, Meanings, numbered
from polysemy.support.arrays import Array, unit
from polysemy.support.parallel import Workers, blocks, kernel, run
from polysemy.support.progress import track
from polysemy.vectors.neighbours import FrequentWords

BLOCK = 128
RESIDUAL_WEIGHT = 0.3
MIN_COSINE = 0.2
DUPLICATE = 0.6
# With no corpus to confirm it, a sense must have nearer words, and be further from its siblings.
SURE_COSINE = 0.17
UNREFINED_MARGIN = 0.1


class Seed(NamedTuple):
    vector: Array
    weight: float
    coherence: float = 1
    """The length of its words' mean: 1 if they all point one way."""


def seed_senses(
    words: list[str],
    frequent: FrequentWords,
    settings: Clustering,
    granularity: Granularity | None,
    workers: Workers = None,
) -> Inventory:
    """With a `granularity` the senses are final; without, a corpus is to sort them out."""

    def seed_block(block: slice) -> list[list[Seed]]:
        rows = frequent.space.vectors.rows(words[block])
        egos = unit(frequent.space[rows])
        major = search(egos, words[block])
        # A word's vector is a blend of its senses, so minor ones show once the rest is taken out.
        residuals = np.array(list(map(_residual, egos, major)))
        found = list(map(_combine, egos, major, search(residuals, words[block])))
        if granularity is None:
            return found
        common = frequent.space.vectors.is_function_word(rows)
        return [
            [Seed(ego, 1)] if dull else _settle(ego, seeds, granularity)
            for ego, seeds, dull in zip(egos, found, common, strict=True)
        ]

    def search(queries: Array, own: list[str]) -> list[list[Seed]]:
        nearest = frequent.nearest(queries, own, settings["neighbours"])
        return [
            _split(query, frequent.matrix[places], scores, settings)
            for query, (places, scores) in zip(queries, nearest, strict=True)
        ]

    entries: list[Entry] = []
    vectors: list[Array] = []
    spans = blocks(len(words), BLOCK)
    results = track(run(seed_block, spans, workers), "Clustering ego networks", len(spans))
    for word, seeds in zip(words, (seeds for block in results for seeds in block), strict=True):
        entries += numbered(word, [seed.weight for seed in seeds], len(vectors))
        vectors += [seed.vector for seed in seeds]
    return Inventory.of(entries, Meanings(vectors=np.array(vectors)))


def _split(ego: Array, neighbours: Array, scores: Array, settings: Clustering) -> list[Seed]:
    # All neighbours resemble the ego word; what tells them apart is the rest.
    apart = unit(neighbours - scores[:, None] * ego)
    graph = nearest_graph(apart @ apart.T, settings["edges"])
    weights = np.maximum(scores, 0)
    found = clusters(graph, settings)
    means = [weights[own] @ neighbours[own] / (weights[own].sum() + 1e-9) for own in found]
    return [Seed(unit(m), len(own), math.sqrt(m @ m)) for m, own in zip(means, found, strict=True)]


def _residual(ego: Array, seeds: list[Seed]) -> Array:
    if not seeds:
        return ego
    found = np.array([seed.vector for seed in seeds])
    blend = np.linalg.solve(found @ found.T + 1e-4 * np.eye(len(found), dtype="f"), found @ ego)
    return unit(ego - blend @ found)


def _combine(ego: Array, major: list[Seed], minor: list[Seed]) -> list[Seed]:
    seeds: list[Seed] = []
    for seed in major + [s._replace(weight=RESIDUAL_WEIGHT * s.weight) for s in minor]:
        if seed.vector @ ego > MIN_COSINE and all(
            seed.vector @ s.vector < DUPLICATE for s in seeds
        ):
            seeds.append(seed)
    return seeds or [Seed(ego, 1)]


def _settle(ego: Array, seeds: list[Seed], granularity: Granularity) -> list[Seed]:
    seeds = [s for s in seeds if s.coherence * (s.vector @ ego) > SURE_COSINE] or [Seed(ego, 1)]
    vectors, weights = np.array([s.vector for s in seeds]), np.array([s.weight for s in seeds], "f")
    kept, _ = merge(
        vectors, weights, vectors @ vectors.T, granularity.max_cosine - UNREFINED_MARGIN
    )
    kept &= weights >= granularity.min_share * weights[kept].sum()
    return list(map(Seed, vectors[kept], weights[kept].tolist()))


@kernel
def nearest_graph(cosines: Array, edges: int) -> Array:
    """Join each node to its `edges` nearest others, in both directions."""
    size = len(cosines)
    graph, best = np.zeros((size, size), np.float32), np.empty(edges, np.float32)
    for node in range(size):
        best[:] = 0
        for other in range(size):
            cosine, at = cosines[node, other], edges - 1
            if cosine > best[at] and other != node:
                while at and best[at - 1] < cosine:
                    best[at], at = best[at - 1], at - 1
                best[at] = cosine
        for other in range(size):
            if cosines[node, other] >= best[-1] and other != node:
                graph[node, other] = graph[other, node] = cosines[node, other]
    return graph
