"""From a compiled bot's number to its plan, and from a plan to an action."""

import numba

from tankfold.base.jit import Floats, inner
from tankfold.bots.compiled import basic, shark, simple
from tankfold.bots.compiled.view import Plan, View, uniform
from tankfold.game.state import CALL, FOLD, RAISE, State

NAMES = ("call", "fold", "raise", "random", "simple-tight", "simple", "shark")
CALLER, FOLDER, RAISER, RANDOM, SIMPLE_TIGHT, SIMPLE, SHARK = range(len(NAMES))


# Merged before LLVM sees it. Compiled on its own, it would have all the bots optimised once more.
@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def make_plan(bot: int, state: State, view: View, notes: Floats, plan: Plan) -> None:
    if bot == CALLER:
        basic.always_call(plan)
    elif bot == FOLDER:
        basic.always_fold(plan)
    elif bot == RAISER:
        basic.raise_once(state, view, plan)
    elif bot == RANDOM:
        basic.at_random(state, plan)
    elif bot == SHARK:
        shark.decide(state, view, notes, plan)
    else:
        simple.decide(state, view, plan, bot == SIMPLE)


@inner
def draw_action(state: State, view: View, plan: Plan) -> tuple[int, int]:
    """A legal kind and street total."""
    roll = uniform(view) * (plan.fold + plan.call + plan.bet)
    if roll < plan.fold:
        return FOLD, 0
    if roll < plan.fold + plan.call or not state.max_to or plan.bet <= 0:
        return CALL, 0
    to = plan.low
    if plan.high > to:
        to += int(uniform(view) * (plan.high - to + 1))
    return RAISE, max(state.min_to, min(to, state.max_to))
