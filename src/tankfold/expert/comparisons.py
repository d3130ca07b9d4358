"""Reading one test: a comparison like `stack <= 8`, an entry of a knowledge scheme, or a range of hands."""

import re
from contextlib import suppress
from functools import lru_cache
from math import inf, nextafter

import numpy as np

from tankfold.base.errors import InputError, quote
from tankfold.cards.notation import parse_weights
from tankfold.expert.graph import Test
from tankfold.expert.quantities import BY_KEY, EARLY, Quantity, is_flag, key

SCHEME_TYPES = ("numeric", "text", "boolean")

_NUMBER = r"(-?(?:[0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12}))"
_UNIT = r"(?:bbs?|bigblinds?|%)?"
_ONE, _SPAN = re.compile(rf"{_NUMBER}{_UNIT}"), re.compile(rf"{_NUMBER}{_UNIT}(?:-|to){_NUMBER}{_UNIT}")
_OR_MORE = re.compile(rf"{_NUMBER}(?:{_UNIT}\+|\+{_UNIT})")
_OPERATOR = re.compile(r"(<=|>=|!=|<>|==|=<|=>|[<>=])")
_SPELT = {"<>": "!=", "==": "=", "=<": "<=", "=>": ">="}
_IN_WORDS = {
    **dict.fromkeys(("equal", "equals", "equalto"), "="),
    **dict.fromkeys(("notequal", "notequalto", "different"), "!="),
    **dict.fromkeys(("greaterthan", "greater", "morethan", "over", "above"), ">"),
    **dict.fromkeys(("lessthan", "less", "lowerthan", "smallerthan", "under", "below"), "<"),
    **dict.fromkeys(("atleast", "greaterorequal", "greaterthanorequal"), ">="),
    **dict.fromkeys(("atmost", "lessorequal", "lessthanorequal"), "<="),
}
_RELATION = re.compile(rf"(?:is)?({'|'.join(sorted(_IN_WORDS, key=len, reverse=True))})?(.*)")
_LONGEST_FIRST = sorted(BY_KEY, key=len, reverse=True)


def comparison(text: str) -> Test | None:
    """None if the text is none. `raisers 1` and `position BTN` need no `=`."""
    name, *rest = _OPERATOR.split(whole := key(text), maxsplit=1)
    if rest:
        return _compare(BY_KEY[name], _SPELT.get(rest[0], rest[0]), rest[1]) if name in BY_KEY else None
    if whole in BY_KEY and is_flag(BY_KEY[whole]):
        return Test(BY_KEY[whole], 1, 1)
    for name in _LONGEST_FIRST:
        if whole.startswith(name) and whole[len(name) :] not in BY_KEY:
            tail = whole[len(name) :]
            words, value = _RELATION.findall(tail)[0]
            for operator, operand in (("=", tail), (_IN_WORDS.get(words, "="), value)):
                with suppress(InputError):
                    return _compare(BY_KEY[name], operator, operand)
    return None


def scheme_entry(variable: str, relation: str, values: list[str]) -> Test:
    if (quantity := BY_KEY.get(key(variable))) is None:
        raise InputError(f"{quote(variable)} is not a quantity; `tankfold rules facts` lists them")
    word, values = key(relation), list(map(key, values))
    if word != "between" and word not in _IN_WORDS and not _OPERATOR.fullmatch(word):
        raise InputError(
            f"{quote(relation)} is not Equal, Not equal, Greater than, Less than, At least, At most "
            "or Between"
        )
    if len(values) != (count := 2 if word == "between" else 1):
        raise InputError(f"{quote(relation)} takes {'two values' if count == 2 else 'one value'}")
    if word == "between":  # as in the paper, without either end
        low, high = (_value(quantity, value) for value in values)
        return Test(quantity, nextafter(low, inf), nextafter(high, -inf))
    return _compare(quantity, _IN_WORDS.get(word) or _SPELT.get(word, word), values[0])


def _compare(quantity: Quantity, operator: str, text: str) -> Test:
    if quantity in EARLY and text.startswith("utg") and operator == "=":
        quantity = EARLY[quantity]
    is_word = text in map(key, quantity.words)
    other = None if is_word else BY_KEY.get(text)
    if operator in ("=", "!="):
        low, high = (0.0, 0.0) if other else _span(quantity, text)
        return Test(quantity, low, high, operator == "!=", other)
    value = 0.0 if other else _value(quantity, text)
    if operator[0] == "<":
        return Test(quantity, -inf, value if operator == "<=" else nextafter(value, -inf), other=other)
    return Test(quantity, value if operator == ">=" else nextafter(value, inf), inf, other=other)


def _span(quantity: Quantity, text: str) -> tuple[float, float]:
    """`8`, `5-6`, `CO-BTN` or `9+`. As in the paper, a whole number takes all that rounds to it."""
    if found := _SPAN.fullmatch(text):
        low, high = float(found[1]), float(found[2])
    elif len(ends := text.split("-")) == 2 and {*ends} <= {*map(key, quantity.words)}:
        low, high = sorted(_value(quantity, end) for end in ends)
    elif text.endswith("+") or _OR_MORE.fullmatch(text):
        low, high = _value(quantity, "".join(text.rsplit("+", 1))), inf
    else:
        low = high = _value(quantity, text)
    if quantity.whole or low % 1 or (high < inf and high % 1) or not high:
        return low, high
    return low - 0.5, nextafter(high + 0.5, -inf)


def _value(quantity: Quantity, text: str) -> float:
    for word, number in quantity.words.items():
        if key(word) == text:
            return number
    if found := _ONE.fullmatch(text):
        return float(found[1])
    words = f"one of {', '.join(quantity.words)}" if quantity.words else "a number"
    hint = "; UTG goes only with =, as in NOT position = UTG" if text.startswith("utg") else ""
    raise InputError(f"{quantity.names[0]} is compared with {quote(text)}, which is not {words}{hint}")


def hands(text: str) -> int:
    """A bit for each combination of a range. Raises InputError if the text is none."""
    bits, text = 0, re.sub(r"(?i)\btop (?=[0-9.]+ ?%)", "", text)
    for token in re.sub(r" ?- ?| (?=[+%])", lambda found: found[0].strip(), text).replace(",", " ").split():
        bits |= _token(token)
    if not bits:
        raise InputError("the range is empty")
    return bits


@lru_cache(maxsize=65_536)
def _token(token: str) -> int:
    if ":" in token:
        raise InputError(f"{quote(token)} has a weight, but a condition is either true or false")
    return int.from_bytes(np.packbits(parse_weights(token) > 0, bitorder="little").tobytes(), "little")
