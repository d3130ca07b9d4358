"""Reading a line in a known font, a hundred times quicker than general OCR.

A small network looks at a window around each column, and says which glyph has its centre there, if any. The
font's advances then check the result: the glyphs must follow each other with neither holes nor overlaps.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tankfold.base.files import replacing
from tankfold.vision.arrays import numbers, opened
from tankfold.vision.covers import ends_at_edge
from tankfold.vision.network import Floats, Guess, Pixels
from tankfold.vision.options import Colour, Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser
from tankfold.vision.typeface import Typeface

VERSION = 1
FOREIGN = "\ufffd"  # the label of whatever is not a glyph of the alphabet
FAINT = 0.2  # a window with no more ink than this is blank
_SPACE = 0.348  # the advance of a space, in ems
_KERNING, _SLACK = 0.24, 0.13  # how much nearer and further than their advances two glyphs may be, in ems
_POSSIBLE, _SETTLED = 0.001, 0.99
_MAX_DRAWINGS = 32
_MAX_TINT = 5
_STROKE = 0.5
_WIDER_THAN_STROKES = np.ones((9, 9), np.uint8)

_Choice = dict[str, float]  # the shares of what one glyph may be, likeliest first


@dataclass(frozen=True, eq=False)
class GlyphNetwork:
    labels: tuple[str, ...]  # the first is "", for a column between centres
    advances: Floats  # in ems
    size: tuple[int, int]  # of the window
    layers: tuple[tuple[Floats, Floats], ...]  # weights and biases
    typeface: Typeface | None = None

    def odds(self, inks: Sequence[Floats]) -> list[Floats]:
        """For each line, a row for each column with a number for each label."""
        views = [windows(ink, self.size[0]) for ink in inks]
        inked = [has_ink(ink) for ink in inks]
        values = np.concatenate([view[rows] for view, rows in zip(views, inked, strict=True)])
        values = values.reshape(-1, self.size[0] * self.size[1])
        for weights, biases in self.layers[:-1]:
            values = np.maximum(values @ weights + biases, 0)
        values = values @ self.layers[-1][0] + self.layers[-1][1]
        values = np.exp(np.maximum(values - values.max(axis=1, keepdims=True), -40))
        odds = np.zeros((sum(map(len, inked)), len(self.labels)), np.float32)
        odds[:, 0] = 1
        odds[np.concatenate(inked)] = values / values.sum(axis=1, keepdims=True)
        return np.split(odds, np.cumsum([len(rows) for rows in inked])[:-1])

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"labels": self.labels, "advances": self.advances, "size": self.size}
        for at, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{at}": weights.astype(np.float16), f"biases{at}": biases.astype(np.float16)}
        if self.typeface:
            arrays |= asdict(self.typeface)
        with replacing(path) as stream:
            np.savez_compressed(stream, version=VERSION, depth=len(self.layers), **arrays)

    @staticmethod
    def load(path: Path) -> "GlyphNetwork":
        with opened(path, VERSION, "a glyph network") as saved:
            return _unpacked(saved)


def _unpacked(saved: dict[str, Any]) -> GlyphNetwork:
    layers = tuple(
        (numbers(saved[f"weights{at}"]), numbers(saved[f"biases{at}"])) for at in range(int(saved["depth"]))
    )
    width, height = map(int, saved["size"])
    labels, advances = tuple(map(str, saved["labels"])), numbers(saved["advances"])
    if min(width, height, len(labels) - 1) < 1 or width * height != len(layers[0][0]):
        raise ValueError("the window does not fit the first layer")
    if any(weights.ndim != 2 or biases.shape != weights.shape[1:] for weights, biases in layers):
        raise ValueError("a layer has the wrong shape")
    face = _typeface(saved, labels, height) if "glyphs" in saved else None
    network = GlyphNetwork(labels, advances.reshape(len(labels)), (width, height), layers, face)
    network.odds([np.ones((height, 2), np.float32)])  # fails unless the layers fit together
    return network


def _typeface(saved: dict[str, Any], labels: Sequence[str], height: int) -> Typeface:
    glyphs, bitmaps, steps = str(saved["glyphs"]), saved["bitmaps"], numbers(saved["steps"])
    count, quarters, rows, columns = bitmaps.shape
    fits = (count, quarters, steps.shape) == (len(glyphs), 4, (count, count)) and 0 < rows <= height
    is_whole = set("".join(labels)) <= {*glyphs, FOREIGN} and bitmaps.dtype == np.uint8
    if not (fits and is_whole and ((steps >= 0) & (steps <= 2 * columns)).all()):
        raise ValueError("the typeface does not fit the network")
    return Typeface(glyphs, bitmaps, steps)


def ink_of(crop: Pixels, colour: Colour) -> Floats:
    """How far each pixel is from its ground towards the text's colour. Only brightness survives JPEG well."""
    grey: Any = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)
    text = 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]
    if text < 64:
        grey, text = 255 - grey, 255 - text
    ground = cv2.morphologyEx(grey, cv2.MORPH_OPEN, _WIDER_THAN_STROKES).astype(np.float32)
    ground = np.minimum(ground, text - 30)  # so that a window over the text does not pass for a blank
    ink: Floats = np.minimum((grey - ground) / (text - ground), 1.5)
    return ink


def has_ink(ink: Floats) -> Any:
    return np.convolve(ink.max(axis=0) > FAINT, np.ones(5), "full")[2:-2] > 0


def windows(ink: Floats, width: int) -> Any:
    """Columns x window width x height."""
    padded = np.zeros((ink.shape[1] + width - 1, ink.shape[0]), ink.dtype)
    padded[width // 2 :][: ink.shape[1]] = ink.T
    return sliding_window_view(padded, width, axis=0).transpose(0, 2, 1)


def recogniser(options: Options) -> Recogniser:
    options.only(*COMMON, "file", "colour", "font_size", "pattern", "cut_at", "on_colour")
    network, colour = GlyphNetwork.load(options.path("file")), options.colour()
    font_size, cut_at = options.number("font_size", 5, 50), options.number("cut_at", 0, 10_000, 10_000)
    on_colour = options.flag("on_colour", False)
    try:
        pattern = re.compile(options.text("pattern", ".*"))
    except re.error as error:
        options.fail("pattern", f"is not a regular expression: {error}")

    def read(crops: Sequence[Pixels]) -> list[Guess]:
        if any(len(crop) != network.size[1] for crop in crops):
            options.fail("file", f"reads regions that are {network.size[1]} pixels high")
        inks = [ink_of(crop, colour) for crop in crops]
        lines = zip(network.odds(inks), inks, strict=True)
        guesses = (decoded(network, odds, font_size, cut_at, ink) for odds, ink in lines)
        return [
            guess if sound(guess.label, crop, ink) else Guess(UNREADABLE, 0)
            for guess, crop, ink in zip(guesses, crops, inks, strict=True)
        ]

    def sound(text: str, crop: Pixels, ink: Floats) -> bool:
        if text and (not pattern.fullmatch(text) or ends_at_edge(crop, ink > _STROKE, font_size / 2)):
            return False
        return not (on_colour and _has_grey(crop))

    return read


def _has_grey(crop: Pixels) -> bool:
    """A patch of grey on a coloured table is another window, which may hide the end of the text."""
    red, green, blue = cv2.split(crop[2:-4])
    tint = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue))
    grey = ((tint <= _MAX_TINT) & (green > 16)).astype(np.uint8)  # the table's own shadows are black
    return bool(cv2.erode(grey, np.ones((8, 6), np.uint8), borderValue=(0,)).any())


def decoded(
    network: GlyphNetwork, odds: Floats, font_size: float, cut_at: float, ink: Floats | None = None
) -> Guess:
    """Given the `ink`, a network that has its typeface settles its doubts with that."""
    choices, confidence, end = _glyphs(network, odds, font_size)
    if end > cut_at:
        return Guess(UNREADABLE, 0)
    text = "".join(next(iter(choice)) for choice in choices)
    if network.typeface and text.startswith(("I", "]", "|")):  # it may be a J that has lost its tail
        confidence = min(confidence, 0.5)
    if text and confidence < _SETTLED and (settled := _by_drawing(network.typeface, ink, choices)):
        text, confidence = settled, _SETTLED
    if FOREIGN in text or not confidence:
        return Guess(UNREADABLE, 0)
    return Guess(unicodedata.normalize("NFKC", text), confidence)


def _by_drawing(typeface: Typeface | None, ink: Floats | None, choices: Sequence[_Choice]) -> str | None:
    if typeface is None or ink is None or prod(map(len, choices)) > _MAX_DRAWINGS:
        return None
    lines = product(*(choice.items() for choice in choices))
    odds = {"".join(glyph for glyph, _ in line): prod(share for _, share in line) for line in lines}
    drawable = {text: chance for text, chance in odds.items() if FOREIGN not in text}
    return typeface.choose(ink, drawable) if drawable else None


def _glyphs(network: GlyphNetwork, odds: Floats, font_size: float) -> tuple[list[_Choice], float, float]:
    """What each glyph may be; the confidence in the likeliest line; and where it ends."""
    lit = 1 - odds[:, 0]
    on = np.concatenate([[False], lit > 0.5, [False]])
    if not on.any():
        return [], 1 - float(lit.max()), 0
    starts, stops = np.flatnonzero(on[1:] != on[:-1]).reshape(-1, 2).T
    columns = np.arange(len(lit)) + 0.5
    runs = ((columns > starts[:, None]) & (columns < stops[:, None])) * lit
    centres = runs @ columns / runs.sum(axis=1)
    nearness = np.maximum(1 - np.abs(columns - centres[:, None]), 1e-3) * (runs > 0)  # the middle knows best
    votes = nearness.astype(np.float32) @ odds[:, 1:]
    shares = votes / votes.sum(axis=1, keepdims=True)
    halves = network.advances[shares.argmax(axis=1) + 1] * font_size / 2
    gaps = np.append(0, (centres - halves)[1:] - (centres + halves)[:-1]) / font_size
    spaces = np.maximum(0, (gaps / _SPACE - 0.1).round())
    gaps -= spaces * _SPACE
    follow = gaps.min() > -_KERNING and gaps.max() < _SLACK and (stops - starts).max() <= 3
    stray = (lit * ~(on[:-2] | on[1:-1] | on[2:])).max()
    confidence = min(shares.max(axis=1).min(), runs.max(axis=1).min(), 1 - stray) if follow else 0
    choices: list[_Choice] = []
    for row, count in zip(shares, spaces.astype(int).tolist(), strict=True):
        possible = sorted((row > _POSSIBLE).nonzero()[0].tolist(), key=row.item, reverse=True)
        choice = {network.labels[at + 1]: row.item(at) for at in possible[:3]}
        if not choices and next(iter(choice)) in ("I", "l", "]", "|"):
            choice["J"] = 0.5
        choices += [{" ": 1.0}] * count + [choice]
    return choices, float(confidence), float(centres[-1] + halves[-1])
