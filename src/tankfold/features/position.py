"""The names of the seats."""

from tankfold.base.errors import InputError, quote
from tankfold.game.setup import Setup

_LATE = ("BTN", "CO", "HJ", "LJ")


def positions(setup: Setup) -> tuple[str, ...]:
    """UTG, UTG+1, ... LJ, HJ, CO, BTN, SB, BB. Heads-up, the button is called SB."""
    seats = len(setup.stacks)
    has_small_blind = seats == 2 or setup.button != seats - 2
    others = seats - 1 - has_small_blind
    late = min(len(_LATE), others if others < 4 else others - 1)
    early = [f"UTG+{seat}" if seat else "UTG" for seat in range(others - late)]
    return (*early, *reversed(_LATE[:late]), *["SB"] * has_small_blind, "BB")


def turn_after_flop(setup: Setup, seat: int) -> int:
    """0 for the seat that would act first."""
    return (seat - setup.button - 1) % len(setup.stacks)


def seat_named(text: str, names: tuple[str, ...]) -> int:
    """The seat with this number or position."""
    seats = {key: seat for seat, name in enumerate(names) for key in (str(seat), name)}
    seats.setdefault("BTN", 0)  # heads-up, the small blind
    if (seat := seats.get(text.strip().upper())) is None:
        raise InputError(f"no seat {quote(text)}; use 0 to {len(names) - 1}, or one of {', '.join(names)}")
    return seat
