"""Whether the chances of winning come true, on matches that the predictor has not seen."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.learn.outcomes.matches import ROUNDS, Course
from tankfold.learn.outcomes.predictor import Predictor
from tankfold.store.figures import Interval, share

_BINS = 10


class Bin(NamedTuple):
    predicted: float
    observed: float
    matches: int
    interval: Interval  # of the observed share


class RoundScore(NamedTuple):
    """A Brier score is the mean square of the chance less the result: the lower, the better."""

    brier: float
    base_brier: float  # of always giving the history's share of wins against so many opponents
    paper_brier: float  # of the paper's figure, cut down to 1
    calibration_error: float  # the mean distance between a bin's chance and its share of wins
    bins: list[Bin]


class Calibration(NamedTuple):
    matches: int
    rounds: list[RoundScore]

    def mean(self, name: str) -> float:
        return float(np.mean([getattr(one, name) for one in self.rounds]))


def calibrate(own: Mapping[Course, int], unseen: Mapping[Course, int]) -> Calibration:
    if not unseen:
        raise InputError(
            "these hands have no showdown with known cards that the history does not hold already"
        )
    predictors = {count: Predictor(count, own) for count in {course.opponents for course in unseen}}
    return Calibration(sum(unseen.values()), [_score(predictors, unseen, round) for round in range(ROUNDS)])


def _score(predictors: dict[int, Predictor], unseen: Mapping[Course, int], round: int) -> RoundScore:
    cells = Counter[tuple[int, int, bool]]()
    for course, count in unseen.items():
        cells[course.opponents, int(course.ranks[round]), course.won] += count
    rows = [
        (count, won, one.predict(round, rank).win, one.base_rate, min(1, one.as_in_paper(round, rank).win))
        for (opponents, rank, won), count in cells.items()
        for one in [predictors[opponents]]
    ]
    counts, results, chances, *others = np.array(rows).T
    places = np.minimum(_BINS - 1, chances * _BINS).astype(int)
    sums = (np.bincount(places, counts * values).tolist() for values in (1, chances, results))
    bins = [
        Bin(predicted / count, won / count, int(count), share(int(won), int(count)).interval)
        for count, predicted, won in zip(*sums, strict=True)
        if count
    ]
    ours, base, papers = (
        float(np.average((one - results) ** 2, weights=counts)) for one in (chances, *others)
    )
    error = sum(one.matches * abs(one.predicted - one.observed) for one in bins) / counts.sum()
    return RoundScore(ours, base, papers, float(error), bins)
