"""The order and the sizes of a hand's bets, from its letters, each player's total and the pots.

A player who bets on a later street has matched this one's last bet, and any other has put in the rest of
the total. That gives everyone's chips on every street, and so the size of whatever each last bet or called.
Only a bet that nobody stopped at stays open.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress
from typing import NamedTuple

from tankfold.base.errors import quote
from tankfold.formats.irc.rows import Deal, Row
from tankfold.formats.log import LogError
from tankfold.game.action import STREETS

# A is no action: it marks the one before it. Q and K (quit, kicked) can come at any time, even after a fold.
_LETTERS = re.compile(r"(B?)([kbcr]*)(A?)(f?)([QK]*)")


class Step(NamedTuple):
    seat: int
    letter: str  # f, k, c, b, r, or q for leaving
    all_in: bool
    level: int  # the index of the bet that it makes or faces
    last: bool  # the player puts in no more on this street


class Street(NamedTuple):
    steps: Sequence[Step]
    chips: list[int]  # by seat
    levels: list[int | None]  # the street totals to match, in order, from the big blind or 0; None if open


class _Turns(NamedTuple):
    laps: tuple[tuple[str, bool, bool], ...]  # each action's `letter`, `all_in` and `last`
    pays: bool
    all_in: bool
    leaves: bool
    pays_later: bool = False


class _Plan(NamedTuple):
    """What the letters alone say of a street. Many hands share it."""

    steps: list[Step]
    final: list[tuple[int, int]]  # each seat that stops at a whole bet, with that bet's index
    matching: list[int]  # the seats that pay here and later
    done: list[int]  # those that pay here for the last time
    stayed: list[int]  # of these, those that neither leave nor are all-in
    goes_on: bool


_new_step = lru_cache(maxsize=8192)(Step)
_new_street = partial(tuple.__new__, Street)  # twice as quick as calling the class


class Betting:
    """What a hand's own lines prove about its bets. Raises LogError where they contradict each other."""

    def __init__(self, deal: Deal) -> None:
        self.rows = rows = deal.rows
        self.blinds = [seat for seat, row in enumerate(rows) if row.letters[0][0] == "B"]
        if not self.blinds:
            raise LogError("nobody posts a blind")
        self.small_seat = self.blinds[0] if len(self.blinds) > 1 else None  # a lone blind is a big one
        self.big_seat = self.blinds[self.small_seat is not None]
        self.small_blind: int | None = None
        self.short_blind = rows[self.big_seat].total * rows[self.big_seat].letters[0].startswith("BA")
        turns = [_turns(*row.letters, bool(row.won or row.cards)) for row in rows]
        self.streets: list[Street] = []
        left, pot = [row.total for row in rows], 0
        for street, now in enumerate(zip(*turns, strict=True)):
            plan = _plan(now, 0 if street else self.big_seat + 1)
            if street and not plan.steps:
                continue
            chips = _share_out(left, plan, deal.pots[street] - pot, street)
            pot += sum(chips)
            if plan.goes_on and deal.pots[street] not in (0, pot):
                raise _misfit(f"the pot after the {STREETS[street]} is {deal.pots[street]}, not {pot}")
            while len(self.streets) < street:
                self.streets.append(Street([], [], [0]))
            self.streets.append(self._street(plan, chips, 0 if street else None))
            if not street:
                self._read_blinds(now)
        for row in compress(rows, left):
            raise _misfit(f"{quote(row.name)} cannot have put in {row.total}")

    @property
    def big_blind(self) -> int | None:
        return self.streets[0].levels[0]

    def fixed_bet(self) -> int | None:
        """The small bet, if the sizes are those of a fixed-limit game, or else 0. None if nothing tells."""
        units = set[float]()
        for street, (steps, _, levels) in enumerate(self.streets):
            short = min((step.level for step in steps if step.all_in and step.letter != "c"), default=999)
            for index, level in enumerate(levels[1:short], 1):
                if level:
                    units.add(level / (index + (street == 0)) / (1 + (street > 1)))
        if not units:
            return None
        units.add(self.big_blind or 2 * (self.small_blind or 0) or min(units))
        return int(min(units)) if len(units) == 1 and min(units).is_integer() else 0

    def _street(self, plan: _Plan, chips: list[int], start: int | None) -> Street:
        steps = plan.steps
        levels = [start] + [None] * (steps[-1].level if steps else 0)
        played = _new_street((steps, chips, levels))
        for seat, index in plan.final:
            if levels[index] != chips[seat]:
                _pin(played, index, chips[seat], self.rows[seat])
        return played

    def _read_blinds(self, turns: Sequence[_Turns]) -> None:
        _, chips, levels = played = self.streets[0]
        for seat in self.blinds:
            if not turns[seat].all_in and not any(last for _, _, last in turns[seat].laps):
                if seat == self.small_seat:
                    self.small_blind = chips[seat]
                else:
                    _pin(played, 0, chips[seat], self.rows[seat])
        if self.short_blind and levels[0] in list(compress(chips, (turn.all_in for turn in turns))):
            levels[0] = None  # the last player with chips may have called only what was there


def _misfit(detail: str) -> LogError:
    return LogError(f"the totals and pots do not fit the actions: {detail}", rule="money")


def _pin(street: Street, index: int, chips: int, row: Row) -> None:
    if street.levels[index] not in (None, chips):
        raise _misfit(f"{quote(row.name)} would match a bet of {street.levels[index]} with {chips}")
    street.levels[index] = chips


@lru_cache(maxsize=8192)
def _turns(preflop: str, flop: str, turn: str, river: str, stays: bool) -> list[_Turns]:
    """One player's actions on each street. To leave is to fold, unless the player still won or showed."""
    turns, gone = [], False
    for street, text in enumerate((preflop, flop, turn, river)):
        found = _LETTERS.fullmatch(text.strip("-"))
        if not found or (found[1] and street) or (found[3] and not (found[1] + found[2][-1:]).strip("k")):
            raise LogError(f"{quote(text)} is not a player's actions on the {STREETS[street]}")
        blind, actions, all_in, fold, quits = found.groups()
        leaves = bool(fold or (quits and not stays and not gone))
        gone = gone or leaves
        letters, last = actions + (fold or "q" * leaves), len(actions.rstrip("k")) - 1
        laps = tuple((letter, bool(all_in) and at == last, at == last) for at, letter in enumerate(letters))
        turns.append(_Turns(laps, bool(blind or last >= 0), bool(all_in), leaves))
    return [turn._replace(pays_later=any(t.pays for t in turns[at:])) for at, turn in enumerate(turns, 1)]


def _share_out(left: list[int], plan: _Plan, added: int, street: int) -> list[int]:
    """Each seat's chips on a street that `added` so much to the pot. They are taken from `left`."""
    _, _, matching, done, stayed, _ = plan
    chips, least = [0] * len(left), 1
    for seat in done:
        chips[seat], left[seat] = left[seat], 0
        least = least if chips[seat] > 0 else 0
    if matching:
        if added <= 0 and not stayed:
            raise LogError(f"the bets cannot be recovered: the pot after the {STREETS[street]} is missing")
        level = chips[stayed[0]] if stayed else (added - sum(chips)) // len(matching)
        least = min(least, level)
        for seat in matching:
            chips[seat] = level
            left[seat] -= level
    if least <= 0:
        raise _misfit(f"no chips are left for a bet on the {STREETS[street]}")
    return chips


@lru_cache(maxsize=2**14)
def _plan(turns: tuple[_Turns, ...], first: int) -> _Plan:
    matching, done, stayed, goes_on = [], [], [], False
    for seat, (_, pays, all_in, leaves, pays_later) in enumerate(turns):
        goes_on |= pays_later
        if pays and pays_later:
            matching.append(seat)
        elif pays:
            done.append(seat)
            if not (all_in or leaves):
                stayed.append(seat)
    steps = _in_order(turns, first)
    final = [
        (seat, at) for seat, letter, all_in, at, last in steps if last and not (all_in and letter == "c")
    ]
    return _Plan(steps, final, matching, done, stayed, goes_on)


def _in_order(turns: Sequence[_Turns], first: int) -> list[Step]:
    """The turn goes round the table, so everyone's first action comes before anyone's second."""
    waiting = [(seat, 0) for seat in (*range(first, len(turns)), *range(first)) if turns[seat].laps]
    steps, level = [], 0
    for seat, lap in waiting:
        laps = turns[seat].laps
        letter, all_in, last = laps[lap]
        level += letter in "br"
        steps.append(_new_step(seat, letter, all_in, level, last))
        if lap + 1 < len(laps):
            waiting.append((seat, lap + 1))
    return steps
