"""What a chart is about: a position, the action so far and a depth, and their names."""

import re
from functools import cache
from typing import Literal, NamedTuple, get_args

from tankfold.base.errors import InputError, quote
from tankfold.features.position import positions
from tankfold.game.setup import Setup

# A position is a seat of a full table. Smaller tables lack the first ones, and heads-up has the last two.
POSITIONS = ("UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB")
UTG, UTG1, UTG2, LJ, HJ, CO, BTN, SB, BB = range(len(POSITIONS))

Situation = Literal[
    "unopened",
    "vs limp",
    "vs open",
    "vs open and call",
    "vs raise after limp",
    "vs 3-bet",
    "vs 3-bet after call",
    "vs 3-bet cold",
    "vs 4-bet",
    "vs 4-bet cold",
    "vs 5-bet",
]
SITUATIONS: tuple[Situation, ...] = get_args(Situation)
UNRAISED = SITUATIONS[:2]

_SPELLINGS = {
    "versus|facing|v": "vs",
    "rfi|first in": "unopened",
    "limps|limpers?": "limp",
    "calls|callers?": "call",
    "shove|jam": "all-in",
}


class Node(NamedTuple):
    """All that selects a chart."""

    heads_up: bool
    position: int
    situation: Situation
    all_in: bool  # the raise to be answered is all-in, or as good as
    raiser: int | None  # the position of the last player to raise, or else of the first to limp
    depth: float  # in big blinds
    antes: bool


@cache
def position_names(seats: int) -> dict[int, str]:
    """The positions at a table of this size, with the names that they have there."""
    names = positions(Setup.standard([1] * seats, (1, 2)))
    return dict(enumerate(names, len(POSITIONS) - seats))


def parse_position(text: str, seats: int) -> int:
    names = position_names(seats)
    known = {"BTN": SB} if seats == 2 else {"UTG": min(names)}
    known |= {POSITIONS[position]: position for position in names if position >= LJ}
    known |= {name: position for position, name in names.items()}
    if (position := known.get("".join(text.upper().split()))) is None:
        raise InputError(
            f"no position {quote(text.strip())} with {seats} seats; use {', '.join(names.values())}"
        )
    return position


def parse_situation(text: str) -> tuple[Situation, bool]:
    """The situation, and whether `all-in` follows it."""
    plain = " ".join(text.lower().replace(".", " ").split())
    for spellings, word in _SPELLINGS.items():
        plain = re.sub(rf"\b(?:{spellings})\b", word, plain)
    letters = _letters(plain)
    all_in = letters.endswith("allin")
    for situation in SITUATIONS[len(UNRAISED) if all_in else 0 :]:
        if letters.removesuffix("allin") == _letters(situation):
            return situation, all_in
    raise InputError(f"unknown situation {quote(text.strip())}; use one of: {', '.join(SITUATIONS)}")


def _letters(text: str) -> str:
    return re.sub("[- ]", "", text)


def can_arise(position: int, situation: Situation, raiser: int | None) -> bool:
    """Whether play that goes round the table in order can come to this."""
    if raiser is None or situation == "unopened":
        return raiser is None and situation == "unopened" and position != BB
    if situation in ("vs limp", "vs open", "vs open and call"):
        # Ten or more seats have several players in the first position.
        return raiser < position or raiser == position == UTG
    return raiser > position if situation == "vs raise after limp" else raiser != position


def heading(position: str, situation: Situation, all_in: bool, raiser: str = "") -> str:
    """As in a file: `BB vs 3-bet all-in from SB`."""
    return f"{position} {situation}{' all-in' * all_in}{f' from {raiser}' if raiser else ''}"
