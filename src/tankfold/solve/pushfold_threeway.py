"""Showdowns of three ranges, from the compressed table that `scripts/build_tables.py` makes."""

from functools import cache

import numpy as np

from tankfold.base.jit import Ints, Singles
from tankfold.cards.preflop import load_tables
from tankfold.solve.pushfold_tree import NO_STEP, ORDERS, Layout
from tankfold.solve.pushfold_values import Values

_OPPONENTS = np.array([(1, 2), (0, 2), (0, 1)])
# By player and order: that order with the player put first, as the table has it.
_AS_FIRST = np.array(
    [
        [ORDERS[3].index((levels[player], levels[second], levels[third])) for levels in ORDERS[3]]
        for player, (second, third) in enumerate(_OPPONENTS.tolist())
    ]
)
_PAIRS_KEPT = 400  # of the 1,024 products of two ranges' components; the others add almost nothing
_BLOCK = 28  # pots at a time, so that the arrays stay in the cache


@cache
def _tables() -> tuple[Singles, Ints, Singles, Singles]:
    """What encodes a range; the pairs of components; what takes them to each order, and that to hands."""
    tables = load_tables("three_way")
    core = (tables["core"] * tables["scales"]).reshape(len(tables["core"]), len(tables["core"]), -1)
    sizes = np.linalg.norm(core, axis=2)
    sizes += sizes.T
    kept = sizes >= np.sort(sizes, None)[-_PAIRS_KEPT]
    return tables["ranges"], np.array(kept.nonzero()), core[kept], tables["hands"]


def order_chances(held: Singles) -> Singles:
    """From three ranges for each pot, the chance of each order by pot, player, order and that player's hand.

    It includes the chance that the hands share no card, so the orders add up to less than 1.
    """
    encode, (first, second), core, decode = _tables()
    coded = (held.reshape(-1, len(encode)) @ encode).reshape(len(held), 3, -1)
    pairs = coded[:, _OPPONENTS[:, 0]].take(first, 2) * coded[:, _OPPONENTS[:, 1]].take(second, 2)
    by_order = (pairs.reshape(-1, len(core)) @ core).reshape(len(held), 3, len(ORDERS[3]), -1)
    chances = by_order[:, np.arange(3)[:, None], _AS_FIRST].reshape(-1, len(decode)) @ decode
    shaped: Singles = chances.reshape(len(held), 3, len(ORDERS[3]), -1)
    return np.maximum(shaped, np.float32(1e-9), out=shaped)  # compression can leave a rare order below 0


def play_three_way(layout: Layout, values: Values) -> None:
    """After `follow`, fill in `payoff` and `mean` for the pots with three contenders."""
    pots = np.flatnonzero(layout.contenders[:, 2] != NO_STEP)
    for start in range(0, len(pots), _BLOCK):
        _play(layout, values, pots[start : start + _BLOCK])


def _play(layout: Layout, values: Values, pots: Ints) -> None:
    held, payoffs = values.held[pots], layout.payoffs[pots]
    chances = order_chances(held)
    own = payoffs[np.arange(len(pots))[:, None], :, layout.seats[layout.contenders[pots] >> 1]]
    values.payoff[pots] = (own[:, :, None] @ chances)[:, :, 0] / chances.sum(2)
    overall = (chances[:, 0] @ held[:, 0, :, None])[:, :, 0]
    values.mean[pots] = (overall[:, None] @ payoffs)[:, 0] / overall.sum(1, keepdims=True)
