"""Sharing a time budget among solves. The plan comes from estimates, so it is the same on every computer."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from tankfold.base.errors import InputError
from tankfold.base.memory import free_bytes
from tankfold.bots.duel import Duel
from tankfold.bots.duel_ranges import for_solving, starting_ranges
from tankfold.bots.effort import LEVELS, spec_for
from tankfold.solve.charts import Charts
from tankfold.solve.postflop.layout import estimate_bytes
from tankfold.solve.postflop.runouts import Runouts
from tankfold.solve.postflop.tree import Tree

MAX_BUDGET = 1_000_000  # seconds

_SECONDS_PER_BYTE = 0.5e-9  # for each iteration, on two slow cores
_SECONDS_PER_STREET = 0.03  # to set it up and to read it
_BYTES_PER_SECOND = 6e6  # the largest solve that a budget allows, so that a short review is also a small one
_LEAST_BYTES, _MOST_BYTES = 200e6, 4e9


class Plan(NamedTuple):
    levels: list[int]  # for each duel
    seconds: list[list[float]]  # by duel and level, up to the planned one; none for those beyond the budget


def check_budget(seconds: float) -> float:
    if not 0 <= seconds <= MAX_BUDGET:
        raise InputError(f"the budget is from 0 to {MAX_BUDGET:,} seconds, not {seconds}")
    return seconds


def importance(duel: Duel) -> float:
    """The pot at the last decision, in big blinds."""
    return duel.spot.pot / duel.spot.setup.bet_sizes[0]


def plan(duels: Sequence[Duel], charts: Charts, budget: float) -> Plan:
    """Every duel gets the lowest level, in the order given. What is left buys most accuracy for the time."""
    seconds: list[list[float]] = [[] for _ in duels]
    room = min(max(_LEAST_BYTES, _BYTES_PER_SECOND * budget), _MOST_BYTES, free_bytes() / 2)
    offers: list[tuple[float, int, float]] = []

    def offer(at: int) -> None:
        duel, level = duels[at], len(seconds[at])
        if level < len(LEVELS):
            size, cost = _estimate(duel, level, charts)
            gain = importance(duel) * (LEVELS[level - 1].games[0].error - LEVELS[level].games[0].error)
            if size <= room:
                heappush(offers, ((cost - seconds[at][-1]) / gain, at, cost))

    for at, duel in enumerate(duels):
        if budget > 0:
            seconds[at].append(_estimate(duel, 0, charts)[1])
            budget -= seconds[at][0]
    for at in range(len(duels) if budget > 0 else 0):
        offer(at)
    while offers:
        _, at, cost = heappop(offers)
        if cost - seconds[at][-1] <= budget:
            budget -= cost - seconds[at][-1]
            seconds[at].append(cost)
            offer(at)
    return Plan([max(0, len(costs) - 1) for costs in seconds], seconds)


def _estimate(duel: Duel, level: int, charts: Charts) -> tuple[int, float]:
    """The most bytes, and the seconds. The ranges of later streets are taken to lose no hands."""
    ranges, sizes, seconds = starting_ranges(duel, charts), [0], 0.0
    for leg in duel.legs:
        try:
            spec = spec_for(duel, leg, for_solving(duel, ranges, leg.board), LEVELS[level])
            sizes.append(estimate_bytes(Tree(spec), Runouts(spec), [], 16))
        except InputError:  # the solve will say why
            break
        iterations = LEVELS[level].games[spec.street].iterations
        seconds += _SECONDS_PER_STREET + _SECONDS_PER_BYTE * sizes[-1] * iterations
    return max(sizes), seconds
