"""A grid in a layout's coordinates, to measure boxes by."""

import numpy as np
from PIL import Image, ImageDraw

from tankfold.vision.layout import Placement
from tankfold.vision.network import Pixels

_STEP, _NUMBERED = 10, 50


def with_grid(image: Pixels, window: Placement) -> Pixels:
    picture = Image.fromarray(image)
    pen = ImageDraw.Draw(picture, "RGBA")
    right, bottom = window.x + window.width * window.scale, window.y + window.height * window.scale
    for upright, length in (True, window.width), (False, window.height):
        for at in range(0, int(length), _STEP):
            x, y = window.x + at * window.scale * upright, window.y + at * window.scale * (not upright)
            end = (x, bottom) if upright else (right, y)
            pen.line([(x, y), end], (255, 220, 0, 28 if at % _NUMBERED else 110))
            if at % _NUMBERED == 0:
                pen.text((x + 2, y + 1), str(at), "yellow", stroke_width=2, stroke_fill="black")
    return np.asarray(picture)
