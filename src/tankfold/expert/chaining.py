"""Backward chaining over the graph as arrays, with a stack of its own and each result kept for the spot.

Facts that need each other in a cycle are settled together, once all that they need from outside is known.
They are then true only as far as that proves them, which is what forward chaining finds.
"""

from itertools import accumulate, chain
from math import nan

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Floats, Ints, inner, kernel
from tankfold.cards.combos import COMBOS, combo_index
from tankfold.expert.graph import Graph
from tankfold.expert.quantities import Quantity
from tankfold.expert.situation import Situation
from tankfold.game.spot import Spot

Bytes = NDArray[np.uint8]

UNTRIED, FALSE, TRUE = range(3)
_INSIDE, _OUTSIDE, _HANDS, _NOT, _ALL, _ANY, _EACH, _CYCLE = range(8)
_CODES = {"hands": _HANDS, "not": _NOT, "all": _ALL, "rule": _ALL, "any": _ANY, "fact": _ANY, "unknown": _ANY}
# A node's row: its code; where its children start and end; a test's two quantities, or a range's row in
# `bits`, or a cycle's members; the node that settles its cycle; where its parents in that start and end.
_CODE, _FIRST, _END, _LEFT, _RIGHT, _LEADER, _UP, _UP_END = range(8)
_RANGE_BYTES = (len(COMBOS) + 7) // 8


class Network:
    """The arrays of a graph. It is not changed by use, so threads can share it."""

    def __init__(self, graph: Graph, cycles: list[list[int]]) -> None:
        tests = [node.test for node in graph.nodes if node.test]
        self.quantities = list(dict.fromkeys(q for t in tests for q in (t.quantity, t.other) if q))
        self._links: list[int] = []
        self._rows: list[list[int]] = []
        ranges: dict[int, int] = {0: 0}
        slots: dict[Quantity | None, int] = {q: at for at, q in enumerate([*self.quantities, None])}
        for node in graph.nodes:
            if test := node.test:
                self._add(_OUTSIDE if test.outside else _INSIDE, [], slots[test.quantity], slots[test.other])
            else:
                self._add(_CODES[node.kind], node.children, ranges.setdefault(node.hands, len(ranges)))
        needs = [graph.nodes[rule].children for rule in graph.actions]
        self.goal = self._add(_ANY, list(graph.actions))
        self.everything = self._add(_EACH, list(dict.fromkeys(chain(*needs))))
        for members in cycles:
            self._add_cycle(graph, members)
        self.rows, self.links = np.array(self._rows, np.int64), np.array(self._links, np.int64)
        self.bounds = np.array([(n.test.low, n.test.high) if n.test else (0, 0) for n in graph.nodes], float)
        self.bounds = self.bounds.reshape(-1, 2)
        packed = bytearray(b"".join(bits.to_bytes(_RANGE_BYTES, "little") for bits in ranges))
        self.bits = np.frombuffer(packed, np.uint8).reshape(-1, _RANGE_BYTES)
        self.needs = np.array([*chain(*needs)], np.int64)  # of all action rules, one after another
        self.need_starts = np.array([0, *accumulate(map(len, needs))], np.int64)
        del self._rows, self._links

    def _span(self, nodes: list[int]) -> list[int]:
        self._links += nodes
        return [len(self._links) - len(nodes), len(self._links)]

    def _add(self, code: int, children: list[int], left: int = 0, right: int = 0) -> int:
        self._rows.append([code, *self._span(children), left, right, -1, 0, 0])
        return len(self._rows) - 1

    def _add_cycle(self, graph: Graph, members: list[int]) -> None:
        parents: dict[int, list[int]] = {member: [] for member in members}
        outside = []
        for member in members:
            for child in graph.nodes[member].children:
                if child in parents:
                    parents[child].append(member)
                else:
                    outside.append(child)
        leader = self._add(_CYCLE, outside, *self._span(members))
        for member in members:
            self._rows[member][_LEADER:] = [leader, *self._span(parents[member])]


class Inquiry:
    """What has been found out about one spot."""

    def __init__(self, network: Network, spot: Spot) -> None:
        now, size = Situation(spot), len(network.rows)
        measured = [nan if (value := q.measure(now)) is None else value for q in network.quantities]
        self._values = np.array([*measured, 0.0], float)
        self._network, self._combo = network, combo_index(*spot.hole)
        self.truth = np.zeros(size, np.uint8)
        self._work = np.empty((3, size), np.int64)

    def holds(self, node: int) -> bool:
        if self.truth[node] == UNTRIED:
            net = self._network
            arrays = net.rows, net.links, net.bounds, net.bits
            _prove(node, *arrays, self._values, self._combo, self.truth, self._work)
        return bool(self.truth[node] == TRUE)

    def proved_by(self, node: int) -> int:
        """The child that made a true OR true. Following these never leads in a circle."""
        return int(self._work[0, node])

    def value(self, quantity: Quantity) -> float:
        return float(self._values[self._network.quantities.index(quantity)])


@kernel
def _prove(
    goal: int,
    rows: Ints,
    links: Ints,
    bounds: Floats,
    bits: Bytes,
    values: Floats,
    combo: int,
    truth: Bytes,
    work: Ints,
) -> None:
    cause, stack, cursor = work[0], work[1], work[2]
    depth = 0
    stack[0] = goal if rows[goal, _LEADER] < 0 else rows[goal, _LEADER]
    cursor[stack[0]] = rows[stack[0], _FIRST]
    while depth >= 0:
        node = stack[depth]
        code, at, end = rows[node, _CODE], cursor[node], rows[node, _END]
        decisive = FALSE if code == _ALL else TRUE if code == _ANY else UNTRIED
        while at < end and truth[links[at]] != UNTRIED and truth[links[at]] != decisive:
            at += 1
        if at < end and truth[links[at]] == UNTRIED:
            cursor[node], child = at, links[at]
            depth += 1
            stack[depth] = child = child if rows[child, _LEADER] < 0 else rows[child, _LEADER]
            cursor[child] = rows[child, _FIRST]
            continue
        if code <= _OUTSIDE:
            value = values[rows[node, _LEFT]] - values[rows[node, _RIGHT]]
            is_inside = bounds[node, 0] <= value <= bounds[node, 1]
            holds = value == value and is_inside == (code == _INSIDE)
        elif code == _HANDS:
            holds = bits[rows[node, _LEFT], combo >> 3] >> (combo & 7) & 1 == 1
        elif code == _NOT:
            holds = truth[links[end - 1]] == FALSE
        else:
            holds = (at < end) == (code == _ANY)
            cause[node] = links[at] if at < end else -1
        truth[node] = TRUE if holds else FALSE
        if code == _CYCLE:
            _settle(node, rows, links, truth, cause, stack[depth:], cursor)
        depth -= 1


@inner
def _settle(
    leader: int, rows: Ints, links: Ints, truth: Bytes, cause: Ints, queue: Ints, missing: Ints
) -> None:
    """A cycle has only ANDs and ORs. Each counts down the children that it lacks."""
    count = 0
    for at in range(rows[leader, _LEFT], rows[leader, _RIGHT]):
        node = links[at]
        missing[node] = rows[node, _END] - rows[node, _FIRST] if rows[node, _CODE] == _ALL else 1
        for link in range(rows[node, _FIRST], rows[node, _END]):
            if missing[node] and truth[links[link]] == TRUE:
                missing[node] -= 1
                cause[node] = links[link]
        truth[node] = FALSE
        if not missing[node]:
            queue[count] = node
            count += 1
    while count:
        count -= 1
        node = queue[count]
        truth[node] = TRUE
        for link in range(rows[node, _UP], rows[node, _UP_END]):
            parent = links[link]
            missing[parent] -= 1
            if not missing[parent]:
                cause[parent], queue[count] = node, parent
                count += 1
