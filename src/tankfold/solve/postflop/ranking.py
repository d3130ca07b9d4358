"""Tables that turn a showdown of two ranges into two loops without a branch.

The first loop takes the opponent's hands from the weakest. For the j-th it writes three running sums of
reach: of all hands so far in row 3j + 1, and of those that hold each of its cards in the next two. Row 0
is zero. The second loop reads, for each own hand, the three sums just below its strength and the three at it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Ints, inner, kernel, unsigned
from tankfold.base.vector import LANES
from tankfold.cards.by_board import BINS, sort_by_strength
from tankfold.cards.combos import COMBOS
from tankfold.cards.deals import COMBO_KEY, COMBO_MASK
from tankfold.cards.evaluator import strength
from tankfold.cards.lookup import BIT, KEY

Shorts = NDArray[np.uint16]

# A board's table has, for each player in turn: ORDER numbers for each hand from the weakest (the hand, and
# the last rows of its two cards), then CUTS rows for each hand. Rows are multiplied by LANES.
ORDER, CUTS = 3, 6


def rank_hands(boards: Sequence[tuple[int, ...]], combos: Sequence[Ints]) -> tuple[Shorts, Ints]:
    """The tables, and where each board's starts. Boards with the same five cards share one."""
    cards = np.array(boards)
    masks, firsts, places = np.unique(BIT[cards].sum(1), return_index=True, return_inverse=True)
    tables = np.empty((len(masks), (ORDER + CUTS) * sum(map(len, combos))), np.uint16)
    work = np.empty((4, max(BINS, len(COMBOS))), np.int64)
    _rank_boards(KEY[cards[firsts]].sum(1), masks, np.concatenate(combos), len(combos[0]), work, tables)
    return tables.ravel(), places * tables.shape[1]


@kernel
def _rank_boards(keys: Ints, masks: Ints, combos: Ints, oop_hands: int, work: Ints, tables: Shorts) -> None:
    counts, starts = (oop_hands, len(combos) - oop_hands), (0, (ORDER + CUTS) * oop_hands)
    for board in range(len(keys)):
        for player in range(2):
            for hand in range(counts[player]):
                combo, value = unsigned(combos[player * oop_hands + hand]), 0
                if not COMBO_MASK[combo] & masks[board]:
                    value = strength(keys[board] + COMBO_KEY[combo], masks[board] | COMBO_MASK[combo])
                work[player, hand] = value << 32 | hand << 16 | COMBOS[combo, 0] << 8 | COMBOS[combo, 1]
            sort_by_strength(work[player], work[2], counts[player], work[3, :BINS])
        for side in range(4):
            own, other, tied = side >> 1, 1 - (side >> 1), side & 1
            order = tables[board, starts[other] :]
            cuts = tables[board, starts[own] + ORDER * counts[own] + 3 * tied :]
            _merge(work[own, : counts[own]], work[other, : counts[other]], tied, work[2], order, cuts)


@inner
def _merge(own: Ints, other: Ints, tied: int, last: Ints, order: Shorts, cuts: Shorts) -> None:
    for card in range(52):
        last[card] = 0
    passed = 0
    for at in range(len(own) + 1):
        entry = own[at] if at < len(own) else 1 << 60
        while passed < len(other) and other[unsigned(passed)] >> 32 < (entry >> 32) + tied:
            weaker = other[unsigned(passed)]
            order[unsigned(ORDER * passed)] = weaker >> 16 & 0xFFFF
            for card in range(2):
                held = unsigned(weaker >> 8 * card & 0xFF)
                order[unsigned(ORDER * passed + 1 + card)] = last[held]
                last[held] = LANES * (3 * passed + 2 + card)
            passed += 1
        if at < len(own):
            place = CUTS * (entry >> 16 & 0xFFFF)
            cuts[unsigned(place)] = LANES * max(0, 3 * passed - 2)
            cuts[unsigned(place + 1)] = last[unsigned(entry & 0xFF)]
            cuts[unsigned(place + 2)] = last[unsigned(entry >> 8 & 0xFF)]
