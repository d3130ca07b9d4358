"""Reviewing hands from the store, and keeping the results there."""

from collections.abc import Callable, Iterable
from dataclasses import astuple
from pathlib import Path

from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.formats.reading import Skipped
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot
from tankfold.game.tournament import Summary
from tankfold.store import schema
from tankfold.store.database import Place, require_store
from tankfold.store.decisions import Kept, keep, recall, reviewed
from tankfold.store.filters import Filter, on_hands, on_seats
from tankfold.store.loading import Chosen, choose, read_stored, rest_of_tournaments
from tankfold.store.people import People
from tankfold.study.advice_json import advice_from, fields_of
from tankfold.study.grading import Decision, Ungraded, stakes_for
from tankfold.study.payouts import Stakes, stakes_of
from tankfold.study.review import Review, Reviewer, gather

VERSION = 1  # of a kept decision's details
USUAL_HANDS = 1000
MAX_HANDS = 100_000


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

    The results replace any kept before, unless they are those of one advisor alone.
    """
    reviewer = Reviewer(payouts, charts, budget, threads, progress, advisor, rules, db, ranges)
    with require_store(db) as database:
        with database.reading() as connection:
            chosen, notes = _latest(choose(connection, hero, where or Filter()), last, hero)
            items = list(read_stored(connection, [one.hand for one in chosen]))
            rest = list(read_stored(connection, rest_of_tournaments(connection, chosen)))
        read = [(one, hand) for one, hand in zip(chosen, items, strict=True) if isinstance(hand, Hand)]
        hands = [hand for _, hand in read] + [item for item in rest if isinstance(item, Hand)]
        stakes = stakes_of(hands, [item for item in rest if isinstance(item, Summary)], reviewer.payouts)
        jobs = [(hand, one.seat, stake) for (one, hand), stake in zip(read, stakes, strict=False)]
        results, remarks = reviewer.grade(jobs)
        if not reviewer.advisor:
            kept = {
                (one.hand, one.player): list(map(_kept, own))
                for (one, _), own in zip(read, results, strict=True)
            }
            with database.writing() as connection:
                keep(connection, kept)
    skipped = [item for item in items if isinstance(item, Skipped)]
    return gather(
        [(hand, one.seat) for one, hand in read], results, skipped, [*notes, *remarks], reviewer.advisor
    )


def check_filter(db: Place, hero: str | None, where: Filter) -> None:
    """Refuse at once a store, player or filter that a review would refuse. No hand is read."""
    with require_store(db) as database, database.reading() as connection:
        on_hands(connection, where, schema.hands.c)
        on_seats(where, schema.seats.c)
        if hero is not None:
            People(connection, hero, False, where.site)


def saved_review(
    *, hero: str | None = None, where: Filter | None = None, last: int = USUAL_HANDS, db: Place = None
) -> Review:
    """What earlier reviews kept of the stored hands. Nothing is graded anew."""
    with require_store(db) as database, database.reading() as connection:
        done = reviewed(connection)
        chosen = [
            one for one in choose(connection, hero, where or Filter()) if (one.hand, one.player) in done
        ]
        if not chosen:
            raise InputError("no review of these hands is kept; run it without --saved")
        chosen, notes = _latest(chosen, last, hero)
        kept = recall(connection, [(one.hand, one.player) for one in chosen])
        items = list(read_stored(connection, [one.hand for one in chosen]))
    read = [(one, hand) for one, hand in zip(chosen, items, strict=True) if isinstance(hand, Hand)]
    results = [[result_of(hand, entry) for entry in kept[one.hand, one.player]] for one, hand in read]
    notes += [
        note
        for own in results
        for result in own
        if isinstance(result, Decision)
        for note in result.assumptions
        if note not in result.advice.assumptions
    ]
    skipped = [item for item in items if isinstance(item, Skipped)]
    return gather([(hand, one.seat) for one, hand in read], results, skipped, notes)


def _latest(chosen: list[Chosen], last: int, hero: str | None) -> tuple[list[Chosen], list[str]]:
    if not 1 <= last <= MAX_HANDS:
        raise InputError(f"a review takes the last 1 to {MAX_HANDS:,} hands, not {last:,}")
    if not chosen:
        whose = "says whose it is; name a player" if hero is None else "has this player"
        raise InputError(
            f"no stored hand that the filters take {whose}", hint=" with --hero" * (hero is None)
        )
    note = f"These are the latest {counted(last, 'hand')} of {len(chosen):,}; a review can take more."
    return chosen[-last:], [note] * (len(chosen) > last)


def _kept(result: Decision | Ungraded) -> Kept:
    if isinstance(result, Ungraded):
        stakes = stakes_for(result)
        why = {"version": VERSION, "reason": result.reason, "stakes": astuple(stakes) if stakes else None}
        return Kept(result.street, "ungraded", None, why)
    details = {
        "version": VERSION,
        "spot": str(result.spot),
        "advice": fields_of(result.advice),
        "played": result.played,
        "best": result.best,
        "currency": result.currency,
        "assumptions": result.assumptions,
    }
    return Kept(result.street, result.verdict, None if result.loss is None else float(result.loss), details)


def result_of(hand: Hand, kept: Kept) -> Decision | Ungraded:
    details = kept.details
    if details["version"] != VERSION:
        raise InputError("a kept review was written by a newer Tankfold; upgrade to open it")
    if kept.verdict == "ungraded":
        parts = details.get("stakes")
        stakes = Stakes(tuple(parts[0]), parts[1], tuple(parts[2])) if parts else None
        return Ungraded(hand=hand, street=kept.street, reason=details["reason"], _stakes=stakes)
    return Decision(
        hand=hand,
        spot=Spot.parse(details["spot"]),
        advice=advice_from(details["advice"]),
        played=Action(*details["played"]),
        best=Action(*details["best"]),
        loss=kept.loss,
        currency=details["currency"],
        assumptions=tuple(details["assumptions"]),
    )
