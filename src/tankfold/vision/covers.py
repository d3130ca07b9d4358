"""Noticing another window that hides part of a line, which would leave `$2` of `$2,180`."""

from typing import Any

import cv2
import numpy as np

from tankfold.vision.network import Pixels

_STEP, _FLAT = 18, 14  # of a colour channel
_BEYOND = np.arange(2, 5)  # pixels from an edge, which may have a line of its own


def ends_at_edge(crop: Pixels, strokes: Any, reach: float) -> bool:
    """Whether an edge runs down the whole crop within `reach` of the text, with a plain colour beyond it.

    `strokes` is true where the text is. No glyph is as high as its box.
    """
    inked = np.flatnonzero(strokes.any(axis=0))
    if not len(inked) or crop.shape[1] < 3:
        return False
    steps = cv2.absdiff(crop[:, 2:], crop[:, :-2])
    steps = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    return any(
        -2 <= way * (edge - end) <= reach and _is_flat(crop, edge + way * _BEYOND)
        for edge in np.flatnonzero(steps.min(axis=0) >= _STEP) + 1
        for way, end in ((-1, inked[0]), (1, inked[-1]))
    )


def is_sliced(crop: Pixels, strokes: Any) -> bool:
    """Whether such an edge runs along the line, and takes the heads or feet of its glyphs."""
    return ends_at_edge(np.ascontiguousarray(crop.swapaxes(0, 1)), strokes.T, 1)


def _is_flat(crop: Pixels, columns: Any) -> bool:
    is_inside = columns.min() >= 0 and columns.max() < crop.shape[1]
    return bool(is_inside and np.ptp(crop[:, columns], axis=(0, 1)).max() <= _FLAT)
