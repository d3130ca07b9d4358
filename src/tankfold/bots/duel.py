"""The heads-up part of a hand after the flop, as a game for each street."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from tankfold.cards.card import Cards
from tankfold.features.position import turn_after_flop
from tankfold.game.action import Action, Move
from tankfold.game.icm import prize_per_place, share_prizes
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.game.worth import MAX_ICM_SEATS
from tankfold.learn.ranges.model import RangeModel


class Turn(NamedTuple):
    """A decision of the advised player."""

    spot: Spot
    step: int  # how many of its leg's actions come before it
    played: Action | None


class Leg(NamedTuple):
    """One street. What others put in before they folded is in the pot from its start."""

    board: Cards
    pot: int
    stack: int  # the smaller of the two
    stacks: tuple[int, ...]  # every seat's chips outside that pot
    actions: tuple[Action, ...]  # of the two, as far as they are known, cut down to `stack`
    turns: tuple[Turn, ...]

    @property
    def street(self) -> int:
        return len(self.board) - 2


class Duel(NamedTuple):
    spot: Spot  # the last decision
    seats: tuple[int, int]  # out of position, and in position
    legs: tuple[Leg, ...]
    was_multiway: bool  # more than two saw the flop
    model: RangeModel | None = None  # gives the ranges at the start, in place of the charts
    unused_model: str = ""  # why one that was given does not

    @property
    def hero(self) -> int:
        """The advised player's place in `seats`."""
        return self.seats.index(self.spot.seat)

    def prizes(self, leg: Leg, stake: int) -> tuple[tuple[float, float, float], ...]:
        """For each of the two: the ICM of winning, tying and losing, once both have put `stake` in."""
        count, pot = len(leg.stacks), leg.pot + 2 * stake
        starts, prizes = np.array(self.spot.setup.stacks), prize_per_place(self.spot.payouts, count)
        values = np.empty((3, count))
        for row, share in zip(values, (1, 0.5, 0), strict=True):
            stacks = np.array(leg.stacks, np.float64)
            stacks[list(self.seats)] += share * pot - stake, (1 - share) * pot - stake
            share_prizes(stacks, starts, prizes, np.empty(1 << count), row)
        first, second = values[:, self.seats[0]].tolist(), values[::-1, self.seats[1]].tolist()
        return (first[0], first[1], first[2]), (second[0], second[1], second[2])


def duel_until(spot: Spot, played: Action | None = None) -> Duel | str:
    """From the street of the player's first heads-up decision to this one; or why there is no such game."""
    if not spot.street:
        return "the solver is for decisions after the flop"
    if len(spot.opponents) > 1:
        return "more than two players are in the pot"
    if spot.payouts and len(spot.stacks) > MAX_ICM_SEATS:
        return "there are too many players to price a showdown"
    first, second = sorted((spot.seat, *spot.opponents), key=lambda seat: turn_after_flop(spot.setup, seat))
    table, legs, was_multiway = Table(spot.setup), [], False
    last = Move(spot.seat, spot.street, played or spot.fold())
    for street, moves in groupby((*spot.moves, last), key=lambda move: move.street):
        was_multiway |= street > 0 and sum(table.in_hand) > 2
        start, turns, own = table.copy(), list[Turn](), list[int]()
        for move in moves:
            if street and move.seat == spot.seat == table.actor and sum(table.in_hand) == 2:
                here = Spot.at(
                    table, spot.hole, Cards(spot.board[: BOARD_SIZES[street]]), payouts=spot.payouts
                )
                turns.append(Turn(here, len(own), played if move is last else move.action))
            if move.seat in (first, second) and move.action.kind != "fold":
                own.append(move.action.to)
            if move is not last:
                table.replay(move)
        if turns and (leg := _leg(start, (first, second), own, turns)):
            legs.append(leg)
    if not legs or legs[-1].street != spot.street:
        return "the betting on this street makes sense only with the player who has since folded"
    duel = Duel(spot, (first, second), tuple(legs), was_multiway)
    if spot.payouts and any(win - lose < 1e-7 * spot.payouts[0] for win, _, lose in duel.prizes(legs[-1], 0)):
        return "this pot makes no difference to the prizes"
    return duel


def _leg(start: Table, seats: tuple[int, int], totals: list[int], turns: list[Turn]) -> Leg | None:
    """`totals` are the street totals after each action of the two. A call of a third player becomes a bet."""
    stack, now = min(start.stacks[seat] for seat in seats), turns[-1].spot
    actions, faced, totals = [], 0, [min(total, stack) for total in totals]
    for total in totals:
        if total > faced:
            actions.append(Action("raise" if faced else "bet", total))
        else:
            actions.append(Action("call", total) if faced else Action("check"))
        faced = max(faced, total)
    if not all(action.is_aggressive for action in actions[1 : turns[-1].step]):
        return None  # the two alone would have closed the street earlier
    if min(stack, turns[0].spot.check_or_call().to) != max(totals[: turns[0].step], default=0):
        return None  # the bet to call is that of a player who has left
    behind = [(start if seat in seats else now).stacks[seat] for seat in range(len(start.stacks))]
    aside = [whole - part for whole, part in zip(now.setup.stacks, now.setup.stacks_in_play, strict=True)]
    stacks = tuple(a + b for a, b in zip(behind, aside, strict=True))
    return Leg(now.board, sum(now.setup.stacks) - sum(stacks), stack, stacks, tuple(actions), tuple(turns))
