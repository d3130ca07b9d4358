"""From a rough placement to an exact one, by the straight edges that a client always draws.

An anchor tells where one part of the window is, but not how large the window has been made. Every height and
then every width is tried, by looking at a few pixels on both sides of each edge. Each edge is then measured
to a fraction of a pixel, and corner, scale and size are fitted to those by least squares.
"""

from dataclasses import astuple
from functools import lru_cache
from typing import Any

import numpy as np

from tankfold.vision.layout import Layout, Placement, Region
from tankfold.vision.layout_file import SIDES
from tankfold.vision.network import Pixels

_ALONG = np.linspace(0.06, 0.94, 15)  # where an edge is sampled
_ASIDE = 2  # how far from it
_MIN_FOUND = 0.55  # of the edges in each direction
_UNSCALED = 0.004  # a scale this near to 1 is 1


class _Edges:
    """All that cross one axis. A `window` is the five numbers of a placement."""

    def __init__(self, layout: Layout, axis: int) -> None:
        sides = [
            (each, far) for each in layout.outlines for far in (0, 1) if SIDES[axis + 2 * far] in each.sides
        ]
        self.axis, self.count = axis, len(sides)
        self.steps = np.array([-each.contrast if far else each.contrast for each, far in sides], np.float32)
        boxes = np.array([each.region.box for each, _ in sides]).reshape(-1, 4)
        self.offsets = boxes[:, axis] + boxes[:, 2 + axis] * [far for _, far in sides]
        self.along = boxes[:, 1 - axis, None] + boxes[:, 3 - axis, None] * _ALONG
        self.least = layout.size
        self.origins = [  # for each axis, edge and size of the window
            np.reshape([each.region.origin[at].at(sizes) for each, _ in sides], (-1, len(sizes)))
            for at, sizes in enumerate(map(np.arange, layout.size, np.add(layout.max_size, 2)))
        ]

    def _origin(self, axis: int, size: Any) -> Any:
        whole = np.asarray(size - self.least[axis]).astype(int)
        low, high = self.origins[axis][:, whole], self.origins[axis][:, whole + 1]
        return low + (high - low) * (size - self.least[axis] - whole)

    def places(self, windows: Any) -> Any:
        """Edges x windows, for windows in columns."""
        axis = self.axis
        return windows[axis] + windows[2] * (self._origin(axis, windows[3 + axis]) + self.offsets[:, None])

    def green(self, image: Pixels, window: Any, across: Any, skip: int = 1) -> Any:
        """Samples along each edge, at each coordinate in its row of `across`."""
        axis, other = self.axis, 1 - self.axis
        along = window[other] + window[2] * (self._origin(other, window[3 + other])[:, None] + self.along)
        strides, last = (3, 3 * image.shape[1]), (image.shape[1] - 1, image.shape[0] - 1)
        first = across.astype(int).clip(0, last[axis]) * strides[axis] + 1
        second = along[:, ::skip].astype(int).clip(0, last[other]) * strides[other]
        return image.reshape(-1).take(first[:, :, None] + second[:, None]).astype(np.float32)


@lru_cache(64)
def _edges(layout: Layout) -> list[_Edges]:
    return [edges for axis in (1, 0) if (edges := _Edges(layout, axis)).count]


def fit(image: Pixels, layout: Layout, rough: Placement, pivot: Region) -> Placement | None:
    """`rough` is right at the `pivot`, which stays in place while sizes are tried."""
    groups, window = _edges(layout), np.array(astuple(rough), float)
    free = [edges for edges in groups if layout.max_size[edges.axis] > layout.size[edges.axis]]
    for edges in free + free[:-1]:
        sizes = np.arange(layout.size[edges.axis], layout.max_size[edges.axis] + 1, 4 - 2 * edges.axis)
        window = _best_size(image, edges, window, pivot, sizes)
    unknowns = [2, 0, 1, *(3 + edges.axis for edges in free)]
    for reach in (4 if free else 9, 3):
        found = {edges: _measured(image, edges, window, reach) for edges in groups}
        if any(np.isfinite(places).mean() < _MIN_FOUND for places in found.values()):
            return None
        window = _solved(layout, found, window, unknowns)
    if abs(window[2] - 1) < _UNSCALED:
        window[2] = 1
        window = _solved(layout, found, window, unknowns[1:])
    return Placement(*map(float, window)) if _agree(found, window) else None


def holds(image: Pixels, layout: Layout, placement: Placement) -> bool:
    window = np.array(astuple(placement), float)
    return _agree({edges: _measured(image, edges, window, 3) for edges in _edges(layout)}, window)


def _agree(found: dict[_Edges, Any], window: Any) -> bool:
    errors = (np.abs(edges.places(window[:, None])[:, 0] - places) for edges, places in found.items())
    return all((error < 1.3 * window[2]).mean() >= _MIN_FOUND for error in errors)


def _best_size(image: Pixels, edges: _Edges, window: Any, pivot: Region, sizes: Any) -> Any:
    axis, scale, track = edges.axis, window[2], pivot.origin[edges.axis]
    trials = np.repeat(window[:, None], len(sizes), axis=1)
    trials[axis] += scale * (track.at(window[3 + axis]) - track.at(sizes))
    trials[3 + axis] = sizes
    before, after = (
        edges.green(image, window, edges.places(trials) + way * _ASIDE * scale, 3) for way in (-1, 1)
    )
    misfits = np.minimum(
        np.abs((after - before) / edges.steps[:, None, None] - 1), 1
    )  # stronger is no better
    scores = np.convolve(np.pad(misfits.sum(axis=0).sum(axis=1), 1, "edge"), [1, 2, 1], "valid")
    return trials[:, scores.argmin()]


def _measured(image: Pixels, edges: _Edges, window: Any, reach: float) -> Any:
    """Where each edge is, or NaN if it is not within `reach` of where it should be."""
    half = max(1, round(window[2]))  # of the width of an edge, which scaling blurs
    pixels, rows = round(reach * window[2]) + half, np.arange(edges.count)
    across = edges.places(window[:, None]).round() + np.arange(-pixels, pixels + 1)
    steps = np.diff(edges.green(image, window, across), axis=1) / edges.steps[:, None, None]
    middle = np.sort(steps)[..., 3:-3].mean(axis=2)  # without what crosses the edge
    spans = np.lib.stride_tricks.sliding_window_view(middle, 2 * half + 1, axis=1)
    at = (spans.sum(axis=2) + spans[..., half]).argmax(axis=1)
    height, weights = spans[rows, at].sum(axis=1), spans[rows, at].clip(1e-6)
    places = across[rows, at] + 1 + weights @ np.arange(2 * half + 1) / weights.sum(axis=1)
    return np.where((height > 0.5) & (height < 3), places, np.nan)


def _solved(layout: Layout, found: dict[_Edges, Any], window: Any, unknowns: list[int]) -> Any:
    """Gauss-Newton steps, each of which gives less weight to the edges that disagree."""
    measured = np.concatenate(list(found.values()))
    known = np.isfinite(measured)
    nudges, weights = np.eye(5)[:, unknowns] * 1e-3, np.ones(known.sum())
    for _ in range(3):
        trials = np.column_stack([window, window[:, None] + nudges])
        places = np.concatenate([edges.places(trials) for edges in found])[known]
        slopes, errors = places[:, 1:] - places[:, :1], measured[known] - places[:, 0]
        moves = np.linalg.lstsq(slopes * weights[:, None], errors * weights, rcond=1e-8)[0]
        weights = 1 / (1 + ((errors - slopes @ moves) / window[2]) ** 2)
        window = window + nudges @ moves
        window[3:] = window[3:].clip(layout.size, layout.max_size)
    return window
