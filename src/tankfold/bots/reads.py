"""An opponent's range from its actions: by rules of thumb, or by a trained model.

Either may misjudge a player, so the `odds` advisor also tries a tighter and a looser one.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError, quote
from tankfold.base.jit import Floats
from tankfold.base.plural import counted
from tankfold.cards.by_board import shares_against_random
from tankfold.cards.card import Cards, require_distinct
from tankfold.cards.ranges import Range
from tankfold.features.price import pot_within
from tankfold.game.action import STREETS, Move
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.learn.ranges.model import RangeModel
from tankfold.learn.ranges.situations import steps

TIGHT, USUAL, LOOSE = 0.6, 1.0, 1.6

# Percent of starting hands, for bets of a usual size.
_OPENS = (50, 50, 38, 27, 21, 17, 15, 13, 12)  # by the players still to act, the last for eight or more
_HEADS_UP_OPEN = 70
_CALLS = (45, 25, 12, 5)  # by the raises so far
_BLIND_CALLS = (65, 40, 15, 5)
_HEADS_UP_CALLS = (80, 65, 28, 10)
_NARROWEST = 3

_OVER_LIMPS = 0.6  # of the range that opens
_RERAISES = (0.28, 0.4)  # of the last raiser's range: the first, and any later one
_SHORT_RERAISE = 0.5  # all-in for at most _SHORT big blinds
_SHORT = 20

# In pots. Beyond it a range thins with the root of the size, much as in the push/fold equilibrium.
_USUAL_SHOVE = 5

# The equity that a call needs. At _EVEN, the price of a shove, it takes _EVEN_CALL of the raiser's range.
_EVEN, _EVEN_CALL = 0.45, 0.65
_CHEAP = 0.15  # any hand calls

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


@lru_cache(maxsize=64)
def learned_range(model: RangeModel, spot: Spot, seat: int, before: int = len(STREETS)) -> Range:
    """After the seat's actions on the streets before this one."""
    taken = steps(spot.setup, [move for move in spot.moves if move.street < before], spot.board)
    return model.range_after(
        (step for step in taken if step.seat == seat), spot.board[: BOARD_SIZES[before - 1]]
    )


def learned_read(model: RangeModel, spot: Spot, seat: int, looseness: float) -> Read:
    hands = Range(learned_range(model, spot, seat).weights ** (1 / looseness)).without(spot.board)
    return Read(hands, f"about {hands.percent:.0f}% of hands, as {model_story(model)} reads the play")


def model_story(model: RangeModel) -> str:
    return f"your model of {counted(model.hands, 'hand')}"


def distrust(model: RangeModel | None, spot: Spot, seats: Iterable[int], before: int = len(STREETS)) -> str:
    """A sentence on why a given model is not used for these seats, if it is not."""
    moves = [move for move in spot.moves if move.street < before]
    doubts = (model.doubt(spot.setup, moves, spot.board, seat) for seat in seats) if model else ()
    return next((f"Your model of ranges is not used, as {doubt}." for doubt in doubts if doubt), "")


def check_versus(spot: Spot, versus: Range | None) -> None:
    """Refuse a given range that no opponent can hold beside the player's cards and the board."""
    known = spot.hole + spot.board
    if versus is None or versus.without(known):
        return
    if len(versus) == 1:
        require_distinct(known, *versus)
    raise InputError(f"your cards and the board leave no hand in the range {quote(str(versus))}")


def _deed(move: Move) -> str:
    return f"{STREETS[move.street]} {move.action.kind}"


def _preflop_width(spot: Spot, seat: int) -> float:
    table, widths = Table(spot.setup), [100.0] * len(spot.stacks)
    raises: list[float] = []  # the width of each so far
    for move in spot.moves:
        if move.street:
            break
        if move.action.kind == "call":
            widths[move.seat] = min(widths[move.seat], _call_width(table, move, raises))
        elif move.action.is_aggressive:
            widths[move.seat] = min(widths[move.seat], _raise_width(table, move, raises))
            raises.append(widths[move.seat])
        table.replay(move)
    return widths[seat]


def _raise_width(table: Table, move: Move, raises: list[float]) -> float:
    depth = effective_total(table, move.seat)
    is_shove = move.action.to >= depth
    if raises:
        is_short = is_shove and depth <= _SHORT * table.setup.bet_sizes[0]
        width = raises[-1] * (_SHORT_RERAISE if is_short else _RERAISES[min(len(raises) - 1, 1)])
    else:
        seats = len(table.stacks)
        behind = seats - len({move.seat, *(earlier.seat for earlier in table.moves)})
        width = _HEADS_UP_OPEN if seats == 2 else _OPENS[min(behind, len(_OPENS) - 1)]
        width *= _OVER_LIMPS if any(earlier.action.kind == "call" for earlier in table.moves) else 1
    total = min(move.action.to, depth)
    pots = max(1, (total - table.bets[move.seat]) / max(1, pot_within(table.pot, table.bets, total)))
    thinning = sqrt(_USUAL_SHOVE / pots)
    # A small raise is no sign of a wider range, but an open shove for little is.
    return max(_NARROWEST, width * (thinning if is_shove and not raises else min(1, thinning)))


def _call_width(table: Table, move: Move, raises: list[float]) -> float:
    price = table.to_call / (table.to_call + pot_within(table.pot, table.bets, move.action.to))
    if price < _CHEAP:
        return 100
    seats = len(table.stacks)
    usual = _HEADS_UP_CALLS if seats == 2 else _BLIND_CALLS if move.seat >= seats - 2 else _CALLS
    most = usual[min(len(raises), len(usual) - 1)]
    if not raises:
        return most
    by_price = max(_NARROWEST, raises[-1] * _EVEN_CALL * (_EVEN / price) ** 3)
    return by_price if move.action.to >= effective_total(table, move.seat) else min(most, by_price)


def effective_total(table: Table, seat: int) -> int:
    """The street total beyond which the seat has no chips, or nobody left could match it."""
    totals = [bet + stack for bet, stack in zip(table.bets, table.stacks, strict=True)]
    deepest = max(total for other, total in enumerate(totals) if other != seat and table.in_hand[other])
    return min(totals[seat], deepest)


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
