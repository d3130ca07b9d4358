"""`tankfold tictactoe solve`."""

from typing import Any

from tankfold.cli.options import Json
from tankfold.cli.tictactoe.shared import Board, drawn


def command(board: Board = "3", as_json: Json = False) -> None:
    """Solve every position that can follow from a board: 4 x 4, or an endgame of a larger one."""
    from tankfold.base.clock import Stopwatch
    from tankfold.cfr.tictactoe.board import MARKS, TicTacToe
    from tankfold.cfr.tictactoe.judging import Minimax
    from tankfold.cfr.tictactoe.positions import Positions
    from tankfold.cfr.tictactoe.whole import until_perfect
    from tankfold.cli.output import out, print_json

    game, watch = TicTacToe.parse(board), Stopwatch()
    positions = Positions(game)
    minimax = Minimax(positions.tree)
    strategy, iterations = until_perfect(positions.tree, minimax)
    mover, seconds = game.player(game.board) or 0, watch.seconds
    results = ("draw", "loss", "win") if mover else ("draw", "win", "loss")
    moves: list[dict[str, Any]] = [
        {"cell": cell, "result": results[minimax.outcomes[slot]], "probability": float(strategy[slot])}
        for cell, slot in zip(game.actions(game.board), positions.slots_of(game.board), strict=True)
    ]
    if as_json:
        counts = {"positions": positions.legal, "infosets": positions.tree.infosets, "iterations": iterations}
        print_json(
            {"value": minimax.value, "to_move": MARKS[mover], "moves": moves, **counts, "seconds": seconds}
        )
        return
    out.print(drawn(game.board, {move["cell"]: move["result"] for move in moves}), soft_wrap=True)
    result = ("a draw", "a win for X", "a win for O")[minimax.value]
    out.print(
        f"\nWith best play it is {result}. Each cell has the result for {MARKS[mover]} of moving there."
    )
    out.print(
        f"{positions.legal:,} positions, with {positions.tree.infosets:,} open ones to solve. After "
        f"{iterations:,} iterations and {seconds:.2f} s, the strategy plays only minimax moves in them all."
    )
