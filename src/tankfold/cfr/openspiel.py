"""A game of OpenSpiel as one of ours. Its information sets and actions keep OpenSpiel's names and numbers."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from tankfold.base.errors import InputError, quote
from tankfold.base.extras import require
from tankfold.cfr.protocol import CHANCE


class OpenSpielGame:
    def __init__(self, game: Any) -> None:
        """From a game's name with any parameters, like `kuhn_poker(players=3)`, or from a loaded game."""
        require("openspiel", "An OpenSpiel game")
        import pyspiel

        game, kinds = _load(pyspiel, game) if isinstance(game, str) else game, pyspiel.GameType
        if game.get_type().dynamics == kinds.Dynamics.SIMULTANEOUS:
            with _explained(pyspiel):
                game = pyspiel.convert_to_turn_based(game)
        kind = game.get_type()
        self._game, self.players, self._has_views = (
            game,
            game.num_players(),
            kind.provides_information_state_string,
        )
        if kind.dynamics != kinds.Dynamics.SEQUENTIAL:
            raise InputError(f"{kind.short_name} is not a game of turns")
        if kind.chance_mode == kinds.ChanceMode.SAMPLED_STOCHASTIC:
            raise InputError(
                f"{kind.short_name} draws its own chance moves, and does not say how likely they are"
            )
        if not (self._has_views or kind.information == kinds.Information.PERFECT_INFORMATION):
            raise InputError(f"{kind.short_name} does not say what each player knows")

    def start(self) -> Any:
        return self._game.new_initial_state()

    def player(self, state: Any) -> int | str | None:
        return None if state.is_terminal() else CHANCE if state.is_chance_node() else state.current_player()

    def chances(self, state: Any) -> Any:
        return state.chance_outcomes()

    def actions(self, state: Any) -> Any:
        return state.legal_actions()

    def play(self, state: Any, action: int) -> Any:
        return state.child(action)

    def view(self, state: Any) -> Any:
        return state.information_state_string() if self._has_views else state.history_str()

    def payoff(self, state: Any) -> Any:
        return state.returns()


def _load(pyspiel: Any, text: str) -> Any:
    if (name := text.partition("(")[0]) not in pyspiel.registered_names():
        close = get_close_matches(name.lower(), pyspiel.registered_names(), 1, 0.5)
        raise InputError(
            f"OpenSpiel has no game {quote(name)}{f'; did you mean {close[0]}?' if close else ''}"
        )
    with _explained(pyspiel):
        return pyspiel.load_game(text)


@contextmanager
def _explained(pyspiel: Any) -> Iterator[None]:
    try:
        yield
    except (pyspiel.SpielError, LookupError, ValueError) as error:
        raise InputError(f"OpenSpiel cannot load the game: {str(error)[:300]}") from None
