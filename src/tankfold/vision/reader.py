"""From an image to a reading."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from os import PathLike

from tankfold.base.errors import InputError
from tankfold.vision import layout_file, probes, recognisers
from tankfold.vision.fields import Seen, assemble, collected
from tankfold.vision.image import Source, load
from tankfold.vision.layout import Layout, Placement, Region
from tankfold.vision.locating import anchored, choose, locate
from tankfold.vision.network import Pixels
from tankfold.vision.options import Options
from tankfold.vision.reading import Reading
from tankfold.vision.sense import checked

LayoutSource = str | PathLike[str] | Layout | None

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Window:
    """A table that has been found. While it stays in place, later frames need only `read`."""

    layout: Layout
    placement: Placement

    def read(self, image: Pixels, *, names: bool = True) -> Reading:
        """Without `names` it is quicker, and every name is None."""
        seen = self.look(image, names=names)
        reading = assemble(self.layout, seen)
        return checked(reading, collected(self.layout, seen, reading.board))

    def look(self, image: Pixels, *, names: bool = True) -> dict[str, Seen]:
        """What each region shows, before any sense is made of it."""
        image, seen = load(image), {}
        groups: dict[str, dict[str, Region]] = {}
        for key, region in self.layout.all_regions().items():
            if not names and key.endswith(".name"):
                continue
            if self.placement.shows(image, region):
                groups.setdefault(region.read, {})[key] = region
            else:
                seen[key] = Seen(None, 0, "is outside the image")
        for name, regions in groups.items():
            seen.update(self._recognised(image, self.layout.recognisers[name], regions))
        return seen

    def in_place(self, image: Pixels) -> bool:
        """Whether a new frame still has the table here."""
        if self.layout.anchors:
            return anchored(image, self.layout, self.placement)
        if self.layout.probes:
            place = self.placement.x, self.placement.y, self.placement.scale
            return probes.share_matching(image, place, self.layout.probes) >= probes.MIN_SHARE
        return locate(image, self.layout) == self.placement

    def _recognised(
        self, image: Pixels, options: Options, regions: Mapping[str, Region]
    ) -> Iterator[tuple[str, Seen]]:
        sure, zoom = options.number("sure", 0, 1, 0.9), options.number("zoom", 0.1, 8, 1)
        means = options.table("means")
        guesses = _recogniser(options)([self.placement.crop(image, part, zoom) for part in regions.values()])
        for key, (label, confidence) in zip(regions, guesses, strict=True):
            label = means.text(label, label)
            if label == recognisers.UNREADABLE:
                yield key, Seen(None, 0, "cannot be read")
            elif confidence >= sure:
                yield key, Seen(label, confidence)
            else:
                yield key, Seen(None, confidence, f"is not clear (confidence {confidence:.2f})")


_recogniser = lru_cache(256)(recognisers.make)


def scan(image: Source, *, layout: LayoutSource = None) -> Reading:
    return examine(image, layout)[2]


def examine(image: Source, layout: LayoutSource = None, *, file: str = "") -> tuple[Pixels, Window, Reading]:
    """The reading, with the pixels and the window that it came from."""
    pixels = load(image)
    file = str(image) if isinstance(image, str | PathLike) else file
    window = find(pixels, layout, name=file or "the image")
    reading = window.read(pixels)
    told = (reading.hero, reading.board, reading.pot, *(seat.stack for seat in reading.seats))
    if not any(told) and reading.pot is None:
        raise InputError(f"{file or 'the image'}: nothing could be read with the layout {reading.layout}")
    return pixels, window, replace(reading, file=file)


def find(image: Pixels, layout: LayoutSource = None, *, name: str = "the image") -> Window:
    image = load(image)
    if layout is not None:
        chosen = layout if isinstance(layout, Layout) else layout_file.load(layout)
        if placement := locate(image, chosen):
            return Window(chosen, placement)
        needs = "" if chosen.findable else ", which needs a whole window of {} x {}"
        raise InputError(f"{name}: no table fits the layout {chosen.name}" + needs.format(*chosen.size))
    layouts = list(_findable())
    if found := choose(image, layouts):
        return Window(*found)
    raise InputError(
        f"{name}: found no table of a known client ({', '.join(sorted(each.name for each in layouts))}).",
        hint=" To teach another client, see: tankfold layout --help",
    )


def _findable() -> Iterator[Layout]:
    for path in layout_file.available().values():
        try:
            layout = layout_file.load(path)
        except InputError as error:  # one layout that is half written must not stop the others
            _log.warning("Skipped a layout: %s", error)
            continue
        if layout.findable:
            yield layout
