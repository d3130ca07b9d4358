"""Games by name."""

from pathlib import Path
from typing import Any, cast

from tankfold.base.errors import InputError, quote
from tankfold.base.user_code import described, find, read_source
from tankfold.cfr.openspiel import OpenSpielGame
from tankfold.cfr.poker import Kuhn, Leduc
from tankfold.cfr.protocol import Game
from tankfold.cfr.tictactoe.board import TicTacToe

_BUILT_IN = {"kuhn": Kuhn, "leduc": Leduc, "tictactoe": TicTacToe}


def load_game(game: Any) -> Game:
    """From a name, a class, a game of OpenSpiel, or a game."""
    if isinstance(game, str | Path):
        game = _named(str(game))
    if hasattr(game, "new_initial_state"):
        return OpenSpielGame(game)
    makes_one = isinstance(game, type) or (callable(game) and not hasattr(game, "start"))
    try:
        return cast(Game, game() if makes_one else game)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot make the game without arguments: {described(error)}") from error


def _named(name: str) -> Any:
    kind, colon, rest = name.partition(":")
    if name.lower() in _BUILT_IN:
        return _BUILT_IN[name.lower()]
    if colon and kind.lower() == "openspiel":
        return OpenSpielGame(rest)
    if colon and kind.lower() == "tictactoe":
        return TicTacToe.parse(rest)
    if name.endswith(".py"):
        raise InputError(f"name the game's class too, like {quote(f'{name}:MyGame')}")
    file, _, attribute = name.rpartition(":")
    if not file.endswith(".py"):
        raise InputError(
            f"unknown game {quote(name)}; give kuhn, leduc, tictactoe, tictactoe:SIZE, tictactoe:BOARD, "
            "file.py:Class or openspiel:NAME"
        )
    path = Path(file).expanduser().absolute()
    return find(str(path), read_source(path), attribute)
