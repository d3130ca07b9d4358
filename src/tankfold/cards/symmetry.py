"""Suit symmetry: of the deals or boards that differ only by swapping interchangeable suits, count one.

A symmetry is a bit for each pair of suits that can still be swapped without changing anything.
"""

from collections.abc import Iterable
from itertools import combinations
from math import prod

import numpy as np

from tankfold.base.jit import Floats, inline
from tankfold.cards.combos import COMBOS, combo_index

NOT_CANONICAL = -1

_PAIRS = list(combinations(range(4), 2))
_SHIFTS = 16 * np.array(_PAIRS, np.int64)

# How many permutations of the suits each symmetry allows.
ORDER = np.array(
    [
        prod(
            1 + sum(ties >> at & 1 for at, pair in enumerate(_PAIRS) if pair[1] == suit) for suit in range(4)
        )
        for ties in range(64)
    ],
    np.int64,
)


def _swap(card: int, first: int, second: int) -> int:
    return card ^ first ^ second if card & 3 in (first, second) else card


_SWAPPED = [
    np.array([combo_index(_swap(a, *pair), _swap(b, *pair)) for a, b in COMBOS.tolist()]) for pair in _PAIRS
]


def symmetry_of(weights: Floats, *card_sets: Iterable[int]) -> int:
    """The symmetry that keeps every row of weights, and each set of cards, as it is."""
    sets = [set(cards) for cards in card_sets]
    return sum(
        1 << at
        for at, pair in enumerate(_PAIRS)
        if all({_swap(card, *pair) for card in cards} == cards for cards in sets)
        and np.array_equal(weights[:, _SWAPPED[at]], weights)
    )


@inline
def refine(symmetry: int, mask: int) -> int:
    """The symmetry left once these cards are dealt, or NOT_CANONICAL if a swapped twin stands for them.

    A canonical deal stands for ORDER[symmetry before] / ORDER[symmetry after] deals.
    """
    for pair in range(6):
        if symmetry >> pair & 1:
            first, second = mask >> _SHIFTS[pair, 0] & 0x1FFF, mask >> _SHIFTS[pair, 1] & 0x1FFF
            if first < second:
                return NOT_CANONICAL
            if first > second:
                symmetry ^= 1 << pair
    return symmetry
