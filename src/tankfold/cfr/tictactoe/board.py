"""The game on an n x n board, where a whole row, column or diagonal wins. A state is its cells as text."""

import re
from functools import cache
from math import isqrt
from typing import Self

from tankfold.base.errors import InputError, quote

EMPTY, MARKS = "-", "XO"
MAX_SIZE = 20

_AS_TYPED = str.maketrans("xo0\u00d7\u03bf._?\u2013\u2014", "XOOXO-----")


@cache
def lines_of(size: int) -> tuple[tuple[int, ...], ...]:
    """The rows, the columns and the two diagonals."""
    cells = range(size * size)
    rows = [cells[row * size : (row + 1) * size] for row in range(size)]
    diagonals = [cells[:: size + 1], cells[size - 1 : -1 : size - 1]]
    return tuple(map(tuple, [*rows, *(cells[column::size] for column in range(size)), *diagonals]))


def whole_lines(board: str, mark: str) -> list[tuple[int, ...]]:
    return [line for line in lines_of(isqrt(len(board))) if all(board[cell] == mark for cell in line)]


class TicTacToe:
    """X moves first. An action is a cell, from 1 along the rows."""

    def __init__(self, board: str = EMPTY * 9) -> None:
        self.board, self.size = board, isqrt(len(board))

    @classmethod
    def parse(cls, text: str) -> Self:
        """From a size like `4` or `4x4`, or a board like `X-- -O- ---`."""
        if found := re.fullmatch(r"([1-9][0-9]{0,8})(?:x\1)?", text.strip().lower()):
            return cls(EMPTY * _checked_size(int(found[1])) ** 2)
        board = re.sub(r"[\s/|,;\"']", "", text).translate(_AS_TYPED)
        if odd := re.search("[^XO-]", board):
            raise InputError(
                f"{quote(odd[0])} is no cell; write X, O and - for an empty one, like X--/-O-/---"
            )
        if isqrt(len(board)) ** 2 != len(board):
            raise InputError(f"a board has 9, 16, 25 or another square number of cells, not {len(board)}")
        size = _checked_size(isqrt(len(board)))
        rows = [re.sub(r"[\s|,\"']", "", row) for row in re.split("[/;]", text)]
        if uneven := [row for row in rows if len(row) % size]:
            raise InputError(
                f"a row of this board has {size} cells, and {quote(uneven[0])} has {len(uneven[0])}"
            )
        _check_possible(board)
        return cls(board)

    def start(self) -> str:
        return self.board

    def player(self, board: str) -> int | None:
        return None if EMPTY not in board or self.payoff(board) else board.count("X") - board.count("O")

    def actions(self, board: str) -> list[int]:
        return [cell for cell, mark in enumerate(board, 1) if mark == EMPTY]

    def play(self, board: str, cell: int) -> str:
        return board[: cell - 1] + MARKS[board.count("X") - board.count("O")] + board[cell:]

    def payoff(self, board: str) -> float:
        return bool(whole_lines(board, "X")) - bool(whole_lines(board, "O"))


def _checked_size(size: int) -> int:
    if not 2 <= size <= MAX_SIZE:
        raise InputError(f"a board is 2 to {MAX_SIZE} cells wide, not {size}")
    return size


def _check_possible(board: str) -> None:
    crosses, noughts = map(board.count, MARKS)
    if crosses - noughts not in (0, 1):
        raise InputError(
            f"impossible board: it has {crosses} X and {noughts} O, but X starts, "
            "and so has as many as O or one more"
        )
    won = {mark: lines for mark in MARKS if (lines := whole_lines(board, mark))}
    if len(won) == 2:
        raise InputError("impossible board: both X and O have a whole line")
    for mark, lines in won.items():
        if (mark == "X") != (crosses > noughts):
            raise InputError(f"impossible board: a move was made after {mark} had won")
        if not set(lines[0]).intersection(*lines):
            raise InputError(f"impossible board: {mark} has whole lines that no one move could have finished")
