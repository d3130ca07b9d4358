"""The fields of a hand in PHH or OHH, with their types checked."""

import re
from decimal import Decimal
from typing import Any, TypeVar, cast

from tankfold.base.amounts import MAX_AMOUNT
from tankfold.base.errors import quote
from tankfold.formats.log import LogError
from tankfold.formats.text import Line

_T = TypeVar("_T")
_TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "fields",
}
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")  # left by a program that cut a name inside an emoji


class Fields:
    def __init__(self, values: dict[str, Any], lines: list[Line]) -> None:
        self.values, self.lines = values, lines

    def line_of(self, key: str) -> int:
        return next((number for number, text in self.lines if text.lstrip('"').startswith(key)), 0)

    def fault(self, key: str, problem: str) -> LogError:
        return LogError(f"{key} {problem}", self.line_of(key))

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.values:
                raise LogError(f"the hand is cut off or incomplete: the field {key} is missing")

    def get(self, key: str, default: _T) -> _T:
        """The value, which must have the type of the default."""
        return self._typed(key, self.values.get(key, default), type(default))

    def label(self, key: str) -> str:
        """A field that may be text or a number."""
        value = self.values.get(key, "")
        return str(value) if type(value) is int and abs(value) < 10**100 else self.get(key, "")

    def each(self, key: str, kind: type[_T], count: int | None = None) -> list[_T]:
        """A list, empty if absent. One that is there must have `count` items."""
        items: list[Any] = self.get(key, [])
        if key in self.values and count not in (None, len(items)):
            raise self.fault(key, f"has {len(items)} entries for {count} players")
        return [self._typed(key, item, kind) for item in items]

    def amount(self, key: str) -> Decimal:
        return self.number(key, self.values.get(key, 0))

    def money(self, key: str) -> float | None:
        return float(self.amount(key)) if key in self.values else None

    def amounts(self, key: str, count: int | None = None, *, signed: bool = False) -> list[Decimal]:
        return [self.number(key, item, signed=signed) for item in self.each(key, object, count)]

    def number(self, key: str, value: object, *, signed: bool = False) -> Decimal:
        if not isinstance(value, int | Decimal) or isinstance(value, bool):
            held = quote(value) if isinstance(value, str) else f"a {type(value).__name__}"
            raise self.fault(key, f"holds {held}, which is not a number")
        if isinstance(value, Decimal) and not value.is_finite():
            raise self.fault(key, "holds an unknown amount, so the hand cannot be replayed")
        if not (-MAX_AMOUNT if signed else 0) <= value <= MAX_AMOUNT:
            raise self.fault(key, f"holds an amount outside the limits of 0 and {MAX_AMOUNT:,}")
        return Decimal(value)

    def _typed(self, key: str, value: Any, kind: type[_T]) -> _T:
        if not isinstance(value, kind):
            raise self.fault(key, f"must hold {_TYPE_NAMES[kind]}")
        if isinstance(value, str) and not value.isascii():
            return cast(_T, _HALF_A_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", value))
        if isinstance(value, int) and kind is int and not 0 <= value <= MAX_AMOUNT:
            raise self.fault(key, f"holds a number outside the limits of 0 and {MAX_AMOUNT:,}")
        return value
