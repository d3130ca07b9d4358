"""How much a model knows of hands that it has not seen, in bits over a random hand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import log2, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats
from tankfold.cards.card import Cards, Hole
from tankfold.cards.combos import COMBOS
from tankfold.game.action import STREETS
from tankfold.game.hand import Hand
from tankfold.game.state import FOLD, RAISE
from tankfold.learn.ranges.model import RangeModel, mark_of, weighted
from tankfold.learn.ranges.situations import Step, logged_steps

_FIRST, _FREE = "first", "free"


class Gain(NamedTuple):
    bits: float
    players: int
    error: float | None  # half the width of a 95% interval


class Score(NamedTuple):
    hands: int
    first: Gain  # after the first action, of those who called or raised with it
    with_checks: Gain  # the same, with the big blinds who checked
    streets: dict[str, Gain]  # after the street's last action, of those who acted on it and did not fold
    hidden: int  # players who entered the pot, but whose cards the logs do not give
    repeated: int  # hands that were also trained on, as far as the model knows


def score(model: RangeModel, hands: Iterable[Hand]) -> Score:
    gains: dict[str, list[float]] = defaultdict(list)
    count = hidden = repeated = 0
    for hand in hands:
        count += 1
        repeated += mark_of(hand) in model.marks
        lines: dict[int, list[Step]] = defaultdict(list)
        for step in logged_steps(hand):
            lines[step.seat].append(step)
        for seat, line in lines.items():
            if line[0].kind == FOLD or line[0].street:
                continue
            if hole := hand.players[seat].hole:
                for stage, bits in _gains(model, line, hole):
                    gains[stage].append(bits)
            else:
                hidden += _has_entered(line[0])
    if not gains[_FIRST]:
        raise InputError("the test hands show the cards of no player who entered the pot")
    streets = {street: _mean(gains[street]) for street in STREETS if gains[street]}
    return Score(count, _mean(gains[_FIRST]), _mean(gains[_FIRST] + gains[_FREE]), streets, hidden, repeated)


def _has_entered(first: Step) -> bool:
    return first.kind == RAISE or first.legal[FOLD]


def _gains(model: RangeModel, line: list[Step], hole: Hole) -> Iterator[tuple[str, float]]:
    """The true hand is looked at only to score what the model has already said of all hands."""
    logs = np.zeros(len(COMBOS))
    for step, following in zip(line, [*line[1:], None], strict=True):
        if step.kind == FOLD:
            return
        logs = logs + model.evidence(step)
        if step is line[0]:
            yield _FIRST if _has_entered(step) else _FREE, _bits(logs, step.board, hole)
        if following is None or following.street > step.street:
            yield STREETS[step.street], _bits(logs, step.board, hole)


def _bits(logs: Floats, board: Cards, hole: Hole) -> float:
    """The random hand holds no card of the board either, so ruling those out gains nothing."""
    hands = weighted(logs, board)
    return log2(hands[hole] / hands.weight * len(hands))


def _mean(bits: list[float]) -> Gain:
    return Gain(fmean(bits), len(bits), 1.96 * stdev(bits) / sqrt(len(bits)) if len(bits) > 1 else None)
