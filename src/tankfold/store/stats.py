"""Tracker statistics of the stored hands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import add
from typing import Any

from sqlalchemy import Connection, func, or_, select

from tankfold.base.errors import InputError, quote
from tankfold.store import schema
from tankfold.store.database import Place, open_store
from tankfold.store.figures import Ratio, Returns, Winnings, odds, share, winnings
from tankfold.store.filters import Filter, counted_hands, on_hands, on_seats
from tankfold.store.groups import Grouping, Label, groupings
from tankfold.store.measures import ALL_DAYS, STATISTICS
from tankfold.store.people import People
from tankfold.store.tournaments import Result, results, returns_of

_SUMS = ("hands", *schema.AMOUNTS, *schema.COUNTS)
_FIRST_COUNT = 1 + len(schema.AMOUNTS)

Kind = tuple[str, bool]  # of chips: their currency, and whether they are a tournament's


@dataclass(frozen=True, slots=True, kw_only=True)
class Figures:
    hands: int
    counts: dict[str, Ratio]  # by the names in STATISTICS
    winnings: tuple[Winnings, ...]
    tournaments: tuple[Returns, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerStats:
    site: str
    name: str
    total: Figures
    groups: dict[tuple[str, ...], Figures]  # by a label for each way of breaking down


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    hands: int  # those of the player asked for, or else all that the filter takes
    by: tuple[str, ...]
    players: tuple[PlayerStats, ...]  # by site and name


@dataclass(slots=True)
class _Sums:
    by_kind: dict[Kind, Sequence[Any]] = field(default_factory=dict)
    entries: list[Result] = field(default_factory=list)

    def add(self, kind: Kind, sums: Sequence[Any]) -> None:
        known = self.by_kind.get(kind)
        self.by_kind[kind] = list(map(add, known, sums)) if known else sums

    def figures(self, kinds: Iterable[Kind]) -> Figures:
        total = [sum(column) for column in zip(*self.by_kind.values(), [0] * len(_SUMS), strict=True)]
        pairs = zip(STATISTICS, total[_FIRST_COUNT::2], total[_FIRST_COUNT + 1 :: 2], strict=True)
        return Figures(
            hands=total[0],
            counts={name: (odds if name == "af" else share)(made, other) for name, made, other in pairs},
            winnings=tuple(
                winnings(unit_of(kind, kinds), sums[0], sums[1:_FIRST_COUNT])
                for kind, sums in sorted(self.by_kind.items(), key=lambda item: (not item[0][0], item[0]))
            ),
            tournaments=returns_of(self.entries),
        )


def unit_of(kind: Kind, kinds: Iterable[Kind]) -> str:
    """Its name among a player's kinds of chips, which are never added together."""
    currency, is_tournament = kind
    return currency or ("play chips" if not is_tournament and ("", True) in kinds else "chips")


def stats(
    player: str | None = None,
    *,
    mine: bool = False,
    where: Filter | None = None,
    by: str | Iterable[str] = (),
    db: Place = None,
) -> Stats:
    """The statistics of one name on each site, or of everybody. `mine` takes only who saved each hand."""
    ways, where = groupings(by), where or Filter()
    names = tuple(way.name for way in ways)
    with open_store(db) as database:
        if database is None:
            if player is not None:
                raise InputError(
                    f"the store is empty, so it has no {quote(player)}", hint="; see tankfold import"
                )
            return Stats(hands=0, by=names, players=())
        with database.reading() as connection:
            players = players_stats(connection, People(connection, player, mine, where.site), where, ways)
            is_everybody = player is None and not mine
            hands = count_hands(connection, where) if is_everybody else sum(p.total.hands for p in players)
    return Stats(hands=hands, by=names, players=players)


def players_stats(
    connection: Connection, people: People, where: Filter, ways: list[Grouping]
) -> tuple[PlayerStats, ...]:
    stakes = {row.id: row for row in connection.execute(select(schema.stakes))}
    totals: dict[tuple[str, str], _Sums] = defaultdict(_Sums)
    parts: dict[tuple[str, str], dict[tuple[Label, ...], _Sums]] = defaultdict(lambda: defaultdict(_Sums))

    def sums_of(player: int, values: Mapping[str, Any]) -> list[_Sums]:
        if not ways or any(way.column not in values for way in ways):
            return [totals[people.names[player]]]
        labels = tuple(way.label(values[way.column], stakes) for way in ways)
        return [totals[people.names[player]], parts[people.names[player]][labels]]

    keys = list(dict.fromkeys(["player", "stakes", *(way.column for way in ways)]))
    for row in connection.execute(tally_query(connection, keys, people, where)):
        kind = stakes[row[1]].currency, stakes[row[1]].is_tournament
        for sums in sums_of(row[0], dict(zip(keys, row, strict=False))):
            sums.add(kind, row[len(keys) :])
    for entry in results(connection, where, people):
        if people.is_named or people.names[entry.player] in totals:  # a summary names thousands never met
            for sums in sums_of(entry.player, {"day": entry.day, "stakes": entry.stakes}):
                sums.entries.append(entry)
    return tuple(
        PlayerStats(
            site=who[0],
            name=who[1],
            total=total.figures(total.by_kind),
            groups={
                tuple(name for _, name in labels): sums.figures(total.by_kind)
                for labels, sums in sorted(parts.get(who, {}).items(), key=lambda item: item[0])
            },
        )
        for who, total in sorted(totals.items(), key=lambda item: item[0])
    )


def tally_query(
    connection: Connection, keys: list[str], people: People | None, where: Filter, sums: Sequence[str] = _SUMS
) -> Any:
    """Without `people`, for everybody."""
    tallies = schema.tallies.c
    conditions = [
        *on_hands(connection, where, tallies),
        *on_seats(where, tallies),
        *([*people.among(tallies), people.once(tallies, tallies.counted)] if people else [tallies.counted]),
    ]
    if "day" in keys or (where.since, where.until) != (None, None):
        conditions.insert(0, tallies.day != ALL_DAYS)
    elif people and people.mine:
        conditions.insert(0, schema.OF_ALL_DAYS)
    else:
        conditions.insert(0, or_(schema.OF_ALL_DAYS, ~tallies.own))
    columns = [tallies[key] for key in keys]
    return select(*columns, *(func.sum(tallies[name]) for name in sums)).where(*conditions).group_by(*columns)


def count_hands(connection: Connection, where: Filter) -> int:
    query = select(func.count()).select_from(schema.hands).where(*counted_hands(connection, where))
    return connection.scalar(query) or 0
