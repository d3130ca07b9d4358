"""Taking hands out of the store again, by reading their original texts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from tankfold.formats.reading import Item, read_entry
from tankfold.store import schema
from tankfold.store.database import Database, Place, require_store
from tankfold.store.filters import Filter, counted_hands, on_hands, on_seats
from tankfold.store.originals import chunks, fetch
from tankfold.store.people import People


class Chosen(NamedTuple):
    hand: int
    seat: int
    player: int
    tournament: int | None


def holds_hands(database: Database) -> bool:
    """A store that drills or cases have made may have none."""
    with database.reading() as connection:
        return connection.scalar(select(schema.hands.c.id).limit(1)) is not None


def choose(connection: Connection, hero: str | None, where: Filter) -> list[Chosen]:
    """The hands of this player, or of whoever saved each, oldest first.

    Of several logs of a hand, the player's own is taken.
    """
    hands, seats = schema.hands.c, schema.seats.c
    people = People(connection, hero, hero is None, where.site)
    query = (
        select(hands.same_as, seats.own, seats.hand, seats.seat, seats.player, hands.tournament)
        .join_from(schema.seats, schema.hands, seats.hand == hands.id)
        .where(*people.among(seats))
        .where(*on_hands(connection, where, hands), *on_seats(where, seats))
        .order_by(hands.day, hands.second, hands.id)
    )
    return once_each(connection.execute(query))


def once_each(rows: Iterable[Sequence[Any]]) -> list[Chosen]:
    """From rows of `same_as`, `own` and the fields of a `Chosen`."""
    chosen: dict[tuple[int, int], Chosen] = {}
    for same_as, own, *rest in rows:
        one = Chosen(*rest)
        if own or (same_as or one.hand, one.player) not in chosen:
            chosen[same_as or one.hand, one.player] = one
    return list(chosen.values())


def read_stored(connection: Connection, ids: list[int]) -> Iterator[Item]:
    return (read_entry(entry) for _, entry in fetch(connection, ids))


def rest_of_tournaments(connection: Connection, chosen: list[Chosen]) -> list[int]:
    """The other hands and the summaries of their tournaments, which show the prizes and the players left."""
    ids = [
        number
        for some in chunks({one.tournament for one in chosen} - {None})
        for table in (schema.hands, schema.summaries)
        for number in connection.scalars(select(table.c.id).where(table.c.tournament.in_(some)))
    ]
    return sorted(set(ids) - {one.hand for one in chosen})


def stored_hands(db: Place, where: Filter) -> Iterator[Item]:
    """Every hand that the filter takes, once, oldest first."""
    hands = schema.hands.c
    with require_store(db) as database, database.reading() as connection:
        query = select(hands.id).where(*counted_hands(connection, where))
        yield from read_stored(
            connection, list(connection.scalars(query.order_by(hands.day, hands.second, hands.id)))
        )
