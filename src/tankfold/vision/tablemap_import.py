"""From an OpenHoldem table map to a layout."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tankfold.base.errors import InputError
from tankfold.vision import colour_spots
from tankfold.vision.drafts import Box, Draft, hex_colour
from tankfold.vision.layout import BOARD, HERO
from tankfold.vision.layout_file import MAX_SEATS
from tankfold.vision.network import Pixels
from tankfold.vision.tablemap import Area, TableMap

_SLACK = 3  # pixels by which a window's border or another version of the client may shift things
_LEAST_RADIUS = 16  # maps ask for exact colours, which no other screen or file format keeps


class Conversion:
    """`draft` is the layout, and `strip` the map's card pictures one above the other, if it has any."""

    def __init__(self, table_map: TableMap, strip_file: Path, hero_chair: int | None = None) -> None:
        self.map, self.strip_file = table_map, strip_file
        self.areas = {name: area for name, area in table_map.areas.items() if _is_used(area)}
        self.strip: Pixels | None = None
        chairs = self._chairs()
        self.hero_chair = self._hero(chairs) if hero_chair is None else hero_chair
        if not 0 <= self.hero_chair < chairs:
            raise InputError(f"{table_map.file} has chairs 0 to {chairs - 1}, and no chair {hero_chair}")
        self.draft = Draft(f"Imported from the table map {table_map.file.name}.", self._size(), chairs)
        self.draft.pot_includes_bets = table_map.settings.get("potmethod", "1") != "1"
        for at, region in enumerate(HERO):
            self._card(region, f"p{self.hero_chair}cardface{at}")
        for at, region in enumerate(BOARD):
            self._card(region, f"c0cardface{at}")
        self._text("pot", "c0pot0")
        for seat in range(chairs):
            self._seat(seat, (self.hero_chair + seat) % chairs)
        if not self.draft.regions:
            raise InputError(f"{table_map.file} has no region for a card, the pot or a seat")

    def _size(self) -> tuple[int, int]:
        sizes = (self.map.sizes.get(name, (0, 0)) for name in ("targetsize", "clientsize", "clientsizemin"))
        if (size := next((size for size in sizes if min(size) >= 16), None)) is None:
            raise InputError(f"{self.map.file} lacks z$targetsize, the size of the window")
        return size

    def _chairs(self) -> int:
        named = [int(name[1]) + 1 for name in self.areas if re.match("p[0-9]", name)]
        chairs = self.map.settings.get("nchairs", str(max(named, default=0)))
        if chairs not in map(str, range(2, MAX_SEATS + 1)):
            raise InputError(f"{self.map.file}: s$nchairs must be from 2 to {MAX_SEATS}")
        return int(chairs)

    def _hero(self, chairs: int) -> int:
        """Clients put the hero at the bottom centre, so it is the nearest chair with readable cards."""
        width, height = self._size()
        faces = [
            (math.dist(area.box[:2], (width / 2, height)), chair)
            for chair in range(chairs)
            for part in ("", "rank")
            if (area := self.areas.get(f"p{chair}cardface0{part}"))
        ]
        return min(faces)[1] if faces else 0

    def _card(self, region: str, name: str) -> None:
        rank, suit, whole = (self.areas.get(name + part) for part in ("rank", "suit", ""))
        if rank and suit:
            boxes = _grown(rank.box, 1, 1), _grown(suit.box, 1, 1)
            left, top = (min(box[axis] for box in boxes) for axis in (0, 1))
            right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
            rank_box, suit_box = ((x - left, y - top, width, height) for x, y, width, height in boxes)
            face = self.areas.get(name + "nocard")
            faces = [hex_colour(face.colour) if face and face.radius < 0 else "#ffffff"]
            options = {"kind": "index", "zoom": 2, "rank_box": rank_box, "suit_box": suit_box, "faces": faces}
            self.draft.add(region, (left, top, right - left, bottom - top), "card", options)
        elif whole and (pictures := list(self._pictures(whole))):
            self.strip = np.vstack([picture for _, picture in pictures])
            options = {
                "kind": "pictures",
                "file": self.strip_file.name,
                "labels": [card for card, _ in pictures],
            }
            self.draft.add(region, _grown(whole.box, _SLACK, _SLACK), "card", options)

    def _pictures(self, area: Area) -> Iterator[tuple[str, Pixels]]:
        """Those of the area's size. One layout holds one set, so an area of another size gets none."""
        cards = [(name[:2].capitalize(), picture) for name, picture in self.map.pictures]
        cards = [card for card in cards if re.fullmatch("[2-9TJQKA][cdhs]", card[0])]
        fitting = [card for card in cards if card[1].shape[1::-1] == area.box[2:]]
        if fitting and (self.strip is None or np.array_equal(self.strip, np.vstack([c[1] for c in fitting]))):
            yield from fitting

    def _seat(self, seat: int, chair: int) -> None:
        for region, name in ("name", "name"), ("stack", "balance"), ("bet", "bet"):
            self._text(f"{seat}.{region}", f"p{chair}{name}", f"u{chair}{name}")
        for region, name in ("seated", "seated"), ("cards", "cardback"), ("dealer", "dealer"):
            area = self.areas.get(f"p{chair}{name}")
            if area and (seat, region) != (0, "cards"):  # the hero's cards lie face up
                self._mark(f"{seat}.{region}", area)

    def _text(self, region: str, *names: str) -> None:
        if area := next((self.areas[name] for name in names if name in self.areas), None):
            self.draft.add(region, _grown(area.box, 1, _SLACK + 1), "text", {"kind": "text", "zoom": 2})

    def _mark(self, region: str, area: Area) -> None:
        part = region.partition(".")[2]
        if area.transform == "C":
            radius = min(max(abs(area.radius), _LEAST_RADIUS), 442) * (-1 if area.radius < 0 else 1)
            options = {"kind": "spot", "colour": hex_colour(area.colour), "radius": radius}
            self.draft.add(region, _grown(area.box, colour_spots.SLACK, colour_spots.SLACK), part, options)
        elif part == "dealer":  # a picture of the button: `layout train` learns it
            self.draft.add(region, _grown(area.box, _SLACK, _SLACK), part, {"kind": "puck"})


def _is_used(area: Area) -> bool:
    """Maps are full of regions that were made and never placed."""
    return area.transform != "N" and min(area.box[:2]) >= 0 and min(area.box[2:]) > 0


def _grown(box: Box, across: int, down: int) -> Box:
    return box[0] - across, box[1] - down, box[2] + 2 * across, box[3] + 2 * down
