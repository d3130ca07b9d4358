"""Where a client draws each thing, and where that falls in one image."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tankfold.vision.network import Pixels
from tankfold.vision.options import Box, Colour, Options

HERO = ("hero1", "hero2")
BOARD = ("board1", "board2", "board3", "board4", "board5")
BUTTONS = ("fold_button", "call_button", "raise_button")
TABLE_REGIONS = (*HERO, *BOARD, "pot", "bets", "collected", "turn", *BUTTONS)
SEAT_REGIONS = ("name", "stack", "bet", "cards", "dealer", "label", "seated")


@dataclass(frozen=True)
class Track:
    """One coordinate of a point that moves as the window is resized: its `places` at the window's `sizes`."""

    places: tuple[float, ...] = (0,)
    sizes: tuple[float, ...] = (0,)

    def at(self, size: Any) -> Any:
        return (
            self.places[0] + 0 * size if len(self.places) == 1 else np.interp(size, self.sizes, self.places)
        )


Point = tuple[Track, Track]
CORNER = (Track(), Track())


@dataclass(frozen=True)
class Region:
    box: Box  # from `origin`
    origin: Point = CORNER
    read: str = ""  # the name of its recogniser


@dataclass(frozen=True)
class Anchor:
    """A patch of one colour that is always there. Its size in an image gives the scale."""

    region: Region
    colour: Colour
    tolerance: float  # in each channel


@dataclass(frozen=True)
class Outline:
    """A box whose `sides` always show, as a step of `contrast` in the green channel on the way in."""

    region: Region
    sides: tuple[str, ...]
    contrast: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Layout:
    name: str
    file: Path
    size: tuple[int, int]
    max_size: tuple[int, int]  # above `size` if resizing the window moves things apart without scaling them
    pot_includes_bets: bool
    decimal: str | None
    anchors: tuple[Anchor, ...]
    outlines: tuple[Outline, ...]
    probes: tuple[tuple[int, int, Colour], ...]
    recognisers: Mapping[str, Options]
    regions: Mapping[str, Region]
    seats: tuple[Mapping[str, Region], ...]

    @property
    def findable(self) -> bool:
        """Whether it can find its window in a larger image."""
        return bool(self.anchors or self.probes)

    def all_regions(self) -> dict[str, Region]:
        """By names like `pot` and `3.stack`."""
        seats = enumerate(self.seats)
        return {**self.regions, **{f"{n}.{key}": part for n, seat in seats for key, part in seat.items()}}


@dataclass(frozen=True)
class Placement:
    """A window in an image: its top left corner there, its scale, and its size before scaling."""

    x: float
    y: float
    scale: float
    width: float
    height: float

    @property
    def frame(self) -> Box:
        """The window, in the image's pixels."""
        return self.x, self.y, self.width * self.scale, self.height * self.scale

    def box(self, region: Region) -> Box:
        """In the image's pixels."""
        left, top, width, height = region.box
        x = self.x + self.scale * float(left + region.origin[0].at(self.width))
        y = self.y + self.scale * float(top + region.origin[1].at(self.height))
        if self.scale == 1:  # whole pixels, which need no blurring
            x, y = round(x), round(y)
        return x, y, width * self.scale, height * self.scale

    def shows(self, image: Pixels, region: Region) -> bool:
        x, y, width, height = self.box(region)
        slack = 2 * self.scale
        return min(x, y, image.shape[1] - x - width, image.shape[0] - y - height) >= -slack

    def crop(self, image: Pixels, region: Region, zoom: float = 1) -> Pixels:
        """The region at `zoom` times its size in the layout."""
        x, y, _, _ = self.box(region)
        width, height = (max(1, round(side * zoom)) for side in region.box[2:])
        if self.scale == zoom == 1 and min(x, y) >= 0:
            part = image[int(y) : int(y) + height, int(x) : int(x) + width]
            if part.shape[:2] == (height, width):
                return part.copy()
        fine = max(1, round(self.scale / zoom))  # samples along each pixel, so that shrinking skips none
        step = self.scale / zoom / fine
        to_image = np.array([[step, 0, x + (step - 1) / 2], [0, step, y + (step - 1) / 2]])
        crop: Any = cv2.warpAffine(
            image,
            to_image,
            (width * fine, height * fine),
            flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )
        shrunk: Pixels = (
            crop if fine == 1 else cv2.resize(crop, (width, height), interpolation=cv2.INTER_AREA)
        )
        return shrunk
