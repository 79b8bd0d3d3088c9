"""The thesis's Algorithm 2: senses as clusters of a word's neighbours in a thesaurus."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from polysemy.induction.clustering import Clusterer, Clustering
from polysemy.induction.drafts import draft_entries
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Meanings
from polysemy.support.arrays import Array, bounds_of
from polysemy.support.bags import Bags, sparse
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import Workers, blocks, kernel, run
from polysemy.support.progress import track

BLOCK = 512


@dataclass(frozen=True, eq=False)
class EgoClusters:
    cluster_counts: Array  # (words,)
    sizes: Array  # (clusters,)
    members: Array
    """One cluster after another, as places in the thesaurus's `neighbours` and `scores`."""

    def drafts(self, thesaurus: Thesaurus) -> Inventory:
        """A sense without an id for each cluster, weighted by its size."""
        scores = thesaurus.scores[self.members]
        words = thesaurus.neighbours[self.members]
        weights = sparse(scores, words, bounds_of(self.sizes), len(thesaurus))
        entries = draft_entries(thesaurus.words, self.cluster_counts, self.sizes)
        return Inventory.of(entries, Meanings(bags=Bags(thesaurus.words, weights)))


def cluster_thesaurus(
    thesaurus: Thesaurus, settings: Clustering, workers: Workers = None
) -> EgoClusters:
    """Cluster every word's ego network."""
    bounds = thesaurus.bounds
    neighbours = thesaurus.neighbours
    scores = thesaurus.scores
    clusterer = Clusterer(settings)

    def cluster_block(words: slice) -> list[list[Array]]:
        places = np.full(len(bounds) - 1, -1, np.int32)
        found = []
        for word in range(words.start, words.stop):
            nodes = neighbours[bounds[word] : bounds[word + 1]][: settings["neighbours"]]
            graph = ego_network(nodes, bounds, neighbours, scores, settings["edges"], places)
            found.append([bounds[word] + members for members in clusterer.clusters(graph)])
        return found

    spans = blocks(len(thesaurus), BLOCK)
    results = track(run(cluster_block, spans, workers), "Clustering ego networks", len(spans))
    clusters_by_word = list(chain.from_iterable(results))
    clusters = list(chain.from_iterable(clusters_by_word))
    if not clusters:
        raise PolysemyError(
            f"No word has a cluster of {settings['min_size']} neighbours. "
            "Give more words, or lower --min-size."
        )
    return EgoClusters(
        cluster_counts=np.array([len(own) for own in clusters_by_word]),
        sizes=np.array([len(members) for members in clusters]),
        members=np.concatenate(clusters),
    )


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
        start = bounds[nodes[place]]
        end = min(bounds[nodes[place] + 1], start + edges)
        others = neighbours[start:end]
        weights = scores[start:end]
        count = 0
        for rank in range(len(others)):  # no branch, and unsigned indices need no check
            hits[np.uint32(count)] = rank
            count += places[np.uint32(others[rank])] >= 0
        for rank in hits[:count]:
            other = np.uint32(places[np.uint32(others[rank])])
            weight = max(graph[place, other], weights[rank])
            graph[place, other] = weight
            graph[other, place] = weight
    for node in nodes:
        places[node] = -1
    return graph
