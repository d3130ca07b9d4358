"""What a compiled bot is given beside the engine's state, and what it answers. No hidden card is here."""

from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Floats, Ints, inline, inner
from tankfold.base.splitmix import advance
from tankfold.game.action import MAX_ACTIONS
from tankfold.game.state import MAX_SEATS

NO_CARD = -1
FIGURES = 8
NOTES = 64  # numbers that a bot may keep about each player

_Record = TypeVar("_Record", covariant=True)


class View(Protocol):
    """Seats are the state's: in preflop order, with the big blind last."""

    small_blind: int
    ante: int  # what the antes put in the pot, all together
    moves: int  # how many entries of `history` are filled
    noise: NDArray[np.uint64]  # one word: the bots' generator, which is not the dealer's
    hole: Ints  # the two cards of the seat to act
    board: Ints  # five, of which those still to come are NO_CARD
    start: Ints  # by seat, the stack before any post
    player: Ints  # by seat, a number that stays with the player; it says nothing of who that is
    prizes: Floats  # from first place down, one for each seat; all 0 in a cash game
    shown: Ints  # two cards a seat. NO_CARD, except for hands shown down once the hand is over
    history: Ints  # the moves so far, packed


class Plan(Protocol):
    """A mix of actions. The three weights need not sum to 1. Where no raise is allowed, a raise is a call."""

    fold: float
    call: float  # or check
    bet: float  # or raise
    low: int  # the street total is drawn evenly from low to high, and then moved into the legal limits
    high: int
    rule: int  # which of the bot's rules decided, for its reasons
    figures: Floats  # what the rule went by


class Records(Protocol[_Record]):
    """An array of one record, which Python passes to a kernel more quickly than the record itself."""

    def __getitem__(self, index: int) -> _Record: ...


def record_type(fields: type, sizes: dict[str, int]) -> np.dtype[np.void]:
    """The layout of a Protocol's fields, each of 64 bits. An array not in `sizes` has one entry a seat."""
    kinds = {int: "i8", float: "f8", Ints: "i8", Floats: "f8", NDArray[np.uint64]: "u8"}
    return np.dtype(
        [
            (name, kinds[kind], () if kind in (int, float) else (sizes.get(name, MAX_SEATS),))
            for name, kind in fields.__annotations__.items()
        ],
        align=True,
    )


def rule_numbers(count: int) -> list[int]:
    """As NumPy's integers. Given one of Python's as a constant, a kernel is compiled anew for each value."""
    return list(np.arange(count, dtype=np.int64))


VIEW = record_type(View, {"noise": 1, "hole": 2, "board": 5, "shown": 2 * MAX_SEATS, "history": MAX_ACTIONS})
PLAN = record_type(Plan, {"figures": FIGURES})


@inline
def pack_move(seat: int, street: int, kind: int, to: int, all_in: bool, is_bet: bool) -> int:
    """`kind` is FOLD, CALL or RAISE, and `to` the street total after it: 0 for a fold or a check."""
    return seat | street << 5 | kind << 7 | all_in << 9 | is_bet << 10 | to << 11


@inline
def seat_of(move: int) -> int:
    return move & 31


@inline
def street_of(move: int) -> int:
    return move >> 5 & 3


@inline
def kind_of(move: int) -> int:
    return move >> 7 & 3


@inline
def is_all_in(move: int) -> bool:
    return bool(move >> 9 & 1)


@inline
def opens(move: int) -> bool:
    """Whether it is a street's first bet."""
    return bool(move >> 10 & 1)


@inline
def total_of(move: int) -> int:
    return move >> 11


@inner
def random_bits(view: View) -> np.uint64:
    view.noise[0], bits = advance(view.noise[0])
    return bits


@inner
def uniform(view: View) -> float:
    """From 0 up to 1."""
    return float(random_bits(view) >> np.uint64(11)) * 2.0**-53


@inner
def mix(plan: Plan, rule: int, fold: float, call: float, bet: float, low: int, high: int) -> None:
    plan.rule, plan.fold, plan.call, plan.bet, plan.low, plan.high = rule, fold, call, bet, low, high
