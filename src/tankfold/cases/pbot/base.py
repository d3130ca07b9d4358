"""The four case bases in memory, and recall."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable
from struct import Struct
from threading import Lock

from tankfold.cases.pbot.case import ACTIONS, Case, Situation
from tankfold.game.action import STREETS

RECALLED = 10
REACH = 0.25  # the largest difference of indexes that is recalled

_PACKED = Struct("qBBdBBddBdd")  # a quarter of the memory of a `Case`


class CaseBase:
    """Cases in order of their index. Threads may share it.

    Of equally near cases the newest are recalled, so only ten need be held for any one index.
    """

    def __init__(self) -> None:
        self.last = 0  # the highest number of a case
        self._indexes = [array("d") for _ in STREETS]
        self._cases: list[list[bytes]] = [[] for _ in STREETS]
        self._lock = Lock()

    def add(self, cases: Iterable[Case]) -> None:
        """Cases with equal indexes must come oldest first. Many are added quickest in order of index."""
        for number, situation, action, bet, outcome in cases:
            packed = _PACKED.pack(number, *situation, ACTIONS.index(action), bet, outcome)
            indexes, held, cind = (
                self._indexes[situation.street],
                self._cases[situation.street],
                situation.cind,
            )
            with self._lock:
                at = bisect_right(indexes, cind)
                if at >= RECALLED and indexes[at - RECALLED] == cind:
                    held[at - RECALLED : at] = [*held[at - RECALLED + 1 : at], packed]
                else:
                    indexes.insert(at, cind)
                    held.insert(at, packed)
                self.last = max(self.last, number)

    def recall(self, street: int, cind: float) -> list[tuple[float, Case]]:
        """The nearest cases first, each with its Delta: the query of table 4.3."""
        indexes, held = self._indexes[street], self._cases[street]
        with self._lock:
            at = bisect_right(indexes, cind)
            # Upwards the oldest of equal cases come first, so the last run of them is taken whole.
            window = slice(max(0, at - RECALLED), at + 2 * RECALLED)
            near = zip(indexes[window], held[window], strict=True)
        rows = [(abs(index - cind), _PACKED.unpack(packed)) for index, packed in near]
        rows.sort(key=lambda row: (row[0], -row[1][0]))
        return [
            (delta, Case(row[0], Situation(*row[1:8]), ACTIONS[row[8]], *row[9:]))
            for delta, row in rows[:RECALLED]
            if delta <= REACH
        ]
