"""Finding the cases most like a situation."""

from threading import Lock
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Ints
from tankfold.cases.case import CASE, NO_CASES, OWN, POOLS, Cases
from tankfold.cases.index import Index
from tankfold.cases.similarity import placed, weights
from tankfold.cases.situation import CONTEXTS, WIDTH, Situation

RECALLED = 40
_RECENT = 2000  # for each context


class Recalled(NamedTuple):
    cases: Cases  # the nearest first
    distances: Ints


NOTHING = Recalled(NO_CASES, np.zeros(0, np.int64))


class CaseBase:
    """Cases that do not change, which threads may share. A context is indexed on first use."""

    def __init__(self, cases: Cases, name: str) -> None:
        self.cases, self.name = cases, name
        self.sizes: list[int] = np.bincount(cases["pool"], minlength=len(POOLS)).tolist()
        self._indexes: dict[tuple[int, int], tuple[Ints, Index]] = {}
        self._lock = Lock()

    @property
    def is_taught(self) -> bool:
        return len(self.cases) > self.sizes[OWN]

    def recall(self, situation: Situation, pool: int) -> Recalled:
        if not self.sizes[pool]:
            return NOTHING
        context, traits = situation
        rows, index = self._indexes.get((pool, context)) or self._build(pool, context)
        found, distances = index.nearest(placed(traits, weights(context)), RECALLED)
        return Recalled(self.cases.take(rows[found]), distances)

    def _build(self, pool: int, context: int) -> tuple[Ints, Index]:
        with self._lock:
            if (pool, context) not in self._indexes:
                cases = self.cases
                rows = np.flatnonzero((cases["pool"] == pool) & (cases["context"] == context))
                # Which of equally near cases are recalled then does not depend on the order of learning.
                rows = rows[np.argsort(cases["key"][rows], kind="stable")]
                self._indexes[pool, context] = rows, Index(placed(cases["traits"][rows], weights(context)))
            return self._indexes[pool, context]


class Recent:
    """A bot's newest cases. They are few enough to need no index."""

    def __init__(self) -> None:
        self._cases = np.zeros((CONTEXTS, _RECENT), CASE)
        self._points = np.zeros((CONTEXTS, _RECENT, WIDTH), np.int16)
        self._added = [0] * CONTEXTS

    def add(self, cases: Cases) -> None:
        for case, context in zip(cases, cases["context"].tolist(), strict=True):
            place = context, self._added[context] % _RECENT
            self._cases[place], self._points[place] = case, placed(case["traits"], weights(context))
            self._added[context] += 1

    def recall(self, situation: Situation) -> Recalled:
        context, traits = situation
        gaps = self._points[context, : self._added[context]] - placed(traits, weights(context))
        distances = np.abs(gaps).sum(axis=1)
        found = np.argsort(distances, kind="stable")[:RECALLED]
        return Recalled(self._cases[context].take(found), distances[found])
