"""Cutting sets of decisions into boxes that can each be played with one range.

It is a decision tree for each set, with 169 answers in a leaf. The trees grow best cut first, out of one
budget of leaves, so the rules go where they remove the most mistakes.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Floats, Ints, Singles
from tankfold.cards.combos import CLASS_SIZES

_CLEAR_GAIN = 0.05  # big blinds; a hand nearer than this to breaking even has less of a say
_LEAST_DECISIONS = 4  # in a box


class Examples(NamedTuple):
    """Decisions, a row for each."""

    values: Floats  # by quantity
    gains: Singles  # by starting hand
    weights: Floats
    steps: Sequence[float]  # a quantity is cut only at multiples of its step


class Box(NamedTuple):
    bounds: tuple[tuple[float, float], ...]  # by quantity: above the first, and at most the second
    hands: NDArray[np.bool_]


@dataclass(slots=True)
class _Node:
    bins: Ints  # the values in steps, rounded up
    votes: Singles  # for going in if positive
    bounds: tuple[tuple[float, float], ...]  # in steps
    parts: list["_Node"] = field(default_factory=list)


def fit(sets: Sequence[Examples], boxes: int) -> list[list[Box]]:
    """The boxes of each set, which cover all values. At most `boxes` in all, or one for each set."""
    roots = [_root(examples) for examples in sets]
    queue: list[tuple[float, int, int, int, _Node]] = []
    order = count()

    def offer(node: _Node) -> None:
        gain, quantity, at = max(_cuts(node), default=(0.0, 0, 0))
        if gain > 0:
            heapq.heappush(queue, (-gain, next(order), quantity, at, node))

    for root in roots:
        offer(root)
    for _ in range(boxes - len(roots)):
        if not queue:
            break
        _, _, quantity, at, node = heapq.heappop(queue)
        for part in _cut(node, quantity, at):
            offer(part)
    return [list(_boxes(root, examples.steps)) for root, examples in zip(roots, sets, strict=True)]


def _root(examples: Examples) -> _Node:
    bins = np.ceil(examples.values / examples.steps - 1e-9).astype(np.int64)
    votes = np.tanh(examples.gains / _CLEAR_GAIN) * examples.weights[:, None] * CLASS_SIZES
    return _Node(bins, votes.astype(np.float32), ((-inf, inf),) * len(examples.steps))


def _cuts(node: _Node) -> Iterator[tuple[float, int, int]]:
    """The best cut of each quantity: the votes that it wins over, the quantity, and the last bin below it."""
    for quantity, bins in enumerate(node.bins.T):
        order = np.argsort(bins, kind="stable")
        seen, starts = np.unique(bins[order], return_index=True)
        sums = np.add.reduceat(node.votes[order], starts, dtype=np.float64).cumsum(0)
        below, above = sums[:-1], sums[-1] - sums[:-1]
        gains = (np.minimum(abs(below), abs(above)) * (below * above < 0)).sum(1)
        gains[np.minimum(starts[1:], len(bins) - starts[1:]) < _LEAST_DECISIONS] = 0
        if len(gains):
            best = int(gains.argmax())
            yield float(gains[best]), quantity, int(seen[best] + seen[best + 1] - 1) // 2


def _cut(node: _Node, quantity: int, at: int) -> list[_Node]:
    is_below = node.bins[:, quantity] <= at
    low, high = node.bounds[quantity]
    for rows, ends in ((is_below, (low, at)), (~is_below, (at, high))):
        bounds = (*node.bounds[:quantity], ends, *node.bounds[quantity + 1 :])
        node.parts.append(_Node(node.bins[rows], node.votes[rows], bounds))
    node.votes = np.empty(0, np.float32)  # the parts hold them now
    return node.parts


def _boxes(node: _Node, steps: Sequence[float]) -> Iterator[Box]:
    for part in node.parts:
        yield from _boxes(part, steps)
    if not node.parts:
        bounds = tuple(
            (low * step, high * step) for (low, high), step in zip(node.bounds, steps, strict=True)
        )
        yield Box(bounds, node.votes.sum(0, dtype=np.float64) > 0)
