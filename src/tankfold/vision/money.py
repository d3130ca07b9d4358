"""Amounts as poker clients show them."""

import re
import unicodedata
from decimal import Decimal

from tankfold.base.amounts import MAX_AMOUNT

# A caption must end in a colon, a space or a currency sign: in `S1.20` or `l50` the letter is a misreading.
_SHOWN = re.compile(
    r"(?:[^\W\d_]{2,}(?: [^\W\d_]+)*(?: ?: ?| |(?=[$€£¥₮])))?"
    r"(?:[A-Z]{0,2}[$€£¥₮] ?)?(?P<number>[0-9](?:[0-9.,' ]*[0-9])?) ?(?P<multiple>[kKM])? ?[$€£¥₮]?"
)
_MULTIPLES = {None: 1, "k": 1000, "K": 1000, "M": 1_000_000}


def parse_shown(text: str, decimal: str | None = None) -> Decimal | None:
    """The one amount in a text like `Pot: $1,420`, or None if there is none or it could be read two ways.

    `decimal` is the client's decimal mark, if known. Without it `1,420` is 1420, as no client shows three
    decimals, and `1.420` is unknown, as the point may be a misread comma or a digit too many.
    """
    found = _SHOWN.fullmatch(unicodedata.normalize("NFKC", text).strip()) if len(text) <= 60 else None
    if not found:
        return None
    readings = {_number(found["number"], mark, decimal is not None) for mark in decimal or ".,"} - {None}
    number = readings.pop() if len(readings) == 1 else None
    if number is None or (found["multiple"] and re.search(r"[.,][0-9]{3}$", found["number"])):
        return None
    amount = number * _MULTIPLES[found["multiple"]]
    return amount if amount <= MAX_AMOUNT else None


def _number(text: str, mark: str, known: bool) -> Decimal | None:
    whole, marked, fraction = text.partition(mark)
    if marked and not re.fullmatch("[0-9]{1,2}", fraction):
        return None
    other = "," if mark == "." else "."
    if not re.fullmatch(rf"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}([{other}' ])[0-9]{{3}}(\1[0-9]{{3}})*", whole):
        return None
    if not known and not marked and whole.count(".") == 1:
        return None
    return Decimal(re.sub("[^0-9]", "", whole) + ("." + fraction if marked else ""))
