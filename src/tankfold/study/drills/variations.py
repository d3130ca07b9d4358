"""A mistake's spot with another hand or other stacks. The advisors answer each anew."""

from dataclasses import replace
from random import Random

from tankfold.base.errors import InputError
from tankfold.bots import chart, pushfold
from tankfold.bots.advisors import Context, consult
from tankfold.bots.duel import duel_until
from tankfold.bots.planning import plan
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.study.drills.exercise import Exercise
from tankfold.study.drills.hands import from_range, near_chart_edge, near_push_edge

SOLVER_SECONDS = 1.0  # a hand that is estimated to take longer at the lowest level is not varied

_OTHER_STACKS = 0.4  # the share of the variations before the flop
_FACTORS = (0.6, 0.75, 1.3, 1.6)


def vary(original: Exercise, context: Context, rng: Random) -> Exercise | None:
    """None if this attempt led to no question with a wrong answer."""
    spot = (
        _after_the_flop(original, context, rng) if original.spot.street else _before(original, context, rng)
    )
    if spot is None:
        return None
    advice = consult(spot, context._replace(budget=SOLVER_SECONDS))
    exercise = replace(original, spot=spot, advice=advice, played=None)
    return exercise if exercise.can_be_missed else None


def _before(original: Exercise, context: Context, rng: Random) -> Spot | None:
    spot = original.spot
    by_chart = original.advice.advisor == chart.NAME
    if by_chart and chart.advise(spot, context.charts).options != original.advice.options:
        return None  # the review used other charts, which these would contradict
    if rng.random() < _OTHER_STACKS:
        if (other := with_stacks(spot, rng.choice(_FACTORS))) is None:
            return None
        spot = other
    advice = consult(spot, context)
    if advice.advisor == pushfold.NAME:
        return near_push_edge(spot, rng, other_than=spot.hole.name)
    held = context.charts.range_of(spot.setup, spot.moves, spot.seat).hands
    if advice.advisor == chart.NAME:
        return near_chart_edge(spot, advice, held, rng)
    return from_range(spot, held, rng)


def _after_the_flop(original: Exercise, context: Context, rng: Random) -> Spot | None:
    spot = original.spot
    held = next((named.range for named in original.advice.ranges if named.own), None)
    if held is None:
        held = context.charts.range_of(spot.setup, spot.moves, spot.seat).hands
    duel = duel_until(spot)
    if (
        not isinstance(duel, str)
        and plan([duel], context.charts, SOLVER_SECONDS).seconds[0][0] > SOLVER_SECONDS
    ):
        return None
    return from_range(spot, held, rng)


def with_stacks(spot: Spot, factor: float) -> Spot | None:
    """Every stack times the factor. All-ins stay all-in and other bets keep their size, if they can."""
    stacks = tuple(max(1, round(stack * factor)) for stack in spot.setup.stacks)
    try:
        table = Table(replace(spot.setup, stacks=stacks))
        for move in spot.moves:
            if table.actor != move.seat:
                return None
            action = table.check_or_call() if move.action.kind == "call" else move.action
            made = table.act(table.all_in() if move.all_in and action.is_aggressive else action)
            if (made.action.kind, made.all_in) != (move.action.kind, move.all_in):
                return None
        other = Spot.at(table, spot.hole, spot.board, payouts=spot.payouts)
    except InputError:
        return None
    return other if other.seat == spot.seat else None
