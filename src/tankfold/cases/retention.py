"""Which cases to keep: each decision once, and in a full base, fewer of the commonest situations."""

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Ints
from tankfold.cases.case import Cases
from tankfold.cases.similarity import placed, weights
from tankfold.cases.situation import CONTEXTS

USUAL_LIMIT, MAX_LIMIT = 1_000_000, 10_000_000

_SIDES = (48, 48, *[20] * 6)  # of a cell in each context, as a distance
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def retained(cases: Cases, limit: int) -> NDArray[np.bool_]:
    """Every cell of like situations may keep the same number of cases: as many as the limit allows.

    Within a cell the hash decides, not the action or the result, so the cell's mix stays what it was. Of two
    cases of one decision the earlier stays, unless only the later is from the player's own log.
    """
    order = np.lexsort((cases["pool"], cases["key"]))
    rows = order[np.unique(cases["key"][order], return_index=True)[1]]
    if len(rows) > limit:
        rows = rows[np.argsort(_places(_cells(cases)[rows]), kind="stable")[:limit]]
    kept = np.zeros(len(cases), np.bool_)
    kept[rows] = True
    return kept


def _cells(cases: Cases) -> NDArray[np.uint64]:
    cells = cases["pool"].astype(np.uint64) * CONTEXTS + cases["context"]
    for context in range(CONTEXTS):
        rows = np.flatnonzero(cases["context"] == context)
        hashes = cells[rows]
        for column in (placed(cases["traits"][rows], weights(context)) // _SIDES[context]).T:
            hashes = hashes * _MIXER + column
        cells[rows] = hashes
    return np.asarray(cells, np.uint64)


def _places(cells: NDArray[np.uint64]) -> Ints:
    """How many of the same cell come before each."""
    order, places = np.argsort(cells, kind="stable"), np.empty(len(cells), np.int64)
    places[order] = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    return places
