"""A player's results hand by hand and tournament by tournament, for the winnings graph."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Integer,
    Text,
    case,
    cast,
    func,
    select,
    type_coerce,
)

from tankfold.store import schema
from tankfold.store.database import Place, require_store
from tankfold.store.filters import Filter, on_hands, on_seats
from tankfold.store.measures import GRAINS
from tankfold.store.people import People
from tankfold.store.stats import Kind, unit_of
from tankfold.store.tournaments import results

_DAY = 86_400

Record = tuple[tuple[str, str], Kind]  # a player's site and name, and a kind of chips
Lines = dict[str, NDArray[np.float64]]


class Series(NamedTuple):
    """Running totals from 0, in the order of play."""

    site: str
    name: str
    unit: str
    step: str  # hand or tournament
    lines: Lines


def series(player: str | None, *, mine: bool, where: Filter, db: Place) -> list[Series]:
    """One for each site and unit."""
    with require_store(db) as database, database.reading() as connection:
        people = People(connection, player, mine, where.site)
        found = [*named(by_hand(connection, people, where)), *by_event(connection, people, where)]
    return sorted(found, key=lambda one: one[:4])


def named(records: dict[Record, Lines]) -> list[Series]:
    """A unit's name depends on the player's other kinds of chips."""
    kinds: dict[tuple[str, str], list[Kind]] = defaultdict(list)
    for who, kind in records:
        kinds[who].append(kind)
    return [Series(*who, unit_of(kind, kinds[who]), "hand", lines) for (who, kind), lines in records.items()]


def by_hand(
    connection: Connection, people: People, where: Filter, only: Collection[Kind] | None = None
) -> dict[Record, Lines]:
    stakes: dict[Kind, list[int]] = defaultdict(list)
    for row in connection.execute(select(schema.stakes)):
        stakes[row.currency, row.is_tournament].append(row.id)
    if not (kinds := [kind for kind in stakes if only is None or kind in only]):
        return {}
    chosen, is_all = [stakes[kind] for kind in kinds], len(kinds) == len(stakes)
    players, places, net, adjusted, showdown = _seats(connection, people, where, chosen, is_all)
    ids: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number in np.unique(players).tolist():
        ids[people.names[number]].append(number)
    found = {}
    for who, numbers in ids.items():
        own = np.flatnonzero(np.isin(players, numbers))
        for place in np.unique(places[own]).tolist():
            rows = own[places[own] == place]
            found[who, kinds[place]] = _lines(net[rows], adjusted[rows], showdown[rows])
    return found


def _seats(
    connection: Connection, people: People, where: Filter, stakes: list[list[int]], is_all: bool
) -> list[NDArray[np.int64]]:
    """Each seat's player, place in `stakes`, net, adjusted and showdown, in the order of play.

    Each column is fetched as one text and sorted here, which is quicker than rows and holds up no thread.
    The time goes into the digits, so a column that can have only one value is not fetched.
    """
    hands, seats = schema.hands.c, schema.seats.c
    places = [(hands.stakes.in_(ids), place) for place, ids in enumerate(stakes) if place]
    columns: list[ColumnElement[int] | int] = [
        hands.id,
        cast(hands.day, BigInteger) * _DAY + hands.second,
        next(iter(people.names)) if len(people.names) == 1 else seats.player,
        case(*places, else_=0) if places else 0,
        cast(seats.net, BigInteger),
        cast(seats.adjusted - seats.net, BigInteger),
        cast(seats.showdown, Integer),
    ]
    as_text = type_coerce if connection.dialect.name == "sqlite" else cast  # SQLite needs no cast
    query = (
        select(*(func.aggregate_strings(as_text(c, Text), ",") for c in columns if not isinstance(c, int)))
        .select_from(schema.seats.join(schema.hands, seats.hand == hands.id))
        .where(people.once(seats, hands.same_as.is_(None)), *people.among(seats))
        .where(*on_hands(connection, where, hands), *on_seats(where, seats))
    )
    if not is_all:  # as a list of hands, or SQLite would go through every seat
        some = schema.hands.alias().c
        query = query.where(seats.hand.in_(select(some.id).where(some.stakes.in_(list(chain(*stakes))))))
    fetched = (np.fromstring(text or "", np.int64, sep=",") for text in connection.execute(query).one())
    table = np.broadcast_arrays(*(c if isinstance(c, int) else next(fetched) for c in columns))
    by_id = np.argsort(table[0], kind="stable")  # unlike lexsort, quick on what is nearly in order
    order = by_id[np.argsort(table[1][by_id], kind="stable")]
    player, place, net, change, showdown = (column[order] for column in table[2:])
    return [player, place, net, net + change, showdown]


def by_event(connection: Connection, people: People, where: Filter) -> Iterator[Series]:
    profits: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    for entry in results(connection, where, people):
        site, name = people.names[entry.player]
        if entry.cost is not None and entry.prize is not None:
            profits[site, name, entry.currency or "chips"].append(entry.prize - entry.cost)
    for key, steps in profits.items():
        yield Series(*key, "tournament", {"Profit": running(steps)})


def _lines(net: NDArray[np.int64], adjusted: NDArray[np.int64], showdown: NDArray[np.int64]) -> Lines:
    steps = {
        "Net": net,
        "All-in adjusted": adjusted,
        "At showdown": net * showdown,
        "Without showdown": net * (1 - showdown),
    }
    return {name: running(values) for name, values in steps.items()}


def running(steps: ArrayLike) -> NDArray[np.float64]:
    return np.concatenate([[0.0], np.cumsum(steps, dtype=np.float64) / GRAINS + 0.0])
