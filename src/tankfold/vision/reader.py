"""From an image to a reading."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from os import PathLike

from tankfold.base.errors import InputError
from tankfold.vision import layout_file, recognisers
from tankfold.vision.fields import Seen, assemble, collected
from tankfold.vision.image import Source, load
from tankfold.vision.layout import Layout, Placement, Region
from tankfold.vision.locating import choose, has_another, holds, locate
from tankfold.vision.network import Pixels
from tankfold.vision.options import Options
from tankfold.vision.reading import SEVERAL_TABLES, Reading
from tankfold.vision.sense import checked

LayoutSource = str | PathLike[str] | Layout | None

_LEAST_SCALE_FOR_NAMES = 0.58  # below it, letters change into others
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Window:
    """A table that has been found."""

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
        # Names come first, so that their OCR goes on while the rest is read.
        regions = sorted(self.layout.all_regions().items(), key=lambda item: not _is_name(item[0]))
        for key, region in regions:
            if names or not _is_name(key):
                if self.placement.shows(image, region):
                    groups.setdefault(region.read, {})[key] = region
                else:
                    seen[key] = Seen(None, 0, "is outside the image")
        begun = [self._begun(image, self.layout.recognisers[name], group) for name, group in groups.items()]
        for results in reversed(begun):
            seen.update(results)
        if self.placement.scale < _LEAST_SCALE_FOR_NAMES:
            tiny = [key for key in seen if _is_name(key) and seen[key].text]
            seen |= dict.fromkeys(tiny, Seen(None, 0, "is too small to read"))
        return {key: seen[key] for key in self.layout.all_regions() if key in seen}

    def _begun(
        self, image: Pixels, options: Options, regions: Mapping[str, Region]
    ) -> Iterator[tuple[str, Seen]]:
        sure, zoom = options.number("sure", 0, 1, 0.9), options.number("zoom", 0.1, 8, 1)
        means = options.table("means")
        guesses = _recogniser(options)([self.placement.crop(image, part, zoom) for part in regions.values()])
        return (
            (key, _judged(means.text(label, label), confidence, sure))
            for key, (label, confidence) in zip(regions, guesses, strict=True)
        )


def _is_name(key: str) -> bool:
    return key.endswith(".name")


def _judged(label: str, confidence: float, sure: float) -> Seen:
    if label == recognisers.UNREADABLE:
        return Seen(None, 0, "cannot be read")
    if confidence < sure:
        return Seen(None, confidence, f"is not clear (confidence {confidence:.2f})")
    return Seen(label, confidence)


class Watcher:
    """For frame after frame: it seeks the table again only when that has moved or changed its size."""

    def __init__(self, layouts: Sequence[Layout] = ()) -> None:
        self._layouts, self._shape = layouts, (0, 0)
        self._window: Window | None = None

    def find(self, image: Pixels, name: str = "the image") -> Window:
        last, self._window = self._window, None
        if not (last and image.shape[:2] == self._shape and holds(image, last.layout, last.placement)):
            last = _find(image, self._layouts, name)
        self._window, self._shape = last, image.shape[:2]
        return last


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
    others = (SEVERAL_TABLES,) * has_another(pixels, window.layout, window.placement)
    return pixels, window, replace(reading, file=file, warnings=(*others, *reading.warnings))


def find(image: Pixels, layout: LayoutSource = None, *, name: str = "the image") -> Window:
    chosen = [] if layout is None else [layout if isinstance(layout, Layout) else layout_file.load(layout)]
    return _find(load(image), chosen, name)


def _find(image: Pixels, layouts: Sequence[Layout], name: str) -> Window:
    """With no `layouts`, each known one is tried."""
    if len(layouts) == 1:
        only = layouts[0]
        if placement := locate(image, only):
            return Window(only, placement)
        needs = "" if only.findable else ", which needs a whole window of {} x {}"
        raise InputError(f"{name}: no table fits the layout {only.name}" + needs.format(*only.size))
    layouts = layouts or list(_findable())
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
