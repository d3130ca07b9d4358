"""The rank and the suit in the corner of a card, in any font, colour and polarity.

The sign is cut out of its box and brought to one size, so a network never sees the card around it.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tankfold.vision.network import Floats, Network, Pixels

SIDE = 24
MODELS = Path(__file__).with_name("layouts")

_WORK_HEIGHT = 48
_MIN_CONTRAST = 35
_DIRECTIONS = np.arange(8, dtype=np.float32)


def cut_out(image: Pixels, *, pair: bool) -> Pixels:
    """The sign in the middle of a box, white on black and SIDE square. With `pair`, it may be a 10."""
    ink = _ink(image)
    count, parts, stats, _ = cv2.connectedComponentsWithStats((ink > 0.45).astype(np.uint8), connectivity=4)
    chosen = _sign(stats, ink.shape, pair) if count > 1 else []
    if not chosen:
        return np.zeros((SIDE, SIDE), np.uint8)
    # A thin stroke may break off at the threshold: keep whatever lies within the sign's bounds.
    left, top = stats[chosen, :2].min(axis=0)
    right, bottom = (stats[chosen, :2] + stats[chosen, 2:4]).max(axis=0)
    low, high = stats[:, :2], stats[:, :2] + stats[:, 2:4]
    kept = ((low >= (left, top)) & (high <= (right, bottom))).all(axis=1)
    kept[0] = True
    sign = (ink * kept[parts])[top:bottom, left:right]
    # Half of the aspect is kept: narrow and wide fonts look alike, and a J still differs from a Q.
    width = int(np.clip(round((SIDE - 4) * (sign.shape[1] / sign.shape[0]) ** 0.5), 4, SIDE - 2))
    square = np.zeros((SIDE, SIDE), np.uint8)
    start = (SIDE - width) // 2
    square[2:-2, start : start + width] = 255 * cv2.resize(
        sign, (width, SIDE - 4), interpolation=cv2.INTER_AREA
    )
    return square


def _ink(image: Pixels) -> Any:
    """From 0 for the card's face to 1 for the sign. Only lightness counts, as JPEG smears colour."""
    grey: Any = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY) if image.ndim == 3 else image
    width = int(np.clip(round(grey.shape[1] * _WORK_HEIGHT / grey.shape[0]), 8, 4 * _WORK_HEIGHT))
    how = cv2.INTER_CUBIC if grey.shape[0] < _WORK_HEIGHT else cv2.INTER_AREA
    grey = cv2.resize(grey, (width, _WORK_HEIGHT), interpolation=how).astype(np.float32)
    rim = np.sort(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]))
    ground, middle = rim[len(rim) // 2], np.sort(grey[6:-6, width // 6 : -(width // 6)], axis=None)
    dark, light = middle[len(middle) // 25], middle[-len(middle) // 25]
    peak = light if light - ground > ground - dark else dark
    if abs(peak - ground) < _MIN_CONTRAST:
        return np.zeros_like(grey)
    return np.clip((grey - ground) / (peak - ground), 0, 1)


def _sign(stats: Any, shape: tuple[int, int], pair: bool) -> list[int]:
    """The parts that make the sign, without the card's edge and without pieces of the pips beside it."""
    x, y, width, height, area = stats.T
    at_side = (x == 0) | (x + width == shape[1])
    edge = (at_side & (height == shape[0])) | ((width == shape[1]) & (height < shape[0] / 4))
    off_centre = np.hypot((x + width / 2) / shape[1] - 0.5, (y + height / 2) / shape[0] - 0.5)
    weight = area * np.maximum(0.6 - off_centre, 0.01) * ~edge
    weight[0] = 0
    main = int(weight.argmax())
    if not weight[main]:
        return []
    shared = np.minimum(y + height, (y + height)[main]) - np.maximum(y, y[main])
    beside = pair & (shared > 0.8 * np.maximum(height, height[main]))
    within = (x >= x[main] - 2) & (x + width <= (x + width)[main] + 2) & (y > 0) & (y + height < shape[0])
    broken_off = within & (shared >= -3) & (area > area[main] / 25)
    chosen = [main, *np.flatnonzero((beside | broken_off) & (weight > 0))]
    return chosen if np.ptp([*y[chosen], *(y + height)[chosen]]) > 0.3 * shape[0] else []


def outline(sign: Pixels) -> Pixels:
    """How much edge faces each of eight ways, in 6x6 cells, over a small copy of the sign itself.

    Edges differ less between fonts than pixels do.
    """
    soft = cv2.GaussianBlur(sign.astype(np.float32), (3, 3), 0.7)
    strength, angle = cv2.cartToPolar(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1))
    apart = np.abs(angle[..., None] * np.float32(4 / np.pi) - _DIRECTIONS)
    apart = np.minimum(apart, 8 - apart)
    edges = cv2.GaussianBlur(strength[..., None] * np.maximum(1 - apart, 0), (5, 5), 1.2)
    cells = np.sqrt(cv2.resize(edges, (6, 6), interpolation=cv2.INTER_AREA)) * 14
    small = cv2.resize(soft, (12, 12), interpolation=cv2.INTER_AREA) * 0.7
    return np.vstack([cells.reshape(24, 12), small]).clip(0, 255).astype(np.uint8)


@cache
def general(part: str) -> Network:
    """The shipped network for `rank` or `suit`. Its label `?` stands for anything else."""
    return Network.load(MODELS / f"general-{part}.npz")


def general_odds(part: str, signs: Sequence[Pixels]) -> Floats:
    return general(part).probabilities([outline(sign) for sign in signs])
