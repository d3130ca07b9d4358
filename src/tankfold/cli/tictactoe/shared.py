"""What the tic-tac-toe commands share."""

from collections.abc import Mapping
from math import isqrt
from typing import Annotated

from typer import Argument, Option

Board = Annotated[
    str, Argument(metavar="[SIZE|BOARD]", help="Like 4, or X../.O./... with . for an empty cell.")
]
Iterations = Annotated[int, Option(metavar="N", help="Of training.")]


def drawn(board: str, notes: Mapping[int, str]) -> str:
    """The board, with a note in each empty cell."""
    cells = [notes.get(cell, "." if sign == "-" else sign) for cell, sign in enumerate(board, 1)]
    size, width = isqrt(len(board)), max(map(len, cells))
    rows = (
        " | ".join(cell.center(width) for cell in cells[at : at + size]) for at in range(0, len(board), size)
    )
    return f"\n{'-+-'.join(['-' * width] * size)}\n".join(rows)
