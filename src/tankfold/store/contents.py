"""What the store holds: an outline of it, and its players a page at a time."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, or_, select

from tankfold.formats.sites import ANONYMOUS, HERO
from tankfold.store import schema
from tankfold.store.database import Place, open_store
from tankfold.store.filters import Filter
from tankfold.store.groups import stakes_label
from tankfold.store.people import People
from tankfold.store.stats import PlayerStats, count_hands, players_stats, tally_query


class Stakes(NamedTuple):
    """The first three are values for a Filter."""

    site: str
    game: str
    stakes: str  # empty if no log gives a tournament's entry
    name: str


class Hero(NamedTuple):
    """Somebody whose own logs are stored."""

    site: str
    name: str
    hands: int


class Outline(NamedTuple):
    hands: int = 0
    summaries: int = 0
    stakes: tuple[Stakes, ...] = ()  # from the lowest
    heroes: tuple[Hero, ...] = ()  # from the one with the most hands


class Listing(NamedTuple):
    total: int = 0  # the players on all pages
    ids: tuple[int, ...] = ()
    players: tuple[PlayerStats, ...] = ()


def outline(db: Place) -> Outline:
    with open_store(db) as database:
        if database is None:
            return Outline()
        with database.reading() as connection:
            summaries = connection.scalar(select(func.count()).select_from(schema.summaries)) or 0
            hands = count_hands(connection, Filter())
            return Outline(hands, summaries, _stakes(connection), _heroes(connection))


def _stakes(connection: Connection) -> tuple[Stakes, ...]:
    rows = {row.id: row for row in connection.execute(select(schema.stakes))}
    return tuple(
        Stakes(row.site, "tournament" if row.is_tournament else "cash", row.amounts, row.name)
        for row in sorted(rows.values(), key=lambda row: stakes_label(row.id, rows))
    )


def _heroes(connection: Connection) -> tuple[Hero, ...]:
    tallies, players, hands = schema.tallies.c, schema.players.c, Counter[tuple[str, str]]()
    own = select(tallies.player, func.sum(tallies.hands).label("hands")).where(schema.OF_ALL_DAYS)
    sums = own.group_by(tallies.player).subquery().c
    query = select(players.site, players.name, sums.hands).where(players.id == sums.player)
    for site, name, count in connection.execute(query.order_by(players.site, players.name)):
        hands[site, HERO if site in ANONYMOUS else name] += count
    return tuple(Hero(*who, count) for who, count in hands.most_common())


def list_players(search: str, where: Filter, offset: int, limit: int, db: Place) -> Listing:
    """Those whose names hold `search`, from the one with the most hands."""
    with open_store(db) as database:
        if database is None:
            return Listing()
        with database.reading() as connection:
            total, ids = _page(connection, search, where, offset, limit)
            if not ids:
                return Listing(total)
            people = People(connection, None, False, None, ids)
            found = {(one.site, one.name): one for one in players_stats(connection, people, where, [])}
    return Listing(total, ids, tuple(found[people.names[number]] for number in ids))


def _page(
    connection: Connection, search: str, where: Filter, offset: int, limit: int
) -> tuple[int, tuple[int, ...]]:
    players, tallies = schema.players.c, schema.tallies.c
    counts = tally_query(connection, ["player"], None, where, ["hands"])
    if search:
        counts = counts.where(tallies.player.in_(select(players.id).where(_holds(search))))
    player, hands = counts.subquery().c
    query = select(player, func.count().over()).where(players.id == player)
    rows = connection.execute(
        query.order_by(hands.desc(), players.name, players.site).offset(offset).limit(limit)
    ).all()
    if offset and not rows:
        return _page(connection, search, where, 0, 1)[0], ()
    return rows[0][1] if rows else 0, tuple(number for number, _ in rows)


def _holds(search: str) -> ColumnElement[bool]:
    """SQLite ignores the case of ASCII letters only, so the usual spellings of others are tried too."""
    spellings = {search} if search.isascii() else {search, search.lower(), search.upper(), search.title()}
    return or_(*(schema.players.c.name.icontains(text, autoescape=True) for text in spellings))
