"""The sparring partners of Henstra and van der Zwan (2007). None looks at its cards."""

from tankfold.base.jit import inner
from tankfold.bots.compiled.view import Plan, View, kind_of, mix, rule_numbers, seat_of, street_of
from tankfold.game.state import RAISE, State

_CALLS, _FOLDS, _RAISES, _HAS_RAISED, _TOSSES = rule_numbers(5)
REASONS = (
    "This bot always checks or calls.",
    "This bot always folds.",
    "This bot makes one least bet or raise on each street, where it may.",
    "This bot has raised once on this street, so now it calls.",
    "This bot picks evenly among folding (unless a check is free), calling and the least raise.",
)


@inner
def always_call(plan: Plan) -> None:
    mix(plan, _CALLS, 0.0, 1.0, 0.0, 0, 0)


@inner
def always_fold(plan: Plan) -> None:
    mix(plan, _FOLDS, 1.0, 0.0, 0.0, 0, 0)


@inner
def raise_once(state: State, view: View, plan: Plan) -> None:
    at = view.moves - 1
    while at >= 0 and street_of(view.history[at]) == state.street:
        if seat_of(view.history[at]) == state.actor and kind_of(view.history[at]) == RAISE:
            mix(plan, _HAS_RAISED, 0.0, 1.0, 0.0, 0, 0)
            return
        at -= 1
    mix(plan, _RAISES, 0.0, 0.0, 1.0, 0, 0)


@inner
def at_random(state: State, plan: Plan) -> None:
    mix(plan, _TOSSES, 1.0 if state.to_call else 0.0, 1.0, 1.0 if state.max_to else 0.0, 0, 0)
