"""What a game must offer, and the checks on each of its answers. `docs/cfr.md` has an example."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from decimal import Decimal
from itertools import islice
from math import fsum, isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple, Protocol

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.user_code import described, text_of

CHANCE = "chance"
MAX_PLAYERS = 10
MAX_ACTIONS = 100_000
MAX_MOVES = 10_000  # in one play of the game
MAX_PAYOFF = 1e100

_SUM_ERROR = 1e-6
_NUMBER = float | Real | Decimal | np.bool_


class Game(Protocol):
    """A state is any value that `play` does not change. There may also be:

    `players`, if not 2. `chances(state)`, from each outcome to its probability. `view(state)`, all that the
    player to move knows; without it they know the state, and equal states are one position.
    """

    def start(self) -> Any: ...

    def player(self, state: Any, /) -> int | str | None:
        """Who moves, from 0; or "chance"; or None at the end."""

    def actions(self, state: Any, /) -> Iterable[Any]: ...

    def play(self, state: Any, action: Any, /) -> Any: ...

    def payoff(self, state: Any, /) -> float | Sequence[float]:
        """The first player's, which the second loses; or one for each player."""


class Turn(NamedTuple):
    """A state as the game describes it."""

    player: int  # -1 for chance, and -2 at the end
    actions: tuple[Any, ...] = ()
    numbers: tuple[float, ...] = ()  # the chances or the payoffs
    view: Hashable = None


BY_CHANCE, ENDED = -1, -2


class GameError(InputError):
    """A mistake in a game. `at` adds the moves that lead to it."""

    def at(self, moves: Sequence[Any]) -> InputError:
        shown = [shown_as(move) for move in (moves if len(moves) <= 20 else [*moves[:10], ..., *moves[-9:]])]
        return InputError(f"{self} (after {', '.join(shown)})" if moves else f"{self} (at the start)")


class TooLargeError(InputError):
    pass


def shown_as(value: object) -> str:
    text = "..." if value is ... else text_of(value, repr)
    return text if len(text) <= 80 else text[:80] + "..."


class Checked:
    """A game whose every answer is checked. Raises GameError."""

    def __init__(self, game: Any) -> None:
        missing = [
            name for name in ("start", "player", "actions", "play", "payoff") if not hasattr(game, name)
        ]
        if missing:
            raise InputError(f"{type(game).__name__} is no game: it has no {', '.join(missing)}")
        self.game, self.merges, self.players = game, not hasattr(game, "view"), getattr(game, "players", 2)
        if not (isinstance(self.players, Integral) and 1 <= int(self.players) <= MAX_PLAYERS):
            raise InputError(f"`players` is a number from 1 to {MAX_PLAYERS}, not {shown_as(self.players)}")

    def start(self) -> Any:
        try:
            return self._state(self.game.start())
        except GameError:
            raise
        except (Exception, SystemExit) as error:
            raise GameError(f"the game's start raised {described(error)}") from error

    def play(self, state: Any, action: Any) -> Any:
        try:
            after = self.game.play(state, action)
        except (Exception, SystemExit) as error:
            raise GameError(f"the game's play raised {described(error)}") from error
        if after is None or after is state:
            raise GameError("play must return a new state, and leave the old one as it is")
        return self._state(after)

    def turn(self, state: Any) -> Turn:
        try:
            return self._turn(state)
        except GameError:
            raise
        except (Exception, SystemExit) as error:
            raise GameError(f"the game raised {described(error)}") from error

    def _state(self, state: Any) -> Any:
        return _hashable(state, "without a view, a state") if self.merges else state

    def _turn(self, state: Any) -> Turn:
        player = self.game.player(state)
        if player is None:
            return Turn(ENDED, (), self._payoffs(self.game.payoff(state)))
        if player == CHANCE:
            if not hasattr(self.game, "chances"):
                raise GameError("player gave 'chance', so the game needs a method chances(state)")
            return _chance_turn(self.game.chances(state))
        if player not in range(self.players):
            raise GameError(f"player gave {shown_as(player)}, not 0 to {self.players - 1}, 'chance' or None")
        actions = _listed(self.game.actions(state), "actions")
        if not actions:
            raise GameError(f"player {player} has no action; where the game is over, player must give None")
        if len(set(_hashable(actions, "an action"))) < len(actions):
            raise GameError(f"an action is listed twice in {shown_as(actions)}")
        return Turn(
            int(player), actions, (), state if self.merges else _hashable(self.game.view(state), "a view")
        )

    def _payoffs(self, payoff: Any) -> tuple[float, ...]:
        if isinstance(payoff, _NUMBER):
            given = [float(payoff), -float(payoff)][: self.players]
        elif isinstance(payoff, Mapping):
            given = [payoff[player] for player in range(len(payoff)) if player in payoff]
        else:
            given = list(payoff) if isinstance(payoff, Iterable) and not isinstance(payoff, Set) else []
        if len(given) > self.players:
            raise GameError(
                f"the payoff {shown_as(payoff)} is for over {self.players} players; set `players`"
            )
        if len(given) != self.players or not all(
            isinstance(p, _NUMBER) and abs(float(p)) < MAX_PAYOFF for p in given
        ):
            raise GameError(
                f"the payoff {shown_as(payoff)} is not a finite number for each of {self.players} players"
            )
        return tuple(map(float, given))


def _chance_turn(chances: Any) -> Turn:
    pairs = _listed(chances.items() if isinstance(chances, Mapping) else chances, "chances")
    if not all(
        isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[1], _NUMBER) for pair in pairs
    ):
        raise GameError(f"chances gave {shown_as(chances)}, not a dict from each outcome to its probability")
    numbers = [float(chance) for _, chance in pairs]
    if not all(isfinite(chance) and chance >= 0 for chance in numbers):
        raise GameError(f"a chance is below 0 or no number in {shown_as(chances)}")
    if abs((total := fsum(numbers)) - 1) > _SUM_ERROR:
        raise GameError(f"the chances sum to {total:.7g}, not 1")
    possible = [
        (outcome, chance / total) for (outcome, _), chance in zip(pairs, numbers, strict=True) if chance
    ]
    return Turn(BY_CHANCE, *zip(*possible, strict=True))


def _listed(items: Any, method: str) -> tuple[Any, ...]:
    if items is None or isinstance(items, _NUMBER):
        raise GameError(f"{method} gave {shown_as(items)}, not a collection")
    if isinstance(items, set | frozenset):  # whose order differs from run to run
        items = sorted(items, key=repr)
    found = tuple(islice(items, MAX_ACTIONS + 1))
    if len(found) > MAX_ACTIONS:
        raise GameError(f"there are more actions or outcomes than the limit of {MAX_ACTIONS:,}")
    return found


def _hashable(value: Any, what: str) -> Any:
    try:
        hash(value)
    except TypeError:
        raise GameError(
            f"{what} must be hashable, like text or a tuple, and {shown_as(value)} is not"
        ) from None
    return value


def comes_round(state: Any) -> GameError:
    return GameError(f"the game may never end: the state {shown_as(state)} comes round again")


def never_ends() -> GameError:
    return GameError(f"the game seems never to end: it is still going after {MAX_MOVES:,} moves")
