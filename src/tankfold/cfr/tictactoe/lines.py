"""The methods that look only at rows, columns and diagonals: 8 assistants on 3 x 3, and 12 on 5 x 5.

The paper does not define an assistant's game. Here it is one line and the number of empty cells elsewhere.
The players take turns to mark a cell of the line or to move elsewhere. All lines share one training.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.cfr import passes
from tankfold.cfr.passes import Rule
from tankfold.cfr.protocol import Checked
from tankfold.cfr.tictactoe.board import lines_of
from tankfold.cfr.tictactoe.positions import Boards
from tankfold.cfr.walking import walk

MAX_SIZE = 7

Mixes = NDArray[np.float64]  # by position and cell
State = tuple[tuple[int, ...], int]

_ELSEWHERE = -1
_TIE = 1e-9


class _LineGame:
    def __init__(self, size: int) -> None:
        self._size = size

    def start(self) -> State:
        return (0,) * self._size, self._size**2 - self._size

    def player(self, state: State) -> int | None:
        line, elsewhere = state
        return (self._size**2 - line.count(0) - elsewhere) % 2 if 0 in line else None

    def actions(self, state: State) -> list[int]:
        return [cell for cell, mark in enumerate(state[0]) if not mark] + [_ELSEWHERE] * bool(state[1])

    def play(self, state: State, cell: int) -> State:
        line, elsewhere = state
        if cell == _ELSEWHERE:
            return line, elsewhere - 1
        return (*line[:cell], 1 + (self.player(state) or 0), *line[cell + 1 :]), elsewhere

    def payoff(self, state: State) -> float:
        return (2 not in state[0]) - (1 not in state[0])


class Assistants:
    def __init__(self, size: int, iterations: int) -> None:
        if size > MAX_SIZE:
            raise InputError(f"the line methods take boards of up to {MAX_SIZE} x {MAX_SIZE}")
        tree, self._lines, self._iterations = (
            walk(Checked(_LineGame(size))),
            np.array(lines_of(size)),
            iterations,
        )
        tables, self._digits = passes.new_tables(tree), 3 ** np.arange(size)
        passes.iterate(tree.arrays, tables, Rule(alternates=False, weighs_reach=False), 0, iterations)
        values = passes.values_of(tree, tables.current, 0)
        # By the line's code, the empty cells elsewhere, and the action; the last is the move elsewhere.
        self._regrets, self._worth = np.zeros((2, 3**size, size * size, size + 1))
        numbers = np.searchsorted(tree.arrays.set_first, tree.arrays.slot)
        for number, slot, (start, end) in zip(
            numbers, tree.arrays.slot, pairwise(tree.arrays.first), strict=True
        ):
            player, view, actions = tree.describe(number)
            assert isinstance(view, tuple)
            place = self._digits @ view[0], view[1], list(actions)
            self._regrets[place] = tables.regrets[slot : slot + len(actions)]
            self._worth[place] = (1 - 2 * player) * values[tree.arrays.child[start:end]]

    def _looked_up(self, table: Mixes, boards: Boards, line: NDArray[np.int64]) -> Mixes:
        elsewhere = (boards == 0).sum(1) - (boards[:, line] == 0).sum(1)
        return np.asarray(table[boards[:, line] @ self._digits, elsewhere])

    def divide(self, boards: Boards) -> Mixes:
        """Experiment 2: the cells with the highest regret, summed over their lines."""
        total = np.zeros(boards.shape)
        for line in self._lines:
            total[:, line] += self._looked_up(self._regrets, boards, line)[:, :-1]
        total[boards != 0] = -np.inf
        return _normalised(total >= total.max(1, keepdims=True) - _TIE)

    def pseudo(self, boards: Boards) -> Mixes:
        """Experiment 3: each line matches regrets over its cells now, and the one worth most plays."""
        worth, best, mixes = self._worst_case(boards), np.full(len(boards), -np.inf), np.zeros(boards.shape)
        for line in self._lines:
            mix = _matched(worth[:, line], boards[:, line] == 0, self._iterations)
            value = np.where(mix.any(1), (mix * worth[:, line]).sum(1), -np.inf)
            mixes[value > best + _TIE] = 0
            mixes[:, line] += mix * (value >= best - _TIE)[:, None]
            best = np.maximum(best, value)
        return _normalised(mixes)

    def _worst_case(self, boards: Boards) -> Mixes:
        """What each move is worth in the line where it is worth least; or 1 if it wins at once."""
        least, wins = np.ones(boards.shape), np.zeros(boards.shape, bool)
        for line in self._lines:
            own = self._looked_up(self._worth, boards, line)
            worth = np.repeat(own[:, -1:], boards.shape[1], axis=1)
            worth[:, line] = own[:, :-1]
            wins[:, line] |= (own[:, :-1] == 1) & ((boards[:, line] == 0).sum(1) == 1)[:, None]
            least = np.minimum(least, worth)
        return np.where(wins, 1.0, least)


def _matched(worth: Mixes, is_empty: NDArray[np.bool_], iterations: int) -> Mixes:
    regrets, mix = np.zeros(worth.shape), _normalised(is_empty)
    for _ in range(iterations):
        regrets += (worth - (mix * worth).sum(1, keepdims=True)) * is_empty
        positive = np.where(regrets > _TIE, regrets, 0.0)
        last, mix = mix, _normalised(np.where(positive.any(1, keepdims=True), positive, is_empty))
        if np.allclose(last, mix, rtol=0, atol=_TIE):
            break
    return mix


def _normalised(weights: Mixes | NDArray[np.bool_]) -> Mixes:
    return np.asarray(weights / np.maximum(weights.sum(1, keepdims=True), _TIE))
