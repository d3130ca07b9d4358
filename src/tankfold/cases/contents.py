"""Counts of what a base holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Ints
from tankfold.cases.case import Cases
from tankfold.game.action import STREETS


class Row(NamedTuple):
    name: str
    cases: int
    fold: float
    check_or_call: float
    bet_or_raise: float


def by_street(cases: Cases) -> list[Row]:
    return _rows(STREETS, cases["context"].astype(np.int64) // 2, cases)


def by_player(cases: Cases) -> list[Row]:
    """The player with the most cases first."""
    names, numbers = np.unique(cases["player"], return_inverse=True)
    rows = _rows([name.decode(errors="replace") for name in names.tolist()], numbers, cases)
    return sorted(rows, key=lambda row: -row.cases)


def _rows(names: Sequence[str], numbers: Ints, cases: Cases) -> list[Row]:
    counts = np.bincount(3 * numbers + cases["action"], minlength=3 * len(names)).reshape(-1, 3).tolist()
    return [
        Row(name, sum(row), *(count / sum(row) for count in row))
        for name, row in zip(names, counts, strict=True)
        if any(row)
    ]
