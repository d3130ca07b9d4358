"""Each player's tournament entries, from what the hands and the summaries say of them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection, select

from tankfold.store import schema
from tankfold.store.figures import Returns, returns
from tankfold.store.filters import Filter, days_in, stakes_in
from tankfold.store.people import People


class Result(NamedTuple):
    player: int
    day: int
    stakes: int
    currency: str
    cost: float | None  # in grains; None where it is unknown
    prize: float | None
    bounty: bool
    for_tickets: bool  # somebody won a prize of no stated value


class _Entry(NamedTuple):
    """A row of `entries`. SQLAlchemy's own rows are slow to give their fields by name."""

    player: int
    tournament: int
    from_summary: bool
    place: int
    day: int
    prize: float | None
    cost: float | None
    stakes: int
    currency: str
    bounty: bool


def results(connection: Connection, where: Filter, people: People) -> list[Result]:
    """In the order of their days. A summary outranks the hands, which give the day."""
    if where.splits_tournaments:
        return []
    found = list(_results(connection, people))
    for query in stakes_in(connection, where):
        chosen = set(connection.scalars(query))
        found = [result for result in found if result.stakes in chosen]
    if where.since is not None or where.until is not None:
        first, last = days_in(where)
        found = [result for result in found if first <= result.day <= last]
    return sorted(found, key=lambda result: result.day)


def _results(connection: Connection, people: People) -> Iterator[Result]:
    entries = schema.entries.c
    query = select(*(entries[name] for name in _Entry._fields)).order_by(*schema.entries.primary_key)
    if people.is_named:
        query = query.where(entries.player.in_(people.names))
    if people.mine:  # a summary does not say whose it is
        own = schema.entries.alias().c
        named = [own.player.in_(people.names)] if people.is_named else []
        query = query.where(entries.player.in_(select(own.player).where(own.own, *named)))
    # Leaving out only those who won a ticket would count a satellite's losses and none of its wins.
    tickets = set(connection.scalars(select(entries.tournament).where(schema.WON_A_TICKET)))
    for _, group in groupby(map(_Entry._make, connection.execute(query).all()), itemgetter(0, 1)):
        rows = list(group)
        played = rows[0]  # those from hands sort first
        priced = next((row for row in reversed(rows) if row.cost is not None), played)
        places = [row for row in rows if row.place and row.from_summary] or [row for row in rows if row.place]
        stakes = played.stakes if played.cost is not None else priced.stakes
        for row in places or [played]:
            for_tickets = row.tournament in tickets or bool(row.prize and row.currency != priced.currency)
            prize = None if for_tickets else row.prize
            yield Result(
                row.player,
                played.day,
                stakes,
                priced.currency,
                priced.cost,
                prize,
                priced.bounty,
                for_tickets,
            )


def returns_of(entries: Iterable[Result]) -> tuple[Returns, ...]:
    by_currency: dict[str, list[Result]] = {}
    for entry in entries:
        by_currency.setdefault(entry.currency or "chips", []).append(entry)
    return tuple(
        returns(
            currency,
            len(group),
            [(e.cost, e.prize, e.bounty) for e in group if e.cost is not None and e.prize is not None],
        )._replace(for_tickets=sum(entry.for_tickets for entry in group))
        for currency, group in sorted(by_currency.items())
    )
