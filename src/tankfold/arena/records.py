"""The dealer's records as Python's objects. Python bots need them at every decision, so they are cached."""

from functools import lru_cache
from typing import cast

import numpy as np

from tankfold.arena.dealer import GAME
from tankfold.arena.rules import Level, Rules
from tankfold.bots.compiled.view import VIEW, is_all_in, kind_of, opens, seat_of, street_of, total_of
from tankfold.cards.card import Cards, Hole
from tankfold.game.action import Action, ActionKind, Move
from tankfold.game.hand import Hand, Player
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.state import CALL, FOLD, OFFSET, RIVER, new_states, new_words

LETTERS = "ABCDEFGHIJ"  # the players' labels, which tell a bot only who is the same as before
HOLES = [[Hole((first, second)) for second in range(52)] for first in range(52)]
IN_VIEW, IN_GAME = ({name: at[1] // 8 for name, at in (kind.fields or {}).items()} for kind in (VIEW, GAME))

_START, _PLAYER, _LEVEL, _SEATS = IN_VIEW["start"], IN_VIEW["player"], IN_GAME["level"], OFFSET["seats"]


class Records:
    """The arrays that the dealer's kernels take, and their words for quick reading."""

    def __init__(self, rules: Rules) -> None:
        words, self._rules = new_words(), rules
        self.states, self.views, self.games = new_states(words), np.zeros(1, VIEW), np.zeros(1, GAME)
        self.state, self.view, self.game = (
            words.data,
            self.views.view(np.int64).data,
            self.games.view(np.int64).data,
        )

    def seating(self) -> tuple[Setup, list[int], tuple[str, ...]]:
        """How the hand started, and each seat's player and label."""
        view, seats, rules = self.view, self.state[_SEATS], self._rules
        players = view[_PLAYER : _PLAYER + seats].tolist()
        setup = _setup(tuple(view[_START : _START + seats]), rules.levels[self.game[_LEVEL]], rules.scale)
        return setup, players, tuple(map(LETTERS.__getitem__, players))

    def finished_hand(self, name: str) -> Hand:
        """With every card. Players are named by their labels."""
        (setup, players, labels), state, view, game = self.seating(), self.state, self.view, self.game
        is_showdown, street = state[OFFSET["live"]] > 1, state[OFFSET["street"]]
        cards, history = game[IN_GAME["holes"] :], view[IN_VIEW["history"] :][: view[IN_VIEW["moves"]]]
        board = Cards(game[IN_GAME["board"] :][: BOARD_SIZES[RIVER if is_showdown else street]])
        chairs = game[IN_GAME["chair"] :][: game[IN_GAME["players"]]].tolist()
        return Hand(
            id=name,
            site="arena",
            setup=setup,
            players=tuple(
                Player(
                    label,
                    1 + (chairs.index(players[seat]) if game[IN_GAME["is_tournament"]] else seat),
                    HOLES[cards[2 * seat]][cards[2 * seat + 1]],
                    is_showdown and bool(state[OFFSET["playing"] + seat]),
                )
                for seat, label in enumerate(labels)
            ),
            moves=tuple(map(move_of, history)),
            boards=(board,) if board else (),
            net=tuple(
                state[OFFSET["stack"] + seat] + game[IN_GAME["won"] + seat] - start
                for seat, start in enumerate(setup.stacks)
            ),
            table="Arena",
            table_size=len(chairs),
        )


@lru_cache(maxsize=256)
def _setup(stacks: tuple[int, ...], level: Level, scale: int) -> Setup:
    return Setup.standard(stacks, level[:2], ante=level[2], scale=scale)


@lru_cache(maxsize=2**14)
def move_of(packed: int) -> Move:
    code, to = kind_of(packed), total_of(packed)
    kind = (
        "fold"
        if code == FOLD
        else ("call" if to else "check")
        if code == CALL
        else "bet"
        if opens(packed)
        else "raise"
    )
    return Move(seat_of(packed), street_of(packed), Action(cast(ActionKind, kind), to), is_all_in(packed))
