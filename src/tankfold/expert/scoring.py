"""How often a strategy agrees with labelled spots: the paper's table 4."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tankfold.base.clock import Stopwatch
from tankfold.expert.labelled import Label, Labelled
from tankfold.expert.strategy import Strategy
from tankfold.game.action import Action
from tankfold.game.spot import Spot


class Score(NamedTuple):
    """Each pair is how many were right, and of how many."""

    strategy: str
    rules: int
    correct: tuple[int, int]
    raises: tuple[int, int]
    calls: tuple[int, int]
    folds: tuple[int, int]
    milliseconds: float  # for a spot, with the reading of its image
    wrong: list[tuple[Labelled, str]]


def score(strategy: Strategy, spots: Sequence[Labelled]) -> Score:
    watch = Stopwatch()
    actions = [strategy.decide(one.spot).action for one in spots]
    seconds = watch.seconds + sum(one.seconds for one in spots)
    asked, right, wrong = Counter[str](), Counter[str](), []
    for one, action in zip(spots, actions, strict=True):
        label, said = _as_played(one.label, one.spot), _said(action, one.spot)
        asked[label] += 1
        right[label] += said == label
        wrong += [(one, action.kind if action else said)] * (said != label)
    raises, calls, folds = ((right[label], asked[label]) for label in ("raise", "call", "fold"))
    correct = right.total(), len(spots)
    milliseconds = 1000 * seconds / len(spots)
    return Score(strategy.name, strategy.graph.rules, correct, raises, calls, folds, milliseconds, wrong)


def _said(action: Action | None, spot: Spot) -> str:
    if action is None:
        return "no advice"
    return _as_played("raise" if action.is_aggressive else "call" if action.to else "fold", spot)


def _as_played(label: Label, spot: Spot) -> Label:
    """A check counts with the folds, and a call with the raises where it is all that one can put in."""
    if label != "call":
        return label
    return "fold" if not spot.to_call else "call" if spot.max_to else "raise"
