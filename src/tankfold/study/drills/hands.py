"""Choosing hole cards that make a question worth asking."""

from random import Random

import numpy as np

from tankfold.bots import pushfold
from tankfold.cards.card import Hole
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF, COMBOS
from tankfold.cards.ranges import Range
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot

_NEAREST = 15  # starting hands on each side of a push/fold range's edge
_ANY_HAND = 0.1  # how often the hand is from anywhere on its side, so that a weak hand is no sign of a trap


def with_hole(spot: Spot, hole: Hole) -> Spot:
    return Spot.at(spot.table(), hole, spot.board, payouts=spot.payouts)


def with_hand(spot: Spot, name: str, rng: Random) -> Spot:
    """Before the flop, with a starting hand like AKs in any suits."""
    return with_hole(spot, rng.choice(list(Range.parse(name))))


def near_push_edge(spot: Spot, rng: Random, other_than: str = "") -> Spot | None:
    """As often inside the range as outside, and never so near its edge that both answers are right."""
    edges = pushfold.clear_edges(spot)
    ranked = sorted(edges.keys() - {other_than}, key=lambda name: (abs(edges[name]), name))
    sides = [[name for name in ranked if (edges[name] > 0) == goes_in] for goes_in in (True, False)]
    if not ranked:
        return None
    side = rng.choice([side for side in sides if side])
    return with_hand(spot, rng.choice(side if rng.random() < _ANY_HAND else side[:_NEAREST]), rng)


def near_chart_edge(spot: Spot, advice: Advice, held: Range, rng: Random) -> Spot | None:
    """Another hand of `held`, which the chart plays otherwise than one of its neighbours in the grid."""
    grids = [named.range.grid() for named in advice.ranges if named.own]
    deeds = np.argmax([*grids, np.ones(len(CLASS_NAMES)) - sum(grids)], axis=0)
    possible = held.grid() > 0
    possible[CLASS_NAMES.index(spot.hole.name)] = False
    edge = [
        hand
        for hand in range(len(CLASS_NAMES))
        if possible[hand] and any(deeds[other] != deeds[hand] for other in _neighbours(hand))
    ]
    if not edge:
        return None
    deed = rng.choice(sorted({int(deeds[hand]) for hand in edge}))
    return with_hand(spot, CLASS_NAMES[rng.choice([hand for hand in edge if deeds[hand] == deed])], rng)


def from_range(spot: Spot, held: Range, rng: Random) -> Spot | None:
    """Another starting hand, as likely as the range makes it."""
    weights = held.without(spot.board).weights * np.not_equal(CLASS_OF, CLASS_NAMES.index(spot.hole.name))
    if not weights.any():
        return None
    (cards,) = rng.choices(COMBOS.tolist(), weights.tolist())
    return with_hole(spot, Hole(cards))


def _neighbours(hand: int) -> list[int]:
    """The next pairs, or the same high card with the next kickers."""
    row, column = divmod(hand, 13)
    if row == column:
        return [14 * other for other in (row - 1, row + 1) if 0 <= other < 13]
    high, low = min(row, column), max(row, column)
    kickers = [other for other in (low - 1, low + 1) if high < other < 13]
    return [13 * high + other if row < column else 13 * other + high for other in kickers]
