"""Training the rank, suit and dealer networks of a layout from labelled screenshots."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from tankfold.base.errors import InputError
from tankfold.vision import image, indices, labels, reader
from tankfold.vision.corners import PARTS, cut, sign, taught_file
from tankfold.vision.layout import BOARD, HERO, Layout, Placement
from tankfold.vision.layout_file import SHIPPED
from tankfold.vision.network import Network, Pixels, Training, train
from tankfold.vision.recognisers import UNREADABLE

NETWORKS = (*PARTS, "dealer")
MAX_IMAGES = 500
BAD_FIT = 0.05  # a mean cross-entropy
SIZE = indices.SIDE, indices.SIDE

_KINDS = {"rank": "index", "suit": "index", "dealer": "puck"}
_EXAMPLES = 400  # for each network, made by varying the real ones


class Example(NamedTuple):
    network: str
    picture: Pixels
    label: str


@dataclass(frozen=True)
class Lesson:
    """The window of one screenshot, at no more than the layout's scale, with its labels."""

    file: Path
    layout: Layout
    pixels: Pixels
    placement: Placement
    labels: labels.Labels

    def answers(self) -> Iterator[tuple[str, str, str]]:
        """The network, the region and the right answer, for all that is labelled."""
        for field, keys in ("hero", HERO), ("board", BOARD):
            cards = self.labels.get(field, "")
            for key, rank, suit in zip(keys, cards[::2], cards[1::2], strict=False):
                if key in self.layout.regions:
                    yield from (("rank", key, rank), ("suit", key, suit))
        for seat, regions in enumerate(self.layout.seats):
            if "dealer" in regions and "dealer_seat" in self.labels:
                yield "dealer", f"{seat}.dealer", "yes" if seat == self.labels["dealer_seat"] else ""

    def picture(self, network: str, key: str, shift: Any = (0, 0), wear: Any = None) -> Pixels:
        """What the network is shown, if the region is out by `shift` and the image is worn by a generator."""
        region = self.layout.all_regions()[key]
        options = self.layout.recognisers[region.read]
        placement = replace(self.placement, x=self.placement.x + shift[0], y=self.placement.y + shift[1])
        zoom = options.number("zoom", 0.1, 8, 1)
        crop = placement.crop(self.pixels, region, zoom)
        crop = crop if wear is None else _worn(crop, zoom, wear)
        if network == "dealer":
            return crop
        if options.text("kind") == "index":
            return sign(options, crop, network)
        return cut(options, crop, network) if f"{network}_box" in options else crop

    def examples(self) -> list[Example]:
        return [Example(network, self.picture(network, key), label) for network, key, label in self.answers()]


def lessons(layout: Layout, files: Sequence[Path]) -> Iterator[Lesson]:
    if len(files) > MAX_IMAGES:
        raise InputError(f"give at most {MAX_IMAGES} screenshots")
    for file, known in [(file, labels.load(file)) for file in files]:
        pixels = image.load(file)
        place = reader.find(pixels, layout, name=str(file)).placement
        left, top = max(0, int(place.x)), max(0, int(place.y))
        window = pixels[
            top : top + int(place.height * place.scale) + 2, left : left + int(place.width * place.scale) + 2
        ]
        shrink = 1 / max(place.scale, 1)  # many large screenshots would not fit in memory
        small: Any = cv2.resize(window, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        x, y = (place.x - left) * shrink, (place.y - top) * shrink
        yield Lesson(file, layout, small, replace(place, x=x, y=y, scale=place.scale * shrink), known)


def teachable(layout: Layout) -> list[str]:
    """The networks that the layout would use."""
    own = [o for o in layout.recognisers.values() if o.file == layout.file and o.file.parent != SHIPPED]
    if not (networks := [name for name in NETWORKS if any(o.text("kind") == _KINDS[name] for o in own)]):
        raise InputError(
            f"{layout.name} has nothing to train: that needs a layout of your own with a recogniser "
            "of the kind index or puck. Make one with: tankfold layout create"
        )
    return networks


def teach(
    layout: Layout, course: Sequence[Lesson], options: Training, begin: Callable[[str], None] = lambda _: None
) -> dict[str, Network]:
    """The networks for which there are labels. `begin` is told the name of each. Nothing is saved."""
    rng, networks, regions = np.random.default_rng(options.seed), {}, layout.all_regions()
    for name in teachable(layout):
        real = [
            (lesson, key, label)
            for lesson in course
            for network, key, label in lesson.answers()
            if network == name and layout.recognisers[regions[key].read].text("kind") == _KINDS[name]
        ]
        if any(label for _, _, label in real):
            begin(name)
            pictures, answers = zip(*_varied(name, real, rng), strict=True)
            networks[name] = train(pictures, answers, options, SIZE)
    if not networks:
        raise InputError(f"no label has a region in {layout.name}: training needs hero, board or dealer_seat")
    return networks


def _varied(name: str, real: Sequence[tuple[Lesson, str, str]], rng: Any) -> Iterable[tuple[Pixels, str]]:
    """Each label equally often, slightly moved and worn. For cards, also what lies well beside the sign."""
    names = sorted({label for _, _, label in real})
    groups = [[each for each in real if each[2] == label] for label in names]
    for at in range(max(_EXAMPLES, len(real))):
        lesson, key, label = (group := groups[at % len(groups)])[at // len(groups) % len(group)]
        # A sign is cut out of its box, but the button is not, and each seat's box holds it differently.
        reach = 6 if name == "dealer" else 1.5
        yield lesson.picture(name, key, rng.uniform(-reach, reach, 2), rng), label
        if name != "dealer" and rng.random() < 0.2:
            height = lesson.layout.regions[key].box[3] * lesson.placement.scale
            shift = rng.uniform(-3, 3) * height, -rng.uniform(1, 2) * height
            yield lesson.picture(name, key, shift, rng), UNREADABLE


def _worn(crop: Any, zoom: float, rng: Any) -> Pixels:
    """As after a round through a smaller screen and JPEG."""
    size = [max(2, round(side * rng.uniform(0.7, 1) / max(zoom, 1))) for side in crop.shape[1::-1]]
    small = cv2.resize(crop, size, interpolation=cv2.INTER_AREA)
    packed = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(65, 101))])[1]
    unpacked: Any = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    worn: Any = cv2.resize(unpacked, crop.shape[1::-1]) if rng.random() < 0.7 else crop
    return np.asarray(worn, np.uint8)


def summary(course: Sequence[Lesson], networks: dict[str, Network]) -> list[dict[str, Any]]:
    """How each network did, and the ranks or suits that it has never seen."""
    return [
        {
            "network": name,
            "examples": sum(answer[0] == name for lesson in course for answer in lesson.answers()),
            "iterations": trained.iterations,
            "error": trained.error,
            "unseen": [n for n in indices.general(name).labels if n not in trained.labels]
            if name in PARTS
            else [],
        }
        for name, trained in networks.items()
    ]


def save(layout: Layout, networks: dict[str, Network]) -> None:
    for name, network in networks.items():
        network.save(taught_file(layout.file, name))
    layout.file.touch()  # a loaded layout is kept, with its networks, until its file changes
