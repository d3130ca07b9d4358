"""The ways to tell what a region shows. A layout picks one by its `kind`."""

import re
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module

import numpy as np

from tankfold.vision.network import Floats, Guess, Network, Pixels
from tankfold.vision.options import Options

Recogniser = Callable[[Sequence[Pixels]], Iterable[Guess]]  # slow work may go on until they are taken

UNREADABLE = "?"
_TINTED = 1.5  # times the tolerance: how far a night mode or a colour profile may move a colour
COMMON = ("kind", "sure", "zoom", "means")
KINDS = {
    "card": "recognisers:card",
    "colour": "recognisers:colour",
    "glyphs": "glyphs:recogniser",
    "index": "corners:recogniser",
    "network": "recognisers:network",
    "pictures": "pictures:recogniser",
    "puck": "pucks:recogniser",
    "spot": "colour_spots:recogniser",
    "text": "lettering:recogniser",
}


def make(options: Options) -> Recogniser:
    if (kind := options.text("kind")) not in KINDS:
        options.fail("kind", f"must be one of {', '.join(KINDS)}")
    module, function = KINDS[kind].split(":")
    recogniser: Recogniser = getattr(import_module(f"tankfold.vision.{module}"), function)(options)
    return recogniser


def network(options: Options) -> Recogniser:
    options.only(*COMMON, "file")
    return Network.load(options.path("file")).classify


def colour(options: Options) -> Recogniser:
    """The name of the colour that fills a `share` of the region, or that is near its `mean`."""
    options.only(*COMMON, "colours", "tolerance", "share", "mean", "invert")
    table = options.table("colours")
    names, colours = list(table), np.array([table.colour(name) for name in table], np.float32)
    if not names:
        options.fail("colours", "is missing")
    tolerance, share = options.number("tolerance", 0, 442, 40), options.number("share", 0.001, 1, 0.3)
    by_mean, inverted = options.flag("mean", False), options.flag("invert", False)

    def fits(distances: Floats, reach: float) -> Floats:
        """For each colour, 1 at the threshold."""
        if by_mean:
            return np.asarray((reach + 0.5) / (distances[0] + 0.5))
        nearest = distances <= np.minimum(reach, distances.min(axis=1, keepdims=True))
        return np.asarray(nearest.mean(axis=0) / share)

    def test(crop: Pixels) -> Guess:
        pixels = crop.reshape(-1, 1, 3).astype(np.float32)
        distances = np.linalg.norm((pixels.mean(axis=0)[None] if by_mean else pixels) - colours, axis=2)
        found = fits(distances, tolerance)
        best = float(found.max())
        label = names[found.argmax()] if best >= 1 else ""
        is_near_miss = not (label or by_mean) and fits(distances, _TINTED * tolerance).max() >= 1
        confidence = 0.5 if is_near_miss else min(1.0, 0.5 + 2 * abs(best - 1))
        return Guess(("" if label else "yes") if inverted else label, confidence)

    return lambda crops: [test(crop) for crop in crops]


def card(options: Options) -> Recogniser:
    """A network for the rank and one for the suit. Both may also answer that there is no card, or a back."""
    options.only(*COMMON, "rank", "suit", "rank_box", "suit_box")
    ranks, suits = _part(options, "rank"), _part(options, "suit")
    return lambda crops: [_joined(*pair) for pair in zip(ranks(crops), suits(crops), strict=True)]


def _part(options: Options, name: str) -> Recogniser:
    classify = Network.load(options.path(name)).classify
    if f"{name}_box" not in options:
        return classify
    zoom = options.number("zoom", 0.1, 8, 1)
    x, y, width, height = (round(side * zoom) for side in options.box(f"{name}_box"))

    def cut(crop: Pixels) -> Pixels:
        if min(x, y) < 0 or not (part := crop[y : y + height, x : x + width]).size:
            options.fail(f"{name}_box", "is outside the card's region")
        return part

    return lambda crops: classify([cut(crop) for crop in crops])


def _joined(rank: Guess, suit: Guess) -> Guess:
    confidence = min(rank.confidence, suit.confidence)
    if re.fullmatch("[2-9TJQKA][cdhs]", rank.label + suit.label):
        return Guess(rank.label + suit.label, confidence)
    return Guess(rank.label if rank.label == suit.label else UNREADABLE, confidence)
