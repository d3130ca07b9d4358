"""The ways to play by name, and the paper's experiments on them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from tankfold.base.clock import Stopwatch
from tankfold.base.errors import InputError, quote
from tankfold.cfr.tictactoe import whole
from tankfold.cfr.tictactoe.board import EMPTY, TicTacToe
from tankfold.cfr.tictactoe.judging import Minimax
from tankfold.cfr.tictactoe.lines import Assistants
from tankfold.cfr.tictactoe.positions import Positions, as_array
from tankfold.cfr.tree import Tree

METHODS = {
    "recursive": "Recursive baseline",
    "weighted": "1: iterative, with reach weights",
    "iterative": "1: iterative, without",
    "divide": "2: divide and conquer",
    "pseudo": "3: pseudo divide and conquer",
}
EXACT = "exact"
MAX_ITERATIONS = 100_000
MAX_RECURSIVE_CELLS = 9  # empty ones; each more multiplies the orders of moves by ten

_ON_THE_TREE: dict[str, Callable[[Tree, int], whole.Strategy]] = {
    "recursive": whole.recursive,
    "weighted": partial(whole.iterative, weighs_reach=True),
    "iterative": whole.iterative,
    EXACT: lambda tree, _: whole.until_perfect(tree, Minimax(tree))[0],
}
_ON_LINES = {"divide": Assistants.divide, "pseudo": Assistants.pseudo}

Player = Callable[[str], dict[int, float]]  # from a board to how likely each empty cell is


class Result(NamedTuple):
    method: str
    seconds: float  # to train, and to have a move for every position
    positions: int
    optimal: int
    critical: int
    beaten: int  # from how many of the starts


def _check(method: str, game: TicTacToe, iterations: int) -> None:
    if method not in (*METHODS, EXACT):
        raise InputError(f"unknown method {quote(method)}; there are {', '.join([*METHODS, EXACT])}")
    if not 1 <= iterations <= MAX_ITERATIONS:
        raise InputError(f"the iterations are from 1 to {MAX_ITERATIONS:,}, not {iterations:,}")
    if method == "recursive" and game.board.count(EMPTY) > MAX_RECURSIVE_CELLS:
        raise InputError(f"the recursive method takes at most {MAX_RECURSIVE_CELLS} empty cells")


def trained(method: str, game: TicTacToe, iterations: int) -> Player:
    _check(method, game, iterations)
    if method in _ON_LINES:
        mixes = partial(_ON_LINES[method], Assistants(game.size, iterations))
        return lambda board: {
            cell: float(mixes(as_array(board))[0, cell - 1]) for cell in game.actions(board)
        }
    positions = Positions(game)
    strategy = _ON_THE_TREE[method](positions.tree, iterations)
    return lambda board: dict(
        zip(game.actions(board), strategy[positions.slots_of(board)].tolist(), strict=True)
    )


def experiments(games: Sequence[TicTacToe], methods: Sequence[str], iterations: int) -> Iterator[Result]:
    """Each method against exact play, in every position that follows from these starts of one size."""
    for method in methods:
        for game in games:
            _check(method, game, iterations)
    starts = [(positions, Minimax(positions.tree)) for positions in map(Positions, games)]
    for method in methods:
        watch = Stopwatch()
        if method in _ON_LINES:
            mixes = partial(_ON_LINES[method], Assistants(games[0].size, iterations))
            strategies = [mixes(boards)[boards == 0] for boards in (start.boards() for start, _ in starts)]
        else:
            strategies = [_ON_THE_TREE[method](start.tree, iterations) for start, _ in starts]
        seconds = watch.seconds
        qualities = [minimax.quality(own) for (_, minimax), own in zip(starts, strategies, strict=True)]
        yield Result(method, seconds, *map(sum, zip(*qualities, strict=True)))


def random_endgame(size: int, empty: int, rng: Random) -> TicTacToe:
    """From random play, with a line that can still be won."""
    start = TicTacToe.parse(str(size))
    if not 1 <= empty <= size * size:
        raise InputError(f"a board of {size} x {size} has 1 to {size * size} empty cells, not {empty}")
    for _ in range(10_000):
        board = start.board
        while board.count(EMPTY) > empty and start.player(board) is not None:
            board = start.play(board, rng.choice(start.actions(board)))
        if start.player(board) is not None and any(start.payoff(board.replace(EMPTY, mark)) for mark in "XO"):
            return TicTacToe(board)
    raise InputError(f"random play on {size} x {size} leaves no line open with only {empty} empty cells")
