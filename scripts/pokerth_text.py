"""Made-up names and amounts, drawn as Qt draws them in PokerTH."""

import re
import string
from functools import cache
from pathlib import Path

import freetype
import numpy as np

from tankfold.vision.typeface import MARGIN, Typeface

DATA = Path("/usr/share/games/pokerth")
LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
ACCENTED = "äöüÄÖÜßéèêáàçíóúñåøÉ"
NAME_GLYPHS = (
    string.ascii_letters + string.digits + string.punctuation + ACCENTED + "".join(LIGATURES.values())
)
AMOUNT_GLYPHS = string.digits + "$,"
# Other alphabets are taught as unreadable, leaving out the letters that look like Latin ones.
STRANGERS = "БГДЖИЛПФЦЧШЭЮЯбвгджзиклмнптфцчшыьэюяλπΩαβδμłőşčžąęćńřěğãõâôîëïùòìýæÅØÁÇÑ€£★♠♥"
HINTINGS = (freetype.FT_LOAD_TARGET_LIGHT, freetype.FT_LOAD_NO_HINTING, freetype.FT_LOAD_TARGET_NORMAL)


@cache
def _face():
    return freetype.Face(str(DATA / "fonts/DejaVuSans-Bold.ttf"))


@cache
def advance(glyph):
    """In ems."""
    face = _face()
    return face.get_advance(face.get_char_index(glyph), freetype.FT_LOAD_NO_SCALE) / face.units_per_EM


@cache
def _kerning(left, right):
    face = _face()
    return face.get_kerning(left, right, freetype.FT_KERNING_UNSCALED).x / face.units_per_EM


@cache
def _bitmap(glyph, size, quarter, hinting):
    face = _face()
    face.set_pixel_sizes(0, size)
    face.set_transform(freetype.Matrix(1 << 16, 0, 0, 1 << 16), freetype.Vector(16 * quarter, 0))
    face.load_char(glyph, freetype.FT_LOAD_RENDER | hinting)
    drawn = face.glyph.bitmap
    pixels = np.array(drawn.buffer, np.float32).reshape(drawn.rows, drawn.pitch) / 255
    return pixels, face.glyph.bitmap_left, face.glyph.bitmap_top


def shaped(text, size):
    """Each glyph with its start and its advance, in pixels."""
    placed, pen, last = [], 0.0, " "
    for glyph in re.sub("|".join(LIGATURES), lambda found: LIGATURES[found[0]], text):
        pen += _kerning(last, glyph) * size
        placed.append((glyph, pen, advance(glyph) * size))
        pen, last = pen + advance(glyph) * size, glyph
    return placed


def coverage(placed, size, start, hinting):
    """A picture of the line with its baseline at row `size`. Qt places glyphs to a quarter of a pixel."""
    line = np.zeros((size + 5, int(start + placed[-1][1]) + 2 * size + 4), np.float32)
    for glyph, pen, _ in placed:
        x, quarter = divmod(int((start + pen) * 4), 4)
        pixels, left, top = _bitmap(glyph, size, quarter, hinting)
        pixels = pixels[max(0, top - size) :]
        part = line[max(0, size - top) :, x + left :][: len(pixels), : pixels.shape[1]]
        part += pixels * (1 - part)
    return line


def _step(left, right, size):
    """Qt counts in 64ths of a pixel."""
    return (int(advance(left) * size * 64) + int(_kerning(left, right) * size * 64)) / 64


def typeface(glyphs, size):
    quarters = [
        [coverage([(glyph, 0, 0)], size, MARGIN + at / 4, HINTINGS[0]) for at in range(4)] for glyph in glyphs
    ]
    bitmaps = np.array(quarters)[:, :, 1:-2, : size + 2 * MARGIN]
    steps = [[_step(left, right, size) for right in glyphs] for left in glyphs]
    return Typeface(glyphs, np.uint8(bitmaps * 255 + 0.5), np.float32(steps))


@cache
def _words():
    return sorted(set(re.findall("[a-z]{2,9}", (DATA / "misc/agpl.html").read_text("latin-1").lower())))


def name(random):
    kind = random.random()
    if kind < 0.16:
        return (
            "".join(
                random.choices(NAME_GLYPHS + string.ascii_letters + "  ", k=random.randint(1, 13))
            ).strip()
            or "x"
        )
    parts = [_word(random) for _ in range(random.choice((1, 2, 2)))]
    if random.random() < 0.35:
        parts.append(str(random.randrange(10 ** random.randint(1, 4))))
    letters = list(
        random.choice(("", "", "", " ", " ", "_", ".", "-")).join(parts)[: random.randint(9, 15)].strip()
    )
    if kind > 0.7:
        extra = random.choice((STRANGERS, ACCENTED, string.digits, string.punctuation, "Iil1"))
        letters[random.randrange(len(letters))] = random.choice(extra)
    return "".join(letters)


def _word(random):
    word = random.choice(_words())
    if random.random() < 0.5:
        syllables = (random.choice(string.ascii_lowercase) + random.choice("aeiouy") for _ in range(3))
        word = "".join(syllable + random.choice(("", "", "", *"lrnmfstck")) for syllable in syllables)
        word = word[random.random() < 0.2 : random.randint(3, 7)]
    if random.random() < 0.05:
        word = random.choice("iil") + word
    return random.choices((word, word.capitalize(), word.upper()), (4, 6, 1))[0]


def amount(random):
    digits = random.choices(range(1, 9), (1, 3, 4, 5, 4, 2, 1, 0.3))[0]
    value = random.randrange(10**digits)
    return f"${round(value, -random.choice((0, 0, 0, 0, 1, 2))):,}"
