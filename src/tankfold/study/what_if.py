"""Grading a decision again, against another range or for other prizes."""

from tankfold.base.errors import InputError
from tankfold.bots.advisors import USUAL_BUDGET, Context
from tankfold.bots.effort import LEVELS
from tankfold.bots.planning import plan
from tankfold.bots.reads import check_versus
from tankfold.bots.solver import NAME as SOLVER
from tankfold.bots.solver import solve_duel
from tankfold.cards.ranges import Range
from tankfold.game.advice import Advice, abstain
from tankfold.game.icm import parse_payouts
from tankfold.game.worth import MAX_ICM_SEATS
from tankfold.solve.charts import load_charts
from tankfold.study.grading import Choice, Decision, Ungraded, choices_in, duel_in, grade, stakes_for
from tankfold.study.payouts import Stakes, stakes_of
from tankfold.study.reviewer import Played

_NOT_ASKED = abstain(SOLVER, "the solver was not asked")


def stakes_in(played: Played) -> Stakes:
    """Those that the review used, as far as its results show them."""
    return next(filter(None, map(stakes_for, played.results)), None) or stakes_of([played.hand], (), ())[0]


def takes_payouts(played: Played) -> bool:
    return not played.hand.currency and len(played.hand.players) <= MAX_ICM_SEATS


class WhatIf:
    """The question is checked at once. `payouts` of None are the review's own, and empty ones mean chips."""

    def __init__(self, played: Played, turn: int, versus: str | None, payouts: str | None) -> None:
        if turn >= len(played.results):
            raise InputError(f"the player has only {len(played.results)} decisions in this hand")
        choices = list(choices_in(played.hand, played.seat, _stakes(played, payouts)))
        if isinstance(choice := choices[turn], Ungraded):
            raise InputError(f"this decision cannot be graded: {choice.reason}")
        self.choice, self._before = choice, played.results[turn]
        self._versus = None if versus is None else Range.parse(versus)
        check_versus(choice.spot, self._versus)
        # The sizes played later are in the review's tree too. A range is for the last street solved.
        last = 3 if versus is None else choice.spot.street
        self._choices = [one for one in choices if isinstance(one, Choice) and one.spot.street <= last]

    def answer(self, threads: int | None) -> Decision | Ungraded:
        context = Context(load_charts(None), self._versus, USUAL_BUDGET, threads)
        if self._versus is not None:  # the solver is then last in the chain, and may not be needed
            result = grade(self.choice, context, _NOT_ASKED)
            if isinstance(result, Decision):
                return result
        return grade(self.choice, context, self._solved(context))

    def _solved(self, context: Context) -> Advice:
        (duel, refusals), moves = duel_in(self._choices), len(self.choice.spot.moves)
        if duel is None or moves in refusals:
            return abstain(SOLVER, refusals[moves])
        (affordable,) = plan([duel], context.charts, context.budget).levels
        level = min(affordable, _level_of(self._before))
        return solve_duel(duel, level, context.charts, context.threads, context.versus)[moves]


def _stakes(played: Played, payouts: str | None) -> Stakes:
    before = stakes_in(played)
    if payouts is None:
        return before
    if not takes_payouts(played):
        raise InputError(f"payouts apply only to tournament hands of up to {MAX_ICM_SEATS} players")
    if not payouts.strip():
        return Stakes(notes=before.bounty_notes)
    note = "The prizes are as given, with everybody left at the table."
    return Stakes(parse_payouts(payouts), before.currency, (note, *before.bounty_notes))


def _level_of(result: Decision | Ungraded) -> int:
    """The solver's level in the review, so that a change in the answer does not come from another tree."""
    reasons = " ".join(result.advice.reasons) if isinstance(result, Decision) else ""
    used = (at for at, level in enumerate(LEVELS) if f"Solved at the {level.name} level" in reasons)
    return next(used, 1)
