"""The types of the players in the store."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from sqlalchemy import Connection, func, select

from tankfold.formats.sites import ANONYMOUS, HERO
from tankfold.learn.players.clusters import Habits, PlayerType, fit
from tankfold.store.database import Place, require_store
from tankfold.store.filters import Filter
from tankfold.store.measures import ALL_DAYS
from tankfold.store.people import People
from tankfold.store.schema import players, tallies
from tankfold.store.stats import tally_query

Who = tuple[str, str]  # site and name

_Key = TypeVar("_Key")
_FITTED = 300  # players
_MOST_LOOKED_UP = 500
_SUMS = ("vpip_chances", "vpip_made", "pfr_made", "af_made", "af_chances")
_fit = lru_cache(maxsize=1)(fit)  # a server is asked many times about one sample


def types_of(
    wanted: Collection[Who], player: str | None, mine: bool, where: Filter, db: Place, ids: Sequence[int] = ()
) -> dict[Who, PlayerType]:
    """For some of the players that `stats` gives with these arguments. A seat of an anonymous site has none.

    The clusters do not depend on the arguments. All positions count, since everybody is loose on the button.
    `ids`, those of the wanted, save reading everybody's name.
    """
    wanted = {(site, name) for site, name in wanted if site not in ANONYMOUS or name == HERO}
    if not wanted:
        return {}
    with require_store(db) as database, database.reading() as connection:
        clusters, people = _fit(tuple(_sample(connection))), People(connection, player, mine, where.site, ids)
        query = tally_query(connection, ["player", "players"], people, replace(where, position=None), _SUMS)
        ids = [number for number, who in people.names.items() if who in wanted]
        if len(ids) <= _MOST_LOOKED_UP:
            query = query.where(tallies.c.player.in_(ids))
        habits = _added((people.names[number], counts) for number, *counts in connection.execute(query))
    return {who: clusters.type_of(own) for who, own in habits.items() if who in wanted}


def with_types(document: dict[str, Any], types: Mapping[Who, PlayerType]) -> dict[str, Any]:
    """A document of `stats_document`, with each player's type."""
    for player in document["players"]:
        found = types.get((player["site"], player["name"]))
        player["type"] = found._asdict() if found else None
    return document


def _sample(connection: Connection) -> list[Habits]:
    """Ids are hashes, so the players with the lowest are a random sample."""
    columns, keys = tallies.c, (tallies.c.player, tallies.c.players)
    lowest = connection.scalars(
        select(columns.player).distinct().order_by(columns.player).limit(_FITTED)
    ).all()
    people = select(players.c.id).where(players.c.id.in_(lowest), players.c.site.not_in(ANONYMOUS))
    query = (
        select(*keys, *(func.sum(columns[name]) for name in _SUMS))
        .where(columns.player.in_(people), columns.counted, columns.day != ALL_DAYS)
        .group_by(*keys)
        .order_by(*keys)
    )
    return list(_added((number, counts) for number, *counts in connection.execute(query)).values())


def _added(rows: Iterable[tuple[_Key, list[int]]]) -> dict[_Key, Habits]:
    habits: dict[_Key, Habits] = defaultdict(Habits)
    for key, counts in rows:
        habits[key] = habits[key].plus(*counts)
    return habits
