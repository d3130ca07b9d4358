"""A plain guess at an opponent's range from its actions, for the `odds` advisor.

These are rules of thumb, not measurements, so the advisor also tries a tighter and a looser opponent.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Floats
from tankfold.cards.by_board import shares_against_random
from tankfold.cards.card import Cards
from tankfold.cards.ranges import Range
from tankfold.game.action import Move
from tankfold.game.spot import BOARD_SIZES, Spot

TIGHT, USUAL, LOOSE = 0.6, 1.0, 1.6

# Percent of starting hands.
_OPENS = (45, 45, 40, 27, 20, 15)  # by the players still to act, the last for five or more
_HEADS_UP_OPEN = 70
_RERAISES = (8, 3.5)  # the first, and any later one
_SHORT_RERAISE = 16  # all-in for at most _SHORT big blinds
_SHORT = 20
_CALLS = (45, 25, 12, 5)  # by the raises so far
_BLIND_CALLS = (65, 40, 12, 5)

# After the flop: the strongest share of the range that acts so, and the weight that the rest keeps.
NARROWING = {"bet": (0.4, 0.2), "raise": (0.25, 0.08), "call": (0.65, 0.2)}


class Read(NamedTuple):
    hands: Range
    story: str  # how it was made


def read_range(spot: Spot, seat: int, looseness: float) -> Read:
    width = _preflop_width(spot, seat)
    width = 100 if width == 100 else min(100, width * looseness)
    weights = _top(width).without(spot.board).weights
    story = ["any two cards" if width == 100 else f"the best {width:.3g}% of starting hands"]
    for move in spot.moves:
        if move.seat == seat and move.street and move.action.kind in NARROWING:
            share, rest = (min(1, part * looseness) for part in NARROWING[move.action.kind])
            weights = narrow(weights, Cards(spot.board[: BOARD_SIZES[move.street]]), share, rest)
            story.append(
                f"for the {_deed(move)} the strongest {share:.0%} of those and {rest:.0%} of the rest"
            )
    return Read(Range(weights), ", then ".join(story))


def _deed(move: Move) -> str:
    return f"{('', 'flop', 'turn', 'river')[move.street]} {move.action.kind}"


def _preflop_width(spot: Spot, seat: int) -> float:
    seats, width, raises = len(spot.stacks), 100.0, 0
    for move in spot.moves:
        if move.street:
            break
        if move.seat == seat and move.action.kind == "call":
            width = min(width, (_BLIND_CALLS if seat >= seats - 2 else _CALLS)[min(raises, 3)])
        elif move.seat == seat and move.action.is_aggressive:
            if not raises:
                width = _HEADS_UP_OPEN if seats == 2 else _OPENS[min(seats - 1 - seat, len(_OPENS) - 1)]
            elif raises == 1 and move.all_in and move.action.to <= _SHORT * spot.setup.big_blind:
                width = min(width, _SHORT_RERAISE)
            else:
                width = min(width, _RERAISES[min(raises - 1, 1)])
        raises += move.action.is_aggressive
    return width


@lru_cache(maxsize=256)
def _top(percent: float) -> Range:
    return Range.parse(f"{percent:.2f}%")


@lru_cache(maxsize=64)
def _strengths(board: Cards) -> Floats:
    """Equity against a random hand, so that good draws count as strong."""
    return shares_against_random(board)[:, 0].round(9)


def narrow(weights: Floats, board: Cards, share: float, rest: float) -> Floats:
    strengths = _strengths(board)
    order = np.argsort(-strengths)
    weakest = strengths[order[np.searchsorted(np.cumsum(weights[order]), share * weights.sum() - 1e-9)]]
    return np.where(strengths >= weakest, weights, weights * rest)
