"""Labelled pieces of PokerTH tables, put together from the pictures that are installed with it."""

from collections import defaultdict
from functools import cache

import cv2
import numpy as np
import pokerth_text as text
from PIL import Image

from tankfold.vision import glyphs, layout_file
from tankfold.vision.layout import BOARD, HERO, Placement

DECKS = ("default_800x480", "default", "default4c")
ACTIONS = ("allin", "bet", "call", "check", "fold", "raise", "winner")
FILTERS = (cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4, cv2.INTER_NEAREST_EXACT)
POINTER = np.int32([(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 12), (11, 11)])
# Where the rank and the suit are in a card's region, for small and for large indices.
INDICES = ((np.s_[4:20, 3:15], np.s_[21:33, 3:15]), (np.s_[6:32, 4:21], np.s_[35:53, 4:21]))
WHITE, YELLOW = (240, 240, 240), (255, 255, 0)
AVATARS = sorted(str(path.relative_to(text.DATA / "gfx")) for path in text.DATA.glob("gfx/avatars/*/*/*.png"))


@cache
def picture(name, size=None):
    found = Image.open(text.DATA / "gfx" / name).convert("RGBA")
    return np.asarray(found.resize(size) if size else found)


@cache
def _layers(name, size):
    rgba = picture(name, size)
    return rgba[..., :3].copy(), rgba[..., 3] / np.float32(255)


@cache
def _layout(name):
    layout = layout_file.load(layout_file.SHIPPED / f"{name}.toml")
    return layout, layout.all_regions()


class Scene:
    """A part of a window of 1024 x 600. Coordinates count from the point `at`."""

    def __init__(self, random, at, box):
        self.random, self.at, self.box = random, at, box
        self.style = "danuxi1" if random.random() < 0.35 else "default"
        self.layout, self.regions = _layout("pokerth" if self.style == "default" else "pokerth-danuxi")
        self.deck, self.hinting = random.choice(DECKS), random.choices(text.HINTINGS, (18, 1, 1))[0]
        self.labels, self.lines, self.cover = {}, {}, None
        left, top = at[0] + box[0], at[1] + box[1]
        if self.style == "default":
            left, top = random.randrange(1980 - box[2]), random.randrange(1120 - box[3])
        table = _layers(f"gui/table/{self.style}/table.png", None)[0]
        self.pixels = table[top : top + box[3], left : left + box[2]].copy()

    def blend(self, colours, alpha, x, y):
        x, y = x - self.box[0], y - self.box[1]
        part = self.pixels[max(y, 0) : max(y + len(alpha), 0), max(x, 0) : max(x + alpha.shape[1], 0)]
        inside = np.s_[max(-y, 0) : max(-y, 0) + len(part), max(-x, 0) : max(-x, 0) + part.shape[1]]
        if part.size:
            over = colours[inside] if colours.ndim == 3 else np.tile(colours, (*part.shape[:2], 1))
            part[:] = cv2.blendLinear(over, part, alpha[inside], 1 - alpha[inside])

    def paste(self, name, x, y, opacity=1.0, size=None):
        colours, alpha = _layers(name.format(style=f"gui/table/{self.style}"), size)
        self.blend(colours, alpha * np.float32(opacity), x, y)

    def write(self, words, size, colour, x, baseline, *, key=None, centred=False, room=200):
        """With a `key`, the glyphs are what that region should read."""
        placed = text.shaped(words, size)
        x -= (placed[-1][1] + placed[-1][2]) / 2 * centred
        alpha = text.coverage(placed, size, 3 + x % 1, self.hinting)[:, : room + 3]
        self.blend(np.uint8(colour), alpha, int(x // 1) - 3, baseline - size)
        if key:
            self.lines[key] = [
                (glyph if pen + width < room + 1 else glyphs.FOREIGN, x + min(pen + width / 2, room) - 0.12)
                for glyph, pen, width in placed
                if glyph != " " and pen < room - 2
            ]

    def card(self, x, y, opacity, *, back=False):
        number = self.random.randrange(52)
        self.paste(f"cards/{self.deck}/{'flipside' if back else number}.png", x, y, opacity)
        return "back" if back else "23456789TJQKA"[number % 13] + "dhsc"[number // 13]

    def hide(self):
        """Put something in the way, as another window would be."""
        random = self.random
        width, height = (
            random.randint(8, 16) if random.random() < 0.3 else random.randint(30, 260) for _ in "xy"
        )
        x, y = (
            self.box[at] + random.randint(-side // 2, self.box[at + 2] - side // 2)
            for at, side in enumerate((width, height))
        )
        colours = np.uint8(
            random.choice(([random.randrange(256)] * 3, [255] * 3, random.choices(range(256), k=3)))
        )
        if random.random() < 0.3:
            colours = cv2.resize(_layers(random.choice(AVATARS), (50, 50))[0], (width, height))
        self.blend(colours, np.ones((height, width), np.float32), x, y)
        for row in range(14, height - 4, 18) if width > 90 and random.random() < 0.5 else ():
            self.write(text.name(random), 11, [random.choice((0, 240))] * 3, x + 4, y + row, room=width - 8)
        self.cover = x, y, width, height

    def point_at(self, x, y):
        x, y = int(x) + self.random.randint(-6, 18), int(y) + self.random.randint(-8, 42)
        arrow = POINTER + np.int32([x - self.box[0], y - self.box[1]])
        fill, rim = self.random.sample([(0, 0, 0), (255, 255, 255)], 2)
        cv2.polylines(cv2.fillPoly(self.pixels, [arrow], fill), [arrow], True, rim)
        self.cover = x, y + 3, 9, 14

    def photographed(self):
        """The pixels after scaling and JPEG, and the scale."""
        random, pixels, scale = self.random, self.pixels, 1.0
        kind = random.random()
        if kind > 0.45:
            scale = random.choice(
                (0.75, random.uniform(0.7, 1), random.uniform(1, 1.5), random.uniform(1, 2))
            )
            method = random.choices(FILTERS, (3, 3, 3, 3, 1))[0]
            pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=method)
        if kind > 0.3 and (scale == 1 or random.random() < 0.4):
            data = cv2.imencode(
                ".jpg", pixels[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, random.randint(65, 92))
            )[1]
            pixels = cv2.imdecode(data, cv2.IMREAD_COLOR_RGB)
        return pixels, scale

    def collect(self, crops, lines):
        if self.random.random() < 0.1:
            self.hide()
        elif (cards := [key for key in self.labels if key in HERO + BOARD]) and self.random.random() < 0.25:
            self.point_at(*self.regions[self.random.choice(cards)].box[:2])
        pixels, scale = self.photographed()
        for key, glyph_marks in self.lines.items():
            region = self.regions[key]
            crop, left, hidden = self._cut(pixels, scale, region, self.random.triangular, 1.7)
            ink = glyphs.ink_of(crop, self.layout.recognisers[region.read].colour()).astype(np.float16)
            marks = [(glyph, centre - left) for glyph, centre in glyph_marks]
            lines["names" if region.read == "name" else "amounts"].append(
                (ink, marks, hidden[3:11].mean(axis=0))
            )
        for key, label in self.labels.items():
            region = self.regions[key]
            for _ in range(3 if region.read == "card" else 1):
                crop, _, hidden = self._cut(pixels, scale, region, self.random.uniform, 2)
                if region.read == "card" and len(label) == 2 and hidden.mean() < 0.4:
                    if left_over := self._left_of(label, hidden):
                        crops["card"].append((crop, left_over))
                elif not 0.03 < hidden.mean() < 0.4:
                    crops[region.read].append((crop, "?" if hidden.mean() >= 0.4 else label))

    def _left_of(self, card, hidden):
        """The card with a `?` for a rank or suit that is covered, or nothing if that is arguable."""
        shares = [hidden[zone].mean() for zone in INDICES[self.deck == DECKS[0]]]
        clear = all(not 0.12 < share < 0.25 for share in shares)
        return "".join("?" if share > 0.2 else part for part, share in zip(card, shares, strict=True)) * clear

    def _cut(self, pixels, scale, region, spread, error):
        """A region that is up to `error` pixels off, its left edge, and where it is covered."""
        corner = (scale * (spread(-error, error) - self.at[at] - self.box[at]) for at in (0, 1))
        placement = Placement(*corner, scale, 1024, 600)
        crop = placement.crop(pixels, region)
        left, top = (placement.box(region)[at] / scale + self.box[at] for at in (0, 1))
        x, y, width, height = self.cover or (0, 0, 0, 0)
        columns, rows = np.arange(crop.shape[1]) + left - x, np.arange(len(crop)) + top - y
        return crop, left, np.outer((rows >= 0) & (rows < height), (columns >= 0) & (columns < width))


def _origin(key):
    return tuple(int(track.places[0]) for track in _layout("pokerth")[1][key].origin)


def seat(random):
    number = 0 if random.random() < 0.3 else random.randrange(1, 10)
    scene, lower = Scene(random, _origin(f"{number}.name"), (-8, -8, 192, 144)), number in (0, 1, 2, 8, 9)
    taken, lit = random.random() < 0.93, random.random() < 0.4
    if scene.style == "default":
        scene.paste(f"{{style}}/playerSeat{'Active' if lit else 'Inactive'}.png", -7, -7)
    elif lit:
        scene.paste(f"{{style}}/player{'Bottom' if lower else 'Top'}SeatActive.png", -7, -7)
    puck = random.choice(("", "", "dealer", "dealer", "smallblind", "bigblind"))
    if puck:
        scene.paste(f"{{style}}/{puck}Puck.png", 11, 9 if lower else 81)
    scene.labels[f"{number}.dealer"] = "blind" if "blind" in puck else puck
    if number == 0:
        scene.labels["turn"] = "yes" * lit
    scene.lines = {f"{number}.{part}": [] for part in ("name", "stack", "bet")}
    if taken:
        avatar = random.choice((random.choice(AVATARS), "{style}/genereticAvatar.png"))
        scene.paste(avatar, 6, 72 if lower else 6, size=(50, 50))
        scene.write(text.name(random), 11, WHITE, 63, 121 if lower else 15, key=f"{number}.name", room=104)
        scene.write(text.amount(random), 10, YELLOW, 63, 107 if lower else 29, key=f"{number}.stack")
    if taken and random.random() < 0.6:
        scene.write(
            text.amount(random), 10, YELLOW, 115, 14 if lower else 123, key=f"{number}.bet", centred=True
        )
    _hole_cards(
        scene, number, 19 if lower else 32, dealt=taken and random.random() < (0.65 if number else 0.9)
    )
    return scene


def _hole_cards(scene, number, top, *, dealt):
    random, cards = scene.random, ["", ""]
    opacity = random.uniform(0.2, 0.75) if random.random() < 0.25 else 1
    if dealt:
        back = random.random() < (0.7 if number else 0.04)
        cards = [scene.card(x, top, opacity, back=back) for x in (79, 103)]
    if random.random() < 0.5:
        lower = 41 if scene.deck == DECKS[0] else random.randint(16, 20)  # large indices push the label down
        scene.paste(f"gui/misc/actionpics/action_{random.choice(ACTIONS)}.png", 65, top + lower)
    scene.labels[f"{number}.cards"] = "" if not dealt else "yes" if opacity == 1 else "faded"
    if number == 0 and opacity > 0.35:
        scene.labels |= dict(zip(HERO, cards, strict=True))


def board(random):
    scene = Scene(random, _origin("pot"), (-152, -8, 424, 96))
    for at, holder in enumerate(("flop", "flop", "flop", "turn", "river")):
        scene.paste(f"{{style}}/cardholder_{holder}.png", 55 * at - 3, -3)
        opacity = random.uniform(0.2, 0.9) if random.random() < 0.12 else 1
        dealt = random.random() < 0.85
        scene.labels[BOARD[at]] = (
            scene.card(55 * at, 0, opacity, back=random.random() < 0.03) if dealt else ""
        )
    colour = scene.layout.recognisers["pot"].colour()
    for key, caption, x, baseline in (("pot", "Total:", -147, 51), ("bets", "Bets:", -144, 72)):
        scene.write(caption, 13, colour, x, baseline)
        scene.write(text.amount(random), 13, colour, -103, baseline, key=key)
    return scene


def buttons(random):
    scene, live = Scene(random, _origin("fold_button"), (0, 0, 168, 136)), random.random() < 0.5
    for at, colour in enumerate(("green", "blue", "red")):
        state = random.choice(
            ("", "", "_hover") if live else ("", "", "_hover", "_checked", "_checked_hover")
        )
        scene.paste(f"{{style}}/playeraction_{colour}{state}.png", 0, 44 * at)
    for key, top, words in (("raise_button", 0, ("Raise", "Bet")), ("call_button", 44, ("Call",))):
        scene.lines[key] = []
        if random.random() < 0.75:
            scene.write(random.choice(words), 12, WHITE, 84, top + 20, centred=True)
            scene.write(text.amount(random), 12, WHITE, 84, top + 34, key=key, centred=True)
        elif top and random.random() < 0.8:
            scene.write("Check", 12, WHITE, 84, top + 27, centred=True)
    captions = ["Fold"] if live else random.choice(([], ["Fold"], ["Fold"], ["Check /", "Fold"]))
    if captions == ["Fold"] and random.random() < 0.3:  # in another language
        captions = [random.choice(("Passen", "Passer", "Retirarse", "Lascia", "Пас", "Pas", "Desistir"))]
    for at, caption in enumerate(captions):
        baseline = 122 - 7 * len(captions) + 14 * at
        scene.write(caption, 12, WHITE if live else (255, 135, 135), 84, baseline, centred=True)
    scene.labels["fold_button"] = "yes" * live
    return scene


def examples(random, seats):
    """Labelled crops by the recogniser that reads them, and marked lines of ink by the network."""
    crops, lines = defaultdict(list), defaultdict(list)
    for make, count in ((seat, seats), (board, seats // 3), (buttons, seats // 10)):
        for _ in range(count):
            make(random).collect(crops, lines)
    return crops, lines
