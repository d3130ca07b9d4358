"""Winnings as a few exact points. A long record is drawn from the sums of its days, not from its hands."""

from collections import defaultdict
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from tankfold.store import schema
from tankfold.store.database import Place, require_store
from tankfold.store.filters import Filter
from tankfold.store.people import People
from tankfold.store.series import Lines, Record, by_event, by_hand, named, running
from tankfold.store.stats import tally_query

POINTS = 500
LONG_HANDS = 20_000
MOST_IN_A_DAY = 0.025  # of the hands, or a straight piece of the line would hide too much
_KEYS = {
    "Net": "net",
    "All-in adjusted": "adjusted",
    "At showdown": "showdown",
    "Without showdown": "no_showdown",
    "Profit": "profit",
}
_SPLIT = ("showdown", "no_showdown")


class Graph(NamedTuple):
    site: str
    name: str
    unit: str
    step: Literal["hand", "tournament"]
    played: list[int]  # the steps up to each point
    lines: dict[str, list[float]]


def graphs(player: str | None, *, mine: bool, where: Filter, split: bool, db: Place) -> list[Graph]:
    """One for each site and unit. `split` adds the lines with and without showdown, which need every hand."""
    with require_store(db) as database, database.reading() as connection:
        people = People(connection, player, mine, where.site)
        days = _days(connection, people, where)
        coarse = {kind for (_, kind), sums in days.items() if split or not _is_enough(sums[:, 0])}
        only = coarse if coarse < {kind for _, kind in days} else None
        lines, played = by_hand(connection, people, where, only), {}
        events = list(by_event(connection, people, where))
    for key in days.keys() - lines.keys():
        hands, net, adjusted = days[key].T
        lines[key] = {"Net": running(net), "All-in adjusted": running(adjusted)}
        played[key] = np.cumsum([0, *hands])
    found = [
        Graph(*one[:3], "hand", *_thinned(one.lines, played.get(key), split))
        for key, one in zip(lines, named(lines), strict=True)
    ]
    found += [Graph(*one[:3], "tournament", *_thinned(one.lines, None, split)) for one in events]
    return sorted(found, key=lambda one: one[:4])


def _days(connection: Connection, people: People, where: Filter) -> dict[Record, NDArray[np.float64]]:
    """A row for each day in turn, of its hands, net and adjusted."""
    kinds = {row.id: (row.currency, row.is_tournament) for row in connection.execute(select(schema.stakes))}
    query = tally_query(connection, ["player", "stakes", "day"], people, where, ["hands", "net", "adjusted"])
    sums: dict[Record, dict[int, NDArray[np.float64]]] = defaultdict(lambda: defaultdict(lambda: np.zeros(3)))
    for player, stakes, day, *values in connection.execute(query):
        sums[people.names[player], kinds[stakes]][day] += values
    return {key: np.array([own[day] for day in sorted(own)]) for key, own in sums.items()}


def _is_enough(hands: NDArray[np.float64]) -> bool:
    return bool(hands.sum() >= LONG_HANDS and hands.max() <= MOST_IN_A_DAY * hands.sum())


def _thinned(
    lines: Lines, played: NDArray[np.float64] | None, split: bool
) -> tuple[list[int], dict[str, list[float]]]:
    """Up to POINTS evenly spaced points after 0, with the last."""
    steps = len(next(iter(lines.values()))) - 1
    kept = np.linspace(0, steps, min(steps, POINTS) + 1).round().astype(np.int64)
    shown = {
        _KEYS[name]: line[kept].tolist() for name, line in lines.items() if split or _KEYS[name] not in _SPLIT
    }
    return (kept if played is None else played[kept].astype(np.int64)).tolist(), shown
