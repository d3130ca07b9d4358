"""What was seen in an image. None stands for a field that is not sure enough to report."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
    confidence: Mapping[str, float] = field(default_factory=dict)  # 0 to 1, by names like `pot` and `3.stack`
    warnings: tuple[str, ...] = ()  # why each unknown field is unknown
