"""Reading an OpenHoldem table map (`.tm`)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError, quote
from tankfold.formats.text import read_text
from tankfold.vision.network import Pixels
from tankfold.vision.options import MAX_SIDE, Colour

MAX_BYTES = 16 << 20
_HEADERS = (".osdb2", ".ohdb2")
_RECORD = re.compile(r"([a-z])[0-9]?\$(\S*)\s*(.*)")
_PICTURE_SIDE = 400


class Area(NamedTuple):
    box: tuple[int, int, int, int]  # left, top, width, height
    colour: Colour
    radius: int  # a negative one inverts the test of the colour
    transform: str  # C tests the colour, T reads text, H and I compare pictures, N does nothing


@dataclass
class TableMap:
    file: Path
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    areas: dict[str, Area] = field(default_factory=dict)
    pictures: list[tuple[str, Pixels]] = field(default_factory=list)


def read(path: Path) -> TableMap:
    """Glyphs and hashes are passed over: they match only pixel for pixel, on the map maker's screen."""
    numbered = enumerate(map(str.strip, read_text(path, MAX_BYTES).split("\n")), 1)
    lines = ((number, text) for number, text in numbered if text and not text.startswith("//"))
    if next(lines, (0, ""))[1] not in _HEADERS:
        raise InputError(f"{path} is not an OpenHoldem table map: it does not start with {_HEADERS[0]}")
    table_map = TableMap(path)
    for number, text in lines:
        try:
            _add(table_map, text, lines)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {quote(text)} {error}") from error
    return table_map


def _add(table_map: TableMap, text: str, rest: Iterator[tuple[int, str]]) -> None:
    if not (record := _RECORD.fullmatch(text)) or record[1] not in "zsritph":
        raise ValueError("is not a record of a table map")
    kind, name, value = record.groups()
    if kind == "s":
        table_map.settings[name] = value
    elif kind == "z":
        table_map.sizes[name] = _size(value, MAX_SIDE)
    elif kind == "r":
        table_map.areas[name] = _area(value)
    elif kind == "i":
        table_map.pictures.append((name, _picture(*_size(value, _PICTURE_SIDE), rest)))


def _size(text: str, limit: int) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})\s+([0-9]{1,9})", text)
    if not found or max(map(int, found.groups())) > limit:
        raise ValueError(f"needs a width and a height of at most {limit:,}")
    return int(found[1]), int(found[2])


def _area(text: str) -> Area:
    # Later versions of the format add fields after the transform.
    found = re.match(r"(-?[0-9]{1,4})\s+" * 4 + r"([0-9a-fA-F]{1,8})\s+(-?[0-9]{1,9})\s+([A-Z])", text)
    if not found:
        raise ValueError("needs left, top, right, bottom, a colour, a radius and a transform")
    left, top, right, bottom = map(int, found.groups()[:4])
    red, green, blue, _ = int(found[5], 16).to_bytes(4, "little")
    return Area((left, top, right - left + 1, bottom - top + 1), (red, green, blue), int(found[6]), found[7])


def _picture(width: int, height: int, lines: Iterator[tuple[int, str]]) -> Pixels:
    rows = [text for _, text in islice(lines, height)]
    if len(rows) < height or not all(re.fullmatch(f"[0-9a-fA-F]{{{8 * width}}}", row) for row in rows):
        raise ValueError(f"must be followed by {height} lines of {8 * width} hexadecimal digits")
    return np.frombuffer(bytes.fromhex("".join(rows)), np.uint8).reshape(height, width, 4)[..., 2::-1]
