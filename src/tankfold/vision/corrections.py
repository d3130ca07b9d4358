"""A user's corrections to a reading, like `pot=300` or `3.stack=1200`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tankfold.base.amounts import parse_amount
from tankfold.base.errors import InputError, quote
from tankfold.cards.card import Hole, parse_board
from tankfold.game.state import MAX_SEATS
from tankfold.vision.reading import Reading, SeatReading

_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_SHORT = {"turn": "hero_to_act", "dealer": "dealer_seat"}
_FIELDS = "hero, board, pot, dealer, turn, N.stack, N.bet, N.in_hand, N.name, N.label, or N=empty"


def corrected(reading: Reading, corrections: Iterable[str]) -> Reading:
    for correction in corrections:
        name, equals, value = (part.strip() for part in correction.partition("="))
        found = re.fullmatch(r"([0-9]{1,2})?\.?([a-z_]*)", name.lower().replace("-", "_"))
        if not (equals and found):
            raise InputError(f"{quote(correction)} is not FIELD=VALUE; the fields are {_FIELDS}")
        field = _SHORT.get(found[2], found[2])
        if found[1]:
            reading = _with_seat(reading, int(found[1]), field, value)
        else:
            reading = replace(reading, **_change(field, value, "hero board pot dealer_seat hero_to_act"))
    return reading


def _with_seat(reading: Reading, number: int, field: str, value: str) -> Reading:
    """A seat that was not seen is added."""
    if number >= MAX_SEATS:
        raise InputError(f"seats are numbered from 0, the hero's, to at most {MAX_SEATS - 1}")
    seats = {seat.seat: seat for seat in reading.seats}
    seat = seats.pop(number, SeatReading(seat=number, name=None, stack=None, bet=None, in_hand=None))
    if field or value.lower() != "empty":
        seats[number] = replace(seat, **_change(field, value, "stack bet in_hand name label"))
    return replace(reading, seats=tuple(seats[number] for number in sorted(seats)))


def _change(field: str, text: str, allowed: str) -> dict[str, Any]:
    if field not in allowed.split():
        raise InputError(f"there is no field {quote(field)} to correct; the fields are {_FIELDS}")
    if field in ("hero", "board"):
        return {field: str(Hole.parse(text) if field == "hero" else parse_board(text))}
    if field in ("hero_to_act", "in_hand"):
        if text.lower() not in _FLAGS:
            raise InputError(f"{field}: {quote(text)} is not yes or no")
        return {field: _FLAGS[text.lower()]}
    if field == "dealer_seat":
        if not re.fullmatch("[0-9]{1,2}", text):
            raise InputError(f"dealer: {quote(text)} is not the number of a seat")
        return {field: int(text)}
    return {field: text if field in ("name", "label") else float(parse_amount(text, field))}
