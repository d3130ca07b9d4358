"""The chances that counts of matches give: corrected, and as the paper has them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats
from tankfold.cards.preflop import MAX_OPPONENTS
from tankfold.learn.outcomes.history import simulated
from tankfold.learn.outcomes.matches import RANKS, ROUNDS, Course

PRIOR_MATCHES = 30  # for a rank in a round, the simulated history counts as this many of the user's own

_LOST, _WON = range(2)


class Next(NamedTuple):
    rank: int
    chance: float  # of having it in the next round
    win: float  # the chance to win, having come to it


class Prediction(NamedTuple):
    round: int
    rank: int
    win: float
    following: tuple[Next, ...]  # none in the last round
    own_matches: int  # of the user's history, with this rank in this round


class Predictor:
    """For a number of opponents. `own` are the user's matches."""

    def __init__(self, opponents: int, own: Mapping[Course, int]) -> None:
        if not 1 <= opponents <= MAX_OPPONENTS:
            raise InputError(f"the predictor takes 1 to {MAX_OPPONENTS} opponents, not {opponents}")
        self.opponents = opponents
        self._simulated, self._own = _counts(simulated(), opponents), _counts(own, opponents)
        self._both = self._simulated + self._own

    @property
    def base_rate(self) -> float:
        """The chance to win, knowing no card: by the user's matches, once there are some."""
        counts = (
            self._own[0].sum((0, 1))
            + PRIOR_MATCHES * self._simulated[0].sum((0, 1)) / self._simulated[0].sum()
        )
        return float(counts[_WON] / counts.sum())

    def predict(self, round: int, rank: int) -> Prediction:
        """P(win | c) is the sum over the next ranks x of P(x | c) P(win | c, x)."""
        prior = self._simulated[round, rank].copy()
        last = self._simulated[-1].sum(1) + 0.5
        # Each move that was seen gets one more match, won as often as that rank wins in the end.
        is_possible = (prior.sum(1) > 0) | (np.arange(len(RANKS)) == rank)
        prior += is_possible[:, None] * last / last.sum(1, keepdims=True)
        counts = self._own[round, rank] + PRIOR_MATCHES * prior / prior.sum()
        following = [
            Next(following, float(pair.sum() / counts.sum()), float(pair[_WON] / pair.sum()))
            for following, pair in enumerate(counts)
            if pair.sum()
        ]
        win = sum(one.chance * one.win for one in following)
        own = int(self._own[round, rank].sum())
        return Prediction(round, rank, win, tuple(following) * (round < ROUNDS - 1), own)

    def as_in_paper(self, round: int, rank: int) -> Prediction:
        """Every count is divided by all matches, and the terms are added, so `win` is no probability."""
        total, wins = self._both[0].sum(), self._both[-1, :, :, _WON].sum(1)
        following = [
            Next(following, float(count / total), float(wins[following] / total))
            for following, count in enumerate(self._both[round, rank].sum(1))
            if count and round < ROUNDS - 1
        ]
        win = sum(one.chance + one.win for one in following) if following else float(wins[rank] / total)
        return Prediction(round, rank, win, tuple(following), int(self._own[round, rank].sum()))


def _counts(history: Mapping[Course, int], opponents: int) -> Floats:
    """By round, rank, next rank and result. After the last round a rank stays."""
    counts = np.zeros((ROUNDS, len(RANKS), len(RANKS), 2))
    for course, count in history.items():
        if course.opponents == opponents:
            ranks = [*map(int, course.ranks), int(course.ranks[-1])]
            for round in range(ROUNDS):
                counts[round, ranks[round], ranks[round + 1], int(course.won)] += count
    return counts
