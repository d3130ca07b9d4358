"""CFR beside OpenSpiel's C++ solvers, and the tic-tac-toe solves.

python benchmarks/cfr.py

The programs take turns, since a shared machine's speed drifts.
"""

import statistics
import sys
from random import Random

import pyspiel
from timing import best_seconds, heading, machine, row, run_measured, seconds

import tankfold as tf
from tankfold.cfr.tictactoe import whole
from tankfold.cfr.tictactoe.board import TicTacToe
from tankfold.cfr.tictactoe.methods import random_endgame
from tankfold.cfr.tictactoe.positions import Positions

ROUNDS = 7


def beside(title, ours, our_count, theirs, their_count):
    def repeat():
        for _ in range(their_count):
            theirs()

    ours.run(1)
    pairs = [
        (seconds(lambda: ours.run(our_count)) / our_count, seconds(repeat) / their_count)
        for _ in range(ROUNDS)
    ]
    own, peer = (statistics.median(times) for times in zip(*pairs, strict=True))
    row(
        title,
        f"{1e6 * own:,.1f} us",
        f"{1e6 * peer:,.0f} us",
        f"{statistics.median(b / a for a, b in pairs):.0f}x",
    )


def main():
    machine()
    heading("An iteration", "Tankfold", "OpenSpiel", "Ratio")
    for name in ("leduc_poker", "liars_dice(dice_sides=5)"):
        game = pyspiel.load_game(name)
        ours = tf.solve_game(game, iterations=0)
        beside(f"CFR+, {name}", ours, 500, pyspiel.CFRPlusSolver(game).evaluate_and_update_policy, 10)
        ours = tf.solve_game(game, algorithm="mccfr", iterations=0, seed=1, prune=False)
        beside(f"MCCFR, {name}", ours, 20_000, pyspiel.ExternalSamplingMCCFRSolver(game).run_iteration, 2000)

    heading("Tic-tac-toe", "Time", "Memory")
    fifty = best_seconds(lambda: whole.iterative(Positions(TicTacToe()).tree, 50))
    row("Experiment 1: the positions and 50 iterations", f"{1000 * fifty:.0f} ms", "")
    for title, board in [("4 x 4", "4"), ("5 x 5, 12 empty cells", random_endgame(5, 12, Random(0)).board)]:
        time, megabytes, _ = run_measured(
            [sys.executable, "-m", "tankfold", "tictactoe", "solve", "--", board]
        )
        row(f"{title}, the whole command", f"{time:.1f} s", f"{megabytes:.0f} MB")


if __name__ == "__main__":
    main()
