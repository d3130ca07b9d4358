"""Amounts as people type them, and their conversion to and from whole chips."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from math import inf

from tankfold.base.errors import InputError, quote

Amount = int | float | str | Decimal

MAX_AMOUNT = 10**12
MAX_DECIMALS = 4

_NUMBER = re.compile(r"[$€£]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3}|[km])?[$€£]?", re.IGNORECASE)
_MULTIPLES = {"k": "e3", "m": "e6"}
_THOUSANDS = re.compile(r"(?<![0-9.])[0-9]{1,3},0[0-9]+(?![0-9.])")
_SHORT_GROUPS = re.compile(r"[0-9]{1,3}(,[0-9]{1,3})+")


def parse_amount(value: Amount, what: str, *, shares: bool = False) -> Decimal:
    """A number from 0 to MAX_AMOUNT, such as `1500`, `0.5`, `$12` or `1.5k`, and with `shares` also `50%`."""
    text = str(value).strip()
    if text.endswith("%") and not shares:
        raise InputError(f"{what}: {quote(text)} is a percentage; give the amount itself")
    found = _NUMBER.fullmatch(text.removesuffix("%")) if len(text) <= 40 else None
    if not found:
        raise InputError(f"{what}: {quote(text)} is not a number of 0 or more")
    suffix = (found[2] or "").lower()
    amount = Decimal(found[1] + _MULTIPLES.get(suffix, suffix))
    if amount > MAX_AMOUNT:
        raise InputError(f"{what}: {text} is above the limit of {MAX_AMOUNT:,}")
    return amount


def parse_amounts(
    values: str | Iterable[Amount], what: str, *, shares: bool = False, big_blind: Decimal | None = None
) -> list[Decimal]:
    """A list of amounts; in text they are parted by commas, slashes, semicolons or spaces.

    For stacks, `big_blind` helps to tell a list from numbers with thousands marks.
    """
    if isinstance(values, str):
        text = values.strip().removesuffix(",")
        marked = _THOUSANDS.search(text)
        if marked or (re.search(r"[0-9],[0-9]", text) and re.search(r"[0-9][\s;/]+[0-9]|, ", text)):
            raise InputError(
                f"{what}: the commas in {quote(text)} are ambiguous; write amounts without thousands marks "
                "and with a decimal point, like 1500,3000 or 0.5/1"
            )
        if looks_marked(text, big_blind):
            raise InputError(
                f"{what}: the commas in {quote(text)} are ambiguous; write amounts without thousands marks, "
                "like 1500,2500, or if each number is an amount, part them with spaces"
            )
        values = re.split(r"\s*[,;/]\s*|\s+", text)
    return [parse_amount(value, what, shares=shares) for value in values]


def looks_marked(text: str, big_blind: Decimal | None) -> bool:
    """Whether a list like `1,500,2,500` has two or more crumbs, each followed by three digits.

    One crumb is a real short stack often enough, and so is any amount of a big blind or more.
    """
    if not _SHORT_GROUPS.fullmatch(text):
        return False
    crumbs = [
        lead
        for lead, rest in pairwise(map(int, text.split(",")))
        if rest >= 100 and 0 < 10 * lead < max(rest, big_blind or 0) and lead < (big_blind or inf)
    ]
    return len(crumbs) > 1


def scale_for(amounts: Iterable[Decimal]) -> int:
    """Chips per unit that make these amounts whole: 1, 100 or 10,000. Finer digits get rounded."""
    rounded = [round(amount, MAX_DECIMALS) for amount in amounts]
    return next(scale for scale in (1, 100, 10**MAX_DECIMALS) if all(a * scale % 1 == 0 for a in rounded))


def to_chips(amount: Decimal, scale: int) -> int:
    return round(amount * scale)


def to_units(chips: int, scale: int) -> int | float:
    """Chips in the source's own unit: an int where it is whole."""
    return chips // scale if chips % scale == 0 else chips / scale


def show_chips(chips: int, scale: int) -> str:
    """Chips in the source's own unit, exactly and without trailing zeros."""
    return f"{(Decimal(chips) / scale).normalize():f}"
