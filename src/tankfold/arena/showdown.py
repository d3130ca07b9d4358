"""Showdowns in the compiled dealer: the one that happens, and the average over others that could have."""

import numpy as np

from tankfold.base.jit import Floats, Ints, inner, kernel
from tankfold.base.splitmix import advance, below
from tankfold.cards.evaluator import strength
from tankfold.cards.lookup import BIT, KEY
from tankfold.game import pots
from tankfold.game.state import State

# An average of fresh run-outs is unbiased, and this many leave 3% of an all-in's variance.
RUN_OUTS = 32


@inner
def _rank(state: State, holes: Ints, key: int, mask: int, strengths: Ints) -> None:
    for seat in range(state.seats):
        if state.playing[seat]:
            first, second = holes[2 * seat], holes[2 * seat + 1]
            strengths[0, seat] = strength(key + KEY[first] + KEY[second], mask | BIT[first] | BIT[second])


@inner
def rank_hands(state: State, holes: Ints, board: Ints, strengths: Ints) -> None:
    key = mask = 0
    for at in range(5):
        key, mask = key + KEY[board[at]], mask | BIT[board[at]]
    _rank(state, holes, key, mask, strengths)


@kernel
def add_all_in_values(
    state: State, holes: Ints, board: Ints, strengths: Ints, won: Ints, values: Floats, noise: np.uint64
) -> np.uint64:
    """Set `values` to the mean winnings over run-outs from the real deck. `won` is left at 0."""
    known = state.street + 2 if state.street else 0
    board_key = board_mask = dealt = 0
    for at in range(known):
        board_key, board_mask = board_key + KEY[board[at]], board_mask | BIT[board[at]]
    for at in range(2 * state.seats):
        dealt |= BIT[holes[at]]
    for _ in range(RUN_OUTS):
        key, mask, to_come = board_key, board_mask, 5 - known
        while to_come:
            noise, bits = advance(noise)
            card = int(below(bits, 52))
            if not (dealt | mask) & BIT[card]:
                key, mask, to_come = key + KEY[card], mask | BIT[card], to_come - 1
        _rank(state, holes, key, mask, strengths)
        pots.award(state, strengths, won)
    for seat in range(state.seats):
        values[seat], won[seat] = won[seat] / RUN_OUTS, 0
    return noise
