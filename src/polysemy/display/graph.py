"""What the picture of a word shows: some neighbours for each sense, and the links among them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.support.arrays import Array, unit
from polysemy.text.language import stems_of

LINKS = 2
"""A word is joined to its nearest of all, and to this many of its own sense."""
FEWEST_SENSES = 3
"""A generated network smaller than this is filled up with words of the definition."""

NetworkOf = Callable[[Sense], list[tuple[Sense, float]]]


class Node(NamedTuple):
    word: str
    group: int
    """The place, among the senses drawn, of the one that it belongs to."""
    sense: Sense | None = None
    """In a generated network, the sense of `word` that is meant."""


class Graph(NamedTuple):
    nodes: list[Node]
    """Each group's closest first."""
    edges: Array
    """Pairs of places in `nodes`."""


def ego_graph(
    inventory: Inventory, senses: Sequence[Sense], size: int, network_of: NetworkOf
) -> Graph:
    """About `size` neighbours. Likelier senses get more, and each word is drawn once."""
    # The root and the constant keep rare senses in sight.
    shares = np.sqrt([sense.prior for sense in senses]) + 0.3  # (senses,)
    quotas = np.maximum(size * shares / shares.sum(), 2).round().astype(int).tolist()
    seen = set(stems_of([sense.word for sense in senses], inventory.language))

    def unseen(candidates: Iterator[Node]) -> Iterator[Node]:
        for node in candidates:
            [stem] = stems_of([node.word], inventory.language)
            if stem not in seen:
                seen.add(stem)
                yield node

    def network(sense: Sense) -> list[tuple[Sense, float]]:
        return network_of(sense) if inventory.kind.is_dictionary and sense.gloss else []

    queues = [unseen(_neighbours(sense, group, network)) for group, sense in enumerate(senses)]
    # Senses take turns, so a word that two of them share goes to the one that ranks it higher.
    nodes = []
    for turn in range(max(quotas)):
        for queue, quota in zip(queues, quotas, strict=True):
            if turn >= quota:
                continue
            node = next(queue, None)
            if node is not None:
                nodes.append(node)
    return Graph(nodes, _edges(inventory, nodes, senses[0].word))


def _neighbours(sense: Sense, group: int, network_of: NetworkOf) -> Iterator[Node]:
    """A sense's neighbours, closest first: its generated network, or else its related words."""
    meanings: set[str] = set()
    for other, _ in network_of(sense):
        meaning = other.synset or other.id
        if meaning not in meanings:
            meanings.add(meaning)
            yield Node(other.word, group, other)
    if len(meanings) < FEWEST_SENSES:
        yield from (Node(word, group) for word in sense.related)


def _edges(inventory: Inventory, nodes: list[Node], word: str) -> Array:
    """The pairs of nodes to join, as an array of shape (edges, 2)."""
    if len(nodes) < 2:
        return np.zeros((0, 2), int)
    phrases = inventory.working_space.phrases([word, *(node.word for node in nodes)])
    ego = phrases[0]  # (dimensions,)
    vectors = phrases[1:]  # (nodes, dimensions)
    for place, node in enumerate(nodes):
        if node.sense:
            vectors[place] = node.sense.vector

    # All neighbours resemble the ego word; what tells them apart is the rest.
    apart = unit(vectors - np.outer(vectors @ ego, ego))
    cosines = apart @ apart.T  # (nodes, nodes)
    np.fill_diagonal(cosines, 0)

    groups = np.array([node.group for node in nodes])
    within_sense = cosines * (groups[:, None] == groups)
    weakest_link = np.sort(within_sense)[:, [-LINKS]]  # (nodes, 1)
    is_close_kin = (within_sense >= weakest_link) & (within_sense > 0)
    is_nearest = (cosines == cosines.max(axis=1, keepdims=True)) & (cosines > 0)
    joined = is_close_kin | is_nearest
    return np.argwhere(np.triu(joined | joined.T))
