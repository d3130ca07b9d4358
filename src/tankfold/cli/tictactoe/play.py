"""`tankfold tictactoe play`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.cli.options import Json, Seed
from tankfold.cli.tictactoe.shared import Board, Iterations, drawn

if TYPE_CHECKING:
    from tankfold.cfr.tictactoe.board import TicTacToe
    from tankfold.cfr.tictactoe.methods import Player

_MAX_LINE = 100


def command(
    board: Board = "3",
    method: Annotated[
        str, Option(metavar="NAME", help="recursive, weighted, iterative, divide, pseudo or exact.")
    ] = "iterative",
    side: Annotated[str, Option("--as", metavar="X|O", help="Your mark. X starts.")] = "X",
    show: Annotated[bool, Option("--show", help="Show the strategy before each of its moves.")] = False,
    iterations: Iterations = 50,
    as_json: Json = False,
    seed: Seed = None,
) -> None:
    """Play against one of the methods. Type a cell, ? for the method's strategy in your place, or quit."""
    import sys
    from contextlib import redirect_stdout
    from random import Random

    from tankfold.base.errors import InputError, quote
    from tankfold.cfr.tictactoe.board import MARKS, TicTacToe
    from tankfold.cfr.tictactoe.methods import trained
    from tankfold.cli.output import print_json

    if side.upper() not in tuple(MARKS):
        raise InputError(f"--as takes X or O, not {quote(side)}")
    game, rng = TicTacToe.parse(board), Random(seed)
    player, now = trained(method.lower(), game, iterations), game.board
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        while (mover := game.player(now)) is not None:
            if MARKS[mover] == side.upper():
                if (cell := _asked(game, now, player)) is None:
                    break
            else:
                mix = player(now)
                cell = rng.choices(list(mix), list(mix.values()))[0]
                print(f"\n{_with_mix(now, mix)}\n" * show + f"{MARKS[mover]} plays {cell}.")
            now = game.play(now, cell)
        result = "unfinished" if mover is not None else ("draw", "X wins", "O wins")[int(game.payoff(now))]
        print(f"\n{drawn(now, {})}\n\n{result[0].upper()}{result[1:]}.")
    if as_json:
        print_json({"board": now, "result": result})


def _asked(game: "TicTacToe", board: str, player: "Player") -> int | None:
    from tankfold.cli.prompt import read_line

    cells = {str(cell): cell for cell in game.actions(board)}
    print(f"\n{drawn(board, {cell: name for name, cell in cells.items()})}\n")
    while (line := read_line("Your cell, ? or quit > ", _MAX_LINE)) is not None:
        word = line.strip().lower()
        if word in cells or word in ("q", "quit", "exit"):
            return cells.get(word)
        print(_with_mix(board, player(board)) if word == "?" else f"The empty cells are {', '.join(cells)}.")
    return None


def _with_mix(board: str, mix: dict[int, float]) -> str:
    return drawn(board, {cell: f"{chance:.0%}" for cell, chance in mix.items()})
