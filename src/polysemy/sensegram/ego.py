"""The thesis's Algorithm 2: senses as clusters of a word's neighbours in a thesaurus."""

import numpy as np

from polysemy.induction.clustering import Clustering, clusters
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.senses.inventory import Entry, Inventory, Meanings, numbered
from polysemy.support.arrays import Array, bounds_of
from polysemy.support.bags import Bags, sparse
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import Workers, blocks, kernel, run
from polysemy.support.progress import track

BLOCK = 512


def cluster_thesaurus(
    thesaurus: Thesaurus, settings: Clustering, workers: Workers = None
) -> Inventory:
    bounds, neighbours, scores = thesaurus.bounds, thesaurus.neighbours, thesaurus.scores

    def cluster_block(words: slice) -> list[list[Array]]:
        """For each word, its clusters as places in the thesaurus's columns."""
        places, found = np.full(len(thesaurus), -1, np.int32), []
        for word in range(words.start, words.stop):
            nodes = neighbours[bounds[word] : bounds[word + 1]][: settings["neighbours"]]
            graph = ego_network(nodes, bounds, neighbours, scores, settings["edges"], places)
            found.append([bounds[word] + members for members in clusters(graph, settings)])
        return found

    entries: list[Entry] = []
    members: list[Array] = []
    spans = blocks(len(thesaurus), BLOCK)
    results = track(run(cluster_block, spans, workers), "Clustering ego networks", len(spans))
    for word, found in zip(thesaurus.words, (f for block in results for f in block), strict=True):
        entries += numbered(word, list(map(len, found)), len(members))
        members += found
    if not members:
        raise PolysemyError(
            f"No word has a cluster of {settings['min_size']} neighbours. "
            "Give more words, or lower --min-size."
        )
    pairs, sizes = np.concatenate(members), list(map(len, members))
    weights = sparse(scores[pairs], neighbours[pairs], bounds_of(sizes), len(thesaurus))
    return Inventory.of(entries, Meanings(Bags(thesaurus.words, weights)))


@kernel
def ego_network(
    nodes: Array, bounds: Array, neighbours: Array, scores: Array, edges: int, places: Array
) -> Array:
    """Two nodes are joined if either is among the other's first `edges` neighbours.

    `places` is scratch space: -1 for every word, before and after.
    """
    size = len(nodes)
    graph = np.zeros((size, size), np.float32)
    hits = np.empty(edges + 1, np.uint32)
    for place in range(size):
        places[nodes[place]] = place
    for place in range(size):
        start, end = bounds[nodes[place]], bounds[nodes[place] + 1]
        others, weights, count = neighbours[start : min(end, start + edges)], scores[start:], 0
        for at in range(len(others)):  # no branch, and unsigned indices need no check
            hits[np.uint32(count)] = at
            count += places[np.uint32(others[at])] >= 0
        for at in hits[:count]:
            other = np.uint32(places[np.uint32(others[at])])
            graph[place, other] = graph[other, place] = max(graph[place, other], weights[at])
    for node in nodes:
        places[node] = -1
    return graph
