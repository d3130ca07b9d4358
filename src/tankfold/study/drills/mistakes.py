"""Bringing a player's mistakes into the drills: from the reviews that the store keeps, and from files."""

from tankfold.game.action import Action
from tankfold.game.spot import Spot
from tankfold.solve.pushfold import big_blind_worth
from tankfold.store import drills
from tankfold.store.database import Database, Place, create_store
from tankfold.store.schema import identify
from tankfold.study import result_json
from tankfold.study.advice_json import advice_from
from tankfold.study.drills import Source
from tankfold.study.drills.exercise import Exercise, pack, prize_notes, read_details
from tankfold.study.leaks import kind_of_spot
from tankfold.study.review import Review

# A spot's origin.
REVIEW, FILE, MISSED = "review", "file", "missed"

_MOST_AT_ONCE = 200  # new mistakes, so that no question waits long for a huge review; the next takes more


def add_review(review: Review, source: Source, db: Place) -> tuple[int, int]:
    """How many spots its mistakes make, and how many of those the drills did not have."""
    entries = []
    for one in review.decisions:
        if one.verdict in ("mistake", "off-chart"):
            notes = prize_notes(one.advice, one.assumptions)
            exercise = Exercise(
                spot=one.spot,
                advice=one.advice,
                currency=one.currency,
                notes=notes,
                hand=one.hand.id,
                played=one.played,
            )
            entries += [entry_for(exercise, source, FILE, one.loss)] * exercise.is_fit
    with create_store(db) as database, database.writing() as connection:
        known = {spot.card for spot in drills.listed(connection) if spot.source == source}
        drills.put(connection, entries)
    cards = {entry.card for entry in entries}
    return len(cards), len(cards - known)


def follow_reviews(database: Database) -> None:
    """Add the kept reviews' new mistakes, and drop those that a later review has replaced."""
    with database.reading() as connection:
        mistakes = {mistake.id: mistake for mistake in drills.reviewed_mistakes(connection)}
        known = {spot.id for spot in drills.listed(connection) if spot.origin == REVIEW}
    new = [mistake for id, mistake in mistakes.items() if id not in known]
    entries, gone = [_from_review(mistake) for mistake in new[:_MOST_AT_ONCE]], known - mistakes.keys()
    if entries or gone:
        with database.writing() as connection:
            drills.drop(connection, gone)
            drills.put(connection, entries)


def entry_for(exercise: Exercise, source: Source, origin: str, loss: float | None) -> drills.Entry:
    spot, card = exercise.spot, exercise.card
    cost = float((loss or 0) / big_blind_worth(spot.setup, spot.payouts))
    id = identify(card, source, origin)
    return drills.Entry(id, card, source, origin, kind_of_spot(spot), cost, pack(exercise))


def _from_review(mistake: drills.Mistake) -> drills.Entry:
    """One that cannot be asked belongs to no source. Its row only says that it has been looked at."""
    remedy = "review its hands again to replace it"
    fields = read_details(mistake.details, result_json.VERSION, "a kept review", remedy)
    advice = advice_from(fields["advice"])
    exercise = Exercise(
        spot=Spot.parse(fields["spot"]),
        advice=advice,
        currency=fields["currency"],
        notes=prize_notes(advice, fields["assumptions"]),
        hand=mistake.hand,
        played=Action(*fields["played"]),
    )
    entry = entry_for(exercise, "mistakes", REVIEW, mistake.loss)
    return entry._replace(id=mistake.id, source=entry.source if exercise.is_fit else "")
