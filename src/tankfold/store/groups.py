"""The ways in which statistics can be broken down."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.store.measures import DEPTH_NAMES, POSITIONS, UNKNOWN_DAY

Label = tuple[Any, str]  # what it sorts by, and its name


class Grouping(NamedTuple):
    name: str
    column: str  # of `tallies`
    label: Callable[[Any, Mapping[int, Any]], Label]  # from the column's value and the rows of `stakes`


def stakes_label(number: int, stakes: Mapping[int, Any]) -> Label:
    row = stakes[number]
    sizes = [float(amount) for amount in reversed(row.amounts.split("/")) if amount]
    return (row.is_tournament, row.currency, *sizes), row.name


def _dated(length: int) -> Callable[[int, object], Label]:
    def label(day: int, _stakes: object) -> Label:
        text = (
            "unknown"
            if day == UNKNOWN_DAY
            else f"{day // 10_000:04}-{day // 100 % 100:02}-{day % 100:02}"[:length]
        )
        return text, text

    return label


_GROUPINGS = (
    Grouping("position", "position", lambda name, _: (POSITIONS.index(name), name)),
    Grouping("stakes", "stakes", stakes_label),
    Grouping("players", "players", lambda count, _: (count, str(count))),
    Grouping("depth", "depth", lambda depth, _: (depth, DEPTH_NAMES[depth])),
    Grouping("date", "day", _dated(10)),
    Grouping("month", "day", _dated(7)),
    Grouping("year", "day", _dated(4)),
)
_NAMED = {grouping.name: grouping for grouping in _GROUPINGS}
_ALIASES = {
    "day": "date",
    "table-size": "players",
    "size": "players",
    "stack": "depth",
    "stack-depth": "depth",
}


def groupings(by: str | Iterable[str]) -> list[Grouping]:
    words = re.findall(r"[^\s,]+", (by if isinstance(by, str) else ",".join(by)).lower().replace("_", "-"))
    names = dict.fromkeys(_ALIASES.get(word, word) for word in words)
    if unknown := [name for name in names if name not in _NAMED]:
        raise InputError(f"cannot break down by {quote(unknown[0])}; use {', '.join(_NAMED)}")
    return [_NAMED[name] for name in names]
