"""The solver's advice for each hand, kept on disk so that a review can be stopped and run again.

An entry's name covers the hand, the charts, any model of ranges and Tankfold's own code, so no other release
ever reads it. The folder may be deleted at any time.
"""

import contextlib
import os
from pathlib import Path

from tankfold.base.disposable import Disposable
from tankfold.bots.duel import Duel
from tankfold.bots.solver import Solved
from tankfold.solve.charts import Charts
from tankfold.study.advice_json import advice_from, fields_of

VERSION = 1


class SolvedCache:
    def __init__(self, charts: Charts) -> None:
        self._files, self._charts = Disposable("solved", ".txt", "Solved hands are not kept"), charts.digest

    def get(self, duel: Duel, level: int) -> Solved | None:
        """What was solved for this level or a higher one. A damaged entry counts as missing."""
        path = self._path(duel)
        entry = self._files.read(path)
        if entry is None or entry["level"] < level:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return {int(moves): advice_from(fields) for moves, fields in entry["advice"].items()}

    def put(self, duel: Duel, level: int, solved: Solved) -> None:
        advice = {moves: fields_of(advice) for moves, advice in solved.items()}
        self._files.write(self._path(duel), {"version": VERSION, "level": level, "advice": advice})

    def _path(self, duel: Duel) -> Path:
        model = duel.model.digest if duel.model else duel.unused_model
        return self._files.path(f"{self._charts} {model} {duel.spot} {duel.legs[-1].turns[-1].played}")
