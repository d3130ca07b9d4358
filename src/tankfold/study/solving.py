"""Solving the heads-up pots of a review within a time budget, the biggest first."""

from collections.abc import Iterator, Sequence

from tankfold.base.clock import Stopwatch
from tankfold.bots.advisors import Context
from tankfold.bots.duel import Duel
from tankfold.bots.duel_ranges import with_model
from tankfold.bots.planning import importance, plan
from tankfold.bots.solver import Solved, solve_duel
from tankfold.game.hand import Hand
from tankfold.solve.postflop.convergence import Progress
from tankfold.study.solved_cache import SolvedCache

TOURNAMENT_BUDGET, CASH_BUDGET = 25, 120  # seconds; deep stacks make far larger trees

_SECONDS_PER_HAND = 0.03, 0.6  # of a tournament, and of a cash game
_LEAST_BUDGET = 6
_OVERRUN = 1.15  # no solve starts after this times the budget


def usual_budget(hands: Sequence[Hand]) -> float:
    """It grows with the hands, up to a limit for each kind of game."""
    cash = sum(hand.tournament is None for hand in hands)
    in_tournaments = min(TOURNAMENT_BUDGET, _LEAST_BUDGET + _SECONDS_PER_HAND[0] * (len(hands) - cash))
    return min(CASH_BUDGET, in_tournaments + _SECONDS_PER_HAND[1] * cash)


def solve_duels(
    duels: Sequence[Duel], context: Context, progress: Progress | None = None
) -> Iterator[tuple[int, Solved | None]]:
    """Each duel's place and its advice, or None if the time ran out. What the cache has takes no time.

    A computer that falls behind the plan drops to lower levels, so that it still reaches the small pots.
    """
    watch, kept = Stopwatch(), SolvedCache(context.charts)
    duels = [with_model(duel, context.ranges) for duel in duels]
    order = sorted(range(len(duels)), key=lambda at: -importance(duels[at]))
    levels, seconds = plan([duels[at] for at in order], context.charts, context.budget)
    todo = []
    for at, level, costs in zip(order, levels, seconds, strict=True):
        if solved := kept.get(duels[at], level):
            yield at, solved
        else:
            todo.append((at, costs or [0.0]))
    started, expected, ahead = watch.seconds, 0.0, sum(costs[-1] for _, costs in todo)
    for at, costs in todo:
        left = _OVERRUN * context.budget - watch.seconds
        if left <= 0:
            yield at, kept.get(duels[at], 0)
            continue
        slowness = (1 + watch.seconds - started) / (1 + expected)
        allowed = costs[-1] * min(1, left / slowness / max(ahead, 1e-9))
        used = max((lower for lower, cost in enumerate(costs) if cost <= allowed), default=0)
        if not (solved := kept.get(duels[at], used)):
            solved = solve_duel(duels[at], used, context.charts, context.threads, progress=progress)
            expected += costs[used]
            if not any(advice.abstained for advice in solved.values()):  # it may have lacked memory
                kept.put(duels[at], used, solved)
        ahead -= costs[-1]
        yield at, solved
