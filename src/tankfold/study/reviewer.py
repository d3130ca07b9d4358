"""Grading many hands. The solver goes last, since it shares one budget among them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tankfold.base.amounts import Amount
from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.bots.advisors import Context, chosen_advisor
from tankfold.bots.duel import Duel
from tankfold.bots.solver import NAME as SOLVER
from tankfold.bots.solver import Solved
from tankfold.game.advice import abstain
from tankfold.game.hand import Hand
from tankfold.game.icm import parse_payouts
from tankfold.study.grading import Choice, Decision, Ungraded, choices_in, compare, duel_in, grade
from tankfold.study.payouts import Stakes
from tankfold.study.solving import solve_duels, usual_budget

Job = tuple[Hand, int, Stakes]  # with the seat to review
_Turns = list[Choice | Decision | Ungraded]  # of one hand, some of which may be still to grade

_OUT_OF_TIME = abstain(SOLVER, "the solver's time ran out")


class Played(NamedTuple):
    hand: Hand
    seat: int
    results: Sequence[Decision | Ungraded]  # one for each action of the seat


class Reviewer:
    """One review. Its options are checked before any hand is read."""

    def __init__(
        self,
        payouts: str | Iterable[Amount] | None,
        charts: str | Path | None,
        budget: float | None,
        threads: int | None,
        progress: Callable[[int, int], None] | None,
        advisor: str | None,
        rules: str | Path | None,
        db: str | Path | None,
        ranges: str | Path | None,
    ) -> None:
        self.advisor = chosen_advisor(advisor, rules) or ""
        if self.advisor == SOLVER:
            raise InputError("a review asks the solver by itself, within its budget; leave the advisor out")
        self.payouts = () if payouts is None else parse_payouts(payouts)
        self.finished: dict[int, Played] = {}  # by the job's place, for a caller whose review was stopped
        self._context = Context.load(charts, None, budget or 0, threads, db, rules, ranges)
        self._has_budget, self._progress = budget is not None, progress
        self._done = self._total = self._late = 0

    def grade(self, jobs: Sequence[Job]) -> tuple[list[Played], list[str]]:
        """The hands with their results, and notes on them as a whole."""
        if not self._has_budget:
            self._context = self._context._replace(budget=usual_budget([hand for hand, _, _ in jobs]))
        hands: list[_Turns] = [list(choices_in(*job)) for job in jobs]
        self._total = sum(map(len, hands))
        for at, turns in self._graded(hands):
            results = [turn for turn in turns if not isinstance(turn, Choice)]
            self.finished[at] = Played(*jobs[at][:2], results)
            self._done += len(results)
            self._report()
        notes = [*self._lateness(), *(note for _, _, stakes in jobs for note in stakes.notes)]
        return [self.finished[at] for at in range(len(jobs))], notes

    def _graded(self, hands: list[_Turns]) -> Iterator[tuple[int, _Turns]]:
        """Each hand with its place, as soon as all of it is graded."""
        work = self._by_one_advisor if self.advisor else self._without_solver
        waiting = []
        for at, (turns, duel) in enumerate(run_blocks(work, hands, self._context.threads)):
            if duel:
                waiting.append((at, turns, duel))
                self._report()
            else:
                yield at, turns
        duels = [duel for _, _, duel in waiting]
        for place, solved in solve_duels(duels, self._context, self._report) if duels else ():
            at, turns, _ = waiting[place]
            self._late += solved is None
            yield at, [self._by_solver(turn, solved) if isinstance(turn, Choice) else turn for turn in turns]

    def _by_one_advisor(self, turns: _Turns) -> tuple[_Turns, Duel | None]:
        return [compare(t, self._context, self.advisor) if isinstance(t, Choice) else t for t in turns], None

    def _without_solver(self, turns: _Turns) -> tuple[_Turns, Duel | None]:
        """All that the solver will not take is graded."""
        duel, refusals = duel_in([turn for turn in turns if isinstance(turn, Choice)])
        return [
            grade(turn, self._context, abstain(SOLVER, refusal))
            if isinstance(turn, Choice) and (refusal := refusals.get(len(turn.spot.moves)))
            else turn
            for turn in turns
        ], duel

    def _by_solver(self, choice: Choice, solved: Solved | None) -> Decision | Ungraded:
        return grade(choice, self._context, solved[len(choice.spot.moves)] if solved else _OUT_OF_TIME)

    def _report(self, *_: object) -> None:
        if self._progress:
            self._progress(self._done, self._total)

    def _lateness(self) -> list[str]:
        remedy = "Run the review again to go on, or raise" if self._context.budget else "To solve them, raise"
        note = f"The solver's time ran out before {counted(self._late, 'hand')}. {remedy} its budget."
        return [note] * bool(self._late)
