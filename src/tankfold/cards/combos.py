"""The 1,326 two-card combinations, and the 169 starting hands that they fall into.

Starting hands are numbered along the rows of the usual grid: AA, AKs, ... A2s, AKo, KK, ... 22.
"""

import numpy as np

from tankfold.cards.card import RANKS

COMBOS = np.array([(high, low) for high in range(52) for low in range(high)], np.int64)


def combo_index(first: int, second: int) -> int:
    high, low = max(first, second), min(first, second)
    return high * (high - 1) // 2 + low


def class_index(high: int, low: int, suited: bool) -> int:
    """The number of the starting hand with these ranks."""
    row, column = 12 - high, 12 - low
    return 13 * row + column if suited else 13 * column + row


def _class_name(row: int, column: int) -> str:
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks + ("" if row == column else "s" if row < column else "o")


CLASS_NAMES = tuple(_class_name(row, column) for row in range(13) for column in range(13))
CLASS_OF = np.array([class_index(a >> 2, b >> 2, a & 3 == b & 3) for a, b in COMBOS.tolist()], np.int64)
CLASS_SIZES = np.bincount(CLASS_OF)
