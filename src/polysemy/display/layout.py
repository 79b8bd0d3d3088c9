"""Where the labels of an ego network go: near their kin, inside the frame and never overlapping."""

import numpy as np

from polysemy.support.arrays import Array, unit

STEPS = 120
GRID = 3
"""Labels are centred on a grid of this many pixels."""
GAP = 5
"""The fewest pixels between two labels."""
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
FIRST_GROUP_ANGLE = 1.04 * np.pi
"""Just above the left, where reading starts."""

# The strengths of the forces.
SPRING_WITHIN_GROUP = 0.5
SPRING_BETWEEN_GROUPS = 0.05
NODE_REPULSION = 1.2
EGO_REPULSION = 0.08
ANCHOR_PULL = 1.5


def arrange(groups: Array, edges: Array, boxes: Array, ego_box: Array, frame: Array) -> Array:
    """The centre of each box, with the ego in the middle at 0, 0; NaN for one with no room.

    Args:
        groups: Each node's sense, numbered from 0.
        edges: Pairs of nodes, of shape (edges, 2).
        boxes: The width and height of each node's label, of shape (nodes, 2).
        ego_box: The width and height of the label in the middle.
        frame: The width and height of the picture.
    """
    if not len(groups):
        return np.zeros((0, 2))
    relaxed = _relaxed(groups, edges)  # (nodes, 2)
    extent = np.abs(relaxed).max(axis=0).clip(1e-6)  # (2,)
    reach = frame / 2 - np.median(boxes, axis=0) / 2 - 2 * GAP  # (2,)
    # Few words stay close together instead of spreading to the edges.
    label_area = boxes.prod(axis=1).sum()
    fill = min(1, (6 * label_area / frame.prod()) ** 0.5 + 0.15)
    return _packed(relaxed / extent * reach * fill, boxes, ego_box, frame)


def _relaxed(groups: Array, edges: Array) -> Array:
    """Nodes repel, edges pull, and each group is drawn to its own side of the ego."""
    size = len(groups)
    anchors = _anchors(groups)  # (nodes, 2)
    places: Array = anchors + 0.2 * _directions(GOLDEN_ANGLE * np.arange(size))

    starts, ends = edges.T
    same_group = groups[starts] == groups[ends]
    springs = np.zeros((size, size))
    springs[starts, ends] = np.where(same_group, SPRING_WITHIN_GROUP, SPRING_BETWEEN_GROUPS)
    springs += springs.T

    for step in np.linspace(0.08, 0.002, STEPS):
        offsets = places[:, None] - places  # (nodes, nodes, 2)
        squared_distances = (offsets**2).sum(axis=2) + 1e-3
        pushes = NODE_REPULSION / size / squared_distances - springs
        from_nodes = (pushes[..., None] * offsets).sum(axis=1)  # (nodes, 2)
        from_ego = EGO_REPULSION * places / ((places**2).sum(axis=1, keepdims=True) + 1e-3)
        to_anchor = ANCHOR_PULL * (anchors - places)
        places += step * unit(from_nodes + from_ego + to_anchor)
    return places


def _anchors(groups: Array) -> Array:
    """For each node, the middle of its group's arc of the unit circle; the ego, for one group."""
    counts = np.bincount(groups)
    if np.count_nonzero(counts) == 1:
        return np.zeros((len(groups), 2))
    middles = counts.cumsum() - counts / 2 - counts[0] / 2
    angles = 2 * np.pi * middles / len(groups) + FIRST_GROUP_ANGLE
    anchors: Array = _directions(angles)[groups]
    return anchors


def _directions(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _packed(ideal: Array, boxes: Array, ego_box: Array, frame: Array) -> Array:
    """Each box in turn takes the free spot nearest to its ideal."""
    width, height = frame
    xs = np.arange(-(width // 2), width // 2, GRID)
    ys = np.arange(-(height // 2), height // 2, GRID)
    centres = np.full(ideal.shape, np.nan)  # (nodes, 2)
    taken = [(np.zeros(2), ego_box + 2 * GAP)]
    for node, box in enumerate(boxes):
        ideal_x, ideal_y = ideal[node]
        costs = (xs[:, None] - ideal_x) ** 2 + (ys - ideal_y) ** 2  # (xs, ys)

        # Rule out the spots where the box would leave the frame or touch another.
        furthest_x, furthest_y = (frame - box) / 2 - GAP
        costs[np.abs(xs) > furthest_x] = np.inf
        costs[:, np.abs(ys) > furthest_y] = np.inf
        for centre, other_box in taken:
            clearance = (box + other_box) / 2 + GAP
            left, top = centre - clearance
            right, bottom = centre + clearance
            across = slice(xs.searchsorted(left), xs.searchsorted(right))
            down = slice(ys.searchsorted(top), ys.searchsorted(bottom))
            costs[across, down] = np.inf

        column, row = np.unravel_index(costs.argmin(), costs.shape)
        if np.isfinite(costs[column, row]):
            centres[node] = [xs[column], ys[row]]
            taken.append((centres[node], box))
    return centres
