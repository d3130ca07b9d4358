"""From a rough placement to an exact one, by the straight edges that a client always draws.

An anchor tells where one part of the window is, but not how large the window has been made. Every height and
then every width is tried, by looking at a few pixels on both sides of each edge. Each edge is then measured
to a fraction of a pixel, and corner, scale and size are fitted to those by least squares.
"""

from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from tankfold.vision.layout import Layout, Placement, Region, Track
from tankfold.vision.layout_file import SIDES
from tankfold.vision.network import Pixels

_ALONG = np.linspace(0.06, 0.94, 15)  # where an edge is sampled
_ASIDE = 2  # how far from it
_MIN_FOUND = 0.55  # of the edges in each direction
_UNSCALED = 0.004  # a scale this near to 1 is 1


@dataclass(frozen=True)
class _Edge:
    axis: int  # 0 for an upright edge, whose place is an x
    region: Region
    offset: float  # from the region's origin
    step: float  # of the green channel, along the axis

    def place(self, window: Any) -> Any:
        """`window` holds the five numbers of a placement, or an array for each."""
        track: Track = self.region.origin[self.axis]
        return window[self.axis] + window[2] * (track.at(window[3 + self.axis]) + self.offset)

    def green(self, image: Pixels, window: Any, across: Any) -> Any:
        """A row of samples along the edge for each coordinate in `across`."""
        other, box = 1 - self.axis, self.region.box
        start = window[other] + window[2] * (self.region.origin[other].at(window[3 + other]) + box[other])
        along = np.reshape(start, (-1, 1)) + np.reshape(window[2], (-1, 1)) * box[2 + other] * _ALONG
        x, y = (across[:, None], along) if self.axis == 0 else (along, across[:, None])
        rows, columns = y.astype(int).clip(0, image.shape[0] - 1), x.astype(int).clip(0, image.shape[1] - 1)
        return image[rows, columns, 1].astype(np.float32)


def fit(image: Pixels, layout: Layout, rough: Placement, pivot: Region) -> Placement | None:
    """`rough` is right at the `pivot`, which stays in place while sizes are tried."""
    edges, window = _edges(layout), np.array(astuple(rough), float)
    free = [axis for axis in (1, 0) if layout.max_size[axis] > layout.size[axis]]
    for axis in free + free[:-1]:
        sizes = np.arange(layout.size[axis], layout.max_size[axis] + 1, 4 - 2 * axis)
        window = _best_size(image, [edge for edge in edges if edge.axis == axis], window, pivot, sizes)
    unknowns = [0, 1, 2, *(3 + axis for axis in free)]
    for reach in (4 if free else 9, 3):
        found = {edge: at for edge in edges if (at := _measured(image, edge, window, reach)) is not None}
        if not _enough(edges, list(found)):
            return None
        window = _solved(layout, found, window, unknowns)
    if abs(window[2] - 1) < _UNSCALED:
        window[2] = 1
        window = _solved(layout, found, window, [unknown for unknown in unknowns if unknown != 2])
    agreeing = [edge for edge, at in found.items() if abs(edge.place(window) - at) < 1.3 * window[2]]
    return Placement(*map(float, window)) if _enough(edges, agreeing) else None


def _edges(layout: Layout) -> list[_Edge]:
    edges = []
    for outline in layout.outlines:
        box = outline.region.box
        for far, axis in (divmod(SIDES.index(side), 2) for side in outline.sides):
            offset = box[axis] + far * box[2 + axis]
            edges.append(_Edge(axis, outline.region, offset, -outline.contrast if far else outline.contrast))
    return edges


def _enough(edges: list[_Edge], found: list[_Edge]) -> bool:
    counts = ([sum(edge.axis == axis for edge in group) for group in (found, edges)] for axis in (0, 1))
    return bool(found) and all(some >= _MIN_FOUND * total for some, total in counts)


def _best_size(image: Pixels, edges: list[_Edge], window: Any, pivot: Region, sizes: Any) -> Any:
    if not edges:
        return window
    axis, scale = edges[0].axis, window[2]
    track = pivot.origin[axis]
    trials = np.repeat(window[:, None], len(sizes), axis=1)
    trials[axis] += scale * (track.at(window[3 + axis]) - track.at(sizes))
    trials[3 + axis] = sizes
    scores = np.zeros(len(sizes))
    for edge in edges:
        place, aside = edge.place(trials), _ASIDE * scale
        steps = edge.green(image, window, place + aside) - edge.green(image, window, place - aside)
        scores += np.maximum(1 - np.abs(steps / edge.step - 1), 0).sum(axis=1)  # a stronger step is no better
    return trials[:, np.convolve(np.pad(scores, 1, "edge"), [1, 2, 1], "valid").argmax()]


def _measured(image: Pixels, edge: _Edge, window: Any, reach: float) -> float | None:
    """Where the edge is, if it is within `reach` of where it should be."""
    half = max(1, round(window[2]))  # of the width of an edge, which scaling blurs
    pixels = round(reach * window[2]) + half
    across = np.arange(-pixels, pixels + 1) + round(edge.place(window))
    steps = np.diff(edge.green(image, window, across), axis=0) / edge.step
    middle = np.sort(steps, axis=1)[:, 3:-3].mean(axis=1)  # without what crosses the edge
    summed = np.convolve(middle, np.ones(2 * half + 1), "valid")
    at = int((summed + middle[half:-half]).argmax())
    if not 0.5 < summed[at] < 3:
        return None
    weights = middle[at : at + 2 * half + 1].clip(0)
    return float(weights @ across[at + 1 : at + 2 * half + 2] / weights.sum())


def _solved(layout: Layout, found: dict[_Edge, float], window: Any, unknowns: list[int]) -> Any:
    """Gauss-Newton steps, each of which gives less weight to the edges that disagree."""
    measured, weights = np.array(list(found.values())), np.ones(len(found))
    for _ in range(4):
        nudges = np.eye(5)[:, unknowns] * 1e-3
        nudges[3:] *= np.where(window[3:] >= layout.max_size, -1, 1)[:, None]
        trials = np.column_stack([window, window[:, None] + nudges])
        places = np.array([edge.place(trials) for edge in found])
        slopes, errors = places[:, 1:] - places[:, :1], measured - places[:, 0]
        moves = np.linalg.lstsq(slopes * weights[:, None], errors * weights)[0]
        weights = 1 / (1 + ((errors - slopes @ moves) / window[2]) ** 2)
        window = window + nudges @ moves
        window[3:] = window[3:].clip(layout.size, layout.max_size)
    return window
