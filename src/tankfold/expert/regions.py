"""In which spots a condition can hold, for finding the rules that never do.

The values of each quantity are cut into cells at every bound that a rule names, and a region has a bit for
each cell. A region may be too large but is never too small, so what it rules out is surely impossible.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cache
from math import inf, isfinite, nextafter
from typing import NamedTuple

import numpy as np

from tankfold.cards.combos import COMBOS
from tankfold.expert.graph import Graph, Node, Test
from tankfold.expert.quantities import BY_KEY, Quantity, key
from tankfold.expert.situation import BIG_BLIND

Axis = Quantity | None  # None is the hole cards
Box = dict[Axis, int]  # an axis that is missing is not limited

_MOST_BOUNDS = 2000  # of one quantity; each makes every region larger
_ALL_HANDS = (1 << len(COMBOS)) - 1
_STREET, _PLAYERS, _POSITION = BY_KEY["street"], BY_KEY["players"], BY_KEY["position"]
_RAISERS, _RAISER_POSITION = BY_KEY["raisers"], BY_KEY[key("first raise position")]
_OF_CARDS = {
    BY_KEY["highercard"]: COMBOS[:, 0] // 4 + 2,
    BY_KEY["lowercard"]: COMBOS[:, 1] // 4 + 2,
    BY_KEY["suited"]: (COMBOS[:, 0] % 4 == COMBOS[:, 1] % 4).astype(int),
    None: np.zeros(len(COMBOS), int),
}


class Region(NamedTuple):
    box: Box | None  # None is nowhere
    is_exact: bool  # the condition holds everywhere in the box


ANYWHERE = Region({}, is_exact=False)


class Regions:
    def __init__(self, graph: Graph) -> None:
        bounds: dict[Quantity, set[float]] = defaultdict(set)
        for node in graph.nodes:
            if node.test and len(bounds[node.test.quantity]) < _MOST_BOUNDS:
                bounds[node.test.quantity] |= _ends(node.test)
        self._bounds = bounds
        self._points = {q: _points(q, bounds[q]) for q in BY_KEY.values()}
        self.of = [ANYWHERE] * len(graph.nodes)
        for members in graph.components():
            for at in members:
                region = self._region(graph.nodes[at])
                self.of[at] = region if len(members) == 1 else region._replace(is_exact=False)

    def whole(self, axis: Axis) -> int:
        """The highest bit of a quantity stands for its having no value."""
        return _ALL_HANDS if axis is None else (2 << len(self._points[axis])) - 1

    def both(self, regions: list[Region]) -> Region:
        box: Box = {}
        for region in regions:
            if region.box is None:
                return region
            for axis, bits in region.box.items():
                box[axis] = box.get(axis, bits) & bits
        is_possible = all(box.values()) and self._is_possible(box)
        return Region(box if is_possible else None, all(region.is_exact for region in regions))

    def _region(self, node: Node) -> Region:
        parts = [self.of[child] for child in node.children]
        if node.test:
            return self._tested(node.test)
        if node.kind == "hands":
            return Region({None: node.hands}, True)
        if node.kind in ("all", "rule"):
            return self.both(parts)
        if node.kind == "not":
            box, is_exact = parts[0]
            if box is None or not is_exact or len(box) > 1:
                return ANYWHERE
            return Region({axis: self.whole(axis) & ~bits for axis, bits in box.items()} or None, True)
        return ANYWHERE if node.kind == "unknown" else _either(parts)

    def _tested(self, test: Test) -> Region:
        quantity, low, high, outside, other = test
        if quantity in _OF_CARDS and other in _OF_CARDS:
            return Region({None: _hands(test)}, True)
        if other or not _ends(test) <= self._bounds[quantity]:
            return ANYWHERE
        bits = self._between(quantity, low, high)
        box: Box = {quantity: self._between(quantity, -inf, inf) & ~bits if outside else bits}
        if quantity.after_flop:
            box[_STREET] = self._between(_STREET, 1, inf)
        if quantity is _RAISER_POSITION:
            box[_RAISERS] = self._between(_RAISERS, 1, inf)
        return Region(box, True)

    def _between(self, quantity: Quantity, low: float, high: float) -> int:
        first, end = bisect_left(self._points[quantity], low), bisect_right(self._points[quantity], high)
        return (1 << end) - (1 << first) if end > first else 0

    def _is_possible(self, box: Box) -> bool:
        """A seat needs a table large enough to have it. A missing small blind saves one player."""
        if _PLAYERS not in box or _POSITION not in box:
            return True
        most_players, latest = (self._largest(quantity, box[quantity]) for quantity in (_PLAYERS, _POSITION))
        return latest >= BIG_BLIND - most_players + (most_players == 2)

    def _largest(self, quantity: Quantity, bits: int) -> float:
        return self._points[quantity][(bits & self.whole(quantity) >> 1).bit_length() - 1]


def _ends(test: Test) -> set[float]:
    return set(filter(isfinite, (test.low, test.high)))


def _either(regions: list[Region]) -> Region:
    boxes = [region.box for region in regions if region.box is not None]
    if not boxes:
        return Region(None, True)
    hull = dict(boxes[0])
    for box in boxes[1:]:
        hull = {axis: bits | box[axis] for axis, bits in hull.items() if axis in box}
    on_one_axis = len({axis for box in boxes for axis in box}) <= 1
    return Region(hull, all(region.is_exact for region in regions) and (on_one_axis or len(boxes) == 1))


def _points(quantity: Quantity, bounds: set[float]) -> list[float]:
    """A value in each cell."""
    if quantity.whole and quantity.high < inf:
        return list(range(int(quantity.low), int(quantity.high) + 1))
    if quantity.whole:
        near = {round(bound) + step for bound in bounds for step in (-1, 0, 1)}
        return sorted(point for point in {quantity.low, *near} if point >= quantity.low)
    points = {nextafter(bound, side) for bound in bounds for side in (-inf, bound, inf)}
    return sorted(point for point in {quantity.low, *points} if quantity.low <= point <= quantity.high)


@cache
def _hands(test: Test) -> int:
    values = _OF_CARDS[test.quantity] - _OF_CARDS[test.other]
    holds = ((test.low <= values) & (values <= test.high)) != test.outside
    return int.from_bytes(np.packbits(holds, bitorder="little").tobytes(), "little")
