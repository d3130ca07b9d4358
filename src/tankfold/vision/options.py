"""One table of a layout file, with errors that name the file and the key."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from tankfold.base.errors import InputError, quote

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]  # left, top, width, height

MAX_SIDE = 10_000
MAX_ITEMS = 2000


@dataclass(frozen=True, eq=False)
class Options:
    values: Mapping[str, Any]
    file: Path
    where: str = ""  # the path of keys to this table, with a dot at its end

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def fail(self, key: str, problem: str) -> NoReturn:
        raise InputError(f"{self.file}: {quote(self.where + key)} {problem}")

    def only(self, *known: str) -> None:
        for key in self.values:
            if key not in known:
                close = get_close_matches(key, known, 1)
                advice = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
                self.fail(key, f"is not a known key; {advice}")

    def get(self, key: str, kinds: type | tuple[type, ...], described: str, default: Any = None) -> Any:
        value = self.values.get(key, default)
        if value is None:
            self.fail(key, "is missing")
        if not isinstance(value, kinds) or (isinstance(value, bool) and kinds is not bool):
            self.fail(key, f"must be {described}")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        return str(self.get(key, str, "text in quotes", default))

    def flag(self, key: str, default: bool) -> bool:
        return bool(self.get(key, bool, "true or false", default))

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        value = self.get(key, (int, float), "a number", default)
        if not low <= value <= high:
            self.fail(key, f"must be from {low:g} to {high:g}")
        return float(value)

    def items(self, key: str) -> "Options":
        """A list, as a table with the keys 0, 1 and so on. One that is missing is empty."""
        values = self.get(key, (list, tuple), "a list", [])
        if len(values) > MAX_ITEMS:
            self.fail(key, f"is longer than the limit of {MAX_ITEMS:,} items")
        return Options({str(at): item for at, item in enumerate(values)}, self.file, f"{self.where}{key}.")

    def numbers(self, key: str, count: int, low: float = -MAX_SIDE) -> tuple[float, ...]:
        items = self.items(key)
        if len(items.values) != count:
            self.fail(key, f"must be a list of {count} numbers")
        return tuple(items.number(at, low, MAX_SIDE) for at in items)

    def box(self, key: str = "box") -> Box:
        left, top, width, height = self.numbers(key, 4)
        if min(width, height) < 1:
            self.fail(key, "must be [left, top, width, height], and at least a pixel wide and high")
        return left, top, width, height

    def colour(self, key: str = "colour") -> Colour:
        if not re.fullmatch("#[0-9a-fA-F]{6}", text := self.text(key)):
            self.fail(key, 'must be a colour like "#ff8800"')
        red, green, blue = bytes.fromhex(text[1:])
        return red, green, blue

    def table(self, key: str) -> "Options":
        """One that is missing is empty."""
        return Options(self.get(key, dict, "a table", {}), self.file, f"{self.where}{key}.")

    def tables(self, key: str) -> list["Options"]:
        items = self.items(key)
        return [items.table(at) for at in items]

    def path(self, key: str) -> Path:
        """A file named relative to the layout."""
        return self.file.parent / self.text(key)
