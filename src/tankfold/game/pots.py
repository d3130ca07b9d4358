"""Paying out, compiled: uncalled bets, side pots, rake, several boards and odd chips."""

from tankfold.base.jit import Ints, kernel
from tankfold.game.betting import left_of
from tankfold.game.state import State


@kernel
def split_pots(state: State) -> None:
    """Once the betting is over, hand back what nobody called and cut the rest into pots."""
    first = second = contested = 0
    for seat in range(state.seats):
        spent = state.spent[seat]
        first, second = max(first, spent), max(second, min(first, spent))
        if state.playing[seat]:
            contested = max(contested, spent)
    top = min(second, contested)
    for seat in range(state.seats):
        uncalled = max(0, state.spent[seat] - top)
        state.spent[seat] -= uncalled
        state.stack[seat] += uncalled
        state.pot -= uncalled

    state.pots = 0
    cap, taken = -1, 0
    while cap < top:
        floor, cap = cap, top
        for seat in range(state.seats):
            if state.playing[seat] and state.spent[seat] > floor:
                cap = min(cap, state.spent[seat])
        covered = state.dead
        for seat in range(state.seats):
            covered += min(state.spent[seat], cap)
        state.pot_size[state.pots] = covered - taken
        state.pot_cap[state.pots] = cap
        state.pots += 1
        taken = covered


@kernel
def take_rake(state: State, rake: int) -> None:
    """Take a rake of at most the whole pot from each pot in proportion; the main pot pays the rounding."""
    left = rake
    for pot in range(state.pots):
        part = min(left, state.pot_size[pot], int(rake * (state.pot_size[pot] / max(1, state.pot))))
        state.pot_size[pot] -= part
        left -= part
    for pot in range(state.pots):
        part = min(left, state.pot_size[pot])
        state.pot_size[pot] -= part
        left -= part
    state.pot -= rake


@kernel
def award(state: State, strengths: Ints, won: Ints) -> None:
    """Add each seat's share of the pots to `won`, given strengths by board and seat.

    Each pot is split on its own. Its odd chips go to the first boards, and then one each to the winners
    nearest the button's left.
    """
    boards = len(strengths)
    for pot in range(state.pots):
        for board in range(boards):
            chips = state.pot_size[pot] // boards + (board < state.pot_size[pot] % boards)
            best, winners = -1, 0
            for seat in range(state.seats):
                if state.playing[seat] and state.spent[seat] >= state.pot_cap[pot]:
                    if strengths[board, seat] > best:
                        best, winners = strengths[board, seat], 0
                    winners += strengths[board, seat] == best
            seat, paid = state.button, 0
            while paid < winners:
                seat = left_of(state, seat)
                if state.spent[seat] >= state.pot_cap[pot] and strengths[board, seat] == best:
                    won[seat] += chips // winners + (paid < chips % winners)
                    paid += 1
