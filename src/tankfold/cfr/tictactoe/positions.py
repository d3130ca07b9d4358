"""Every position that can follow from a board, found a whole layer at a time.

A position is a code with a bit for each mark on the cells that were empty at the start: X's low, O's high.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.cfr.infosets import InfoSet
from tankfold.cfr.protocol import TooLargeError
from tankfold.cfr.tictactoe.board import EMPTY, MARKS, TicTacToe, lines_of
from tankfold.cfr.tree import Arrays, Tree

MAX_POSITIONS = 4_000_000
PLAIN_UP_TO = 12  # empty cells; with more, positions that are turns or mirrors of each other are one

Codes = NDArray[np.uint32]
Boards = NDArray[np.int8]  # by position and cell: 0 is empty, 1 is X and 2 is O

_HALF = 16
_PAYOFFS = np.array([[0.0, 1, -1], [0, -1, 1]])  # of a draw, and of a win by each
_SIGNS = EMPTY + MARKS


def as_array(board: str) -> Boards:
    return np.array([[_SIGNS.index(sign) for sign in board]], np.int8)


class Positions:
    """The open positions are the tree's nodes, and a node's edges are its empty cells in order."""

    def __init__(self, game: TicTacToe, *, symmetric: bool | None = None) -> None:
        self._board, self._size = game.board, game.size
        self._free = [cell for cell, sign in enumerate(game.board) if sign == EMPTY]
        if (mover := game.player(game.board)) is None:
            result = {1.0: "X has won", -1.0: "O has won"}.get(game.payoff(game.board), "it is a draw")
            raise InputError(f"the game on this board is over: {result}")
        self._mover, count = mover, len(self._free)
        self._turns = self._symmetries(count > PLAIN_UP_TO if symmetric is None else symmetric)
        bound = sum(comb(count, made) * comb(made, made // 2) for made in range(count + 1))
        if count > _HALF or bound > MAX_POSITIONS * len(self._turns):
            raise TooLargeError(
                f"{count} empty cells are too many to enumerate; the limit is {_HALF - 1}, or {_HALF} on a "
                "symmetric board"
            )
        bits = np.arange(1 << count)[:, None] >> np.arange(count) & 1
        self._tables = [(bits << np.array(turn)).sum(1).astype(np.uint32) for turn in self._turns]
        self.legal = 0  # positions, with those that end the game and each turn or mirror of one
        self._layers: list[Codes] = []
        self.tree = self._build()

    def _symmetries(self, wanted: bool) -> list[list[int]]:
        """Those that leave the start as it is, each as where it takes the free cells. The first is none."""
        grid, found = np.arange(self._size**2).reshape(self._size, -1), []
        for turned in (np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)):
            if all(self._board[to] == sign for to, sign in zip(turned, self._board, strict=True)):
                found.append([self._free.index(turned[cell]) for cell in self._free])
        return found if wanted else found[:1]

    def _images(self, codes: Codes) -> list[Codes]:
        crosses, noughts = codes & (1 << _HALF) - 1, codes >> _HALF
        return [table[crosses] | table[noughts] << _HALF for table in self._tables]

    def _wins(self, mover: int) -> NDArray[np.bool_]:
        """For each set of free cells, whether the mover has a whole line with it."""
        held, wins = np.arange(1 << len(self._free)), np.zeros(1 << len(self._free), bool)
        for line in lines_of(self._size):
            if all(self._board[cell] != MARKS[1 - mover] for cell in line):
                needed = sum(1 << self._free.index(cell) for cell in line if cell in self._free)
                wins |= held & needed == needed
        return wins

    def _build(self) -> Tree:
        count, wins = len(self._free), (self._wins(0), self._wins(1))
        codes, self.legal = np.zeros(1, np.uint32), 1
        edges: list[NDArray[np.int32]] = []
        while len(codes):
            mover, cells = (self._mover + len(edges)) % 2, np.arange(count, dtype=np.uint32)
            self._layers.append(codes)
            is_empty = ~(codes | codes >> _HALF)[:, None] >> cells & 1 == 1
            after = (codes[:, None] | 1 << cells + _HALF * mover)[is_empty].astype(np.uint32)
            reached, targets = np.unique(np.minimum.reduce(self._images(after)), return_inverse=True)
            fixed = sum(image == reached for image in self._images(reached))
            self.legal += int(np.sum(len(self._turns) // fixed))
            is_won = wins[mover][reached >> _HALF * mover & (1 << _HALF) - 1]
            is_open = ~is_won & (len(self._layers) < count)
            edges.append(
                np.where(is_open, np.cumsum(is_open) - 1, ~(is_won * (1 + mover))).astype(np.int32)[targets]
            )
            codes = reached[is_open]
        return self._tree(edges)

    def _tree(self, edges: list[NDArray[np.int32]]) -> Tree:
        """The last layer comes first. An edge is a place in the next layer, or the complement of an end."""
        sizes = [len(layer) for layer in self._layers]
        self._starts = [sum(sizes[made + 1 :]) for made in range(len(sizes) + 1)]
        self._codes = np.concatenate(self._layers[::-1])
        made = np.repeat(np.arange(len(sizes)), sizes)[::-1]
        owner = ((self._mover + made) % 2).astype(np.int8)
        first = np.concatenate([[0], np.cumsum(len(self._free) - made)]).astype(np.uint32)
        children = [
            np.where(to < 0, len(made) + ~to, self._starts[at + 1] + to) for at, to in enumerate(edges)
        ]
        child = np.concatenate(children[::-1]).astype(np.uint32)
        arrays = Arrays(
            owner, first, first[:-1], child, _PAYOFFS, first, owner, np.full(len(made), -1, np.int32)
        )
        return Tree(arrays, np.zeros(0), merges=True, depth=len(sizes), describe=self._describe)

    def boards(self, nodes: slice = slice(None)) -> Boards:
        codes, cells = self._codes[nodes, None], np.arange(len(self._free), dtype=np.uint32)
        boards = np.repeat(as_array(self._board), len(codes), axis=0)
        boards[:, self._free] = (codes >> cells & 1) + 2 * (codes >> cells + _HALF & 1)
        return boards

    def _describe(self, node: int) -> InfoSet:
        code, signs = int(self._codes[node]), list(self._board)
        for at, cell in enumerate(self._free):
            signs[cell] = _SIGNS[(code >> at & 1) + 2 * (code >> at + _HALF & 1)]
        cells = tuple(cell for cell, sign in enumerate(signs, 1) if sign == EMPTY)
        return InfoSet(int(self.tree.arrays.owner[node]), "".join(signs), cells)

    def slots_of(self, board: str) -> list[int]:
        """The slot of each empty cell of an open position."""
        signs = [board[cell] for cell in self._free]
        code = sum(1 << at + _HALF * MARKS.index(sign) for at, sign in enumerate(signs) if sign != EMPTY)
        images = [int(image[0]) for image in self._images(np.array([code], np.uint32))]
        turn, made = self._turns[images.index(min(images))], code.bit_count()
        node = self._starts[made] + int(np.searchsorted(self._layers[made], min(images)))
        cells = [turn[at] for at, sign in enumerate(signs) if sign == EMPTY]
        return [int(self.tree.arrays.first[node]) + sorted(cells).index(cell) for cell in cells]
