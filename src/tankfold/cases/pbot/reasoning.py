"""Reuse, and the revision of a hand's decisions into cases."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from tankfold.cases.pbot.case import CALL, CHECK, FOLD, RAISE, RANKS, Case, Situation

PLAYED_WITHOUT_CASES = 0.3  # the best share of the hand ranks


class Decision(NamedTuple):
    situation: Situation
    action: str
    bet: float


class Plan(NamedTuple):
    fold: float  # FoldF: the chance of giving up
    bet: float  # the share of the pot to put in otherwise; at least the call


def reuse(situation: Situation, recalled: Sequence[tuple[float, Case]]) -> Plan:
    """Figure 4.9. A fold counts as a loss, so each fold makes the next likelier."""
    if not recalled:
        return Plan(float(situation.hand_rank > PLAYED_WITHOUT_CASES * RANKS), situation.need_to_call)
    fold = fmean([delta if has_won(case) else 1 - delta for delta, case in recalled])
    bets = [case.bet for _, case in recalled if has_won(case)]
    return Plan(fold, max(situation.need_to_call, fmean(bets or [0])))


def has_won(case: Case) -> bool:
    return case.action != FOLD and case.outcome > 0


def draw(situation: Situation, plan: Plan, rng: Random) -> Decision:
    """Where a check is free it takes the place of a fold, as in the thesis's Autoplayer."""
    price = situation.need_to_call
    if rng.random() < plan.fold:
        return Decision(situation, FOLD if price else CHECK, 0.0)
    # A mean of equal prices may be above the price by a rounding error.
    if plan.bet > price * (1 + 1e-9):
        return Decision(situation, RAISE, plan.bet)
    return Decision(situation, CALL if price else CHECK, price)


def revise(decisions: Iterable[Decision], *, won: bool, after: int = 0) -> list[Case]:
    """Every decision of a hand gets the hand's outcome. The cases are numbered on from `after`."""
    return [Case(number, *decision, float(won)) for number, decision in enumerate(decisions, after + 1)]
