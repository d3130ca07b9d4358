"""Reviewing a player's hands: every decision graded or explained, the costliest first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tankfold.base.amounts import Amount
from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError, quote
from tankfold.formats.reading import Skipped, read_hands
from tankfold.game.hand import Hand
from tankfold.game.icm import parse_payouts
from tankfold.study.grading import Decision, Ungraded, grade_hand
from tankfold.study.payouts import Stakes, stakes_of

_NAMES_SHOWN = 8


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Review:
    hands: int  # how many the hero played
    heroes: tuple[str, ...]
    decisions: tuple[Decision, ...]  # the largest loss first
    ungraded: tuple[Ungraded, ...]
    skipped: tuple[Skipped, ...]  # what could not be read
    assumptions: tuple[str, ...]  # about the hands as a whole; each decision also has its own

    def __repr__(self) -> str:
        return f"<Review of {self.hands} hands: {len(self.decisions)} graded, {len(self.ungraded)} not>"


def review(
    *paths: str | Path,
    hero: str | None = None,
    payouts: str | Iterable[Amount] | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Review the hands in these files, folders and archives. By default the hero is whoever saved them.

    `progress` is called with the hands done and their total.
    """
    given = () if payouts is None else parse_payouts(payouts)
    history = read_hands(*paths)
    hands = list(dict.fromkeys(history.hands))
    if not hands:
        raise InputError("there are tournament summaries but no hands; add the hand history files")
    seats = _hero_seats(hands, hero)
    stakes = stakes_of(hands, history.summaries, given)
    jobs = [
        (hand, seat, stake)
        for hand, seat, stake in zip(hands, seats, stakes, strict=True)
        if seat is not None
    ]

    def work(job: tuple[Hand, int, Stakes]) -> list[Decision | Ungraded]:
        return list(grade_hand(*job))

    results: list[Decision | Ungraded] = []
    for done, graded in enumerate(run_blocks(work, jobs, threads), 1):
        results += graded
        if progress:
            progress(done, len(jobs))
    left_out = {
        "repeated": len(history.hands) - len(hands),
        "without the hero": len(hands) - len(jobs),
    }
    notes = [note for _, _, stake in jobs for note in stake.notes]
    notes += [f"Hands left out as {why}: {number:,}." for why, number in left_out.items() if number]
    decisions = [result for result in results if isinstance(result, Decision)]
    return Review(
        hands=len(jobs),
        heroes=tuple(dict.fromkeys(hand.players[seat].name for hand, seat, _ in jobs)),
        decisions=tuple(sorted(decisions, key=lambda d: (d.loss is None, -(d.loss or 0)))),
        ungraded=tuple(result for result in results if isinstance(result, Ungraded)),
        skipped=history.skipped,
        assumptions=tuple(dict.fromkeys(notes)),
    )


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
        raise InputError(f"{cause}; choose the hero with --hero. The commonest players are {common}")
    return seats
