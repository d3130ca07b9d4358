"""Train the quick line readers of the PokerStars and partypoker layouts, on made-up text in open fonts.

apt-get install pokerth-data fonts-noto-core fonts-lato fonts-open-sans fonts-roboto-unhinted fonts-dejavu
python scripts/train_lines.py [noto] [dollars]
"""

import string
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pokerth_text
from PIL import Image, ImageDraw, ImageFont
from vision_networks import glyph_network

from tankfold.vision.indices import MODELS
from tankfold.vision.lettering import ink_of

NOTO = "NotoSans-Regular.ttf"
BOLD = ("NotoSans-Bold", "Lato-Bold", "Lato-Black", "Roboto-Bold", "DejaVuSans-Bold", "OpenSans-Semibold")
NOTO_GLYPHS = string.ascii_letters + string.digits + "$,.:_-"
DOLLAR_ADVANCES = dict.fromkeys(string.digits + "$", 0.59) | dict.fromkeys(",.", 0.36)  # in ems
PAD = 8

random = Random(0)


@cache
def font(name, size):
    return ImageFont.truetype(next(Path("/usr/share/fonts").rglob(name)), size)


@cache
def glyph_picture(glyph, name, size):
    """With the pen at PAD, and the baseline at row `size` + 2."""
    page = Image.new("L", (2 * size + PAD, size * 3 // 2 + 2))
    ImageDraw.Draw(page).text((PAD, size + 2), glyph, 255, font(name, size), "ls")
    return np.array(page), font(name, size).getlength(glyph)


def typeset(text, name, size, advances=None):
    """The line and its glyphs' centres. Given `advances`, the font is squeezed to them."""
    line = np.zeros((size * 3 // 2 + 2, (len(text) + 3) * (size + 2) + PAD), np.uint8)
    marks, pen, spacing = [], 0.0, random.uniform(-0.3, 0.3)
    for glyph in text:
        picture, advance = glyph_picture(glyph, name, size)
        start = PAD
        if advances and glyph in advances:
            squeeze, advance = advances[glyph] * size / advance, advances[glyph] * size
            picture, start = cv2.resize(picture, None, fx=squeeze, fy=1), PAD * squeeze
            if glyph == "$" and random.random() < 0.5:  # some fonts draw no stroke through the S
                body = slice(size * 2 // 5 + 2, size + 1)
                picture[body] = cv2.resize(glyph_picture("S", name, size)[0], picture.shape[::-1])[body]
            if glyph == "." and random.random() < 0.3:  # hinting can flatten a point to a dash
                picture = cv2.dilate(picture, np.ones((1, 3), np.uint8))
                picture[: size - 1] = 0
        left = round(pen + 2 * PAD - start)
        part = line[:, left : left + picture.shape[1]]
        np.maximum(part, picture, out=part)
        marks += [(glyph, left + start + advance / 2)] * (glyph != " ")
        pen += advance + spacing
    return line[:, : round(pen) + 4 * PAD], marks


def placed(line, marks, size, height, baseline, across, down):
    shift = random.random() - PAD * across
    move = np.float32([[across, 0, shift + (across - 1) / 2], [0, down, baseline - (size + 2) * down]])
    moved = cv2.warpAffine(line, move, (round((line.shape[1] - 2 * PAD) * across), height))
    return moved / np.float32(255), [(glyph, centre * across + shift) for glyph, centre in marks]


def on_screen(cover, marks, coarsest):
    """Light on a ground with a step or a line in it, perhaps shrunk and compressed, as the reader's ink."""
    dark = random.uniform(20, 130)
    ground, shade = np.full(cover.shape, dark, np.float32), min(255, dark + random.uniform(70, 230))
    if random.random() < 0.25:
        ground[:, : random.randrange(cover.shape[1])] += random.uniform(0, 0.45) * (shade - dark)
    if random.random() < 0.3:
        level, slope = random.randrange(len(cover) + 2), random.choice((0, 4, 30, 90)) * random.uniform(-1, 1)
        ends = (0, round(level - slope)), (cover.shape[1], round(level + slope))
        cv2.line(ground, *ends, dark + random.uniform(0, 0.55) * (shade - dark), random.randint(1, 4))
    grey = np.uint8(ground + (shade - ground) * cover ** random.uniform(0.6, 1.3))
    shrink = random.uniform(coarsest, 1)
    small = cv2.resize(
        grey, [round(side * shrink) for side in grey.shape[::-1]], interpolation=cv2.INTER_AREA
    )
    small = small if random.random() < 0.6 else grey
    if random.random() < 0.4:
        small = cv2.imdecode(
            cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, random.randint(70, 92)])[1], 0
        )
    ink = ink_of(cv2.cvtColor(cv2.resize(small, grey.shape[::-1]), cv2.COLOR_GRAY2RGB), "light")[0]
    return (ink / 255).astype(np.float16), marks, np.zeros(len(ink.T))


def noto_line():
    number = pokerth_text.amount(random)[random.random() < 0.8 :] + random.choice(("", "", "", ".25", ".08"))
    text = random.choices((pokerth_text.name(random), number, "Pot: " + number), (8, 2, 0.5))[0]
    size = random.choice((15, 16, 16, 16, 17))
    line, marks = typeset(text, NOTO, size)
    stretch = random.uniform(0.96, 1.04), random.uniform(0.97, 1.05)
    return on_screen(*placed(line, marks, size, 22, random.uniform(15.7, 18.3), *stretch), coarsest=0.68)


def dollar_line():
    cents = f".{random.randrange(100):02}" * (random.random() < 0.8)
    text = f"${random.randrange(10 ** random.choice((1, 1, 2, 2, 3, 4))):,}{cents}"
    text = text if random.random() < 0.92 else pokerth_text.name(random)
    line, marks = typeset(text, random.choice(BOLD) + ".ttf", 20, DOLLAR_ADVANCES)
    size = random.uniform(14, 18.5)
    stretch = size / 20, size / 20 * random.uniform(0.85, 1.1)
    return on_screen(*placed(line, marks, 20, 20, random.uniform(14, 17.5), *stretch), coarsest=0.48)


def noto():
    network = glyph_network([noto_line() for _ in range(16_000)], NOTO_GLYPHS, 17, (192, 96), 22_000)
    advances = [font(NOTO, 1000).getlength(glyph) / 1000 for glyph in NOTO_GLYPHS]
    return replace(network, advances=np.float32([*network.advances[:2], *advances]))


def dollars():
    network = glyph_network([dollar_line() for _ in range(9_000)], DOLLAR_ADVANCES, 15, (96, 48), 12_000)
    return replace(network, advances=np.float32([*network.advances[:2], *DOLLAR_ADVANCES.values()]))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for build in (noto, dollars):
        if build.__name__ in sys.argv[1:] or not sys.argv[1:]:
            build().save(MODELS / f"lines-{build.__name__}.npz")
