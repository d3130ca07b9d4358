"""A spot as a case describes it: a context that must match, and traits that may be near.

Stored cases hold these numbers, so a change in their meaning needs a new `case.VERSION`.
"""

from functools import cache, lru_cache
from math import log2, sqrt
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Floats
from tankfold.cards.batch import Bytes
from tankfold.cards.card import Cards
from tankfold.cards.combos import CLASS_OF, CLASS_SIZES, COMBOS, combo_index
from tankfold.cards.preflop import load_tables
from tankfold.features.holding import MADE, holding
from tankfold.features.position import turn_after_flop
from tankfold.features.strength import Potential, potential
from tankfold.features.texture import texture
from tankfold.game.spot import Spot

CONTEXTS = 8  # each street, with and without something to call
WIDTH = 32

_TABLE = ("opponents", "to act", "position", "price", "commitment", "stack to pot", "depth", "fixed limit")
_BETTING = (
    *("raises", "own raises", "callers", "preflop raises", "opener"),
    *("initiative", "own pressure", "their pressure", "pot", "last street"),
)
_STARTING = (
    "heads-up rank",
    "crowd rank",
    "premium",
    "high card",
    "low card",
    "suited",
    "pair",
    "gap",
    "ace",
)
_HOLDING = ("strength", "against good hands", "next card", "potential", "risk", "made hand", "flush draw")
_BOARD = ("straight draw", "overcards", "high card", "top card", "paired", "suited board", "connected board")
PREFLOP_TRAITS = (*_TABLE, *_BETTING, *_STARTING)
POSTFLOP_TRAITS = (*_TABLE, *_BETTING, *_HOLDING, *_BOARD)

_GOOD_HANDS = 0.3  # the share of starting hands at which half are still played


class Situation(NamedTuple):
    context: int
    traits: Bytes  # WIDTH of them


def situation(spot: Spot) -> Situation:
    opponents = spot.opponents
    shares = (*_table(spot, opponents), *_betting(spot))
    traits = _bytes(shares) + _cards(spot.hole, spot.board)
    return Situation(
        2 * spot.street + (spot.to_call > 0), np.frombuffer(traits.ljust(WIDTH, b"\0"), np.uint8)
    )


def price_in(traits: Bytes) -> Floats:
    """The call as a share of the pot after it, from rows of traits."""
    return np.asarray(traits[..., _TABLE.index("price")] / 510)


def at_stake(spot: Spot) -> int:
    """The chips behind that this player can still lose."""
    stacks, bets, seat = spot.stacks, spot.bets, spot.seat
    return min(stacks[seat], max(stacks[other] + bets[other] for other in spot.opponents) - bets[seat])


def contested(spot: Spot) -> int:
    """The pot without the part of a bet that this player is too short to call."""
    bets = spot.bets
    reach = bets[spot.seat] + spot.stacks[spot.seat]
    return spot.pot - sum(bet - reach for bet in bets if bet > reach)


@lru_cache(maxsize=4096)
def outlook(hole: Cards, board: Cards) -> Potential:
    return potential(hole, board)


def _bytes(shares: tuple[float, ...]) -> bytes:
    return bytes([0 if share < 0 else 255 if share > 1 else round(255 * share) for share in shares])


def _table(spot: Spot, opponents: tuple[int, ...]) -> tuple[float, ...]:
    setup, seat, call, pot, stake = spot.setup, spot.seat, spot.to_call, contested(spot), at_stake(spot)
    acted, stacks, turn = set[int](), spot.stacks, turn_after_flop(setup, seat)
    for move in reversed(spot.moves):
        if move.street != spot.street:
            break
        acted.add(move.seat)
        if move.action.is_aggressive:
            break
    return (
        log2(len(opponents)) / 3.2,
        log2(1 + sum(other not in acted and stacks[other] > 0 for other in opponents)) / 3.4,
        log2(1 + sum(turn_after_flop(setup, other) > turn for other in opponents)) / 3.4,
        2 * call / (pot + call),
        call / max(stake, 1),
        log2(1 + max(stake - call, 0) / (pot + call)) / 7,
        log2(1 + spot.effective_stack / setup.bet_sizes[0]) / 7,
        setup.limit == "fixed-limit",
    )


def _betting(spot: Spot) -> tuple[float, ...]:
    street, seat = spot.street, spot.seat
    raises, own, callers, opener, leader, has_passed = [0] * 4, [0] * 4, 0, 0, -1, False
    for mover, at, action, _ in spot.moves:
        if action.is_aggressive:
            if not at and not raises[0]:
                opener = len(spot.setup.stacks) - mover
            raises[at], own[at], callers = raises[at] + 1, own[at] + (mover == seat), 0
            leader = mover if at < street else leader
        elif at == street:
            callers += action.kind == "call"
            has_passed |= mover == leader
    mine = sum(own[1:street])
    return (
        raises[street] / 4,
        own[street] / 2,
        callers / 3,
        raises[0] / 4 if street else 0,
        log2(1 + opener) / 3.5,
        1 if leader == seat else 0.5 if leader < 0 or has_passed else 0,
        mine / 2,
        (sum(raises[1:street]) - mine) / 2,
        log2(contested(spot) / spot.setup.bet_sizes[0] + 1) / 8,
        0 if street < 2 else 0.5 if not raises[street - 1] else leader == seat,
    )


@lru_cache(maxsize=4096)
def _cards(hole: Cards, board: Cards) -> bytes:
    high, low = max(hole) >> 2, min(hole) >> 2
    if not board:
        heads_up, crowd = _standings()[:, CLASS_OF[combo_index(*hole)]].tolist()
        premium, is_suited = sqrt(sqrt(heads_up * crowd)), hole[0] & 3 == hole[1] & 3
        shape = is_suited, high == low, min(high - low, 5) / 5, high == 12
        return _bytes((heads_up, crowd, premium, high / 12, low / 12, *shape))
    good, held, shown = potential(hole, board, _good_range()), holding(hole, board), texture(board)
    return _bytes(
        (
            sqrt(1 - outlook(hole, board).now),
            sqrt(1 - good.now),
            good.later,
            3 * good.positive * (1 - good.now),
            5 * good.negative * good.now,
            held.made / MADE.index("flush"),
            0.8 * held.flush_draw + 0.2 * held.nut_flush_draw,
            held.straight_ranks / 2,
            held.overcards / 2,
            high / 12,
            shown.top / 12,
            (shown.of_a_rank - 1) / 2,
            (shown.of_a_suit - 1) / 3,
            (shown.in_a_run - 1) / 3,
        )
    )


@cache
def _standings() -> Floats:
    """For each starting hand, the share of all that do better against one opponent, and against five."""
    equity = load_tables("starting_hands")["equity"][[0, 4]]
    better = (equity[:, None, :] > equity[:, :, None]) @ CLASS_SIZES
    return np.asarray((better + CLASS_SIZES / 2) / len(COMBOS))


@cache
def _good_range() -> Floats:
    return np.asarray(1 / (1 + (_standings().mean(axis=0)[CLASS_OF] / _GOOD_HANDS) ** 3))
