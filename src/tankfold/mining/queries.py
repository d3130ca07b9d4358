"""A user's own SQL."""

import math
from decimal import Decimal
from typing import NamedTuple

from tankfold.base.errors import InputError
from tankfold.mining.engine import Connection, explained, read_only


class Answer(NamedTuple):
    columns: list[str]
    rows: list[list[object]]  # of values that JSON has
    truncated: bool


def ask(connection: Connection, sql: str, limit: int) -> Answer:
    """The first rows of one SELECT."""
    with explained("the query failed"):
        result = connection.execute(read_only(connection, sql))
        try:
            names, rows = [column[0] for column in result.description], result.fetchmany(limit + 1)
        except (OverflowError, ValueError) as error:
            raise InputError(f"a value of the answer is out of range; cast it to VARCHAR: {error}") from None
    return Answer(names, [list(map(_plain, row)) for row in rows[:limit]], len(rows) > limit)


def check(connection: Connection, sql: str) -> None:
    """Raises InputError for wrong syntax, names or types, without running the query."""
    with explained("the query failed"):
        connection.sql(read_only(connection, sql))


def _plain(value: object) -> object:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {str(key): _plain(part) for key, part in value.items()}
    return value if value is None or isinstance(value, int | str) else str(value)
