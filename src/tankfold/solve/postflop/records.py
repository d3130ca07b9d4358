"""The tables that the kernels read.

Each player's decisions are in sequence form: a *row* belongs to one of their actions, or to the start of a
round, and holds either their reach or their value after it. An *ending* is a node where the betting closes,
with the fold beside it if there is one. A *chunk* is a run of rounds whose rows are numbered together.
Fields that end in `_at` are places in the heap.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Ints, Singles

Records = NDArray[Any]
Record = Any
Numbers = NDArray[np.int32]

LEARN, BEST_REPLY, AVERAGE = range(3)  # what a pass does
DESCEND, ASCEND, RIVERS = range(3)  # what a task does
NONE = -1


def _record(whole: str, real: str = "") -> np.dtype[Any]:
    fields = [(name, "i8") for name in whole.split()] + [(name, "f4") for name in real.split()]
    return np.dtype(fields, align=True)


NODE = _record("parent first count")  # rows
# A hand's value at `own` is per_beaten times the reach at `other` that it beats, plus per_tied times that
# which it beats or ties, plus to_own times the mass. That is the reach, among hands that it does not block,
# of from_other * `other` + from_fold * `other_fold`. Its value at `own_fold` is to_fold times the mass.
# On rivers in lanes, the tie with the very same hand goes with that hand's mass: per_tied is either added to
# its from_other, as tied_down, or to its to_own, as tied_up.
ENDING = _record(
    "own own_fold other other_fold",
    "from_other from_fold to_own to_fold per_beaten per_tied tied_down tied_up",
)
# `source` is the row on the street before that leads here; `number` is the round's place on its street.
ROUND = _record("root edge edges node last_node ending last_ending source number")
CHUNK = _record("round last_round edge edges ending endings")  # a round's edges and endings count from these

# By board and player, for streets before the river, and for a river at the root.
BOARD = _record(
    "chunk regrets_at sums_at reach_at live_at above_at result_at below_at below mirrors mirror "
    "ranking locks",
    "twins chance",
)
# By player: sixteen river boards, and each run of them that follows one turn.
GROUP = _record("chunk regrets sums live_at run last_run locks")
RUN = _record("above_at result_at lanes_at twins_at")

TASK = _record("kind place part after")  # it may start when `after` tasks of its pass are done
PASS = _record("player mode dither", "keep_gains keep_losses weight evening")


class Game(NamedTuple):
    heap: Singles
    counts: Ints  # of each player's hands
    hands: Numbers  # by player and hand: two cards, and its place among the other's hands or their count
    nodes: Records
    endings: Records
    rounds: Records
    chunks: Records
    boards: Records
    groups: Records
    runs: Records
    rankings: NDArray[np.uint16]
    numbers: Ints  # where lanes' rankings start, mirrors of hands, and for each node its lock's place or NONE
