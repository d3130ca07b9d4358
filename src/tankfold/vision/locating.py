"""Finding a layout's window in an image."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from tankfold.vision import outlines
from tankfold.vision.layout import Anchor, Layout, Placement
from tankfold.vision.network import Pixels

MIN_SCALE, MAX_SCALE = 0.5, 4.2
_SEARCH_PIXELS = 400_000
_MAX_PATCHES = 24
_SHAPE_TOLERANCE = 0.3
_MIN_FILL = 0.4


def locate(image: Pixels, layout: Layout) -> Placement | None:
    if layout.anchors:
        return _by_anchors(image, layout)
    if layout.probes:
        from tankfold.vision import probes

        found = probes.locate(image, layout.size, layout.probes)
        return Placement(*found[:3], *layout.size) if found else None
    return _whole(image, layout)


def anchored(image: Pixels, layout: Layout, placement: Placement) -> bool:
    """Whether most anchors are where this placement puts them."""
    fills = (_mask(placement.crop(image, each.region, 0.5), each).mean() / 255 for each in layout.anchors)
    return 2 * sum(int(fill >= _MIN_FILL) for fill in fills) > len(layout.anchors)


def _whole(image: Pixels, layout: Layout) -> Placement | None:
    """With nothing to find it by, the image must be the window."""
    across, down = image.shape[1] / layout.size[0], image.shape[0] / layout.size[1]
    return Placement(0, 0, across, *layout.size) if abs(down / across - 1) < 0.03 else None


def _by_anchors(image: Pixels, layout: Layout) -> Placement | None:
    stride = max(
        1, min(round((image.shape[0] * image.shape[1] / _SEARCH_PIXELS) ** 0.5), 5, *image.shape[:2])
    )
    small = cv2.resize(image, None, fx=1 / stride, fy=1 / stride, interpolation=cv2.INTER_NEAREST)
    for anchor in layout.anchors:
        for patch in _patches(small, anchor, stride):
            rough = _placed_on(_exact(image, anchor, patch, stride), anchor, layout)
            if not anchored(image, layout, rough):
                continue
            fitted = outlines.fit(image, layout, rough, anchor.region) if layout.outlines else rough
            if fitted:
                return fitted
    return None


def _mask(image: Any, anchor: Anchor) -> Any:
    colour = np.array(anchor.colour, float)
    return cv2.inRange(image, colour - anchor.tolerance, colour + anchor.tolerance)


def _patches(small: Any, anchor: Anchor, stride: int) -> Iterator[Any]:
    """The boxes of the patches that have the anchor's colour and roughly its shape, largest first."""
    stats = cv2.connectedComponentsWithStats(_mask(small, anchor), connectivity=4)[2][1:]
    width, height, area = stats[:, 2], stats[:, 3], stats[:, 4]
    across, down = width * stride / anchor.region.box[2], height * stride / anchor.region.box[3]
    alike = (np.abs(down / across - 1) < _SHAPE_TOLERANCE) & (area > _MIN_FILL * width * height)
    chosen = stats[alike & (across >= MIN_SCALE * 0.95) & (across <= MAX_SCALE)]
    yield from chosen[np.argsort(-chosen[:, 4])[:_MAX_PATCHES], :4] * stride


def _exact(image: Pixels, anchor: Anchor, patch: Any, stride: int) -> tuple[int, int, int]:
    """The left, top and width of a patch at the image's full resolution."""
    x, y, width, height = patch
    left, top = max(0, x - stride), max(0, y - stride)
    mask = _mask(image[top : y + height + stride, left : x + width + stride], anchor) > 0
    across, down = mask.sum(axis=0), mask.sum(axis=1)
    columns, rows = np.flatnonzero(across >= across.max() / 5), np.flatnonzero(down >= down.max() / 5)
    return int(left + columns[0]), int(top + rows[0]), int(columns[-1] - columns[0] + 1)


def _placed_on(patch: tuple[int, int, int], anchor: Anchor, layout: Layout) -> Placement:
    left, top, width = patch
    at_corner = Placement(0, 0, width / anchor.region.box[2], *layout.size)
    x, y, _, _ = at_corner.box(anchor.region)
    return replace(at_corner, x=left - x, y=top - y)
