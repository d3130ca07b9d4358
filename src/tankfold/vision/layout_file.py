"""Layout files: finding them by name, and reading and checking them."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from tankfold.base.errors import InputError, quote
from tankfold.base.home import home
from tankfold.formats.text import read_text
from tankfold.vision.layout import (
    CORNER,
    SEAT_REGIONS,
    TABLE_REGIONS,
    Anchor,
    Layout,
    Outline,
    Point,
    Region,
    Track,
)
from tankfold.vision.options import MAX_SIDE, Colour, Options

VERSION = 1
SHIPPED = Path(__file__).parent / "layouts"
MAX_BYTES = 1 << 20
MAX_SEATS = 10
MAX_LANDMARKS = 64
MAX_REGION_PIXELS = 1_000_000
SIDES = ("left", "top", "right", "bottom")
_KEYS = (
    *("version", "extends", "size", "widths", "heights", "resizable", "pot_includes_bets", "decimal"),
    *("points", "anchors", "outlines", "probes", "recognisers", "regions", "shapes", "seats"),
)
_MERGED = ("points", "regions", "shapes")


def own_folder() -> Path:
    return home() / "layouts"


def available() -> dict[str, Path]:
    """The user's layouts, then the shipped ones whose names they do not take."""
    found: dict[str, Path] = {}
    for folder in (own_folder(), SHIPPED):
        for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem):
            found.setdefault(path.stem, path)
    return found


def named(name: str) -> Path:
    """The file of a layout, for a caller that may not name any other file."""
    if name not in (known := available()):
        raise _unknown(name, known)
    return known[name].absolute()


def _unknown(name: str, known: Mapping[str, Path]) -> InputError:
    return InputError(f"there is no layout {quote(name)}; choose from {', '.join(sorted(known))}")


def load(layout: str | PathLike[str]) -> Layout:
    """By its name or its file. An unchanged file gives the same object, so its models are loaded once."""
    known = {} if isinstance(layout, Path) and layout.is_absolute() else available()
    path = known.get(str(layout), Path(layout))
    if len(path.parts) == 1 and not path.suffix and not path.is_file():
        raise _unknown(str(layout), known)
    if path.parent == SHIPPED:
        return _shipped(path)
    return _parsed(path.absolute(), read_text(path, MAX_BYTES), path.stat().st_mtime_ns)


def parse(text: str, path: Path) -> Layout:
    """The layout that a file would hold, if it had this text."""
    return _parsed.__wrapped__(path, text, 0)


@cache
def _shipped(path: Path) -> Layout:
    return _parsed(path, read_text(path, MAX_BYTES), 0)


@lru_cache(64)
def _parsed(path: Path, text: str, _modified: int) -> Layout:
    top = _document(path, text)
    recognisers = _recognisers(top)
    if "extends" in top:
        base = _base(top)
        recognisers = _recognisers(base) | recognisers
        merged = {key: {**base.table(key).values, **top.table(key).values} for key in _MERGED}
        top = Options({**base.values, **top.values, **merged}, path)
    return _Builder(top, recognisers).layout()


def _document(path: Path, text: str) -> Options:
    try:
        top = Options(tomllib.loads(text), path)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a layout: {error}") from error
    if (version := top.get("version", int, "a whole number")) != VERSION:
        raise InputError(f"{path} has version {version}; this Tankfold reads version {VERSION}")
    top.only(*_KEYS)
    return top


def _base(top: Options) -> Options:
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}
    if (path := shipped.get(top.text("extends"))) is None:
        top.fail("extends", f"must be one of {', '.join(shipped)}")
    base = _document(path, read_text(path, MAX_BYTES))
    if "extends" in base:
        top.fail("extends", f"names a layout that itself extends {base.text('extends')}; extend that one")
    return base


def _recognisers(top: Options) -> dict[str, Options]:
    tables = top.table("recognisers")
    return {name: tables.table(name) for name in tables}


class _Builder:
    def __init__(self, top: Options, recognisers: Mapping[str, Options]) -> None:
        self.top, self.recognisers = top, recognisers
        width, height = top.numbers("size", 2, low=16)
        self.sizes = self._sizes("widths", width), self._sizes("heights", height)

    def layout(self) -> Layout:
        top, (widths, heights) = self.top, self.sizes
        last = -1 if top.flag("resizable", True) else 0
        if top.text("decimal", ".") not in (".", ","):
            top.fail("decimal", 'must be "." or ","')
        return Layout(
            name=top.file.stem,
            file=top.file,
            size=(round(widths[0]), round(heights[0])),
            max_size=(round(widths[last]), round(heights[last])),
            pot_includes_bets=top.flag("pot_includes_bets", True),
            decimal=top.text("decimal", "") or None,
            anchors=tuple(map(self._anchor, self._few("anchors", MAX_LANDMARKS))),
            outlines=tuple(map(self._outline, self._few("outlines", MAX_LANDMARKS))),
            probes=tuple(_probe(top.items("probes"), at) for at in top.items("probes")),
            recognisers=self.recognisers,
            regions=self._regions(top.table("regions"), TABLE_REGIONS, CORNER),
            seats=tuple(map(self._seat, self._few("seats", MAX_SEATS))),
        )

    def _few(self, key: str, limit: int) -> list[Options]:
        if len(tables := self.top.tables(key)) > limit:
            self.top.fail(key, f"has more than {limit} entries")
        return tables

    def _sizes(self, key: str, first: float) -> tuple[float, ...]:
        sizes = self.top.numbers(key, len(self.top.items(key).values)) or (first,)
        if sizes[0] != first or list(sizes) != sorted(set(sizes)):
            self.top.fail(key, "must start at the layout's size and rise")
        return sizes

    def _point(self, table: Options, default: Point = CORNER) -> Point:
        key = "at"
        if key not in table:
            return default
        if isinstance(name := table.values[key], str):
            if name not in self.top.table("points"):
                table.fail(key, f"names {quote(name)}, which is not among the points")
            table, key = self.top.table("points"), name
        if len((pair := table.items(key)).values) != 2:
            table.fail(key, "must be [x, y]")
        return _track(pair, "0", self.sizes[0]), _track(pair, "1", self.sizes[1])

    def _regions(
        self, tables: Options, names: tuple[str, ...], origin: Point, *more: str
    ) -> dict[str, Region]:
        tables.only(*names, *more)
        return {name: self._region(tables.table(name), origin) for name in names if name in tables}

    def _region(self, table: Options, origin: Point) -> Region:
        table.only("box", "at", "read")
        if (read := table.text("read")) not in self.recognisers:
            table.fail("read", f"names {quote(read)}, which is not among the recognisers")
        box = table.box()
        if box[2] * box[3] > MAX_REGION_PIXELS:
            table.fail("box", f"is above the limit of {MAX_REGION_PIXELS:,} pixels")
        return Region(box, self._point(table, origin), read)

    def _seat(self, table: Options) -> dict[str, Region]:
        origin, shapes, shape = self._point(table), self.top.table("shapes"), table.text("shape", "")
        if shape and shape not in shapes:
            table.fail("shape", f"names {quote(shape)}, which is not among the shapes")
        shared = self._regions(shapes.table(shape), SEAT_REGIONS, origin)
        return shared | self._regions(table, SEAT_REGIONS, origin, "at", "shape")

    def _anchor(self, table: Options) -> Anchor:
        table.only("box", "at", "colour", "tolerance")
        region = Region(table.box(), self._point(table))
        return Anchor(region, table.colour(), table.number("tolerance", 0, 255, 40))

    def _outline(self, table: Options) -> Outline:
        table.only("box", "at", "sides", "contrast")
        listed = table.items("sides")
        sides = tuple(map(listed.text, listed)) or SIDES
        if not set(sides) <= set(SIDES):
            table.fail("sides", f"may hold only {', '.join(SIDES)}")
        if abs(contrast := table.number("contrast", -255, 255)) < 1:
            table.fail("contrast", "must be 1 or more, or -1 or less")
        return Outline(Region(table.box(), self._point(table)), sides, contrast)


def _track(pair: Options, key: str, sizes: tuple[float, ...]) -> Track:
    if isinstance(pair.values[key], list):
        return Track(pair.numbers(key, len(sizes)), sizes)
    return Track((pair.number(key, -MAX_SIDE, MAX_SIDE),))


def _probe(probes: Options, key: str) -> tuple[int, int, Colour]:
    probe = probes.items(key)
    return round(probe.number("0", 0, MAX_SIDE)), round(probe.number("1", 0, MAX_SIDE)), probe.colour("2")
