"""The price of a call."""

from collections.abc import Iterable

from tankfold.base.errors import InputError


def pot_within(pot: int, bets: Iterable[int], total: int) -> int:
    """The pot, without the part of any bet that a player with this street total cannot win."""
    return pot - sum(max(0, bet - total) for bet in bets)


def pot_odds(to_call: float, pot: float) -> float:
    """The equity at which a call breaks even. `pot` includes the bet to be called, but not the call."""
    if not (to_call >= 0 and pot > 0):
        raise InputError(f"pot odds need a call of 0 or more and a pot above 0, not {to_call} and {pot}")
    return to_call / (pot + to_call)
