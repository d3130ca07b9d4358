"""How often the cases predict what was played."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from tankfold.base.jit import Ints
from tankfold.cases.case import CALL, FOLD, SHOWN
from tankfold.cases.exposure import exposed_seats
from tankfold.cases.learning import decisions, keys_of, kind_of, known_seats
from tankfold.cases.reasoner import consult
from tankfold.cases.recall import CaseBase
from tankfold.game.action import STREETS
from tankfold.game.hand import Hand
from tankfold.game.table import Table

COLUMNS = ("decisions", "agreed", "passive", "doubted", "abstained")


@dataclass(slots=True)
class Score:
    counts: Ints = field(default_factory=lambda: np.zeros((len(STREETS), len(COLUMNS)), np.int64))
    learnt: int = 0  # decisions that are in the base themselves
    shown: int = 0  # decisions of players whose cards are known only because they were shown

    def total(self, column: str, streets: slice = slice(None)) -> int:
        return int(self.counts[streets, COLUMNS.index(column)].sum())

    def share(self, column: str, streets: slice = slice(None)) -> float | None:
        decided = self.total("decisions", streets)
        return self.total(column, streets) / decided if decided else None


def score(hands: Iterable[Hand], base: CaseBase, players: Collection[str] = ()) -> Score:
    """An abstention is a miss. `passive` counts what always checking or folding would get right."""
    result, keys = Score(), list[int]()
    for hand, exposed in exposed_seats(hands):
        made = list(decisions(hand, known_seats(hand, players), Table(hand.setup)))
        keys += keys_of(hand, made)
        result.shown += sum(one.spot.seat in exposed for one in made)
        for _, spot, action in made:
            answer, played = consult(spot, base), kind_of(action)
            agreed = answer is not None and np.argmax(answer.verdict.mix) == played
            doubted = answer is not None and (answer.source.pool == SHOWN or not answer.source.is_near)
            passive = played == (FOLD if spot.to_call else CALL)
            result.counts[spot.street] += (1, agreed, passive, doubted, answer is None)
    result.learnt = int(np.isin(np.array(keys, np.uint64), base.cases["key"]).sum())
    return result
