"""Whom a question to the store is about."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from sqlalchemy import ColumnElement, Connection, or_, select, true

from tankfold.base.errors import InputError, quote
from tankfold.formats.sites import ANONYMOUS, HERO, site_named
from tankfold.store import schema


class People:
    """The players of one name, or else everybody. `mine` takes a player only in the logs that they saved."""

    def __init__(
        self, connection: Connection, name: str | None, mine: bool, site: str | None, ids: Sequence[int] = ()
    ) -> None:
        """`ids` take the place of a name."""
        self.is_named, self.mine = name is not None or bool(ids), mine
        players = schema.players
        listed = select(players).where(players.c.id.in_(ids)) if ids else select(players)
        found = connection.execute(listed).all() if name is None else _find(connection, name, site)
        self._seats: list[int] = []  # the names that a hero has on an anonymous site
        self.names = {n: (at, HERO if mine and at in ANONYMOUS else who) for n, at, who in found}
        self._ids = list(self.names)
        for at in {at for _, at, who in found if name is not None and at in ANONYMOUS and who == HERO}:
            seats = connection.scalars(select(players.c.id).where(players.c.site == at)).all()
            self.names |= dict.fromkeys(seats, (at, HERO))
            self._seats += seats

    def among(self, columns: Any) -> list[ColumnElement[bool]]:
        """The conditions on a table with the columns `player` and `own`."""
        conditions = [columns.own] * self.mine
        if self.is_named:
            conditions.append(columns.player.in_(self._ids + self._seats))
        if self._seats:
            conditions.append(or_(columns.own, columns.player.in_(self._ids)))
        return conditions

    def once(self, columns: Any, counted: ColumnElement[bool]) -> ColumnElement[bool]:
        """Each hand once: the log that is counted, or the player's own where only those are taken."""
        return (
            true() if self.mine else or_(counted, columns.player.in_(self._seats)) if self._seats else counted
        )


def _find(connection: Connection, name: str, site: str | None) -> Sequence[Any]:
    """One for each site. Where nobody has exactly this name, capitals and PokerNow's ` @ id` may differ."""
    players = schema.players.c
    query = select(schema.players).where(*([] if site is None else [players.site == site_named(site, "")]))
    if exact := connection.execute(query.where(players.name == name)).all():
        return exact
    everyone, wanted = connection.execute(query).all(), name.casefold()
    if alike := [p for p in everyone if wanted in (p.name.casefold(), p.name.casefold().rsplit(" @ ", 1)[0])]:
        return alike
    near = get_close_matches(name[:100], {p.name for p in everyone if p.name[:1].casefold() == wanted[:1]})
    hint = f"; did you mean {' or '.join(map(quote, near))}?" if near else ""
    raise InputError(f"the store has no player {quote(name)}{f' on {quote(site)}' if site else ''}{hint}")
