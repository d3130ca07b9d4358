"""How much each trait counts towards the distance between two situations."""

from functools import cache

import numpy as np

from tankfold.base.jit import Floats
from tankfold.cards.batch import Bytes
from tankfold.cases.situation import POSTFLOP_TRAITS, PREFLOP_TRAITS, WIDTH

STEP = 8.0  # the scale of distances: in the fit, a case this much further off counts e times less

# From 0 to 1, as `scripts/tune_cases.py` prints them.
# fmt: off
PREFLOP = {
    "opponents": 0.09, "to act": 0.12, "position": 0.15, "price": 0.30, "commitment": 0.15,
    "stack to pot": 0.14, "depth": 0.60, "fixed limit": 0.50, "raises": 0.17, "own raises": 0.11,
    "callers": 0.07, "preflop raises": 0.10, "opener": 0.34, "initiative": 0.10, "own pressure": 0.10,
    "their pressure": 0.10, "pot": 0.12, "last street": 0.10, "heads-up rank": 0.10, "crowd rank": 0.13,
    "premium": 0.12, "high card": 0.13, "low card": 0.19, "suited": 0.13, "pair": 0.10, "gap": 0.21,
    "ace": 0.09,
}
UNOPENED = {
    "opponents": 0.14, "to act": 0.10, "position": 0.10, "price": 0.30, "commitment": 0.15,
    "stack to pot": 0.10, "depth": 0.10, "fixed limit": 0.50, "raises": 0.10, "own raises": 0.10,
    "callers": 0.10, "preflop raises": 0.06, "opener": 0.07, "initiative": 0.10, "own pressure": 0.07,
    "their pressure": 0.06, "pot": 0.08, "last street": 0.12, "strength": 0.12, "against good hands": 0.21,
    "next card": 0.10, "potential": 0.10, "risk": 0.08, "made hand": 0.06, "flush draw": 0.06,
    "straight draw": 0.05, "overcards": 0.03, "high card": 0.03, "top card": 0.07, "paired": 0.03,
    "suited board": 0.06, "connected board": 0.06,
}
FACING = {
    "opponents": 0.26, "to act": 0.07, "position": 0.06, "price": 0.30, "commitment": 0.15,
    "stack to pot": 0.11, "depth": 0.10, "fixed limit": 0.50, "raises": 0.06, "own raises": 0.03,
    "callers": 0.08, "preflop raises": 0.04, "opener": 0.05, "initiative": 0.02, "own pressure": 0.05,
    "their pressure": 0.05, "pot": 0.08, "last street": 0.03, "strength": 0.11, "against good hands": 0.10,
    "next card": 0.42, "potential": 0.38, "risk": 0.05, "made hand": 0.06, "flush draw": 0.07,
    "straight draw": 0.05, "overcards": 0.03, "high card": 0.03, "top card": 0.05, "paired": 0.06,
    "suited board": 0.07, "connected board": 0.07,
}
# fmt: on


@cache
def weights(context: int) -> Floats:
    if context < 2:
        row = [PREFLOP[name] for name in PREFLOP_TRAITS]
    else:
        row = [(FACING if context % 2 else UNOPENED)[name] for name in POSTFLOP_TRAITS]
    return np.pad(row, (0, WIDTH - len(row)))


def placed(traits: Bytes, scales: Floats) -> Bytes:
    """The points between which distances are measured."""
    points = traits * (256 * scales).astype(np.uint16)
    points += 128
    points >>= 8
    return np.asarray(points, np.uint8)
