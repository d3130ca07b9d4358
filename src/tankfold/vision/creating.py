"""A first layout for a client, from screenshots and the boxes that the user has measured in one."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tankfold.base.errors import InputError, quote
from tankfold.vision import image, probes
from tankfold.vision.drafts import Box, Draft, hex_colour
from tankfold.vision.layout import BOARD, HERO, Placement, Region
from tankfold.vision.layout_file import MAX_SEATS, SHIPPED, VERSION
from tankfold.vision.network import Pixels

MAX_IMAGES = 20
BY_COLOUR = "turn", "cards"
_MAX_WINDOW = 4000
_LEAST_PROBES = 40
_ROUGH_SHARE = 0.6  # probes from one screenshot also lie on things that change
_MARGIN = 12
_TABLE = {**dict.fromkeys((*HERO, *BOARD), "card"), "pot": "amount", "turn": "turn"}
_SEAT = {"name": "name", "stack": "amount", "bet": "amount", "cards": "cards", "dealer": "dealer"}
_RECOGNISERS: dict[str, dict[str, Any]] = {
    "card": {"kind": "index", "zoom": 2, "faces": ["#ffffff"]},
    "amount": {"kind": "text", "zoom": 2, "contrast": 60, "means": {"All In": "0", "All-In": "0"}},
    "name": {"kind": "text", "zoom": 2},
    "turn": {"kind": "colour", "colours": {"yes": "#ffffff"}, "tolerance": 45},
    "cards": {"kind": "colour", "colours": {"yes": "#ffffff"}, "tolerance": 45},
    "dealer": {"kind": "puck"},
}


def parse_box(text: str, what: str) -> Box:
    if not (found := re.fullmatch(r"\s*" + r"[\s,]+".join(["([0-9]{1,5})"] * 4) + r"\s*", text)):
        raise InputError(f"{what}: {quote(text)} is not left,top,width,height in whole pixels")
    left, top, width, height = map(int, found.groups())
    if min(width, height) < 4:
        raise InputError(f"{what}: a box must be at least 4 pixels wide and high")
    return left, top, width, height


def parse_boxes(texts: Iterable[str]) -> dict[str, Box]:
    """From texts like `pot=340,230,150,20`."""
    pairs = (text.partition("=") for text in texts)
    return {key.strip(): parse_box(box, f"--box {quote(key)}") for key, _, box in pairs}


def regions(seats: int) -> dict[str, str]:
    """Those that a new layout may have, with the names of their recognisers."""
    if not 2 <= seats <= MAX_SEATS:
        raise InputError(f"a table has 2 to {MAX_SEATS} seats")
    reads = _TABLE | {f"{seat}.{part}": read for seat in range(seats) for part, read in _SEAT.items()}
    del reads["0.cards"]  # the hero is in the hand while the cards show
    return reads


def draft(
    files: Sequence[Path],
    window: Box | None,
    boxes: Mapping[str, Box],
    seats: int,
    step: Callable[[], None] = lambda: None,
) -> Draft:
    """`window` and `boxes` are in the pixels of the first screenshot. `step` is called for each later one."""
    if not files:
        raise InputError("give at least one screenshot")
    first = _window(image.load(files[0]), window, files[0])
    left, top = window[:2] if window else (0, 0)
    inside = {key: (x - left, y - top, width, height) for key, (x, y, width, height) in boxes.items()}
    made = sketch(f"Made from {files[0].name}.", first, _with_board(inside), seats)
    add_probes(made, files, window, step)
    return made


def sketch(note: str, window: Pixels, boxes: Mapping[str, Box], seats: int) -> Draft:
    """A layout with nothing yet to find its window by. The boxes count from the window's corner."""
    made, reads = Draft(note, (window.shape[1], window.shape[0]), seats), regions(seats)
    if strange := [key for key in boxes if key not in reads]:
        known = ", ".join([*_TABLE, *(f"SEAT.{part}" for part in _SEAT)])
        raise InputError(f"{quote(strange[0])} is not a region of this table; use {known}")
    made.recognisers.update(_RECOGNISERS)
    for key, read in reads.items():
        if key not in boxes:
            made.hints[key] = read
            continue
        x, y, width, height = boxes[key]
        if min(x, y, made.size[0] - x - width, made.size[1] - y - height) < 0:
            raise InputError(f"the box {key} is outside the window")
        made.regions[key] = boxes[key], read
    for key in reversed(list(boxes)):  # the first box given of each kind shows the colour to look for
        if reads[key] in BY_COLOUR:
            look_for(made, reads[key], colour_in(window, boxes[key]))
    return made


def colour_in(pixels: Pixels, box: Box) -> str:
    x, y, width, height = box
    return hex_colour(np.median(pixels[y : y + height, x : x + width], axis=(0, 1)))


def look_for(made: Draft, recogniser: str, colour: str) -> None:
    made.recognisers[recogniser] = {**made.recognisers[recogniser], "colours": {"yes": colour}}


def copy_of(name: str) -> str:
    """The text of a shipped layout, or one that extends it if it has models of its own."""
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}
    if name not in shipped:
        raise InputError(f"--like: {quote(name)} is not one of {', '.join(shipped)}")
    text = shipped[name].read_text("utf-8")
    if ".npz" not in text:
        return text
    if base := tomllib.loads(text).get("extends"):
        raise InputError(f"--like: {name} only extends {base}; start from that one")
    return f'version = {VERSION}\nextends = "{name}"\n'


def _with_board(boxes: Mapping[str, Box]) -> dict[str, Box]:
    placed = dict(boxes)
    if "board1" in placed and "board2" in placed:  # the rest follow at the same distance
        x, y, width, height = placed["board1"]
        for at, key in enumerate(BOARD):
            placed.setdefault(key, (x + at * (placed["board2"][0] - x), y, width, height))
    return placed


def add_probes(
    made: Draft, files: Sequence[Path], window: Box | None, step: Callable[[], None] = lambda: None
) -> None:
    """Points by which to find the window: those outside the regions that are alike in every screenshot."""
    for file, place in zip(files[1:], _refined(made, files, window), strict=True):
        if place is None:
            raise InputError(f"{file} does not show the window of {files[0]}; check the window's box")
        step()


def windows(files: Sequence[Path], window: Box) -> list[Placement | None]:
    """Where each screenshot shows the window of the first, if it does."""
    size = window[2:]
    return [Placement(*window[:2], 1, *size), *_refined(Draft("", size, 0), files, window)]


def _refined(made: Draft, files: Sequence[Path], window: Box | None) -> Iterator[Placement | None]:
    """The window in each screenshot after the first. Each that shows it improves the draft's probes."""
    if len(files) > MAX_IMAGES:
        raise InputError(f"give at most {MAX_IMAGES} screenshots to find the window by")
    first = _window(image.load(files[0]), window, files[0])
    scale = first.shape[1] / made.size[0]
    if abs(first.shape[0] / made.size[1] / scale - 1) > 0.03:
        raise InputError(f"{files[0]}: the window must be {made.size[0]} x {made.size[1]}; give --window")
    whole = Region((0, 0, *made.size))
    alike = [Placement(0, 0, scale, *made.size).crop(first, whole)]
    boxes = (box for box, _ in made.regions.values())
    avoid = [(x - _MARGIN, y - _MARGIN, w + 2 * _MARGIN, h + 2 * _MARGIN) for x, y, w, h in boxes]
    made.probes = _enough(probes.choose(alike, avoid), files[0])
    for file in files[1:]:
        pixels = image.load(file)
        found = probes.locate(pixels, made.size, made.probes, least=_ROUGH_SHARE)
        if place := found and Placement(*found[:3], *made.size):
            alike.append(place.crop(pixels, whole))
            made.probes = _enough(probes.choose(alike, avoid), file)
        yield place


def _enough(chosen: list[probes.Probe], file: Path) -> list[probes.Probe]:
    colours = np.array([colour for _, _, colour in chosen]).reshape(-1, 3)
    if len(chosen) >= _LEAST_PROBES:
        usual = np.abs(colours - np.median(colours, axis=0)).max(axis=1) <= probes.TOLERANCE
        if usual.mean() < probes.MIN_SHARE - 0.05:  # or any plain picture of that colour would match
            return chosen
    raise InputError(f"{file} has too little fixed detail to find a window by")


def _window(pixels: Pixels, window: Box | None, file: Path) -> Pixels:
    left, top, width, height = window or (0, 0, pixels.shape[1], pixels.shape[0])
    if left + width > pixels.shape[1] or top + height > pixels.shape[0]:
        raise InputError(f"the window reaches beyond {file}, which is {pixels.shape[1]} x {pixels.shape[0]}")
    if not 100 <= min(width, height) <= max(width, height) <= _MAX_WINDOW:
        raise InputError(f"{file}: a window must be 100 to {_MAX_WINDOW:,} pixels wide and high")
    return pixels[top : top + height, left : left + width]
