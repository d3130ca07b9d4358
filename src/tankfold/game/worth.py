"""What the possible endings of a hand are worth to each player, in chips or in prize money."""

import numpy as np

from tankfold.base.jit import Floats, Ints, kernel
from tankfold.game import pots
from tankfold.game.icm import prize_per_place, share_prizes
from tankfold.game.state import States
from tankfold.game.table import Table

MAX_ICM_SEATS = 12

_SPLITS = 2520  # any pot of up to ten winners divides evenly, so odd chips do not tilt an expectation


def worth_of_endings(table: Table, strengths: Ints, payouts: tuple[float, ...]) -> Floats:
    """By ending and seat: the final stack in the source's unit, or its ICM value if there are payouts.

    Each row of `strengths` is an ending. Bets not yet called come back, as if the hand stopped here.
    """
    setup = table.setup
    starts = np.array(setup.stacks, np.int64)
    aside = starts - setup.stacks_in_play
    stacks = np.empty(strengths.shape)
    _final_stacks(table.copy().states, strengths, np.empty_like(starts), stacks)
    stacks += aside
    if not payouts:
        return stacks / setup.scale
    values = np.empty_like(stacks)
    _prizes(stacks, starts, prize_per_place(payouts, len(starts)), np.empty(1 << len(starts)), values)
    return values


@kernel
def _final_stacks(states: States, strengths: Ints, won: Ints, stacks: Floats) -> None:
    state = states[0]
    pots.split_pots(state)
    splits = _SPLITS if state.pot < 2**50 else 1
    for pot in range(state.pots):
        state.pot_size[pot] *= splits
    for ending in range(len(strengths)):
        for seat in range(state.seats):
            won[seat] = 0
        pots.award(state, strengths[ending : ending + 1], won)
        for seat in range(state.seats):
            stacks[ending, seat] = state.stack[seat] + won[seat] / splits


@kernel
def _prizes(stacks: Floats, starts: Ints, prizes: Floats, chances: Floats, values: Floats) -> None:
    for ending in range(len(stacks)):
        share_prizes(stacks[ending], starts, prizes, chances, values[ending])
