"""Solving a game by one of the algorithms, and what comes of it."""

import logging
from collections.abc import Callable, Iterator
from itertools import pairwise
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tankfold.base.clock import Stopwatch
from tankfold.base.errors import InputError, quote
from tankfold.base.splitmix import run_seed
from tankfold.cfr import passes, saving
from tankfold.cfr.exploring import Explorer, proportions
from tankfold.cfr.games import load_game
from tankfold.cfr.passes import Rule
from tankfold.cfr.probing import check_replays
from tankfold.cfr.protocol import Checked, Game, TooLargeError
from tankfold.cfr.sampling import sample
from tankfold.cfr.tictactoe.board import TicTacToe
from tankfold.cfr.tictactoe.positions import Positions
from tankfold.cfr.walking import walk

SAMPLING = "mccfr"
RULES = {
    "cfr": Rule(),
    "cfr+": Rule(negative=-np.inf, average=1.0),
    "linear": Rule(1.0, 1.0, 1.0),
    "dcfr": Rule(1.5, 0.0, 2.0),
}
ALGORITHMS = (*RULES, SAMPLING)
MAX_ITERATIONS = 10**12
USUAL_ITERATIONS = 1000

_USUAL_STATES = 300_000  # asked of a game too large to enumerate
_STEP_SECONDS = 0.1  # between chances to report progress and to stop
_log = logging.getLogger(__name__)


class Play(NamedTuple):
    """The strategy of one information set."""

    player: int
    view: str
    probabilities: dict[str, float]


class GameSolution:
    """The average strategy of the iterations so far. `run` adds more."""

    def __init__(self, game: Game, algorithm: str, seed: int, prunes: bool) -> None:
        self.algorithm, self.iterations, self._seed, self._prunes = algorithm, 0, seed, prunes
        self._explorer: Explorer | None = None
        self._measured: tuple[int, float, float | None, float] | None = None
        check_replays(checked := Checked(game))
        if checked.merges and type(game) is not TicTacToe:
            # A misspelt `view` gives another game, whose answer looks as good. Luck is often hidden.
            level = logging.WARNING if hasattr(game, "chances") else logging.INFO
            _log.log(level, "%s has no `view`, so each player sees the whole state.", type(game).__name__)
        try:
            self._tree = Positions(game).tree if type(game) is TicTacToe else walk(checked)
            self._tables = passes.new_tables(self._tree)
        except TooLargeError as error:
            if algorithm != SAMPLING:
                raise TooLargeError(f"{error}; try the sampling solver, --algorithm {SAMPLING}") from None
            self._explorer = Explorer(checked)

    @property
    def infosets(self) -> int:
        """Of a game too large to enumerate, those met so far."""
        return len(self._explorer.rows) if self._explorer else self._tree.infosets

    @property
    def value(self) -> float:
        """The first player's."""
        return self._measure()[1]

    @property
    def exploitability(self) -> float | None:
        """Half of what the players together could gain by best responses. None for a game too large."""
        return self._measure()[2]

    @property
    def error(self) -> float:
        """Half the width of the value's 95% interval, where the value is estimated."""
        return self._measure()[3]

    def _measure(self) -> tuple[int, float, float | None, float]:
        if self._measured and self._measured[0] == self.iterations:
            return self._measured
        if self._explorer:
            value, error = self._explorer.estimate(self._seed)
            self._measured = self.iterations, value, None, error
            return self._measured
        tree, players = self._tree, range(self._tree.players)
        average, root = passes.strategy_of(tree, self._tables.sums), len(tree.arrays.owner) - 1
        values = [float(passes.values_of(tree, average, player)[root]) for player in players]
        gain = sum(passes.best_response(tree, average, player) for player in players) - sum(values)
        self._measured = self.iterations, values[0], max(0.0, gain / 2), 0.0
        return self._measured

    def run(
        self, iterations: int | None = None, *, progress: Callable[[int, int], None] | None = None
    ) -> None:
        """By default 1,000; or fewer, where a game too large to enumerate would take minutes over them.

        `progress` gets the iterations done in all and the number at which it will stop, between steps.
        """
        end, step = self.iterations + check_iterations(iterations), 1
        enough = self._explorer.asked + _USUAL_STATES if self._explorer and iterations is None else np.inf
        while self.iterations < end and not (self._explorer and self._explorer.asked >= enough):
            watch, count = Stopwatch(), min(step, end - self.iterations)
            if self._explorer:
                self._explorer.iterate(self._seed, self.iterations + 1, prunes=self._prunes)
            elif self.algorithm == SAMPLING:
                sample(self._tree, self._tables, self._seed, self.iterations, count, prunes=self._prunes)
            else:
                passes.iterate(self._tree.arrays, self._tables, RULES[self.algorithm], self.iterations, count)
            self.iterations += count
            step *= 2 if watch.seconds < _STEP_SECONDS / 2 and not self._explorer else 1
            if progress:
                progress(self.iterations, end)

    def strategy(self) -> Iterator[Play]:
        if self._explorer:
            for (player, view, actions), (_, sums) in self._explorer.rows.items():
                yield Play(player, view, dict(zip(actions, proportions(sums), strict=True)))
            return
        average = passes.strategy_of(self._tree, self._tables.sums)
        for number, (start, end) in enumerate(pairwise(self._tree.arrays.set_first)):
            one = self._tree.describe(number)
            chances = zip(map(str, one.actions), average[start:end].tolist(), strict=True)
            yield Play(one.player, str(one.view), dict(chances))

    def save(self, path: str | Path) -> None:
        """All that `solve_game` needs to resume."""
        header = {"algorithm": self.algorithm, "iterations": self.iterations, "seed": self._seed}
        header |= {"prunes": self._prunes}
        if self._explorer:
            saving.write_rows(Path(path), header, self._explorer)
        else:
            saving.write_tables(Path(path), header, self._tree, self._tables)

    def _restore(self, saved: saving.Saved) -> None:
        self.iterations = saved.iterations
        if self._explorer:
            saved.fill_rows(self._explorer)
        else:
            saved.fill_tables(self._tree, self._tables)

    def __repr__(self) -> str:
        return f"<GameSolution of {self.infosets:,} information sets after {self.iterations:,} iterations>"


def solve_game(
    game: Any,
    *,
    algorithm: str | None = None,
    iterations: int | None = None,
    seed: int | None = None,
    prune: bool = True,
    resume: str | Path | None = None,
) -> GameSolution:
    """Solve a game, its class, or one named as for `tankfold cfr`. The algorithm is `cfr+` by default.

    `resume` is a saved solution, which keeps its algorithm, seed and pruning and gets `iterations` more.
    """
    algorithm = None if algorithm is None else str(algorithm).lower()
    if algorithm not in (None, *ALGORITHMS):
        raise InputError(f"unknown algorithm {quote(algorithm or '')}; there are {', '.join(ALGORITHMS)}")
    check_iterations(iterations)
    if resume is None:
        solution = GameSolution(load_game(game), algorithm or "cfr+", run_seed(seed), prune)
    else:
        saved = saving.Saved(Path(resume), ALGORITHMS)
        _check_same_settings(saved, resume, algorithm, seed, prune)
        solution = GameSolution(load_game(game), saved.algorithm, saved.seed, saved.prunes)
        solution._restore(saved)
    solution.run(iterations)
    return solution


def _check_same_settings(
    saved: saving.Saved, path: str | Path, algorithm: str | None, seed: int | None, prune: bool
) -> None:
    if algorithm not in (None, saved.algorithm):
        raise InputError(f"{path} was solved by {saved.algorithm}, and cannot go on by {algorithm}")
    if saved.algorithm == SAMPLING and seed not in (None, saved.seed):
        raise InputError(f"{path} was sampled with the seed {saved.seed}, and cannot go on with {seed}")
    if saved.algorithm == SAMPLING and saved.prunes and not prune:
        raise InputError(f"{path} was sampled with pruning, and cannot go on without")


def check_iterations(count: int | None) -> int:
    if count is None:
        return USUAL_ITERATIONS
    if not (isinstance(count, Integral) and 0 <= count <= MAX_ITERATIONS):
        raise InputError(f"the iterations are a whole number from 0 to {MAX_ITERATIONS:,}, not {count}")
    return int(count)
