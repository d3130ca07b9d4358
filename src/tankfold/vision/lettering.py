"""The recogniser `text`: a line in any font, on a ground that need not be even."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

import cv2
import numpy as np

from tankfold.vision import ocr
from tankfold.vision.background import Job
from tankfold.vision.covers import ends_at_edge, is_sliced
from tankfold.vision.glyphs import GlyphNetwork, decoded
from tankfold.vision.indices import MODELS
from tankfold.vision.network import Guess, Pixels
from tankfold.vision.options import Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser

FONTS = ("noto", "dollars")

_INKS = ("light", "dark", "either")
_LOOKALIKES = ("$Ss", ".-_·")
_CERTAIN = 0.96
_QUICK_ENOUGH = 0.9
_SECOND_STRETCH = 1.5
_OTHER_WIDTHS = (1.08, 0.94)
_JITTER = 2.8  # pixels that whole text may be off centre, however small it is
_STRONG, _SOLID = 150, 200


def recogniser(options: Options) -> Recogniser:
    return _Lettering(options).read


class _Lettering:
    def __init__(self, options: Options) -> None:
        options.only(
            *COMMON, "ink", "contrast", "pattern", "stretch", "centred", "dollars", "font", "font_size"
        )
        self.polarity, self.dollars = options.text("ink", "either"), options.flag("dollars", False)
        self.centred = options.flag("centred", False)
        if self.polarity not in _INKS:
            options.fail("ink", f"must be one of {', '.join(_INKS)}")
        self.contrast, self.stretch = (
            options.number("contrast", 1, 255, 40),
            options.number("stretch", 0.3, 3, 1),
        )
        try:
            self.pattern = re.compile(options.text("pattern", ".*"))
        except re.error as error:
            options.fail("pattern", f"is not a regular expression: {error}")
        if "font" in options and options.text("font") not in FONTS:
            options.fail("font", f"must be one of {', '.join(FONTS)}")
        self.font = _font(options.text("font")) if "font" in options else None
        zoom = options.number("zoom", 0.1, 8, 1)
        self.em = options.number("font_size", 5, 100) * zoom if self.font else 0
        self.jitter = _JITTER * zoom
        self.captions = set(options.table("means"))
        self.blot = np.ones((max(1, round(max(4 * zoom, self.em / 4))),) * 2, np.uint8)
        self.last: dict[tuple[int, bytes], Guess] = {}  # most of a table is the same in the next frame

    def read(self, crops: Sequence[Pixels]) -> Iterator[Guess]:
        keys, last = [(len(crop), crop.tobytes()) for crop in crops], self.last
        lines = {key: last.get(key) or self._begun(crop) for key, crop in zip(keys, crops, strict=True)}

        def finished() -> Iterator[Guess]:
            for line in reversed(lines.values()):  # the spare threads work from the other end
                if isinstance(line, Job):
                    line.take_over()
            known = {key: line.result() if isinstance(line, Job) else line for key, line in lines.items()}
            self.last = known
            yield from (known[key] for key in keys)

        return finished()

    def _begun(self, crop: Pixels) -> Guess | Job:
        """The reading, or the job that gets it by OCR."""
        ink, peak = ink_of(crop, self.polarity)
        if peak < self.contrast:
            return Guess("", min(1.0, 0.5 + 2 * (1 - peak / self.contrast)))
        strong, em = ink > _STRONG, self.em or len(ink)
        # Centred text shows a hidden end by its place, and so may stand beside an edge of the table's own.
        is_hidden = is_sliced(crop, strong) or (not self.centred and ends_at_edge(crop, strong, em / 2))
        if is_hidden or _is_cut(strong):
            return Guess(UNREADABLE, 0)
        if self.font and cv2.erode(ink, self.blot, borderValue=(0,)).max() > _SOLID:
            return Guess(UNREADABLE, 0)  # thicker than any stroke: the mouse pointer
        ink = _without_surroundings(ink)
        if self.centred and _is_lopsided(strong, max(0.2 * em, self.jitter)):
            return Job(partial(self._caption, ink)) if self.captions else Guess(UNREADABLE, 0)
        return self._in_font(ink) or Job(partial(self._spelled, ink))

    def _caption(self, ink: Pixels) -> Guess:
        """A word that the layout knows is whole wherever it stands."""
        guess = self._spelled(ink)
        return guess if guess.label in self.captions else Guess(UNREADABLE, 0)

    def _in_font(self, ink: Pixels) -> Guess | None:
        """By the quick network, if it is certain. Looks at other widths may confirm the first."""
        if self.font is None:
            return None
        text, confidence = self._by_network(self.font, ink, 1)
        for width in _OTHER_WIDTHS:
            if text == UNREADABLE or confidence >= _QUICK_ENOUGH:
                break
            other = self._by_network(self.font, ink, width)
            if other.label not in (text, UNREADABLE):
                return None
            confidence = other.confidence
        return self._matched(text, confidence) if text and confidence >= _QUICK_ENOUGH else None

    def _by_network(self, font: GlyphNetwork, ink: Pixels, stretch: float) -> Guess:
        ratio = stretch * font.size[1] / len(ink)
        size = max(1, round(ink.shape[1] * ratio)), font.size[1]
        line: Any = cv2.resize(ink, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
        return decoded(font, font.odds([line])[0], self.em * ratio, np.inf)

    def _spelled(self, ink: Pixels) -> Guess:
        first = self._by_ocr(ink, self.stretch)
        if first.confidence >= _CERTAIN:
            return first
        return _agreed(first, self._by_ocr(ink, self.stretch * _SECOND_STRETCH))

    def _by_ocr(self, ink: Pixels, stretch: float) -> Guess:
        alike, given = (_LOOKALIKES, "$") if self.dollars else ((), "")
        return self._matched(*ocr.read_line(ink, stretch=stretch, alike=alike, given=given))

    def _matched(self, text: str, confidence: float) -> Guess:
        found = self.pattern.fullmatch(text) if text else None
        return Guess(found[min(1, self.pattern.groups)] or text if found else UNREADABLE, confidence)


@cache
def _font(name: str) -> GlyphNetwork:
    return GlyphNetwork.load(MODELS / f"lines-{name}.npz")


def _agreed(first: Guess, second: Guess) -> Guess:
    """Two readings that agree support each other, and one that differs takes from the other."""
    weaker, stronger = sorted(
        (first, second), key=lambda guess: (guess.label != UNREADABLE, guess.confidence)
    )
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
    ink *= _on_line(ink)
    peak = int(ink.max())
    shade = grey[ink >= 0.7 * peak].max()
    return (255 * np.minimum(ink / np.maximum(shade - ground, peak / 3 + 1), 1)).astype(np.uint8), peak


def _on_line(ink: Any) -> Any:
    """Everywhere but on what reaches in from above or below, and stays clear of the middle."""
    middle = slice(len(ink) * 4 // 10, len(ink) * 7 // 10 + 1)
    marked = (ink > max(0.3 * ink[middle].max(), 10)).astype(np.uint8)
    if not marked[[0, -1]].any():
        return True
    count, parts = cv2.connectedComponents(marked)
    foreign = np.zeros(count, np.uint8)
    foreign[parts[[0, -1]]] = 1
    foreign[parts[middle]] = foreign[0] = 0
    return cv2.dilate(foreign[parts], np.ones((3, 3), np.uint8)) == 0


def _without_surroundings(ink: Pixels) -> Pixels:
    """Faint marks well clear of the text are the table, seen through a player's plate."""
    left, _, width, _ = cv2.boundingRect((ink > _STRONG).astype(np.uint8))
    columns = np.arange(ink.shape[1])
    near = np.abs(columns - left - width / 2) <= width / 2 + 0.6 * len(ink)
    cleared: Pixels = ink * near if width else ink
    return cleared


def _is_cut(strong: Any) -> bool:
    """Whether the text may go on beyond its box, so that what shows is only part of it."""
    return bool(max(strong[:, 0].mean(), strong[:, -1].mean()) > 0.15)


def _is_lopsided(strong: Any, tolerance: float) -> bool:
    """Centred text that is off centre has an end hidden."""
    left, _, width, _ = cv2.boundingRect(strong.astype(np.uint8))
    return bool(abs(left + width / 2 - strong.shape[1] / 2) > tolerance)
