"""Finding a layout's window in an image."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

import cv2
import numpy as np

from tankfold.vision import outlines, probes
from tankfold.vision.layout import Anchor, Layout, Placement
from tankfold.vision.network import Pixels

MIN_SCALE, MAX_SCALE = 0.5, 4.2
_SEARCH_PIXELS = 200_000
_MAX_PATCHES = 24
_SHAPE_TOLERANCE = 0.3
_MIN_FILL = 0.4
_LEAST_ROOM = 0.6  # of a window's width or height, for a second one


def locate(image: Pixels, layout: Layout) -> Placement | None:
    return next(filter(None, _attempts(image, layout)), None)


def choose(image: Pixels, layouts: Sequence[Layout]) -> tuple[Layout, Placement] | None:
    """The first layout that fits, with the quickest searches first. One anchor is usually enough."""
    anchored_ones = [each for each in layouts if each.anchors]
    others = [each for each in layouts if not each.anchors]
    likely = [each for each in others if each.probes and probes.usual_places(image, each.size, each.probes)]
    turns = zip_longest(*(_attempts(image, layout) for layout in anchored_ones))
    tried = chain(
        ((layout, locate(image, layout)) for layout in likely),
        (pair for turn in turns for pair in zip(anchored_ones, turn, strict=True)),
        ((layout, locate(image, layout)) for layout in others if layout not in likely),
    )
    return next(((layout, placement) for layout, placement in tried if placement), None)


def _attempts(image: Pixels, layout: Layout) -> Iterator[Placement | None]:
    if layout.anchors:
        yield from (_by_anchor(image, layout, anchor) for anchor in layout.anchors)
    elif layout.probes:
        found = probes.locate(image, layout.size, layout.probes)
        yield Placement(*found[:3], *layout.size) if found else None
    else:
        yield _whole(image, layout)


def has_another(image: Pixels, layout: Layout, placement: Placement) -> bool:
    """Whether the layout fits a second time, beside this window. Without room for that, nothing is tried."""
    x, y, width, height = (round(each) for each in placement.frame)
    beside, above_or_below = max(x, image.shape[1] - x - width), max(y, image.shape[0] - y - height)
    if not layout.findable or max(beside / width, above_or_below / height) < _LEAST_ROOM:
        return False
    rest = image.copy()
    rest[max(0, y) : y + height, max(0, x) : x + width] = 0
    return locate(rest, layout) is not None


def holds(image: Pixels, layout: Layout, placement: Placement) -> bool:
    """Whether a later frame has the window in the very same place."""
    if layout.anchors and layout.outlines:
        return _anchored(image, layout, placement) and outlines.holds(image, layout, placement)
    if layout.probes and not layout.anchors:
        return probes.holds(image, (placement.x, placement.y, placement.scale), layout.probes)
    return False


def _anchored(image: Pixels, layout: Layout, placement: Placement) -> bool:
    """Whether most anchors are where this placement puts them."""
    fills = (_mask(placement.crop(image, each.region, 0.5), each).mean() / 255 for each in layout.anchors)
    return 2 * sum(int(fill >= _MIN_FILL) for fill in fills) > len(layout.anchors)


def _whole(image: Pixels, layout: Layout) -> Placement | None:
    """With nothing to find it by, the image must be the window."""
    across, down = image.shape[1] / layout.size[0], image.shape[0] / layout.size[1]
    return Placement(0, 0, across, *layout.size) if abs(down / across - 1) < 0.03 else None


def _by_anchor(image: Pixels, layout: Layout, anchor: Anchor) -> Placement | None:
    stride = max(1, min(round((image.size / 3 / _SEARCH_PIXELS) ** 0.5), 5, *image.shape[:2]))
    small = cv2.resize(image, None, fx=1 / stride, fy=1 / stride, interpolation=cv2.INTER_NEAREST)
    for patch in _patches(small, anchor, stride):
        rough = _placed_on(_exact(image, anchor, patch, stride), anchor, layout)
        if _anchored(image, layout, rough):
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
