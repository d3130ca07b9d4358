"""A first layout for a client, from screenshots and the boxes that the user has measured in one."""

import re
import tomllib
from collections.abc import Iterable, Sequence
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


def draft(files: Sequence[Path], window: Box | None, boxes: Sequence[str], seats: int) -> Draft:
    """`window` and `boxes`, such as `pot=340,230,150,20`, are in the pixels of the first screenshot."""
    if not files:
        raise InputError("give at least one screenshot")
    if not 2 <= seats <= MAX_SEATS:
        raise InputError(f"a table has 2 to {MAX_SEATS} seats")
    first = _window(image.load(files[0]), window, files[0])
    left, top = window[:2] if window else (0, 0)
    reads = _TABLE | {f"{seat}.{part}": read for seat in range(seats) for part, read in _SEAT.items()}
    del reads["0.cards"]  # the hero is in the hand while the cards show
    placed = {key: (x - left, y - top, *size) for key, (x, y, *size) in _placed(boxes, reads).items()}
    made = Draft(f"Made from {files[0].name}.", (first.shape[1], first.shape[0]), seats)
    made.recognisers.update(_RECOGNISERS)
    for key, read in reads.items():
        if key not in placed:
            made.hints[key] = read
            continue
        x, y, width, height = placed[key]
        if min(x, y, made.size[0] - x - width, made.size[1] - y - height) < 0:
            raise InputError(f"--box {key} is outside the window")
        made.regions[key] = (x, y, width, height), read
    _sample_colours(made, first, [key.partition("=")[0].strip() for key in boxes])
    add_probes(made, files, window)
    return made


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


def _placed(boxes: Iterable[str], reads: dict[str, str]) -> dict[str, Box]:
    placed = {}
    for key, _, box in (text.partition("=") for text in boxes):
        if key.strip() not in reads:
            known = ", ".join([*_TABLE, *(f"SEAT.{part}" for part in _SEAT)])
            raise InputError(f"--box: {quote(key)} is not a region of this table; use {known}")
        placed[key.strip()] = parse_box(box, f"--box {key}")
    if "board1" in placed and "board2" in placed:  # the rest follow at the same distance
        x, y, width, height = placed["board1"]
        for at, key in enumerate(BOARD):
            placed.setdefault(key, (x + at * (placed["board2"][0] - x), y, width, height))
    return placed


def _sample_colours(made: Draft, window: Pixels, keys: Sequence[str]) -> None:
    """The first box given of each kind shows the colour to look for."""
    for key in reversed(keys):
        (x, y, width, height), read = made.regions[key]
        colour = hex_colour(np.median(window[y : y + height, x : x + width], axis=(0, 1)))
        if read in ("turn", "cards"):
            made.recognisers[read] = {**made.recognisers[read], "colours": {"yes": colour}}


def add_probes(made: Draft, files: Sequence[Path], window: Box | None) -> None:
    """Points by which to find the window: those outside the regions that are alike in every screenshot."""
    if len(files) > MAX_IMAGES:
        raise InputError(f"give at most {MAX_IMAGES} screenshots to find the window by")
    first = _window(image.load(files[0]), window, files[0])
    scale = first.shape[1] / made.size[0]
    if abs(first.shape[0] / made.size[1] / scale - 1) > 0.03:
        raise InputError(f"{files[0]}: the window must be {made.size[0]} x {made.size[1]}; give --window")
    whole = Region((0, 0, *made.size))
    windows = [Placement(0, 0, scale, *made.size).crop(first, whole)]
    boxes = (box for box, _ in made.regions.values())
    avoid = [(x - _MARGIN, y - _MARGIN, w + 2 * _MARGIN, h + 2 * _MARGIN) for x, y, w, h in boxes]
    made.probes = _enough(probes.choose(windows, avoid), files[0])
    for file in files[1:]:
        pixels = image.load(file)
        if (found := probes.locate(pixels, made.size, made.probes, least=_ROUGH_SHARE)) is None:
            raise InputError(f"{file} does not show the window of {files[0]}; check --window")
        windows.append(Placement(*found[:3], *made.size).crop(pixels, whole))
        made.probes = _enough(probes.choose(windows, avoid), file)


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
        raise InputError(f"--window reaches beyond {file}, which is {pixels.shape[1]} x {pixels.shape[0]}")
    if not 100 <= min(width, height) <= max(width, height) <= _MAX_WINDOW:
        raise InputError(f"{file}: a window must be 100 to {_MAX_WINDOW:,} pixels wide and high")
    return pixels[top : top + height, left : left + width]
