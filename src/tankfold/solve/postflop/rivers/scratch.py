"""A thread's working space for one chunk of river betting."""

from typing import NamedTuple

from tankfold.base.jit import inner
from tankfold.base.vector import LANES
from tankfold.solve.postflop.records import Record

SQUARE = LANES * LANES
BLOCK = 8  # hands that pass each node together; more would not stay in the fastest cache
AHEAD = 8  # hands; how early their regrets are sent for
START, SPARE = 0, LANES  # a hand's rows: the start of the round, one that is never read, then the edges
_FACTORS = 3

Job = tuple[int, int, int]  # group, chunk and player
Block = tuple[int, int]  # the first of its hands or slots, and their number
Place = tuple[Record, Record, Record]  # one player's group, chunk and round


class Parts(NamedTuple):
    """Where the parts start. The floats begin with a block of hands, which have a vector for each ending."""

    span: int  # of one hand's or card's vectors
    by_card: int
    by_slot: int
    factors: int  # by ending: per_beaten, per_tied and tied_down
    live: int  # by hand of the block
    sums: int
    slabs: int  # by square and board: for each hand a vector of sixteen endings
    slab: int
    zeros: int  # the rows of a hand that does not reach the round
    rows: int
    # The whole numbers begin with a cursor for each round. The lists that follow are `length` long.
    length: int
    block: int  # three numbers for each hand of the block
    others: int  # by slot: the opponent's hands that reach the chunk
    slots: int  # by hand of the opponent
    picks: int  # for each round, the slots that reach it and then their hands


def divide(edges: int, endings: int, hands: int) -> Parts:
    squares, slab, length = (endings + LANES - 1) // LANES, (hands + 1 | 1) * LANES, hands + 1 + AHEAD
    span = SQUARE * squares
    by_slot = (BLOCK + 52) * span
    factors = by_slot + (hands + 1) * span
    live = factors + _FACTORS * squares * LANES
    sums = live + BLOCK * LANES
    slabs = sums + 3 * slab
    zeros, others = slabs + squares * LANES * slab, LANES + 3 * BLOCK
    rows, slots, picks = zeros + (edges + 2) * LANES, others + length, others + 2 * length
    return Parts(
        span,
        BLOCK * span,
        by_slot,
        factors,
        live,
        sums,
        slabs,
        slab,
        zeros,
        rows,
        length,
        LANES,
        others,
        slots,
        picks,
    )


divide_in_kernel = inner(divide)


def scratch_sizes(edges: int, endings: int, hands: int) -> tuple[int, int]:
    """The floats and the whole numbers that a thread needs. A chunk has no more rounds than lanes."""
    parts = divide(edges, endings, hands)
    return parts.rows + BLOCK * (edges + 2) * LANES, parts.picks + 2 * LANES * parts.length


@inner
def row_at(chunk: Record, round_: Record, row: int) -> int:
    """Where one of the chunk's rows is among those of a hand in this round."""
    if row < chunk["edges"]:
        return int((row - round_["edge"] + 2) * LANES)
    return START if row == round_["root"] else SPARE
