"""What was seen in an image. None stands for a field that is not sure enough to report."""

from collections.abc import Mapping
from dataclasses import dataclass, field

SEVERAL_TABLES = "the image has more than one table, and only one was read; crop it to the one you mean"


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatReading:
    seat: int  # the physical seat: 0 is the hero's, and the others follow clockwise
    name: str | None
    stack: float | None  # behind, in the unit on the screen
    bet: float | None  # on this street
    in_hand: bool | None
    label: str = ""  # the colour that the user gave this player, if any


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    file: str = ""
    layout: str = ""
    hero: str | None  # two cards, like AsKs; empty if the hero has none
    board: str | None  # empty before the flop
    hero_to_act: bool | None
    dealer_seat: int | None
    pot: float | None  # with the bets of this street
    seats: tuple[SeatReading, ...]  # without the empty ones
    bets: float | None = None  # the total of this street's bets, if the client shows one
    to_call: float | None = None  # on the call button at the hero's turn; 0 for a check
    to_raise: float | None = None  # on the bet or raise button at the hero's turn; 0 if it has no amount
    confidence: Mapping[str, float] = field(default_factory=dict)  # 0 to 1, by names like `pot` and `3.stack`
    warnings: tuple[str, ...] = ()  # why each unknown field is unknown, and whether other tables are in view


_SUBJECTS = {
    "hero": "the hero's hand",
    "hero_to_act": "the hero's turn",
    "dealer_seat": "the dealer button",
    "bets": "the total of the bets",
    "in_hand": "hand",
}


def describe(key: str) -> str:
    """A field like `3.stack`, in words."""
    seat, _, name = key.rpartition(".")
    return f"seat {seat}'s {_SUBJECTS.get(name, name)}" if seat else _SUBJECTS.get(name, f"the {name}")
