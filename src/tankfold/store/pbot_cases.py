"""The rows of PBot's cases. `cases.pbot` gives them their meaning."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from tankfold.store.batch import insert_rows
from tankfold.store.schema import pbot_cases

_PAGE = 10_000
_COLUMN = pbot_cases.c


def append(connection: Connection, rows: Sequence[Sequence[Any]]) -> None:
    """Rows without their ids. The writers' lock makes ids rise in the order of the commits."""
    numbered = enumerate(rows, _last(connection) + 1)
    insert_rows(connection, pbot_cases, [(number, *row) for number, row in numbered])


def later_than(connection: Connection, number: int) -> Iterator[Sequence[Any]]:
    """In order of index, and then oldest first."""
    query = select(pbot_cases).where(_COLUMN.id > number).order_by(_COLUMN.cind, _COLUMN.id)
    # Unless it is told to stream, PostgreSQL's driver holds a whole result in memory.
    yield from connection.execute(query if number else query.execution_options(yield_per=_PAGE))


def nearest(connection: Connection, street: int, cind: float, reach: float, most: int) -> Sequence[Any]:
    delta = func.abs(_COLUMN.cind - cind)
    query = select(pbot_cases).where(_COLUMN.street == street, delta <= reach)
    return connection.execute(query.order_by(delta, _COLUMN.id.desc()).limit(most)).all()


def _last(connection: Connection) -> int:
    return connection.scalar(select(func.max(_COLUMN.id))) or 0
