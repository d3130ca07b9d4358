"""A table in Python: it drives the compiled dealer, and asks the bots that are not compiled."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import index
from random import Random
from typing import Any

import numpy as np

from tankfold.arena import dealer
from tankfold.arena.dealer import CHECK, DONE, FIRST_TURN, HAND_OVER, ILLEGAL
from tankfold.arena.faults import Fault, Faults, wrong_with
from tankfold.arena.records import HOLES, IN_GAME, IN_VIEW, LETTERS, Records, move_of
from tankfold.arena.rules import Rules
from tankfold.base.errors import IllegalActionError
from tankfold.base.interrupts import checkpoint
from tankfold.base.jit import Direct, Floats
from tankfold.base.user_code import described
from tankfold.bots.compiled.choosing import SHARK
from tankfold.bots.compiled.view import NOTES, PLAN
from tankfold.bots.players import PYTHON, Bot, Entrant
from tankfold.cards.card import Cards
from tankfold.game.action import Move
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot
from tankfold.game.state import CALL, FOLD, MAX_SEATS, OFFSET, RAISE

_PLAY = Direct(dealer.play)
_CODES = {"fold": FOLD, "check": CHECK, "call": CALL, "bet": RAISE, "raise": RAISE}
_HISTORY, _HOLES, _BOARD = IN_VIEW["history"], IN_GAME["holes"], IN_GAME["board"]
_SPOT_WORDS = OFFSET["acted_at"]  # a spot reads none from here on
_NO_BOARD = Cards()
_NO_ACTION = object()


class Session:
    """One table, which plays one tournament or one run of deals after another.

    `on_hand` gets each hand with all its cards.
    """

    def __init__(
        self,
        entrants: Sequence[Entrant],
        rules: Rules,
        faults: Faults,
        on_hand: Callable[[Hand], None] | None = None,
    ) -> None:
        self._entrants, self.rules, self._faults, self._on_hand = entrants, rules, faults, on_hand
        self._records, self._notes = Records(rules), np.zeros((MAX_SEATS, NOTES))
        self._scratch = np.zeros(1, PLAN), np.zeros((1, MAX_SEATS), np.int64)
        game, kinds = self._records.games[0], [entrant.compiled for entrant in entrants]
        game["players"], game["stack"], game["bot"][: len(kinds)] = len(kinds), rules.stack, kinds
        game["is_tournament"], game["prizes"][: len(rules.prizes)] = bool(rules.prizes), rules.prizes
        game["small_blinds"], game["big_blinds"], game["antes"] = zip(*rules.levels, strict=True)
        game["hands_per_level"], game["has_notes"] = rules.hands_per_level, SHARK in kinds
        self._in_python = [player for player, kind in enumerate(kinds) if kind == PYTHON]
        self._bots: dict[int, tuple[Bot, Random]] = {}
        self._hooks: dict[int, Callable[[Hand], None]] = {}
        self._name: Callable[[int], str] = str

    def __getitem__(self, field: str) -> int:
        """A number of the dealer's record."""
        return self._records.game[IN_GAME[field]]

    def __setitem__(self, field: str, value: int) -> None:
        self._records.game[IN_GAME[field]] = value

    @property
    def places(self) -> list[int]:
        """Each player's place in the tournament, or 0 while still in it."""
        return self._records.game[IN_GAME["place"] :][: len(self._entrants)].tolist()

    def run(self, cards: np.uint64, bots: np.uint64, results: Floats, name: Callable[[int], str]) -> None:
        """Play a session from a seed for the cards and one for the bots. `name` names its hands, from 1."""
        if self._in_python:
            self._bots = {
                p: (self._entrants[p].make(), Random(int(bots) + (p << 64))) for p in self._in_python
            }
            hooks = {player: getattr(bot, "after_hand", None) for player, (bot, _) in self._bots.items()}
            self._hooks = {player: hook for player, hook in hooks.items() if hook}
        self["pauses"], self._name = bool(self._hooks or self._on_hand), name
        records: Any = self._records
        dealer.start_session(records.views, records.games, self._notes, cards, bots)
        self._follow(results)

    def _follow(self, results: Floats) -> None:
        """This loop is most of the cost of a Python bot, so it is written out flat."""
        records, notes, (plans, strengths), bots = self._records, self._notes, self._scratch, self._bots
        states, views, games, view, game = (
            records.states,
            records.views,
            records.games,
            records.view,
            records.game,
        )
        snapshot, prizes = records.state[:_SPOT_WORDS].tobytes, self.rules.prizes
        news = _PLAY.call(states, views, plans, games, notes, strengths, results, FOLD, 0)
        play = _PLAY.call
        while (why := news & 7) != DONE:
            if why == HAND_OVER:
                self._end_hand()
                news = play(states, views, plans, games, notes, strengths, results, FOLD, 0)
                continue
            if why == FIRST_TURN:
                setup, players, labels = records.seating()
                moves: tuple[Move, ...] = ()
                board, street, seen = _NO_BOARD, 0, _HISTORY
            seat, last = news >> 3 & 31, _HISTORY + (news >> 10)
            while seen < last:
                moves += (move_of(view[seen]),)
                seen += 1
            if news >> 8 & 3 != street:
                street = news >> 8 & 3
                board = Cards(game[_BOARD : _BOARD + street + 2])
            at = _HOLES + 2 * seat
            spot = Spot(HOLES[game[at]][game[at + 1]], board, setup, moves, prizes, labels, snapshot())
            bot, rng = bots[players[seat]]
            action: Any = _NO_ACTION
            checkpoint()  # a block of a slow bot's hands can take hours
            try:
                action = bot(spot, rng)
                kind, to = action
                news = play(states, views, plans, games, notes, strengths, results, _CODES[kind], index(to))
                if news == ILLEGAL:
                    raise IllegalActionError
            except (Exception, SystemExit) as error:
                self._blame(players[seat], error, spot, action)
                news = play(
                    states, views, plans, games, notes, strengths, results, FOLD if spot.to_call else CALL, 0
                )

    def _end_hand(self) -> None:
        hand = self._records.finished_hand(self._name(self["hand"]))
        for seat, player in enumerate(hand.players):
            if hook := self._hooks.get(LETTERS.index(player.name)):
                try:
                    hook(seen_from(hand, seat))
                except (Exception, SystemExit) as error:
                    self._blame(LETTERS.index(player.name), error, None, _NO_ACTION)
        if self._on_hand:
            self._on_hand(hand)

    def _blame(self, player: int, error: BaseException, spot: Spot | None, action: object) -> None:
        if self._faults.count(player):
            reason = wrong_with(action, spot) if spot and action is not _NO_ACTION else ""
            reason = reason or f"raised {described(error)}"
            fault = Fault(
                player, self._entrants[player].name, self._name(self["hand"]), reason, str(spot or "")
            )
            self._faults.keep(fault, error)


class CashTable(Session):
    """A match shuffles the seats and resets the stacks for each hand, which no table of people does.

    So this is dealt as a tournament without prizes, in which each stack is topped up and nobody goes out.
    """

    def run(self, cards: np.uint64, bots: np.uint64, results: Floats, name: Callable[[int], str]) -> None:
        self["is_tournament"] = True
        super().run(cards, bots, results, name)

    def _end_hand(self) -> None:
        super()._end_hand()
        game = self._records.games[0]
        game["chips"], game["place"] = np.maximum(game["chips"], game["stack"]), 0
        game["alive"] = game["players"]


def seen_from(hand: Hand, seat: int) -> Hand:
    """Without the cards that this seat never saw."""
    players = (p if p.showed or at == seat else p._replace(hole=None) for at, p in enumerate(hand.players))
    return replace(hand, players=tuple(players), hero=seat)
