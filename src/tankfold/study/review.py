"""Reviewing a player's hands: every decision graded or explained, the costliest first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError, quote
from tankfold.formats.reading import History, Skipped, history_of, scan
from tankfold.formats.sites import ANONYMOUS, HERO
from tankfold.game.hand import Hand
from tankfold.study.grading import Decision, Ungraded
from tankfold.study.payouts import stakes_of
from tankfold.study.reviewer import Played, Reviewer

MAX_HANDS = 100_000  # all are held in memory
_NAMES_SHOWN = 8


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
    history = _read(paths)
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
    played, notes = reviewer.grade(jobs)
    left_out = {"repeated": len(history.hands) - len(hands), "without the hero": len(hands) - len(jobs)}
    notes += [f"Hands left out as {why}: {number:,}." for why, number in left_out.items() if number]
    return gather(played, history.skipped, notes, reviewer.advisor)


def _read(paths: Sequence[str | Path]) -> History:
    history = history_of(islice(scan(paths), MAX_HANDS + 1))
    if len(history.hands) + len(history.summaries) + len(history.skipped) > MAX_HANDS:
        raise InputError(
            f"the files hold more than a review's limit of {MAX_HANDS:,} hands; "
            "give fewer, or import them and review a part of the store"
        )
    return history


def gather(
    played: Sequence[Played], skipped: Iterable[Skipped], notes: Iterable[str], advisor: str = ""
) -> Review:
    results = [result for one in played for result in one.results]
    decisions = [result for result in results if isinstance(result, Decision)]
    return Review(
        hands=len(played),
        heroes=tuple(dict.fromkeys(hero_name(hand, seat) for hand, seat, _ in played)),
        decisions=tuple(sorted(decisions, key=lambda d: (d.loss is None, -(d.loss or 0)))),
        ungraded=tuple(result for result in results if isinstance(result, Ungraded)),
        skipped=tuple(skipped),
        assumptions=tuple(dict.fromkeys(notes)),
        advisor=advisor,
        _played=tuple(played),
    )


def by_hand(review: Review) -> tuple[Played, ...]:
    return review._played


def hero_name(hand: Hand, seat: int) -> str:
    return HERO if hand.site in ANONYMOUS and seat == hand.hero else hand.players[seat].name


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
