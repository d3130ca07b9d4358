"""Reviewing a player's hands: every decision graded or explained, the costliest first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tankfold.base.amounts import Amount
from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError, quote
from tankfold.base.plural import counted
from tankfold.bots.advisors import Context, chosen_advisor
from tankfold.bots.duel import Duel
from tankfold.bots.solver import NAME as SOLVER
from tankfold.formats.reading import Skipped, read_hands
from tankfold.formats.sites import ANONYMOUS, HERO
from tankfold.game.advice import Advice, abstain
from tankfold.game.hand import Hand
from tankfold.game.icm import parse_payouts
from tankfold.study.grading import Choice, Decision, Ungraded, choices_in, compare, duel_in, grade
from tankfold.study.payouts import Stakes, stakes_of
from tankfold.study.solving import solve_duels, usual_budget

Results = list[list[Decision | Ungraded]]  # by hand, in the order of play

_NAMES_SHOWN = 8
_OUT_OF_TIME = abstain(SOLVER, "the solver's time ran out")


class Played(NamedTuple):
    hand: Hand
    seat: int
    results: Sequence[Decision | Ungraded]  # one for each action of the seat


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Review:
    hands: int  # how many the hero played
    heroes: tuple[str, ...]
    decisions: tuple[Decision, ...]  # the largest loss first
    ungraded: tuple[Ungraded, ...]
    skipped: tuple[Skipped, ...]  # what could not be read
    assumptions: tuple[str, ...]  # about the hands as a whole; each decision also has its own
    advisor: str = ""  # the only one that was asked, if so
    _played: tuple[Played, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        return f"<Review of {self.hands} hands: {len(self.decisions)} graded, {len(self.ungraded)} not>"


def review(
    *paths: str | Path,
    hero: str | None = None,
    payouts: str | Iterable[Amount] | None = None,
    charts: str | Path | None = None,
    budget: float | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    advisor: str | None = None,
    rules: str | Path | None = None,
    db: str | Path | None = None,
    ranges: str | Path | None = None,
) -> Review:
    """Review the hands in these files, folders and archives. By default the hero is whoever saved them.

    `charts` is a file or folder of preflop charts, and `budget` about how many seconds the solver may take.
    `progress` is called with the decisions done and their total. `advisor`, `rules` and `db` are as for
    `advise`, and compare every decision with that one advisor. `ranges` is as for `advise` too.
    """
    reviewer = Reviewer(payouts, charts, budget, threads, progress, advisor, rules, db, ranges)
    history = read_hands(*paths)
    hands = list(dict.fromkeys(history.hands))
    if not hands:
        raise InputError("there are tournament summaries but no hands; add the hand history files")
    seats = _hero_seats(hands, hero)
    stakes = stakes_of(hands, history.summaries, reviewer.payouts)
    jobs = [
        (hand, seat, stake)
        for hand, seat, stake in zip(hands, seats, stakes, strict=True)
        if seat is not None
    ]
    results, notes = reviewer.grade(jobs)
    left_out = {"repeated": len(history.hands) - len(hands), "without the hero": len(hands) - len(jobs)}
    notes += [f"Hands left out as {why}: {number:,}." for why, number in left_out.items() if number]
    return gather([job[:2] for job in jobs], results, history.skipped, notes, reviewer.advisor)


class Reviewer:
    """A review's options, which are checked before any hand is read."""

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
        self._context = Context.load(charts, None, budget or 0, threads, db, rules, ranges)
        self._has_budget, self._progress = budget is not None, progress

    def grade(self, jobs: Sequence[tuple[Hand, int, Stakes]]) -> tuple[Results, list[str]]:
        """The results of each hand for the seat given, and notes on them as a whole."""
        context, hands = self._context, [list(choices_in(*job)) for job in jobs]
        notes = [note for _, _, stake in jobs for note in stake.notes]
        if self.advisor:
            return _compare_all(hands, context, self.advisor, self._progress), notes
        if not self._has_budget:
            context = context._replace(budget=usual_budget([hand for hand, _, _ in jobs]))
        results, late = _grade_all(hands, context, self._progress)
        if late:
            remedy = "Run the review again to go on, or raise" if context.budget else "To solve them, raise"
            notes.insert(0, f"The solver's time ran out before {counted(late, 'hand')}. {remedy} its budget.")
        return results, notes


def gather(
    seats: Sequence[tuple[Hand, int]],
    results: Results,
    skipped: Iterable[Skipped],
    notes: Iterable[str],
    advisor: str = "",
) -> Review:
    decisions = [result for own in results for result in own if isinstance(result, Decision)]
    return Review(
        hands=len(seats),
        heroes=tuple(dict.fromkeys(hero_name(hand, seat) for hand, seat in seats)),
        decisions=tuple(sorted(decisions, key=lambda d: (d.loss is None, -(d.loss or 0)))),
        ungraded=tuple(result for own in results for result in own if isinstance(result, Ungraded)),
        skipped=tuple(skipped),
        assumptions=tuple(dict.fromkeys(notes)),
        advisor=advisor,
        _played=tuple(Played(*seat, own) for seat, own in zip(seats, results, strict=True)),
    )


def by_hand(review: Review) -> tuple[Played, ...]:
    return review._played


def hero_name(hand: Hand, seat: int) -> str:
    return HERO if hand.site in ANONYMOUS and seat == hand.hero else hand.players[seat].name


def _compare_all(
    hands: list[list[Choice | Ungraded]],
    context: Context,
    advisor: str,
    progress: Callable[[int, int], None] | None,
) -> Results:
    def work(hand: list[Choice | Ungraded]) -> list[Decision | Ungraded]:
        return [compare(c, context, advisor) if isinstance(c, Choice) else c for c in hand]

    results, done, total = [], 0, sum(map(len, hands))
    for own in run_blocks(work, hands, context.threads):
        results.append(own)
        done += len(own)
        if progress:
            progress(done, total)
    return results


def _grade_all(
    hands: list[list[Choice | Ungraded]], context: Context, progress: Callable[[int, int], None] | None
) -> tuple[Results, int]:
    """The results, and how many hands the solver did not reach. It goes last."""
    choices = [[choice for choice in hand if isinstance(choice, Choice)] for hand in hands]
    plain: list[tuple[Choice, Advice]] = []
    duels: list[Duel] = []
    waiting: list[list[Choice]] = []  # for each duel
    for own in choices:
        duel, refusals = duel_in(own)
        plain += [
            (c, abstain(SOLVER, refusals[len(c.spot.moves)])) for c in own if len(c.spot.moves) in refusals
        ]
        if duel:
            duels.append(duel)
            waiting.append([choice for choice in own if len(choice.spot.moves) not in refusals])

    late: list[bool] = []
    graded: dict[int, Decision | Ungraded] = {}
    total = sum(map(len, choices))

    def work(job: tuple[Choice, Advice]) -> tuple[int, Decision | Ungraded]:
        return id(job[0]), grade(job[0], context, job[1])

    def report(*_: object) -> None:
        if progress:
            progress(len(graded), total)

    def solved() -> Iterator[tuple[Choice, Advice]]:
        for at, advice in solve_duels(duels, context, report) if duels else ():
            late.append(advice is None)
            yield from ((c, advice[len(c.spot.moves)] if advice else _OUT_OF_TIME) for c in waiting[at])

    for key, result in chain(run_blocks(work, plain, context.threads), map(work, solved())):
        graded[key] = result
        report()
    return [[graded[id(c)] if isinstance(c, Choice) else c for c in hand] for hand in hands], sum(late)


def _hero_seats(hands: Sequence[Hand], hero: str | None) -> list[int | None]:
    """The hero's seat in each hand. Capitals may differ where that leaves no doubt."""
    names = Counter(player.name for hand in hands for player in hand.players)
    if hero is None:
        seats = [hand.hero for hand in hands]
    else:
        alike = [name for name in names if name.casefold() == hero.casefold()]
        hero = alike[0] if len(alike) == 1 else hero
        seats = [
            next((s for s, player in enumerate(hand.players) if player.name == hero), None) for hand in hands
        ]
    if all(seat is None for seat in seats):
        cause = (
            "the hands do not say whose they are" if hero is None else f"no hand has the player {quote(hero)}"
        )
        common = ", ".join(quote(name) for name, _ in names.most_common(_NAMES_SHOWN))
        raise InputError(f"{cause}. The commonest players are {common}; choose the hero", hint=" with --hero")
    return seats
