"""The information sets met so far, with the checks that they are sound."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from tankfold.base.user_code import text_of
from tankfold.cfr.protocol import GameError, Turn, shown_as


class InfoSet(NamedTuple):
    player: int
    view: Hashable
    actions: tuple[Any, ...]


Choice = tuple[int, int]  # the number of an information set, and of an action there
NO_CHOICE = (-1, 0)


class InfoSets:
    def __init__(self, *, merges: bool) -> None:
        self.sets: list[InfoSet] = []
        self.parents: list[Choice] = []  # the player's own last choice before each
        self._numbers: dict[tuple[int, Hashable], int] = {}
        self._merges = merges

    def number(self, turn: Turn, last: Choice) -> int:
        """Of the turn's set, whose order of actions is that of the first visit."""
        number = self._numbers.setdefault((turn.player, turn.view), len(self.sets))
        if number == len(self.sets):
            _check_texts(turn.actions)
            self.sets.append(InfoSet(turn.player, turn.view, turn.actions))
            self.parents.append(last)
            return number
        actions = self.sets[number].actions
        if actions != turn.actions and set(actions) != set(turn.actions):
            raise GameError(
                f"the actions differ within an information set: with the view {shown_as(turn.view)}, player "
                f"{turn.player} has {shown_as(actions)} in one state and {shown_as(turn.actions)} in another"
            )
        if self.parents[number] != last and not self._merges:
            raise GameError(
                f"imperfect recall: player {turn.player} has the view {shown_as(turn.view)} both "
                f"{self._after(self.parents[number])} and {self._after(last)}. A view must keep all that the "
                "player has seen and done; with perfect information, leave the view out"
            )
        return number

    def _after(self, choice: Choice) -> str:
        if choice == NO_CHOICE:
            return "before any move of their own"
        _, view, actions = self.sets[choice[0]]
        return f"after choosing {shown_as(actions[choice[1]])} at {shown_as(view)}"


def _check_texts(actions: tuple[Any, ...]) -> None:
    """A strategy names actions by their text, so it would lose one of two that read alike."""
    if len({text_of(action, str) for action in actions}) < len(actions):
        raise GameError(f"two of the actions {shown_as(actions)} read alike; each needs a text of its own")
