"""Train the general rank and suit networks on card corners drawn here, from open fonts and plain shapes.

    apt-get install fonts-dejavu fonts-liberation fonts-urw-base35 fonts-lato fonts-open-sans \
        fonts-roboto-unhinted fonts-roboto-slab
    python scripts/train_indices.py
"""

import re
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tankfold.vision.indices import MODELS, cut_out, outline
from tankfold.vision.network import Training, train

FAMILIES = "DejaVuS|Liberation|Nimbus|C059|P052|URW|Lato|OpenSans|Roboto"
UNLIKE_CARDS = "Ita|Obli|Thin|Hair|Light|Roman-Reg|-Roman|Serif-Reg|Serif(Condensed)?[.]|MonoPS-Reg"
PIPS = dict(zip("cdhs", "♣♦♥♠", strict=True))
NOT_RANKS = [*"CDEFHLMNPUVWXY$%#=+01Oaemnrw", "11", "19", "70", "ll", "Fo", "ld", "in"]
SIDE = 96
# Forms that decks have and these fonts lack, such as the flat-topped 3. Each stroke is a curve through
# points of a 10 x 10 grid, written as pairs of digits.
PENNED = {
    "2": ["02 10 80 93 65 09, 09 99", "02 10 80 93 84 16 09, 09 99, 99 97"],
    "3": ["00 90, 90 34, 34 83 96 89 19 07", "02 00, 00 90, 90 34, 34 83 96 89 19 07"],
    "4": ["60 06, 06 96, 73 79", "70 06, 06 96, 70 79, 59 99", "20 06, 06 96, 70 79"],
    "5": ["90 10, 10 04, 04 33 93 97 79 29 07"],
    "6": ["60 22 06, 06 14 84 96 89 19 06", "91 70 10 03 07 19 89 96 84 24 05"],
    "7": ["02 00, 00 90, 90 39", "00 90, 90 54 49"],
    "8": ["54 13 10 80 83 54, 54 05 09 99 95 54"],
    "9": ["39 77 93, 93 85 15 03 10 80 93", "08 29 89 96 92 80 10 03 15 75 94"],
    "J": ["70 76 79 09 06, 40 90", "90 96 99 09 06"],
}

rng = np.random.default_rng(0)
between = rng.uniform


@cache
def fonts():
    files = {path.name: path for path in sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))}
    return [
        path for name, path in files.items() if re.match(FAMILIES, name) and not re.search(UNLIKE_CARDS, name)
    ]


def pick(items):
    return items[rng.integers(len(items))]


def trimmed(mask):
    x, y, width, height = cv2.boundingRect((mask > 100).astype(np.uint8))
    return mask[y : y + height, x : x + width]


@cache
def letter(text, font):
    page = Image.new("L", (2 * SIDE, 2 * SIDE))
    ImageDraw.Draw(page).text((20, 20), text, 255, ImageFont.truetype(font, 80))
    return trimmed(np.array(page))


def stroke(mask, points, thickness):
    cv2.polylines(mask, [np.int32(points)], False, 255, int(thickness), cv2.LINE_AA)


def ring(font):
    """A nought from the font, or the straight-sided one that many decks have."""
    if rng.random() < 0.6:
        return cv2.resize(letter(pick("0O"), font if "Mono" not in font.name else fonts()[0]), (40, 60))
    page = Image.new("L", (40, 60))
    ImageDraw.Draw(page).rounded_rectangle(
        (0, 0, 39, 59), rng.integers(12, 20), None, 255, rng.integers(5, 12)
    )
    return np.array(page)


def ten(font):
    one = cv2.resize(letter(pick("11I"), font), (rng.integers(12, 28), 60))
    if rng.random() < 0.3 or one.mean() > 200:
        one = np.full((60, rng.integers(5, 12)), 255, np.uint8)
    return np.hstack([one, np.zeros((60, rng.integers(2, 10)), np.uint8), ring(font)])


def queen(font):
    """Decks keep the tail short, and often draw it across the bowl."""
    mask = np.pad(ring(font), ((0, 20), (10, 20)))
    start, end = (between(12, 34), between(34, 50)), (between(46, 58), between(54, 68))
    bend = (between(32, 42), between(42, 60))
    stroke(mask, [start, bend, end], between(5, 10))
    return trimmed(mask)


def with_slabs(rank, mask):
    """Slab serifs on the ends of a sans A, K or J."""
    mask, reach, thick = (
        np.pad(cv2.resize(mask, (44, 60)), ((0, 0), (12, 12))),
        rng.integers(3, 9),
        rng.integers(4, 9),
    )
    for rows in {"A": [slice(-thick, None)], "J": [slice(thick)], "K": [slice(thick), slice(-thick, None)]}[
        rank
    ]:
        mask[rows] = cv2.dilate(mask[rows].max(axis=0, keepdims=True), np.ones((1, 2 * reach + 1), np.uint8))
    return trimmed(mask)


def penned(rank):
    mask, thickness = np.zeros((SIDE, SIDE), np.uint8), between(5, 11)
    grid = np.stack(np.indices((10, 10)), axis=-1) * (4.4, 6.4) + rng.normal(16, 0.8, (10, 10, 2))
    for curve in pick(PENNED[rank]).split(","):
        points = np.array([grid[int(x), int(y)] for x, y in curve.split()])
        for _ in range(3):  # Chaikin's corner cutting
            cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
            points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
        stroke(mask, points, thickness)
    return trimmed(mask)


def rank_sign(rank):
    if rank in PENNED and rng.random() < 0.25:
        return penned(rank)
    font = pick(fonts())
    if rank == "T":
        return ten(font) if rng.random() < 0.7 else letter(pick(["10", "10", "T"]), font)
    if rank == "Q" and rng.random() < 0.5:
        return queen(font)
    if rank in "AKJ" and rng.random() < 0.3 and re.search("Sans|Lato|Gothic|Roboto[-C]", font.name):
        return with_slabs(rank, letter(rank, font))
    return letter(rank, font)


def disc(mask, x, y, radius):
    cv2.circle(mask, (round(x), round(y)), round(radius), 255, -1, cv2.LINE_AA)


def mirrored(mask, xs, ys):
    half = np.column_stack([xs, ys])
    cv2.fillPoly(
        mask, [np.int32(np.vstack([half, half[::-1] * (-1, 1)]) + np.array([SIDE / 2, 0]))], 255, cv2.LINE_AA
    )


def heart(mask, height):
    radius, along = between(19, 24), np.linspace(0, 1, 12)
    for side in (-1, 1):
        disc(mask, SIDE / 2 + side * (42 - radius), radius, radius)
    disc(mask, SIDE / 2, radius + 10, 14)
    widths = (
        41 * (1 - along) + between(-3, 7) * np.sin(np.pi * along) + between(0, 3) * np.sin(2 * np.pi * along)
    )
    mirrored(mask, widths, radius + 5 + along * (height - radius - 5))


def suit_sign(suit):
    if rng.random() < 0.25:
        return letter(
            PIPS[suit], pick([font for font in fonts() if re.match("DejaVu|Liberation", font.name)])
        )
    mask, along = np.zeros((SIDE, SIDE), np.uint8), np.linspace(0, 1, 21)
    if suit == "d":
        mirrored(mask, 40 * (1 - np.abs(2 * along - 1)) ** between(0.9, 1.5), along * 94)
    elif suit == "h":
        heart(mask, between(74, 92))
    elif suit == "s":
        heart(mask, height := rng.integers(66, 82))
        mask[:height] = mask[:height][::-1].copy()
    else:
        radius, level = between(17, 23), between(52, 61)
        for x, y in (SIDE / 2, radius), (4 + radius, level), (SIDE - 4 - radius, level):
            disc(mask, x, y, radius)
        stroke(mask, [(SIDE / 2, 20), (SIDE / 2, level), (20, level), (76, level)], between(3, 14))
    if suit in "cs":
        mirrored(
            mask, between(1.5, 5) + between(5, 20) * along ** between(1.5, 5), 50 + along * between(38, 45)
        )
    return trimmed(mask)


def junk(part):
    """What must not pass for a sign: other signs, scribbles, blocks, and signs that are half hidden."""
    kind = rng.random()
    if kind < 0.4:
        return letter(pick(NOT_RANKS), pick(fonts()))
    if kind < 0.55:
        return suit_sign(pick("cdhs")) if part == "rank" else rank_sign(pick("23456789TJQKA"))
    if kind < 0.67 and part == "rank":
        mask = cv2.resize(rank_sign(pick("2345689QKA")), (50, 70))
        corner = between((0, 0), (20, 25))
        cv2.fillPoly(mask, [np.int32(corner + np.array([(0, -10), (-5, 60), (50, 40)]))], 255)
        return mask
    if kind < 0.74:
        return np.full((60, rng.integers(10, 70)), 255, np.uint8)
    noise = cv2.resize(
        rng.random((rng.integers(3, 8), rng.integers(3, 8))), (60, 60), interpolation=cv2.INTER_CUBIC
    )
    return np.uint8(255 * (noise > np.median(noise)))


def distorted(mask, part, label):
    aspect = between(0.72, 1.1) if part == "suit" else mask.shape[1] / mask.shape[0] * between(0.6, 1.15)
    mask = np.pad(cv2.resize(mask, (max(6, round(60 * min(aspect, 1.3))), 60)), 16)
    if part == "rank":
        # Fonts differ in where the waist of a sign lies.
        rows, columns = np.indices(mask.shape, np.float32)
        rows += np.float32(between(-4, 4)) * np.sin((rows - 16).clip(0, 60) * np.float32(np.pi / 60))
        mask = cv2.remap(mask, columns, rows, cv2.INTER_LINEAR)
        thickness = cv2.distanceTransform(np.uint8(mask > 127), cv2.DIST_L2, 3).max()
        if label != "?" and rng.random() < 0.5:
            mask = (cv2.erode if thickness > 5.5 else cv2.dilate)(mask, np.ones((3, 3), np.uint8))
    turn = cv2.getRotationMatrix2D((mask.shape[1] / 2, mask.shape[0] / 2), rng.normal(0, 3.5), 1)
    return trimmed(cv2.warpAffine(mask, turn, mask.shape[::-1]))


def on_screen(mask):
    """The sign in a loose box, small, perhaps rescaled and compressed, dark on light or light on dark."""
    mask = np.pad(mask, rng.integers(3, 16, (2, 2)))
    shrink = np.exp(between(np.log(9.5), np.log(36))) / 60
    small = cv2.resize(mask, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (3, 3), between(0.2, 0.7)) / 255
    dark, light = between(0, 140), between(225, 255)
    face, ink = (dark, light) if rng.random() < 0.5 else (light, dark)
    grey = np.uint8(face + (ink - face) * small ** between(0.75, 1.3))
    if rng.random() < 0.5:
        grey = cv2.imdecode(
            cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, int(between(55, 90))])[1], 0
        )
    return grey


def example(part, label):
    mask = junk(part) if label == "?" else {"rank": rank_sign, "suit": suit_sign}[part](label)
    return outline(cut_out(on_screen(distorted(mask, part, label)), pair=part == "rank"))


def main():
    cv2.setNumThreads(1)
    for part, names, each, hidden in ("rank", "23456789TJQKA???", 1000, 128), ("suit", "cdhs?", 1200, 64):
        labels = list(names * each)
        images = [example(part, label) for label in labels]
        images, labels = images + [outline(np.zeros((24, 24), np.uint8))] * 100, labels + ["?"] * 100
        network = train(images, labels, Training(hidden=hidden, iterations=25, learning_rate=0.04))
        network.save(MODELS / f"general-{part}.npz")
        fresh = list(names * 50)
        guesses = network.classify([example(part, label) for label in fresh])
        right = np.mean([guess.label == label for guess, label in zip(guesses, fresh, strict=True)])
        print(f"{part}: {right:.1%} of {len(fresh)} fresh drawings, from {len(fonts())} fonts")


if __name__ == "__main__":
    main()
