"""Where the labels of an ego network go: near their kin, inside the frame and never overlapping."""

import numpy as np

from polysemy.support.arrays import Array, unit

STEPS = 120
GRID = 3
GAP = 5
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def arrange(groups: Array, edges: Array, boxes: Array, ego_box: Array, frame: Array) -> Array:
    """The centre of each box, with the ego in the middle at 0, 0; NaN for one with no room."""
    if not len(groups):
        return np.zeros((0, 2))
    ideal = _relaxed(groups, edges)
    reach = frame / 2 - np.median(boxes, 0) / 2 - 2 * GAP
    fill = min(1, (6 * boxes.prod(1).sum() / frame.prod()) ** 0.5 + 0.15)  # few words stay close
    return _packed(ideal / np.abs(ideal).max(0).clip(1e-6) * reach * fill, boxes, ego_box, frame)


def _relaxed(groups: Array, edges: Array) -> Array:
    """Nodes repel, edges pull, and each group is drawn to its own side of the ego."""
    size, counts = len(groups), np.bincount(groups)
    angles = 2 * np.pi * (counts.cumsum() - counts / 2 - counts[0] / 2) / size + 1.04 * np.pi
    anchors = _directions(angles)[groups] * (np.count_nonzero(counts) > 1)
    places: Array = anchors + 0.2 * _directions(GOLDEN_ANGLE * np.arange(size))
    springs = np.zeros((size, size))
    springs[*edges.T] = np.where(groups[edges[:, 0]] == groups[edges[:, 1]], 0.5, 0.05)
    springs += springs.T
    for step in np.linspace(0.08, 0.002, STEPS):
        offsets = places[:, None] - places
        pushes = 1.2 / size / ((offsets**2).sum(2) + 1e-3) - springs
        from_ego = 0.08 * places / ((places**2).sum(1, keepdims=True) + 1e-3)
        forces = (pushes[..., None] * offsets).sum(1) + from_ego + 1.5 * (anchors - places)
        places += step * unit(forces)
    return places


def _directions(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _packed(ideal: Array, boxes: Array, ego_box: Array, frame: Array) -> Array:
    """Each box in turn takes the free spot nearest to its ideal."""
    xs, ys = (np.arange(-(side // 2), side // 2, GRID) for side in frame)
    taken, centres = [(np.zeros(2), ego_box + 2 * GAP)], np.full(ideal.shape, np.nan)
    for node, ((x, y), box) in enumerate(zip(ideal, boxes, strict=True)):
        costs = (xs[:, None] - x) ** 2 + (ys - y) ** 2
        room = (frame - box) / 2 - GAP
        costs[np.abs(xs) > room[0]] = costs[:, np.abs(ys) > room[1]] = np.inf
        for centre, other in taken:
            clear = (box + other) / 2 + GAP
            ends = np.column_stack([centre - clear, centre + clear])
            costs[slice(*xs.searchsorted(ends[0])), slice(*ys.searchsorted(ends[1]))] = np.inf
        column, row = np.unravel_index(costs.argmin(), costs.shape)
        if np.isfinite(costs[column, row]):
            centres[node] = xs[column], ys[row]
            taken.append((centres[node], box))
    return centres
