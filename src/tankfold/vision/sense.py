"""Checks of a whole reading. Where fields contradict each other, all of them become unknown."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tankfold.vision.reading import Reading

_HALF_CENT = 0.005
_CLEAR = 0.98

_Fault = tuple[str, list[str]]  # what is wrong, and the fields that it puts in doubt


def checked(reading: Reading, collected: float | None = None) -> Reading:
    """`collected` is the pot without this street's bets, where a client shows that too."""
    for check in (_cards, _money, partial(_pot, collected=collected), _turn):
        for message, fields in check(reading):
            reading = _without(reading, fields, message)
    return reading


def _without(reading: Reading, fields: list[str], message: str) -> Reading:
    def unknown(owner: str) -> dict[str, Any]:
        return {name: None for whose, _, name in (key.rpartition(".") for key in fields) if whose == owner}

    return replace(
        reading,
        **unknown(""),
        seats=tuple(replace(seat, **unknown(str(seat.seat))) for seat in reading.seats),
        confidence={**reading.confidence, **dict.fromkeys(fields, 0.0)},
        warnings=(*reading.warnings, message),
    )


def _cards(reading: Reading) -> Iterator[_Fault]:
    texts = {"hero": reading.hero or "", "board": reading.board or ""}
    cards = [text[at : at + 2] for text in texts.values() for at in range(0, len(text), 2)]
    for card in sorted({card for card in cards if cards.count(card) > 1}):
        yield f"the {card} is seen twice", [field for field, text in texts.items() if card in text]


def _money(reading: Reading) -> Iterator[_Fault]:
    known = {f"{seat.seat}.bet": seat.bet for seat in reading.seats if seat.bet is not None}
    total, shown = sum(known.values()), reading.bets
    complete = 0 < len(known) == len(reading.seats)
    if shown is not None and (total > shown + _HALF_CENT or (complete and total < shown - _HALF_CENT)):
        yield (
            f"the bets add up to {total:,.10g}, but their total reads {shown:,.10g}",
            ["pot", "bets", *known],
        )
    elif reading.pot is not None and total > reading.pot + _HALF_CENT:
        yield f"the bets add up to {total:,.10g}, more than the pot of {reading.pot:,.10g}", ["pot", *known]


def _pot(reading: Reading, collected: float | None) -> Iterator[_Fault]:
    if collected is None or reading.pot is None or not reading.seats:
        return
    known = {f"{seat.seat}.bet": seat.bet for seat in reading.seats if seat.bet is not None}
    total = collected + sum(known.values())
    message = f"the chips on the table add up to {total:,.10g}, but the pot reads {reading.pot:,.10g}"
    if total > reading.pot + _HALF_CENT:
        yield message, ["pot", *known]
    elif total < reading.pot - _HALF_CENT and len(known) == len(reading.seats):
        # Chips that are moving or hidden are far likelier than a slip in a pot that is read so clearly.
        yield message, [*known] if reading.confidence["pot"] >= _CLEAR else ["pot", *known]


def _turn(reading: Reading) -> Iterator[_Fault]:
    seats = {seat.seat: seat for seat in reading.seats}
    if not reading.hero_to_act or (hero := seats.get(0)) is None:
        return
    if hero.in_hand is False:
        unseen = ["hero"] if reading.hero == "" else []
        yield "the hero seems to be to act, but out of the hand", ["hero_to_act", "0.in_hand", *unseen]
    if reading.to_call is not None and hero.stack is not None and hero.bet is not None:
        # More may be owed: a big blind who is all in for less must still be called in full.
        owed = min(max(seat.bet or 0 for seat in reading.seats) - hero.bet, hero.stack)
        if reading.to_call < owed - _HALF_CENT:
            message = f"the call button reads {reading.to_call:,.10g}, but the bets ask for {owed:,.10g}"
            yield message, ["to_call", "hero_to_act"]
