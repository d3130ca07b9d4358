"""What the advisors need to know of a showdown: the equity that a call needs, and the equity it has."""

import numpy as np

from tankfold.base.jit import Floats, Ints
from tankfold.cards import sampling
from tankfold.cards.card import Cards
from tankfold.cards.deals import match_up, undealable
from tankfold.cards.equity import equity
from tankfold.cards.ranges import Range
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.game.worth import worth_of_endings

TRIALS = 40_000
_SEED = 1  # the same spot always gets the same advice


def is_exact(spot: Spot) -> bool:
    """Whether `endings` counts every deal, as it does against one range after the flop, or samples them."""
    return len(spot.opponents) == 1 and bool(spot.board)


def endings(spot: Spot, ranges: dict[int, Range]) -> tuple[Ints, Floats]:
    """The ways that the showdown against these seats can go, as levels by seat, and the chance of each."""
    seats, hands = [spot.seat, *ranges], [Range.parse(spot.hole), *ranges.values()]
    if is_exact(spot):
        result = equity(*hands, board=spot.board, exact=True, threads=1)
        orders, chances = np.array([(1, 0), (0, 1), (0, 0)]), np.array([*result.win, result.tie[0]])
    else:
        plan = sampling.make_plan(match_up(hands, spot.board, Cards()))
        if plan is None:
            raise undealable(hands)
        strengths, weights = sampling.showdowns(plan, TRIALS, _SEED)
        levels = (strengths[:, None] > strengths[None]).sum(1)
        codes = len(seats) ** np.arange(len(seats)) @ levels
        _, firsts, groups = np.unique(codes, return_index=True, return_inverse=True)
        orders, chances = levels[:, firsts].T, np.bincount(groups, weights) / weights.sum()
    by_seat = np.zeros((len(orders), len(spot.stacks)), np.int64)
    by_seat[:, seats] = orders
    return by_seat, chances


def pot_shares(spot: Spot, levels: Ints) -> Floats:
    """The share of the main pot that the player to act takes in each ending."""
    live = [spot.seat, *spot.opponents]
    winners = levels[:, live] == levels[:, live].max(1, keepdims=True)
    return np.asarray(winners[:, 0] / winners.sum(1), np.float64)


def win_and_lose(table: Table, seat: int, payouts: tuple[float, ...]) -> tuple[float, float]:
    """What the seat has if it beats everybody left at this table, and if it loses to them all."""
    levels = np.ones((2, len(table.stacks)), np.int64)
    levels[:, seat] = 2, 0
    win, lose = worth_of_endings(table, levels, payouts)[:, seat]
    return float(win), float(lose)


def needed_equity(table: Table, seat: int, payouts: tuple[float, ...], fold_ev: float) -> float | None:
    """The chance to win at which going to this showdown is worth as much as folding, if winning matters."""
    win, lose = win_and_lose(table, seat, payouts)
    return (fold_ev - lose) / (win - lose) if win - lose > 1e-9 * win else None
