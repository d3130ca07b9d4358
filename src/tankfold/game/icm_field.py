"""ICM for a field that is too large to sum over its subsets.

The model is a race of exponential clocks, one per player, at rates in proportion to the stacks; the k-th
to ring takes k-th place. So a player's prize is an integral over the time of their ring.
"""

import numpy as np

from tankfold.base.jit import Floats, Ints, kernel, unsigned

_STEP = 0.2  # of the integral over log time, for ten players; the error is below 1e-10
_NEGLIGIBLE = 1e-30  # a chance


def by_integral(stacks: Floats, prizes: Floats) -> Floats:
    """Every stack is above 0, and has a prize in `prizes`, which never rise."""
    rates, paid = stacks / stacks.sum(), int(np.count_nonzero(prizes))
    step = _STEP / np.sqrt(max(1, paid / 10))
    values, worth = np.zeros(len(rates)), np.zeros(paid + 1)
    earlier, spans = np.empty((len(rates), paid)), np.empty((len(rates), 2), np.int64)
    for time in np.exp(np.arange(-26, np.log(26 / rates.min()), step)):
        exposure = rates * time
        rung = -np.expm1(-exposure)
        _count_rings(rung, earlier, spans)
        worth[:paid] = prizes[:paid]
        _add_prizes(rung, step * exposure * np.exp(-exposure), earlier, spans, worth, values)
    return values


@kernel
def _count_rings(rung: Floats, earlier: Floats, spans: Ints) -> None:
    """For each player and k, the chance that k of those listed before them have rung.

    Only a narrow span of k is likely at any one time, and nothing outside it is set.
    """
    low, high = 0, 1
    earlier[0, 0], spans[0, 0], spans[0, 1] = 1.0, low, high
    for player in range(1, len(rung)):
        chance, carried = rung[player - 1], 0.0
        for k in range(low, high):
            before = earlier[player - 1, unsigned(k)]
            earlier[player, unsigned(k)], carried = before * (1 - chance) + carried, before * chance
        if high < earlier.shape[1] and carried > _NEGLIGIBLE:
            earlier[player, high] = carried
            high += 1
        while low < high and earlier[player, low] < _NEGLIGIBLE:
            low += 1
        spans[player, 0], spans[player, 1] = low, high


@kernel
def _add_prizes(
    rung: Floats, weights: Floats, earlier: Floats, spans: Ints, worth: Floats, values: Floats
) -> None:
    """`worth` starts as the prizes. For each player it becomes a ring's prize if k earlier ones have rung."""
    for player in range(len(rung) - 1, -1, -1):
        chance, prize = rung[player + 1] if player + 1 < len(rung) else 0.0, 0.0
        for k in range(spans[player, 0], spans[player, 1]):
            worth[unsigned(k)] += (worth[unsigned(k + 1)] - worth[unsigned(k)]) * chance
            prize += earlier[player, unsigned(k)] * worth[unsigned(k)]
        values[player] += weights[player] * prize
