"""The recogniser `index`: a card by the rank and suit in its corner, with no picture of the deck."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tankfold.vision import indices
from tankfold.vision.network import Guess, Network, Pixels
from tankfold.vision.options import Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser

PARTS = ("rank", "suit")
SUITS = "cdhs"

_FACE_TOLERANCE = 45
_FACE_SHARE, _NO_FACE_SHARE = 0.35, 0.12
_SUIT_TOLERANCE = 110
_SURE = 0.9
_WATERMARK = 55


def taught_file(layout: Path, part: str) -> Path:
    """Where `layout train` puts a network, and where a recogniser looks for one."""
    return layout.with_name(f"{layout.stem}.{part}.npz")


def taught(layout: Path, part: str) -> Network | None:
    return Network.load(path) if (path := taught_file(layout, part)).exists() else None


def recogniser(options: Options) -> Recogniser:
    return Corners(options).read


class Corners:
    def __init__(self, options: Options) -> None:
        options.only(*COMMON, "rank_box", "suit_box", "faces", "suits", "coloured", "empty")
        self.options = options
        self.faces, self.empty = (_colours(options.items(key)) for key in ("faces", "empty"))
        if not len(self.faces):
            options.fail("faces", 'is missing: the colours of a card\'s face, like ["#ffffff"]')
        suits = options.table("suits")
        suits.only(*SUITS)
        self.suits = np.array([suits.colour(suit) for suit in SUITS], float) if suits.values else None
        if (coloured := options.text("coloured", "sign")) not in ("sign", "face"):
            options.fail("coloured", 'must be "sign" or "face"')
        self.by_face = coloured == "face"
        self.networks = {part: taught(options.file, part) for part in PARTS}

    def read(self, crops: Sequence[Pixels]) -> list[Guess]:
        return [self._without_card(crop) or self._card(crop) for crop in crops]

    def _without_card(self, crop: Pixels) -> Guess | None:
        share = _share(cut(self.options, crop, "rank"), self.faces)
        if share >= _FACE_SHARE:
            return None
        # Where the layout knows the bare table, anything else is something that hides the card.
        is_bare = _is_bare(crop, self.empty) if len(self.empty) else _share(crop, self.faces) < 0.25
        return Guess("", 1 - share / 2) if share < _NO_FACE_SHARE and is_bare else Guess(UNREADABLE, 0)

    def _card(self, crop: Pixels) -> Guess:
        rank = named("rank", sign(self.options, crop, "rank"), self.networks["rank"])
        suit = named(
            "suit", sign(self.options, crop, "suit"), self.networks["suit"], self._possible_suits(crop)
        )
        if UNREADABLE in (rank.label, suit.label):
            return Guess(UNREADABLE, 0)
        return Guess(rank.label + suit.label, min(rank.confidence, suit.confidence))

    def _possible_suits(self, crop: Pixels) -> str | None:
        if self.suits is None:
            return None
        pixels = cut(self.options, crop, "suit")[::2, ::2].reshape(-1, 3)
        from_face = _distances(pixels, self.faces).min(axis=1)
        order = np.argsort(from_face if self.by_face else -from_face)
        distances = _distances(pixels[order[: len(order) // 8 + 1]].mean(axis=0)[None], self.suits)[0]
        limit = min(_SUIT_TOLERANCE, distances.min() + 20)
        return "".join(suit for suit, distance in zip(SUITS, distances, strict=True) if distance <= limit)


def cut(options: Options, crop: Pixels, part: str) -> Pixels:
    """The box of the rank or the suit. Without one, the rank is above the suit, and the gap parts them."""
    if f"{part}_box" not in options:
        rows = (
            crop[:, crop.shape[1] // 8 : crop.shape[1] * 7 // 8 + 1]
            .astype(np.float32)
            .mean(axis=2)
            .std(axis=1)
        )
        off_centre = np.abs(np.linspace(-0.52, 0.48, len(rows)))
        gap = int(np.where(off_centre < 0.17, rows + 60 * off_centre, np.inf).argmin())
        return crop[: gap + 1] if part == "rank" else crop[gap:]
    zoom = options.number("zoom", 0.1, 8, 1)
    x, y, width, height = (round(side * zoom) for side in options.box(f"{part}_box"))
    if min(x, y) < 0 or min((piece := crop[y : y + height, x : x + width]).shape[:2]) < 2:
        options.fail(f"{part}_box", "is outside the card's region")
    return piece


def sign(options: Options, crop: Pixels, part: str) -> Pixels:
    return indices.cut_out(cut(options, crop, part), pair=part == "rank")


def named(part: str, picture: Pixels, network: Network | None, possible: str | None = None) -> Guess:
    """By the taught network where it is sure, and otherwise by the general one."""
    labels = indices.general(part).labels
    odds = dict(zip(labels, indices.general_odds(part, [picture])[0].tolist(), strict=True))
    if network is not None:
        guess = network.classify([picture])[0]
        # A network takes a sign that it never met for one that it has, so the general one must rule that out.
        strange = [label for label in labels if label not in network.labels]
        doubt = sum(odds[label] for label in [*strange, UNREADABLE]) if strange else 0
        allowed = guess.label != UNREADABLE and (possible is None or guess.label in possible)
        if allowed and (confidence := guess.confidence * (1 - doubt)) >= _SURE:
            return Guess(guess.label, confidence)
    if possible is not None:
        # A shape of the wrong colour is no rival, but if it is the likelier, something is amiss.
        total = sum(odds[label] for label in possible + UNREADABLE)
        odds = {label: odds[label] / max(total, 0.5) for label in possible + UNREADABLE}
    return Guess(*max(odds.items(), key=lambda item: item[1]))


def _is_bare(crop: Pixels, colours: Any) -> bool:
    """A dimmed card may have the table's colour, but its signs stand out more than a watermark does."""
    greys = np.sort(crop[::2, ::2].mean(axis=2), axis=None)
    tail = len(greys) // 20
    return _share(crop, colours) > 0.7 and greys[-1 - tail] - greys[tail] < _WATERMARK


def _colours(listed: Options) -> Any:
    return np.array([listed.colour(at) for at in listed], float).reshape(-1, 3)


def _distances(pixels: Any, colours: Any) -> Any:
    apart = pixels[:, None].astype(np.float32) - colours.astype(np.float32)
    return np.sqrt(np.einsum("pcx,pcx->pc", apart, apart))


def _share(crop: Pixels, colours: Any) -> float:
    return float((_distances(crop[::3, ::3].reshape(-1, 3), colours).min(axis=1) <= _FACE_TOLERANCE).mean())
