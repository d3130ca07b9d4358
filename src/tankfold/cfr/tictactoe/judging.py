"""Exact minimax on tic-tac-toe's positions, and how a strategy measures up to it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.cfr.tree import Tree

Flags = NDArray[np.bool_]

_PLAYED = 1e-9  # a smaller probability is rounding


class Quality(NamedTuple):
    positions: int
    optimal: int  # those in which every move that it may play keeps the minimax value
    critical: int  # those that have a wrong move at all
    can_be_beaten: bool  # from the start, as X or as O, some play ends worse for it than the minimax value


class Minimax:
    def __init__(self, tree: Tree) -> None:
        self._arrays = arrays = tree.arrays
        self._first = arrays.first.astype(np.int64)
        self._layers = [0, *(np.flatnonzero(np.diff(arrays.owner)) + 1), len(arrays.owner)]
        values = self._backed_up()
        self.value = int(values[len(arrays.owner) - 1])  # for X
        self.outcomes = values[arrays.child]  # of each move, for X
        self.is_optimal: Flags = self.outcomes == np.repeat(values[: len(arrays.owner)], np.diff(self._first))

    def _backed_up(self, player: int = -1, played: Flags | None = None) -> NDArray[np.int8]:
        """X's value of each position. With `played`, this player makes the worst of those moves."""
        arrays, first = self._arrays, self._first
        values = np.concatenate([np.zeros(len(arrays.owner)), arrays.payoffs[0]]).astype(np.int8)
        for start, end in pairwise(self._layers):
            edges, mover = slice(first[start], first[end]), arrays.owner[start]
            after = values[arrays.child[edges]].reshape(end - start, -1)
            sign = 1 if mover == 0 else -1
            if mover == player and played is not None:
                values[start:end] = sign * np.where(played[edges].reshape(after.shape), sign * after, 1).min(
                    1
                )
            else:
                values[start:end] = sign * (sign * after).max(1)
        return values

    def errors(self, strategy: NDArray[np.float64]) -> int:
        """The positions in which the strategy may play a wrong move."""
        return int(np.logical_or.reduceat((strategy > _PLAYED) & ~self.is_optimal, self._first[:-1]).sum())

    def quality(self, strategy: NDArray[np.float64]) -> Quality:
        positions, played = len(self._arrays.owner), strategy > _PLAYED
        worst = [self._backed_up(player, played)[positions - 1] for player in (0, 1)]
        critical = self.errors(np.ones(len(strategy)))
        return Quality(positions, positions - self.errors(strategy), critical, worst != [self.value] * 2)
