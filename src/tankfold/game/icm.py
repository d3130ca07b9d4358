"""The Independent Chip Model (Malmuth-Harville): what stacks are worth in prize money."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from tankfold.base.amounts import Amount, parse_amounts
from tankfold.base.errors import InputError
from tankfold.base.jit import Floats, Ints, kernel, popcount
from tankfold.game.icm_field import by_integral

MAX_PLAYERS = 1000

_MOST_BY_SUBSETS = 16


def parse_payouts(payouts: str | Iterable[Amount]) -> tuple[float, ...]:
    """Prizes from first place down."""
    prizes = tuple(float(prize) for prize in parse_amounts(payouts, "payouts", shares=True))
    if not 1 <= len(prizes) <= MAX_PLAYERS or not prizes[0]:
        raise InputError(f"payouts need 1 to {MAX_PLAYERS:,} prizes, starting with a first prize above 0")
    for place, (better, worse) in enumerate(pairwise(prizes), 2):
        if worse > better:
            raise InputError(
                f"payouts go from first place down, but place {place} pays more than the one above"
            )
    return prizes


def prize_per_place(payouts: Iterable[float], players: int) -> Floats:
    """One prize for each player left. Places below theirs have been paid already."""
    return np.array([*payouts, *[0.0] * players][:players], np.float64)


def icm(stacks: str | Iterable[Amount], payouts: str | Iterable[Amount]) -> tuple[float, ...]:
    """Each stack's expected prize. Players without chips share the last places."""
    chips = np.array(parse_amounts(stacks, "stacks", shares=True), np.float64)
    if not 1 <= len(chips) <= MAX_PLAYERS:
        raise InputError(f"ICM takes 1 to {MAX_PLAYERS:,} stacks, not {len(chips):,}")
    if not chips.any():
        raise InputError("stacks: nobody has chips")
    prizes, alive = prize_per_place(parse_payouts(payouts), len(chips)), chips > 0
    values = np.zeros(len(chips))
    if alive.sum() <= _MOST_BY_SUBSETS:
        share_prizes(chips, np.zeros(len(chips), np.int64), prizes, np.empty(1 << int(alive.sum())), values)
    else:
        values[alive] = by_integral(chips[alive], prizes[: alive.sum()])
        values[~alive] = prizes[alive.sum() :].sum() / max(1, (~alive).sum())
    return tuple(values.tolist())


@kernel
def share_prizes(stacks: Floats, before: Ints, prizes: Floats, chances: Floats, values: Floats) -> None:
    """Set `values` to the ICM of the stacks. Empty ones are placed by their stacks `before`.

    `chances` is working space: for each set of players with chips, that they take the top places.
    """
    alive = paid = 0
    for seat in range(len(stacks)):
        values[seat] = 0
        paid += prizes[seat] > 0
        alive += stacks[seat] > 0
    for seat in range(len(stacks)):
        if stacks[seat] == 0:
            place, level = alive, 0
            for other in range(len(stacks)):
                place += stacks[other] == 0 and before[other] > before[seat]
                level += stacks[other] == 0 and before[other] == before[seat]
            for shared in range(place, place + level):
                values[seat] += prizes[shared] / level

    for placed in range(1 << alive):
        chances[placed] = placed == 0
    for placed in range((1 << alive) - 1):
        if popcount(placed) >= paid:
            continue
        left, bit = 0.0, 1
        for seat in range(len(stacks)):
            left += 0.0 if placed & bit else stacks[seat]
            bit <<= stacks[seat] > 0
        per_chip, prize, bit = chances[placed] / left, prizes[popcount(placed)], 1
        for seat in range(len(stacks)):
            if stacks[seat] > 0 and not placed & bit:
                values[seat] += per_chip * stacks[seat] * prize
                chances[placed | bit] += per_chip * stacks[seat]
            bit <<= stacks[seat] > 0
