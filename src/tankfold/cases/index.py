"""Exact nearest neighbours among rows of bytes, by the sum of absolute differences: a k-d tree with boxes."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import int64

from tankfold.base.jit import Ints, as_instructions, inner, kernel
from tankfold.cards.batch import Bytes
from tankfold.cases.situation import WIDTH

_LEAF = 64
_SAMPLE = 256  # rows that choose the column to split on
_FAR = 256 * WIDTH


class Index:
    """Node n has the children 2n and 2n + 1, which halve its rows. Any number of threads may search it."""

    def __init__(self, points: Bytes) -> None:
        self._leaves = 1 << (max(len(points) - 1, 0) // _LEAF).bit_length()
        self._edges = np.arange(self._leaves + 1) * len(points) // self._leaves
        self._rows = np.arange(len(points))
        for level in range(self._leaves.bit_length() - 1):
            step = self._leaves >> level
            for first in range(0, self._leaves, step):
                self._split(points, self._edges[first], self._edges[first + step])
        self._points = np.ascontiguousarray(points[self._rows])
        self._low, self._high = self._boxes(np.minimum), self._boxes(np.maximum)

    def _split(self, points: Bytes, start: int, end: int) -> None:
        rows = self._rows[start:end]
        sample = points[rows[:: 1 + len(rows) // _SAMPLE]].astype(np.float32)
        column = np.abs(sample - sample.mean(axis=0)).sum(axis=0).argmax()
        rows[:] = rows[np.argsort(points[rows, column], kind="stable")]

    def _boxes(self, extreme: np.ufunc) -> Bytes:
        boxes, size = np.zeros((2 * self._leaves, WIDTH), np.uint8), self._leaves
        if len(self._points):
            boxes[size:] = extreme.reduceat(self._points, self._edges[:-1])
        while size := size // 2:
            boxes[size : 2 * size] = extreme(
                boxes[2 * size : 4 * size : 2], boxes[2 * size + 1 : 4 * size : 2]
            )
        return boxes

    def nearest(self, point: Bytes, count: int) -> tuple[Ints, Ints]:
        """The rows and their distances, the nearest first."""
        if point.shape != (WIDTH,) or point.dtype != np.uint8:
            raise ValueError(f"a point is {WIDTH} bytes")
        found = np.full((2, min(count, len(self._rows))), _FAR)
        if found.size:
            tree = self._points, self._low, self._high, self._edges
            _search(*tree, point.reshape(1, WIDTH).copy(), np.empty(64, np.int64), found)
        return self._rows[found[0]], found[1]


def _emit_excess(context: Any, code: Any, signature: Any, arguments: list[Any]) -> Any:
    """One vector operation, where Numba's loop over 32 bytes would take them one by one."""
    row, wide = ir.VectorType(ir.IntType(8), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)

    def load(at: int) -> Any:
        data = context.make_array(signature.args[at])(context, code, arguments[at]).data
        number = context.cast(code, arguments[at + 1], signature.args[at + 1], int64)
        return code.load(code.gep(code.bitcast(data, row.as_pointer()), [number]), align=1)

    low, high, point = load(0), load(2), load(4)
    raised = code.select(code.icmp_unsigned("<", point, low), low, point)
    inside = code.select(code.icmp_unsigned(">", raised, high), high, raised)
    gaps = code.sub(code.zext(inside, wide), code.zext(point, wide))
    gaps = code.select(code.icmp_signed("<", gaps, wide(None)), code.neg(gaps), gaps)
    add = code.module.declare_intrinsic(
        f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=ir.FunctionType(ir.IntType(32), [wide])
    )
    return code.zext(code.call(add, [gaps]), ir.IntType(64))


@as_instructions(int64, _emit_excess)
def _outside(low: Bytes, low_row: int, high: Bytes, high_row: int, points: Bytes, row: int) -> int:
    """The distance from a point to a box."""
    return int(np.abs(points[row].clip(low[low_row], high[high_row]).astype(int) - points[row]).sum())


@inner
def _insert(found: Ints, row: int, distance: int) -> None:
    at = found.shape[1] - 1
    while at and found[1, at - 1] > distance:
        found[0, at], found[1, at] = found[0, at - 1], found[1, at - 1]
        at -= 1
    found[0, at], found[1, at] = row, distance


@kernel
def _search(
    points: Bytes, low: Bytes, high: Bytes, edges: Ints, point: Bytes, stack: Ints, found: Ints
) -> None:
    leaves, last, worst = len(edges) - 1, found.shape[1] - 1, _FAR
    stack[0], size = 1, 1
    while size:
        size -= 1
        node = stack[size]
        if _outside(low, node, high, node, point, 0) >= worst:
            continue
        if node < leaves:
            left, right = 2 * node, 2 * node + 1
            swap = _outside(low, right, high, right, point, 0) < _outside(low, left, high, left, point, 0)
            stack[size], stack[size + 1], size = right - swap, left + swap, size + 2
            continue
        for row in range(edges[node - leaves], edges[node - leaves + 1]):
            distance = _outside(points, row, points, row, point, 0)
            if distance < worst:
                _insert(found, row, distance)
                worst = found[1, last]
