"""A player's results hand by hand and tournament by tournament, for the winnings graph."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sqlalchemy import BigInteger, Connection, Integer, Text, cast, func, select

from tankfold.store import schema
from tankfold.store.database import Place, require_store
from tankfold.store.filters import Filter, on_hands, on_seats
from tankfold.store.measures import GRAINS
from tankfold.store.people import People
from tankfold.store.stats import Kind, unit_of
from tankfold.store.tournaments import results


class Series(NamedTuple):
    """Running totals from 0, in the order of play."""

    site: str
    name: str
    unit: str
    step: str  # hand or tournament
    lines: dict[str, NDArray[np.float64]]


def series(player: str | None, *, mine: bool, where: Filter, db: Place) -> list[Series]:
    """One for each site and unit."""
    with require_store(db) as database, database.reading() as connection:
        people = People(connection, player, mine, where.site)
        found = [*_by_hand(connection, people, where), *_by_event(connection, people, where)]
    return sorted(found, key=lambda one: one[:4])


def thinned(one: Series, points: int) -> tuple[NDArray[np.int64], dict[str, NDArray[np.float64]]]:
    """Up to `points` evenly spaced steps after 0, with the last, and the lines' values at those."""
    steps = len(next(iter(one.lines.values()))) - 1
    kept = np.linspace(0, steps, min(steps, points) + 1).round().astype(np.int64)
    return kept, {name: values[kept] for name, values in one.lines.items()}


def _by_hand(connection: Connection, people: People, where: Filter) -> Iterator[Series]:
    stakes = connection.execute(select(schema.stakes)).all()
    players, levels, net, adjusted, showdown = _seats(connection, people, where)
    ids: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number in np.unique(players).tolist():
        ids[people.names[number]].append(number)
    for who, numbers in ids.items():
        own = np.flatnonzero(np.isin(players, numbers))
        played = set(np.unique(levels[own]).tolist())
        kinds: dict[Kind, list[int]] = defaultdict(list)
        for row in stakes:
            if row.id in played:
                kinds[row.currency, row.is_tournament].append(row.id)
        for kind, chosen in kinds.items():
            rows = own[np.isin(levels[own], chosen)]
            yield Series(
                *who, unit_of(kind, kinds), "hand", _lines(net[rows], adjusted[rows], showdown[rows])
            )


def _seats(connection: Connection, people: People, where: Filter) -> NDArray[np.int64]:
    """The player, stakes, net, adjusted and showdown of each seat, in the order of play.

    Each column is fetched as one text and sorted here, which is quicker than rows and holds up no thread.
    """
    hands, seats = schema.hands.c, schema.seats.c
    order = hands.id, hands.second, hands.day
    amounts = cast(seats.net, BigInteger), cast(seats.adjusted, BigInteger), cast(seats.showdown, Integer)
    columns = *order, seats.player, hands.stakes, *amounts
    query = (
        select(*(func.aggregate_strings(cast(column, Text), ",") for column in columns))
        .select_from(schema.seats.join(schema.hands, seats.hand == hands.id))
        .where(people.once(seats, hands.same_as.is_(None)), *people.among(seats))
        .where(*on_hands(connection, where, hands), *on_seats(where, seats))
    )
    table = np.array(
        [np.fromstring(text or "", np.int64, sep=",") for text in connection.execute(query).one()]
    )
    return table[len(order) :, np.lexsort(table[: len(order)])]


def _by_event(connection: Connection, people: People, where: Filter) -> Iterator[Series]:
    profits: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    for entry in results(connection, where, people):
        site, name = people.names[entry.player]
        if entry.cost is not None and entry.prize is not None:
            profits[site, name, entry.currency or "chips"].append(entry.prize - entry.cost)
    for key, steps in profits.items():
        yield Series(*key, "tournament", {"Profit": _running(steps)})


def _lines(
    net: NDArray[np.int64], adjusted: NDArray[np.int64], showdown: NDArray[np.int64]
) -> dict[str, NDArray[np.float64]]:
    steps = {
        "Net": net,
        "All-in adjusted": adjusted,
        "At showdown": net * showdown,
        "Without showdown": net * (1 - showdown),
    }
    return {name: _running(values) for name, values in steps.items()}


def _running(steps: ArrayLike) -> NDArray[np.float64]:
    return np.concatenate([[0.0], np.cumsum(steps, dtype=np.float64) / GRAINS + 0.0])
