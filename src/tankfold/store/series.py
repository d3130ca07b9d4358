"""A player's results hand by hand and tournament by tournament, for the winnings graph."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, case, func, literal, select

from tankfold.formats.sites import ANONYMOUS, HERO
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
    played: NDArray[np.int64]  # the steps up to each point
    lines: dict[str, NDArray[np.float64]]


def series(
    player: str | None, *, mine: bool, where: Filter, db: Place, points: int | None = None
) -> list[Series]:
    """One for each site and unit. With `points`, it has at most so many after 0, each of them exact."""
    with require_store(db) as database, database.reading() as connection:
        people = People(connection, player, mine, where.site)
        found = _by_hand(connection, people, where, points) + _by_event(connection, people, where, points)
    return sorted(found, key=lambda one: one[:4])


def _by_hand(connection: Connection, people: People, where: Filter, points: int | None) -> list[Series]:
    kinds = {row.id: (row.currency, row.is_tournament) for row in connection.execute(select(schema.stakes))}
    played: dict[tuple[str, str], dict[Kind, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number, stake, *amounts in connection.execute(_runs(connection, people, where, points)):
        played[people.names[number]][kinds[stake]] += amounts
    return [
        Series(*who, unit_of(kind, by_kind), "hand", *_lines(amounts))
        for who, by_kind in played.items()
        for kind, amounts in by_kind.items()
    ]


def _runs(connection: Connection, people: People, where: Filter, points: int | None) -> Any:
    """Rows of a player, stakes, a number of hands in a row, and their net, adjusted and showdown sums."""
    hands, seats, stakes = schema.hands.c, schema.seats.c, schema.stakes.c
    amounts = seats.net, seats.adjusted, case((seats.showdown, seats.net), else_=0).label("shown")
    order = hands.day, hands.second, hands.id
    chosen = (
        select(seats.player, hands.stakes)
        .join_from(schema.seats, schema.hands, seats.hand == hands.id)
        .where(people.once(seats, hands.same_as.is_(None)), *people.among(seats))
        .where(*on_hands(connection, where, hands), *on_seats(where, seats))
    )
    if points is None:
        return chosen.add_columns(literal(1), *amounts).order_by(*order)
    # The database adds up the runs, since fetching every hand would take longer than all the rest.
    line = case((seats.player.in_(_hidden(people)), 0), else_=seats.player).label("who")
    keys = line, stakes.site, stakes.currency, stakes.is_tournament
    run = func.ntile(points).over(partition_by=keys, order_by=order).label("run")
    rows = chosen.join(schema.stakes, stakes.id == hands.stakes).add_columns(*amounts, run, *keys).subquery()
    player, stake, net, adjusted, shown, *group = rows.c
    sums = func.count(), func.sum(net), func.sum(adjusted), func.sum(shown)
    return select(func.min(player), func.min(stake), *sums).group_by(*group).order_by(*group)


def _hidden(people: People) -> Sequence[int]:
    """The seats of anonymous sites that stand for one person."""
    return [number for number, (site, name) in people.names.items() if site in ANONYMOUS and name == HERO]


def _by_event(connection: Connection, people: People, where: Filter, points: int | None) -> list[Series]:
    profits: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    for entry in results(connection, where, people):
        if entry.cost is not None and entry.prize is not None:
            profits[*people.names[entry.player], entry.currency or "chips"].append(entry.prize - entry.cost)
    found = []
    for key, steps in profits.items():
        kept = np.linspace(0, len(steps), min(len(steps), points or len(steps)) + 1).round().astype(np.int64)
        found.append(Series(*key, "tournament", kept, {"Profit": _running(np.array(steps))[kept]}))
    return found


def _lines(amounts: list[float]) -> tuple[NDArray[np.int64], dict[str, NDArray[np.float64]]]:
    hands, net, adjusted, shown = np.array(amounts, np.float64).reshape(-1, 4).T
    steps = {"Net": net, "All-in adjusted": adjusted, "At showdown": shown, "Without showdown": net - shown}
    return np.cumsum(np.append(0, hands)).astype(np.int64), {
        name: _running(one) for name, one in steps.items()
    }


def _running(steps: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.concatenate([[0.0], np.cumsum(steps) / GRAINS + 0.0])
