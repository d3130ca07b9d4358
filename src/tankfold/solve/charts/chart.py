"""One chart: where it applies, and how often each starting hand raises and calls there."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF
from tankfold.cards.ranges import Range
from tankfold.formats.text import Line
from tankfold.solve.charts.situations import Situation

Grid = NDArray[np.float64]  # a number for each of the 169 starting hands

_SHORT = 15  # big blinds
_ROUNDING = 0.015  # by how much the weights of a hand may add up to more than 1


class Strategy(NamedTuple):
    raises: Grid
    calls: Grid

    @property
    def plays(self) -> Grid:
        return np.minimum(1, self.raises + self.calls)


@dataclass(frozen=True, kw_only=True)
class Chart:
    file: str
    line: int
    heads_up: bool
    positions: frozenset[int]
    situation: Situation
    all_in: bool
    raisers: frozenset[int | None]
    depth: float
    antes: bool | None  # None is with or without
    bundled: bool
    texts: dict[str, list[Line]] = field(default_factory=dict, compare=False, repr=False)  # by action

    @property
    def breadth(self) -> int:
        """How many cases it covers. Of two charts for a case, the narrower counts."""
        return len(self.positions) * len(self.raisers) * (2 if self.antes is None else 1)

    @property
    def terms(self) -> str:
        return f"{'heads-up, ' * self.heads_up}{self.depth:g} bb{', antes' if self.antes else ''}"

    def is_too_deep_for(self, depth: float) -> bool:
        """A chart serves down to 60% of its depth, or to 80% where the stacks are short already."""
        return depth < (0.8 if self.depth <= _SHORT else 0.6) * self.depth

    @cached_property
    def strategy(self) -> Strategy:
        """Read on first use. Two threads may both read it, with the same result."""
        raises, calls = self._grid("raise"), self._grid("call")
        total = raises + calls
        if total.max() > 1 + _ROUNDING:
            hand = int(total.argmax())
            raise InputError(
                f"{self.file}, line {self.line}: {CLASS_NAMES[hand]} raises {raises[hand]:.0%} and calls "
                f"{calls[hand]:.0%} of the time in this chart, which is more than 100%"
            )
        strategy = Strategy(raises / np.maximum(1, total), calls / np.maximum(1, total))
        for grid in strategy:
            grid.flags.writeable = False
        return strategy

    def _grid(self, action: str) -> Grid:
        lines = [line for line in self.texts.get(action, []) if line[1].lower() not in ("", "none")]
        if not lines:
            return np.zeros(len(CLASS_NAMES))
        try:
            return _parse(" ".join(text for _, text in lines))
        except InputError as error:
            number = next((at for at, text in lines if _fault(text) == str(error)), lines[0][0])
            raise InputError(f"{self.file}, line {number}: {error}") from None


def _parse(text: str) -> Grid:
    hands = Range.parse(text)
    grid = hands.grid().round(9)
    if (uneven := np.abs(hands.weights - grid[CLASS_OF]) > 1e-6).any():
        name = CLASS_NAMES[CLASS_OF[uneven.argmax()]]
        raise InputError(f"a chart treats all suits alike; for some of {name}, write a weight: {name}:0.5")
    return grid


def _fault(text: str) -> str:
    try:
        _parse(text)
    except InputError as error:
        return str(error)
    return ""
