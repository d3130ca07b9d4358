"""One decision node for sixteen hands or boards at once: regret matching, and Discounted CFR's update.

A lock is a vector of the share left to the solver, then one of the fixed share of each action. Regrets and
sums describe only the share that is left.
"""

from tankfold.base.jit import Singles, inner
from tankfold.base.vector import (
    Packed,
    Vector,
    if_above,
    larger,
    load,
    rough_power,
    splat,
    store,
    store_rounded,
)
from tankfold.solve.postflop.records import BEST_REPLY, LEARN

TINY = 1e-15  # in pots; keeps products of the solver's numbers clear of the slow, subnormal floats

# While learning, a node reports this share of what its new strategy would have gained over the old, so that
# the nodes above need not wait an iteration to hear of it. With more, they overshoot.
_FRESH = 0.55
# An action is played in proportion to this power of its regret, so that bad ones fade sooner.
_SHARPNESS = 1.4
# A step is divided by a power of the spread of the actions' values plus a part of their weights, so that
# close decisions and rare lines keep up. The spread biases the result, so its factor, `evening`, fades.
_PACE_POWER, _WEIGHTS_PART = 0.4, 0.03

Step = tuple[int, int, float, float, float, float]  # the fields of a PASS, without its player
Spots = tuple[int, int, int, int, int]  # the node's regrets, sums, parent row and first row; their stride


@inner
def _weight(kept: Vector, mode: int, least: Vector) -> Vector:
    """How much an action is played, from its regret or its sum."""
    return rough_power(kept, _SHARPNESS, least) if mode == LEARN else larger(kept, least)


@inner
def descend(saved: Packed, rows: Singles, spots: Spots, count: int, step: Step) -> None:
    """Share the reach of the parent row among the actions. Learning adds it to the sums."""
    regrets, sums, parent, first, stride = spots
    mode, dither, _, _, weight, _ = step
    source, zero = regrets if mode == LEARN else sums, splat(0)
    whole = _weight(load(saved, source), mode, zero)
    for action in range(1, count):
        whole = whole + _weight(load(saved, source + action * stride), mode, zero)
    reach = load(rows, parent)
    scale = if_above(whole, zero, reach / whole, zero)
    even = if_above(whole, zero, zero, reach * splat(1 / count))
    for action in range(count):
        at = action * stride
        share = _weight(load(saved, source + at), mode, zero) * scale + even
        store(rows, first + at, share)
        if weight:
            store_rounded(saved, sums + at, load(saved, sums + at) + splat(weight) * share, dither)


@inner
def ascend(saved: Packed, rows: Singles, spots: Spots, count: int, step: Step) -> Vector:
    """The value of the node, from those of its actions. Learning updates the regrets."""
    regrets, sums, _, first, stride = spots
    mode, dither, keep_gains, keep_losses, _, evening = step
    if mode == BEST_REPLY:
        value = load(rows, first)
        for action in range(1, count):
            value = larger(load(rows, first + action * stride), value)
        return value
    source, tiny = regrets if mode == LEARN else sums, splat(TINY)
    whole = _weight(load(saved, source), mode, tiny)
    best = worst = load(rows, first)
    value = whole * best
    for action in range(1, count):
        share = _weight(load(saved, source + action * stride), mode, tiny)
        worth = load(rows, first + action * stride)
        whole, value = whole + share, value + share * worth
        best, worst = larger(worth, best), if_above(worst, worth, worth, worst)
    value = value / whole
    if mode == LEARN:
        pace = rough_power(splat(evening) * (best - worst) + splat(_WEIGHTS_PART) * whole, -_PACE_POWER, tiny)
        bar, whole, better = value + tiny, splat(0), splat(0)
        for action in range(count):
            regret, worth = load(saved, regrets + action * stride), load(rows, first + action * stride)
            kept = if_above(regret, splat(0), splat(keep_gains), splat(keep_losses))
            regret = (worth - bar) * pace + regret * kept
            store_rounded(saved, regrets + action * stride, regret, dither)
            share = _weight(regret, mode, tiny)
            whole, better = whole + share, better + share * worth
        value = value + splat(_FRESH) * (better / whole - value)
    return value


@inner
def lock_reach(heap: Singles, lock: int, rows: Singles, spots: Spots, count: int) -> None:
    _, _, parent, first, stride = spots
    for action in range(count):
        at = action * stride
        fixed = load(heap, lock + stride + at) * load(rows, parent)
        store(rows, first + at, fixed + load(heap, lock) * load(rows, first + at))


@inner
def lock_value(heap: Singles, lock: int, rows: Singles, spots: Spots, count: int, free: Vector) -> Vector:
    _, _, _, first, stride = spots
    value = load(heap, lock) * free
    for action in range(count):
        value = value + load(heap, lock + stride + action * stride) * load(rows, first + action * stride)
    return value
