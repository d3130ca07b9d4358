"""Reading a line in a known font, a hundred times quicker than general OCR.

A small network looks at a window around each column, and says which glyph has its centre there, if any. The
font's advances then check the result: the glyphs must follow each other with neither holes nor overlaps.
"""

import re
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tankfold.base.errors import InputError
from tankfold.base.files import replacing
from tankfold.vision.network import MAX_BYTES, Floats, Guess, Pixels
from tankfold.vision.options import Colour, Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser

VERSION = 1
FOREIGN = "\ufffd"  # the label of whatever is not a glyph of the alphabet
FAINT = 0.2  # a window with no more ink than this is blank
_SPACE = 0.348  # the advance of a space, in ems
_KERNING, _SLACK = (
    0.24,
    0.13,
)  # how much nearer and further apart than their advances two glyphs may be, in ems
_WIDER_THAN_STROKES = np.ones((9, 9), np.uint8)


@dataclass(frozen=True, eq=False)
class GlyphNetwork:
    labels: tuple[str, ...]  # the first is "", for a column between centres
    advances: Floats  # in ems
    size: tuple[int, int]  # of the window
    layers: tuple[tuple[Floats, Floats], ...]  # weights and biases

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
        with replacing(path) as stream:
            np.savez_compressed(stream, version=VERSION, depth=len(self.layers), **arrays)

    @staticmethod
    def load(path: Path) -> "GlyphNetwork":
        try:
            with np.load(path, allow_pickle=False) as saved:
                if sum(entry.file_size for entry in saved.zip.infolist()) > MAX_BYTES:
                    raise ValueError("too large")
                if (version := int(saved["version"])) == VERSION:
                    return _unpacked(saved)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror or error}") from error
        except (ValueError, TypeError, LookupError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{path} is not a glyph network, or is damaged") from error
        raise InputError(f"{path} has version {version}; this Tankfold reads version {VERSION}")


def _unpacked(saved: Any) -> GlyphNetwork:
    layers = tuple(
        (saved[f"weights{at}"].astype(np.float32), saved[f"biases{at}"].astype(np.float32))
        for at in range(int(saved["depth"]))
    )
    width, height = map(int, saved["size"])
    labels = tuple(map(str, saved["labels"]))
    network = GlyphNetwork(labels, saved["advances"].reshape(len(labels)), (width, height), layers)
    network.odds([np.ones((height, 2), np.float32)])  # fails unless the layers fit together
    return network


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
    options.only(*COMMON, "file", "colour", "font_size", "pattern", "cut_at")
    network, colour = GlyphNetwork.load(options.path("file")), options.colour()
    font_size, cut_at = options.number("font_size", 5, 50), options.number("cut_at", 0, 10_000, 10_000)
    try:
        pattern = re.compile(options.text("pattern", ".*"))
    except re.error as error:
        options.fail("pattern", f"is not a regular expression: {error}")

    def read(crops: Sequence[Pixels]) -> list[Guess]:
        if any(len(crop) != network.size[1] for crop in crops):
            options.fail("file", f"reads regions that are {network.size[1]} pixels high")
        lines = network.odds([ink_of(crop, colour) for crop in crops])
        guesses = (decoded(network, odds, font_size, cut_at) for odds in lines)
        return [g if not g.label or pattern.fullmatch(g.label) else Guess(UNREADABLE, 0) for g in guesses]

    return read


def decoded(network: GlyphNetwork, odds: Floats, font_size: float, cut_at: float) -> Guess:
    """A glyph lights one to three columns, of which those nearest to its centre know it best."""
    lit = 1 - odds[:, 0]
    bounds = np.flatnonzero(np.diff(lit > 0.5, prepend=False, append=False)).reshape(-1, 2)
    text, confidence, end, stray = "", 1.0, 0.0, lit.copy()
    for start, stop in bounds.tolist():
        columns = np.arange(start, stop) + 0.5
        centre = float(lit[start:stop] @ columns / lit[start:stop].sum())
        votes = np.maximum(1 - np.abs(columns - centre), 1e-3) @ odds[start:stop]
        label = int(votes[1:].argmax()) + 1
        confidence = min(confidence, float(votes[label] / votes[1:].sum()), float(lit[start:stop].max()))
        half = float(network.advances[label]) * font_size / 2
        gap = (centre - half - end) / font_size if text else 0
        spaces = max(0, round(gap / _SPACE - 0.1))
        if not -_KERNING < gap - spaces * _SPACE < _SLACK or stop - start > 3:
            return Guess(UNREADABLE, 0)
        text, end = text + " " * spaces + network.labels[label], centre + half
        stray[max(0, start - 1) : stop + 1] = 0
    if FOREIGN in text or end > cut_at:
        return Guess(UNREADABLE, 0)
    return Guess(unicodedata.normalize("NFKC", text), min(confidence, 1 - float(stray.max())))
