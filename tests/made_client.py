"""Screenshots of a made-up poker client, with their labels."""

import json
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

SIZE = 480, 320
PIPS = dict(zip("cdhs", "♣♦♥♠", strict=True))
CARDS = [(196, 230), (240, 230), *((130 + 44 * at, 120) for at in range(5))]
PUCKS = [(160, 200), (300, 60)]
BOXES = {
    "hero1": (197, 232, 24, 44),
    "hero2": (241, 232, 24, 44),
    "board1": (131, 122, 24, 44),
    "board2": (175, 122, 24, 44),
    "pot": (170, 92, 140, 22),
    "0.dealer": (156, 196, 26, 26),
    "1.dealer": (296, 56, 26, 26),
}


@cache
def font(size):
    return ImageFont.truetype(Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSansMono-Bold.ttf", size)


def window(hero, board, pot, dealer_seat, signs=None):
    """`signs` are drawn in the place of the ranks that they are listed under."""
    picture = Image.new("RGB", SIZE, "#402838")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, 480, 18), "#c8c8d8")
    pen.ellipse((20, 36, 460, 296), "#14508c", "#c89650", 10)
    pen.text((240, 103), f"Pot: ${pot:,}", "white", font(15), "mm")
    cards = hero + board
    for (x, y), rank, suit in zip(CARDS, cards[::2], cards[1::2], strict=False):
        ink = "#d01010" if suit in "dh" else "black"
        pen.rectangle((x, y, x + 39, y + 55), "white")
        pen.text((x + 13, y + 14), (signs or {}).get(rank, rank), ink, font(20), "mm")
        pen.text((x + 13, y + 34), PIPS[suit], ink, font(24), "mm")
    x, y = PUCKS[dealer_seat]
    pen.ellipse((x, y, x + 18, y + 18), "#f0e060")
    return picture


def save(path, hero, board, pot, dealer_seat, *, at=None, scale=1, signs=None):
    picture = window(hero, board, pot, dealer_seat, signs)
    picture = picture.resize([round(side * scale) for side in SIZE], Image.Resampling.LANCZOS)
    if at:
        desktop = Image.new("RGB", (900, 640), "#6a8a6a")
        desktop.paste(picture, at)
        picture = desktop
    picture.save(path)
    labels = {"hero": hero, "board": board, "pot": pot, "dealer_seat": dealer_seat}
    path.with_suffix(".json").write_text(json.dumps(labels))
    return path


def box_options(left=0, top=0):
    return [f"--box={key}={x + left},{y + top},{w},{h}" for key, (x, y, w, h) in BOXES.items()]
