"""Bots that raise an exception or act illegally."""

from dataclasses import dataclass, field
from operator import index
from typing import Any, NamedTuple

from tankfold.base.errors import IllegalActionError, InputError, quote
from tankfold.base.user_code import text_of
from tankfold.game.action import Action
from tankfold.game.spot import Spot

MOST_KEPT = 5  # for each bot


class Fault(NamedTuple):
    player: int  # among the bots given, from 0
    bot: str
    hand: str
    reason: str
    spot: str  # as text that `Spot.parse` reads; empty for a fault after the hand

    def __str__(self) -> str:
        return f"{self.bot} in hand {self.hand} {self.reason}" + (f"\n  at: {self.spot}" if self.spot else "")


@dataclass(slots=True)
class Faults:
    is_strict: bool = False
    counts: dict[int, int] = field(default_factory=dict)  # by player
    first: list[Fault] = field(default_factory=list)

    def count(self, player: int) -> bool:
        """Count one, and say whether its details are wanted."""
        self.counts[player] = self.counts.get(player, 0) + 1
        return self.counts[player] <= MOST_KEPT

    def keep(self, fault: Fault, cause: BaseException) -> None:
        if self.is_strict:
            raise InputError(str(fault)) from cause
        self.first.append(fault)

    def __add__(self, later: "Faults") -> "Faults":
        counts = {p: self.counts.get(p, 0) + later.counts.get(p, 0) for p in self.counts | later.counts}
        first: list[Fault] = []
        for fault in self.first + later.first:
            first += [fault] * (sum(kept.player == fault.player for kept in first) < MOST_KEPT)
        return Faults(self.is_strict, counts, first)


def wrong_with(action: Any, spot: Spot) -> str:
    """The reason of a fault, for what a bot returned and the table refused."""
    table = spot.table()
    try:
        kind, to = action
        table.act(Action(kind, index(to)))
    except IllegalActionError as error:
        return f"acted illegally: {error}"
    except (TypeError, ValueError):
        shown = quote(action) if isinstance(action, str) else quote(text_of(action, repr))[1:-1]
        return f"returned {shown}, which is no action like spot.check_or_call()"
    return f"acted illegally: {table.legal()}"
