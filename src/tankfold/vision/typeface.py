"""Settling a doubtful line by drawing each way to read it, exactly as the client would have.

In PokerTH's font an I and an l differ by a third of a pixel. A network can miss that; a comparison cannot,
because the rest of the line moves. The blurrier the image, the more clearly one drawing must fit best.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log
from typing import Any

import cv2
import numpy as np

from tankfold.vision.network import Floats

MARGIN = 2  # columns of a bitmap to the left of the pen
_MAX_MISFIT = 0.6  # the squared error of the worst column, which a patterned ground adds to
_MAX_MISSING = 0.03  # of the drawing's ink, which blur takes away
_LEAD_FOR_BLUR = 50
_LEAD_FOR_ODDS = 0.07
_MIN_LEAD = 0.1  # of the best drawing over the next, in squared error


@dataclass(frozen=True, eq=False)
class Typeface:
    glyphs: str
    bitmaps: Any  # glyphs x quarters of a pixel x rows x columns, from 0 to 255
    steps: Any  # in pixels, from each glyph to each that may follow it

    def drawn(self, text: str) -> Floats:
        numbers = [self.glyphs.index(glyph) for glyph in text]
        pens = np.cumsum([0, *self.steps[numbers[:-1], numbers[1:]]])
        height, width = self.bitmaps.shape[2:]
        line = np.zeros((height, int(pens[-1]) + width), np.float32)
        for number, pen in zip(numbers, pens, strict=True):
            x, quarter = divmod(int(pen * 4), 4)
            part = line[:, x : x + width]
            part += self.bitmaps[number, quarter] / np.float32(255) * (1 - part)
        line[:, :MARGIN] = 0  # the client cuts off the tail of a first J
        return line

    def choose(self, ink: Floats, odds: Mapping[str, float]) -> str | None:
        """The one text that accounts for all the ink, if there is one. The network's `odds` may back it."""
        fits = sorted((*_misfit(ink, self.drawn(text)), text) for text in odds)
        error, worst, missing, text = fits[0]
        leads = all(
            rival_error - error + _LEAD_FOR_ODDS * max(0, log(odds[text] / odds[rival]))
            > _MIN_LEAD + worst / 4 + _LEAD_FOR_BLUR * missing
            for rival_error, _, _, rival in fits[1:]
        )
        return text if leads and worst < _MAX_MISFIT and missing < _MAX_MISSING else None


def _misfit(ink: Floats, line: Floats) -> tuple[float, float, float]:
    """Where the drawing fits best: the squared error of all, of the worst column, and of ink that lacks."""
    room = np.pad(ink, ((0, 0), (MARGIN, max(0, line.shape[1] + 8 - ink.shape[1]))))
    x, y = cv2.minMaxLoc(cv2.matchTemplate(room, line, cv2.TM_SQDIFF))[2]
    errors = room[y : y + len(line)]
    errors[:, x : x + line.shape[1]] -= line
    columns = np.square(errors[2:-2]).sum(axis=0)  # the outer rows may hold parts of the next line
    missing = np.square(errors.clip(max=0)).sum() / np.square(line).sum()
    return float(np.square(errors).sum()), float(columns.max()), float(missing)
