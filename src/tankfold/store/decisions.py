"""The results of reviews, kept beside their hands. `study` gives the details their meaning."""

import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, exists, select

from tankfold.base.errors import InputError
from tankfold.store.batch import insert_rows
from tankfold.store.loading import Chosen, once_each
from tankfold.store.originals import chunks
from tankfold.store.people import People
from tankfold.store.schema import decisions, hands, seats


class Kept(NamedTuple):
    street: str
    verdict: str
    loss: float | None
    details: dict[str, Any]


Key = tuple[int, int]  # the ids of a hand and of the player reviewed


def keep(connection: Connection, reviews: dict[Key, list[Kept]]) -> None:
    """In place of any earlier results for these hands and players."""
    old = decisions.delete().where(decisions.c.hand == bindparam("h"), decisions.c.player == bindparam("p"))
    if reviews:
        connection.execute(old, [{"h": hand, "p": player} for hand, player in reviews])
    rows = [
        (*key, turn, street, verdict, loss, zlib.compress(json.dumps(details).encode()))
        for key, results in reviews.items()
        for turn, (street, verdict, loss, details) in enumerate(results)
    ]
    insert_rows(connection, decisions, rows)


def reviewed(connection: Connection) -> set[Key]:
    return {
        (hand, player)
        for hand, player in connection.execute(select(decisions.c.hand, decisions.c.player).distinct())
    }


def recall(connection: Connection, keys: Iterable[Key]) -> dict[Key, list[Kept]]:
    found: dict[Key, list[Kept]] = {key: [] for key in keys}
    for some in chunks({hand for hand, _ in found}):
        query = select(decisions).where(decisions.c.hand.in_(some)).order_by(decisions.c.turn)
        for row in connection.execute(query):
            if (key := (row.hand, row.player)) in found:
                found[key].append(Kept(row.street, row.verdict, row.loss, _unpack(row.details)))
    return found


def outline(connection: Connection, keys: Iterable[Key], detailed: str) -> Iterator[tuple[Key, int, Kept]]:
    """Each decision with its turn, in no order. Only those of the `detailed` verdict have their details."""
    wanted, kept = set(keys), decisions.c
    details = case((kept.verdict == detailed, kept.details))
    query = select(kept.hand, kept.player, kept.turn, kept.street, kept.verdict, kept.loss, details)
    for some in chunks({hand for hand, _ in wanted}):
        for hand, player, turn, *rest, packed in connection.execute(query.where(kept.hand.in_(some))):
            if (hand, player) in wanted:
                yield (hand, player), turn, Kept._make([*rest, _unpack(packed) if packed else {}])


def latest_reviewed(connection: Connection, hero: str | None, most: int) -> list[Chosen]:
    """The latest hands of one player that have results, oldest first.

    Without a name, that is whoever saved the hands, or failing that the player of the latest hand reviewed.
    """
    kept, seat, hand = decisions.c, seats.c, hands.c
    newest_first = hand.day.desc(), hand.second.desc(), hand.id.desc()
    # Asked for apart from their seats, these come straight from the index of times.
    ids = select(hand.id).where(exists().where(kept.hand == hand.id)).order_by(*newest_first)
    query = (
        select(hand.same_as, seat.own, seat.hand, seat.seat, seat.player, hand.tournament)
        .join_from(decisions, seats, (seat.hand == kept.hand) & (seat.player == kept.player))
        .join(hands, hand.id == kept.hand)
        .where(kept.turn == 0)
        .order_by(*newest_first)
    )

    def latest(count: int, *whose: ColumnElement[bool]) -> list[Any]:
        with connection.scalars(ids) as stream:
            found = (
                connection.execute(query.where(hand.id.in_(some), *whose)).all() for some in chunks(stream)
            )
            return list(islice(chain.from_iterable(found), count))

    rows = latest(most, *([seat.own] if hero is None else People(connection, hero, False, None).among(seat)))
    if not rows and hero is None and (first := latest(1)):
        rows = latest(most, seat.player == first[0].player)
    return once_each(reversed(rows))


def chosen_seat(connection: Connection, hand: int, seat: int) -> Chosen | None:
    player = connection.scalar(select(seats.c.player).where(seats.c.hand == hand, seats.c.seat == seat))
    return None if player is None else Chosen(hand, seat, player, None)


def _unpack(packed: bytes) -> Any:
    try:
        return json.loads(zlib.decompress(packed))
    except (zlib.error, ValueError):
        raise InputError("a kept review is damaged; review its hands again to replace it") from None
