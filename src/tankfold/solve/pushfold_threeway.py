"""Showdowns of three ranges, from the compressed table that `scripts/build_tables.py` makes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Floats, Ints, Singles, kernel
from tankfold.base.vector import LANES, larger, load, splat, store, total
from tankfold.cards.combos import CLASS_SIZES
from tankfold.cards.preflop import load_tables
from tankfold.solve.pushfold_tree import NO_STEP, ORDERS, Layout
from tankfold.solve.pushfold_values import WIDTH, Values, find_contenders, padded

LEAST_CHANCE = 1e-9  # compression can leave a rare order below 0

_OPPONENTS = ((1, 2), (0, 2), (0, 1))
# By player and order: that order with the player put first, as the table has it.
_AS_FIRST = [
    [ORDERS[3].index((levels[player], levels[second], levels[third])) for levels in ORDERS[3]]
    for player, (second, third) in enumerate(_OPPONENTS)
]
_SWAPPED = np.array([ORDERS[3].index((own, third, second)) for own, second, third in ORDERS[3]])
_PAIRS_KEPT = 400  # of the 1,024 products of two ranges' components; the others add almost nothing
_BLOCK = 28  # pots at a time, so that the arrays stay in the cache


class _Table(NamedTuple):
    """Swapping the two opponents only swaps orders. So the products of their components are taken as sums,
    which that leaves alone, and differences, which it negates. Each needs about half of the orders.
    """

    encode: Singles  # from a range to its components
    pairs: Ints  # of components, the lower first
    from_sums: Singles
    from_differences: Singles
    to_orders: Singles  # by player: from those two results, one after the other
    decode: Singles  # to hands


@cache
def _table() -> _Table:
    tables = load_tables("three_way")
    core = tables["core"] * tables["scales"]
    sizes = np.linalg.norm(core.reshape(len(core), len(core), -1), axis=2)
    sizes += sizes.T
    pairs = np.argwhere(np.triu(sizes >= np.sort(sizes, None)[-_PAIRS_KEPT])).copy()
    low, high = pairs.T
    sums, differences = (core[low, high] + core[high, low]) / 2, (core[low, high] - core[high, low]) / 2
    sums[low == high] /= 2
    same = np.eye(len(_SWAPPED), dtype=np.float32)
    even, odd = np.arange(len(same)) <= _SWAPPED, np.arange(len(same)) < _SWAPPED
    to_orders = np.c_[np.maximum(same, same[_SWAPPED])[:, even], (same - same[_SWAPPED])[:, odd]]
    return _Table(
        padded(tables["ranges"].T).T,
        pairs,
        sums[:, even].reshape(len(pairs), -1),
        differences[:, odd].reshape(len(pairs), -1),
        to_orders[_AS_FIRST],
        padded(tables["hands"]),
    )


def order_chances(held: Singles) -> Singles:
    """From three padded ranges for each pot, the chance of each order by pot, player, order and own hand.

    It includes the chance that the hands share no card, so the orders add up to less than 1. One that is
    below `LEAST_CHANCE` should be taken as that.
    """
    table, players = _table(), 3 * len(held)
    sums, differences = np.empty((2, players, len(table.pairs)), np.float32)
    _multiply(held.reshape(players, WIDTH) @ table.encode, table.pairs, sums, differences)
    parts = np.concatenate([sums @ table.from_sums, differences @ table.from_differences], 1)
    by_order = table.to_orders @ parts.reshape(len(held), 3, len(_SWAPPED), -1)
    chances: Singles = by_order.reshape(-1, len(table.decode)) @ table.decode
    return chances.reshape(len(held), 3, len(_SWAPPED), WIDTH)


def table_equity(own: int, second: Floats, third: Floats) -> float:
    """The share of the pot that the table gives a starting hand against two grids of weights."""
    weights = np.array([second, second, third]) * CLASS_SIZES
    chances = order_chances(padded((weights / weights.sum(1, keepdims=True))[None]))[0, 0, :, own]
    chances = np.maximum(chances, LEAST_CHANCE)
    shares = [(levels[0] == max(levels)) / levels.count(max(levels)) for levels in ORDERS[3]]
    return float(chances @ shares / chances.sum())


def play_three_way(layout: Layout, values: Values) -> None:
    """After `follow`, fill in `payoff` and `mean` for the pots with three contenders."""
    pots = np.flatnonzero(layout.contenders[:, 2] != NO_STEP)
    _find_ranges(layout, values, pots)
    for start in range(0, len(pots), _BLOCK):
        some = pots[start : start + _BLOCK]
        _settle(layout, values, some, order_chances(values.held[some]))


@kernel
def _find_ranges(layout: Layout, values: Values, pots: Ints) -> None:
    for pot in pots:
        find_contenders(layout, values, pot)


@kernel
def _multiply(coded: Singles, pairs: Ints, sums: Singles, differences: Singles) -> None:
    for row in range(len(coded)):
        second, third = _OPPONENTS[row % 3]
        one, other = coded[row - row % 3 + second], coded[row - row % 3 + third]
        for pair in range(len(pairs)):
            low, high = np.uint64(pairs[pair, 0]), np.uint64(pairs[pair, 1])
            sums[row, pair] = one[low] * other[high] + one[high] * other[low]
            differences[row, pair] = one[low] * other[high] - one[high] * other[low]


@kernel
def _settle(layout: Layout, values: Values, pots: Ints, chances: Singles) -> None:
    least = splat(LEAST_CHANCE)
    for place in range(len(pots)):
        pot, overall = pots[place], values.scratch[0]
        payoffs = layout.payoffs[pot]
        for player in range(3):
            seat = layout.seats[layout.contenders[pot, player] >> 1]
            for at in range(0, WIDTH, LANES):
                worth = dealt = splat(0)
                for order in range(len(payoffs)):
                    chance = larger(load(chances[place, player, order], at), least)
                    worth, dealt = worth + chance * splat(payoffs[order, seat]), dealt + chance
                store(values.payoff[pot, player], at, worth / dealt)
        for order in range(len(payoffs)):
            chance = splat(0)
            for at in range(0, WIDTH, LANES):
                chance = chance + load(values.held[pot, 0], at) * larger(
                    load(chances[place, 0, order], at), least
                )
            overall[order] = total(chance)
        for seat in range(payoffs.shape[1]):
            mean = whole = 0.0
            for order in range(len(payoffs)):
                mean, whole = mean + overall[order] * payoffs[order, seat], whole + overall[order]
            values.mean[pot, seat] = mean / whole
