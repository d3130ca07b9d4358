"""Reviewing hands from the store, and keeping the results there."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.formats.reading import Skipped
from tankfold.game.hand import Hand
from tankfold.game.tournament import Summary
from tankfold.store import schema
from tankfold.store.database import Database, Place, require_store
from tankfold.store.decisions import keep
from tankfold.store.filters import Filter, on_hands, on_seats
from tankfold.store.loading import Chosen, choose, read_stored, rest_of_tournaments
from tankfold.store.originals import chunks
from tankfold.store.people import People
from tankfold.study.payouts import stakes_of
from tankfold.study.result_json import kept_from
from tankfold.study.review import MAX_HANDS, Review, gather
from tankfold.study.reviewer import Played, Reviewer

USUAL_HANDS = 1000


def review_stored(
    *,
    hero: str | None = None,
    where: Filter | None = None,
    last: int = USUAL_HANDS,
    db: Place = None,
    payouts: str | Iterable[Amount] | None = None,
    charts: str | Path | None = None,
    budget: float | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    advisor: str | None = None,
    rules: str | Path | None = None,
    ranges: str | Path | None = None,
) -> Review:
    """As `review`, for the `last` stored hands that the filter takes.

    The results replace any kept before, unless they are those of one advisor alone. A review that is
    stopped keeps the hands that it finished.
    """
    reviewer = Reviewer(payouts, charts, budget, threads, progress, advisor, rules, db, ranges)
    with require_store(db) as database:
        with database.reading() as connection:
            chosen, notes = latest(choose(connection, hero, where or Filter()), last, hero)
            items = list(read_stored(connection, [one.hand for one in chosen]))
            rest = list(read_stored(connection, rest_of_tournaments(connection, chosen)))
        read = [(one, hand) for one, hand in zip(chosen, items, strict=True) if isinstance(hand, Hand)]
        hands = [hand for _, hand in read] + [item for item in rest if isinstance(item, Hand)]
        stakes = stakes_of(hands, [item for item in rest if isinstance(item, Summary)], reviewer.payouts)
        jobs = [(hand, one.seat, stake) for (one, hand), stake in zip(read, stakes, strict=False)]
        try:
            played, remarks = reviewer.grade(jobs)
        finally:
            if not reviewer.advisor:
                _keep(database, [one for one, _ in read], reviewer.finished)
    skipped = [item for item in items if isinstance(item, Skipped)]
    return gather(played, skipped, [*notes, *remarks], reviewer.advisor)


def check_filter(db: Place, hero: str | None, where: Filter) -> None:
    """Refuse at once a store, player or filter that a review would refuse. No hand is read."""
    with require_store(db) as database, database.reading() as connection:
        on_hands(connection, where, schema.hands.c)
        on_seats(where, schema.seats.c)
        if hero is not None:
            People(connection, hero, False, where.site)


def latest(chosen: list[Chosen], last: int, hero: str | None) -> tuple[list[Chosen], list[str]]:
    if not 1 <= last <= MAX_HANDS:
        raise InputError(f"a review takes the last 1 to {MAX_HANDS:,} hands, not {last:,}")
    if not chosen:
        whose = "says whose it is; name a player" if hero is None else "has this player"
        raise InputError(
            f"no stored hand that the filters take {whose}", hint=" with --hero" * (hero is None)
        )
    note = f"These are the latest {counted(last, 'hand')} of {len(chosen):,}; a review can take more."
    return chosen[-last:], [note] * (len(chosen) > last)


def _keep(database: Database, chosen: Sequence[Chosen], finished: Mapping[int, Played]) -> None:
    """Some at a time, since results take several times their own memory while they are being packed."""
    for some in chunks(finished):
        kept = {
            (chosen[at].hand, chosen[at].player): list(map(kept_from, finished[at].results)) for at in some
        }
        with database.writing() as connection:
            keep(connection, kept)
