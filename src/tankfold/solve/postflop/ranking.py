"""Tables that turn a showdown of two ranges into two loops without a branch.

The first loop takes the opponent's hands from the weakest, and adds each one's reach to three running sums:
of all hands so far, and of those that hold each of its cards. A sum moves to a new row only if the second
loop needs its old value, which keeps the rows few enough for the fastest cache. Row 0 is zero. The second
loop reads, for each own hand, the three sums just below its strength and the three at it.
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

# A board's table has, for each player in turn: ORDER numbers for each hand from the weakest (the hand, the
# new row of the whole, and the old and new row of each card), then CUTS rows for each hand. Rows are
# multiplied by LANES.
ORDER, CUTS = 6, 6
_WHOLE = 52  # stands beside the cards
_NEEDED = 1  # added to a row that the second loop reads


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
        for own in range(2):
            order = tables[board, starts[1 - own] :]
            cuts = tables[board, starts[own] + ORDER * counts[own] :]
            _merge(work[own, : counts[own]], work[1 - own, : counts[1 - own]], work[2], order, cuts)


@inner
def _merge(own: Ints, other: Ints, last: Ints, order: Shorts, cuts: Shorts) -> None:
    for card in range(_WHOLE + 1):
        last[card] = _NEEDED
    beaten = tied = rows = 0
    for at in range(len(other) + 1):
        entry = other[at] if at < len(other) else 1 << 60
        while beaten < len(own) and own[unsigned(beaten)] >> 32 <= entry >> 32:
            _cut(own[unsigned(beaten)], last, cuts)
            beaten += 1
        while tied < len(own) and own[unsigned(tied)] >> 32 < entry >> 32:
            _cut(own[unsigned(tied)], last, cuts[3:])
            tied += 1
        if at < len(other):
            for which in range(3):
                held = unsigned(entry >> 8 * (which - 1) & 0xFF if which else _WHOLE)
                old = last[held]
                rows += old & _NEEDED
                last[held] = rows * LANES if old & _NEEDED else old
                order[unsigned(ORDER * at + 2 * which)] = old & ~_NEEDED if which else entry >> 16 & 0xFFFF
                order[unsigned(ORDER * at + 2 * which + 1)] = last[held]


@inner
def _cut(entry: int, last: Ints, cuts: Shorts) -> None:
    for which in range(3):
        held = unsigned(entry >> 8 * (which - 1) & 0xFF if which else _WHOLE)
        cuts[unsigned(CUTS * (entry >> 16 & 0xFFFF) + which)] = last[held] & ~_NEEDED
        last[held] |= _NEEDED
