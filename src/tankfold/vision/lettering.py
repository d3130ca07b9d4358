"""The recogniser `text`: a line in any font, on a ground that need not be even."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from tankfold.vision.network import Guess, Pixels
from tankfold.vision.ocr import read_line
from tankfold.vision.options import Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser

_INKS = ("light", "dark", "either")
_LOOKALIKES = ("$Ss", ".-_·")
_CERTAIN = 0.98
_SECOND_STRETCH = 1.5
_REMEMBERED = 256


def recogniser(options: Options) -> Recogniser:
    options.only(*COMMON, "ink", "contrast", "pattern", "stretch", "dollars")
    if (polarity := options.text("ink", "either")) not in _INKS:
        options.fail("ink", f"must be one of {', '.join(_INKS)}")
    contrast, stretch = options.number("contrast", 1, 255, 40), options.number("stretch", 0.3, 3, 1)
    alike = _LOOKALIKES if options.flag("dollars", False) else ()
    try:
        pattern = re.compile(options.text("pattern", ".*"))
    except re.error as error:
        options.fail("pattern", f"is not a regular expression: {error}")

    def attempt(ink: Pixels, stretch: float) -> Guess:
        text, confidence = read_line(ink, stretch=stretch, alike=alike)
        found = pattern.fullmatch(text) if text else None
        return Guess(found[min(1, pattern.groups)] or text, confidence) if found else Guess(UNREADABLE, 0)

    @lru_cache(_REMEMBERED)  # most of a table is the same in the next frame
    def spelled(pixels: bytes, height: int) -> Guess:
        ink = np.frombuffer(pixels, np.uint8).reshape(height, -1)
        first = attempt(ink, stretch)
        if first.confidence >= _CERTAIN:
            return first
        return _agreed(first, attempt(ink, stretch * _SECOND_STRETCH))

    def read(crop: Pixels) -> Guess:
        ink, peak = ink_of(crop, polarity)
        if peak < contrast:
            return Guess("", min(1.0, 0.5 + 2 * (1 - peak / contrast)))
        return Guess(UNREADABLE, 0) if _is_cut(ink > 150) else spelled(ink.tobytes(), len(ink))

    def read_all(crops: Sequence[Pixels]) -> list[Guess]:
        return [read(crop) for crop in crops]

    return read_all


def _agreed(first: Guess, second: Guess) -> Guess:
    """Two readings that agree support each other, and one that differs takes from the other."""
    weaker, stronger = sorted((first, second), key=lambda guess: guess.confidence)
    if weaker.label == stronger.label:
        return Guess(stronger.label, stronger.confidence + (1 - stronger.confidence) * weaker.confidence / 2)
    return Guess(stronger.label, stronger.confidence * (1 - weaker.confidence**3))


def ink_of(crop: Pixels, polarity: str) -> tuple[Pixels, int]:
    """How far each pixel is from the ground around it towards the text's shade, and the most that any is."""
    grey: Any = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)
    side = max(3, len(grey) // 2) | 1  # wider than any stroke
    if polarity == "either":
        detail = grey.astype(np.float32) - cv2.medianBlur(grey, min(2 * side + 1, 255))
        polarity = "light" if (detail**3).sum() >= 0 else "dark"
    if polarity == "dark":
        grey = 255 - grey
    ground = cv2.morphologyEx(grey, cv2.MORPH_OPEN, np.ones((side, side), np.uint8)).astype(np.float32)
    ink = grey - ground
    peak = int(ink.max())
    shade = grey[ink >= 0.7 * peak].max()
    return (255 * np.minimum(ink / np.maximum(shade - ground, peak / 3 + 1), 1)).astype(np.uint8), peak


def _is_cut(strong: Any) -> bool:
    """Whether the text may go on beyond its box, so that what shows is only part of it."""
    return bool(max(strong[:, 0].mean(), strong[:, -1].mean()) > 0.15)
