"""A screenshot with the regions and their readings drawn over it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tankfold.base.errors import InputError
from tankfold.base.files import check_output, replacing
from tankfold.vision.layout import BOARD, HERO
from tankfold.vision.network import Pixels
from tankfold.vision.reader import Window
from tankfold.vision.reading import Reading

SURE, DOUBTFUL, BLANK = (0, 229, 255), (255, 64, 160), (170, 170, 170)
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".bmp": "BMP"}
_FIELDS = {
    **dict.fromkeys(HERO, "hero"),
    **dict.fromkeys(BOARD, "board"),
    **dict.fromkeys(("turn", "fold_button"), "hero_to_act"),
    "cards": "in_hand",
}
_TABLE_FIELDS = {"dealer": "dealer_seat", "call_button": "to_call", "raise_button": "to_raise"}
_FLAGS = {"turn": "turn", "fold_button": "fold", "cards": "in hand", "dealer": "dealer", "seated": "seated"}


def annotate(image: Pixels, window: Window, reading: Reading | None = None) -> Pixels:
    """Each region with its name or, given a reading, with what it shows. Doubtful ones are pink."""
    picture, placement = Image.fromarray(image), window.placement
    pen, font = ImageDraw.Draw(picture), _font(max(9, round(10 * placement.scale)))
    regions = window.layout.all_regions()
    texts: Mapping[str, str | None] = captions(image, window, reading) if reading else {k: k for k in regions}
    boxes = {key: placement.box(region) for key, region in regions.items()}
    colours = {key: DOUBTFUL if text is None else SURE if text else BLANK for key, text in texts.items()}
    for key, (x, y, width, height) in boxes.items():
        pen.rectangle((x, y, x + width, y + height), outline=colours[key], width=max(1, int(placement.scale)))
    for key, (x, y, width, height) in boxes.items():
        if text := "?" if texts[key] is None else texts[key]:
            is_line = width > 2.5 * height
            spot, anchor = ((x + width - 8, y + height / 2), "lm") if is_line else ((x + 1, y + height), "lt")
            spot = min(spot[0], picture.width - pen.textlength(text, font)), spot[1]
            pen.rectangle(pen.textbbox(spot, text, font, anchor), "black", "black")
            pen.text(spot, text, colours[key], font, anchor)
    return np.asarray(picture)


def captions(image: Pixels, window: Window, reading: Reading) -> dict[str, str | None]:
    """What each region shows: nothing if it is blank, and None if it or its field is unknown."""
    seats = {str(seat.seat): seat for seat in reading.seats}
    texts: dict[str, str | None] = {}
    for key, seen in window.look(image).items():
        seat, _, part = key.rpartition(".")
        owner = seats.get(seat) if seat else reading
        unknown = seen.text is None or getattr(owner, _FIELDS.get(part, part), "") is None
        texts[key] = None if unknown else seen.text and _FLAGS.get(part, seen.text)
    return texts


def field_of(region: str) -> str:
    """The field of a reading that a region is read for, like `3.in_hand` for `3.cards`."""
    seat, dot, part = region.rpartition(".")
    return _TABLE_FIELDS.get(part) or seat + dot + _FIELDS.get(part, part)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Matplotlib's DejaVu has the accents that Pillow's own font lacks."""
    package = find_spec("matplotlib")
    found = (
        Path(package.origin).parent.glob("mpl-data/*/*/DejaVuSans.ttf") if package and package.origin else ()
    )
    return next((ImageFont.truetype(path, size) for path in found), None) or ImageFont.load_default(size)


def targets(files: Sequence[Path], path: Path, *, force: bool) -> dict[Path, Path]:
    """Where each file's annotated copy goes: to `path`, or into it if it is a folder."""
    if len(files) == 1 and path.suffix and not path.is_dir():
        check_name(path)
        named = {files[0]: path}
    elif path.suffix.lower() in _FORMATS or path.is_file():
        raise InputError(f"{path} is one file; name a folder for the annotated images")
    else:
        uses: Counter[str] = Counter()
        named = {}
        for file in files:
            uses[file.stem.lower()] += 1
            number = f"-{count}" if (count := uses[file.stem.lower()]) > 1 else ""
            named[file] = path / f"{file.stem}-annotated{number}.png"
    for target in named.values():
        check_output(target, force=force, inputs=files if target.exists() else ())
    return named


def check_name(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: the name of an image must end in one of {', '.join(_FORMATS)}")


def save(path: Path, image: Pixels) -> None:
    check_name(path)
    with replacing(path) as stream:
        Image.fromarray(image).save(stream, _FORMATS[path.suffix.lower()])
