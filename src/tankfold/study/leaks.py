"""Leaks: mistakes of one kind, made in one kind of spot, in players' words."""

from collections.abc import Iterable
from typing import NamedTuple

from tankfold.features.position import turn_after_flop
from tankfold.game.action import STREETS, Action
from tankfold.game.spot import Spot
from tankfold.study.grading import Decision
from tankfold.study.wording import unit_of

_DEPTHS = ((10, "10 big blinds or fewer"), (20, "10 to 20 big blinds"), (40, "20 to 40 big blinds"))


class Leak(NamedTuple):
    kind: str  # of spot
    tendency: str  # like "too tight"
    unit: str  # in words, like "USD in prize money"
    mistakes: list[Decision]  # the costliest first

    @property
    def loss(self) -> float:
        return sum(decision.loss or 0 for decision in self.mistakes)


def leaks(decisions: Iterable[Decision]) -> list[Leak]:
    """Unit by unit, prize money first, and within a unit the costliest first."""
    mistakes = [decision for decision in decisions if decision.verdict == "mistake"]
    groups: dict[tuple[str, str, str], list[Decision]] = {}
    for one in sorted(mistakes, key=lambda one: (one.unit != "prize", -(one.loss or 0))):
        key = kind_of_spot(one.spot), way_of_erring(one.played, one.best), unit_of(one)
        groups.setdefault(key, []).append(one)
    units = list(dict.fromkeys(unit for _, _, unit in groups))
    found = [Leak(*key, group) for key, group in groups.items()]
    return sorted(found, key=lambda leak: (units.index(leak.unit), -leak.loss))


def kind_of_spot(spot: Spot) -> str:
    """`Calling a shove with 10 big blinds or fewer`. It depends on neither the cards nor the action taken."""
    return _after_the_flop(spot) if spot.street else f"{_before_the_flop(spot)} with {_depth(spot)}"


def way_of_erring(played: Action, best: Action) -> str:
    if played.kind == "fold":
        return "too tight"
    if best.kind == "fold":
        return "too loose"
    if played.is_aggressive:
        return "wrong size" if best.is_aggressive else "too aggressive"
    return "too passive"


def _before_the_flop(spot: Spot) -> str:
    raises = [move for move in spot.moves if move.action.is_aggressive]
    if not raises:
        limped = any(move.action.kind == "call" for move in spot.moves)
        return "Playing against limpers" if limped else "Opening the pot"
    if _faces_all_in(spot):
        return "Calling a shove"
    return "Facing a raise" if len(raises) == 1 else "Facing a re-raise"


def _after_the_flop(spot: Spot) -> str:
    street = STREETS[spot.street]
    bets = sum(move.street == spot.street and move.action.is_aggressive for move in spot.moves)
    if bets:
        deed = "Calling a shove" if _faces_all_in(spot) else "Facing a bet" if bets == 1 else "Facing a raise"
        return f"{deed} on the {street}"
    last = max((spot.seat, *spot.opponents), key=lambda seat: turn_after_flop(spot.setup, seat))
    return f"Betting the {street} {'in' if last == spot.seat else 'out of'} position"


def _faces_all_in(spot: Spot) -> bool:
    """The last bet was all that its maker had, or all that this player has."""
    last = next(move for move in reversed(spot.moves) if move.action.is_aggressive)
    return last.all_in or spot.to_call >= spot.stacks[spot.seat]


def _depth(spot: Spot) -> str:
    """Against a shove that nobody has called, the stack that counts is the smaller of the two."""
    stack, raisers = spot.effective_stack, [move.seat for move in spot.moves if move.action.is_aggressive]
    if raisers and _faces_all_in(spot):
        entered = {move.seat for move in spot.moves if move.action.to}.intersection(spot.opponents)
        stack = min(stack, max((spot.setup.stacks[seat] for seat in entered), default=stack))
    blinds = stack / spot.setup.bet_sizes[0]
    return next((words for most, words in _DEPTHS if blinds <= most), "more than 40 big blinds")
