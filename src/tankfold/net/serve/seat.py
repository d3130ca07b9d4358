"""A served bot in a seat at one of our tables."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from tankfold.base.errors import InputError
from tankfold.bots import pbot
from tankfold.bots.compiled.asking import CompiledBot
from tankfold.cases.pbot.spots import action_for, situation_of
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot
from tankfold.net.acpc.seat import SeatLost
from tankfold.net.lines import ClosedError
from tankfold.net.serve.client import Client
from tankfold.net.serve.messages import BET

PREFIX = "served:"

_SOLVER_SECONDS = 2.0
_ANY_SPOT = "AhKh | stacks 20,20 | blinds 1/2 | actions all-in"
_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


class Seat:
    """Draws from the mix of the server's advisor. Where that abstains, `shark` plays here."""

    def __init__(self, name: str, advisor: str, address: str) -> None:
        self.name, self._advisor, self._address = name, advisor, address
        self._client, self._fallback = Client(address), CompiledBot("shark")

    def __call__(self, spot: Spot, rng: Random) -> Action:
        return self._persistently(partial(self._decide, spot, rng))

    def close(self) -> None:
        self._client.close()

    def check(self) -> None:
        """Raises InputError if the server has no such advisor, which would else be a fault at each turn."""
        self._client.advise(_ANY_SPOT, advisor=self._advisor, budget=0)

    def _decide(self, spot: Spot, rng: Random) -> Action:
        options = self._client.advise(spot, advisor=self._advisor, budget=_SOLVER_SECONDS).options
        if not options:
            return self._fallback(spot, rng)
        return rng.choices(options, [option.probability for option in options])[0].action

    def _persistently(self, ask: Callable[[], _Result]) -> _Result:
        """The server drops a client that is idle, as this one is while a person thinks."""
        try:
            return ask()
        except ClosedError:
            pass
        try:
            self._reconnect()
        except InputError as error:
            raise SeatLost(f"{self.name}: {error}") from None
        try:
            return ask()
        except ClosedError as error:
            raise SeatLost(f"{self.name}: {error}") from None

    def _reconnect(self) -> None:
        self._client = Client(self._address)


class PBotSeat(Seat):
    """Speaks the thesis's messages, so that the server's base learns from each hand."""

    _is_in_hand = False

    def after_hand(self, hand: Hand) -> None:
        if not self._is_in_hand:
            return
        try:
            self._client.send("HANDWON" if pbot.is_won(hand) else "HANDLOST")
            self._client.send("ENDHAND")
            self._is_in_hand = False
        except InputError as error:
            # Sending them again could retain the hand twice. A new connection starts clean.
            _log.warning("%s may not have learnt from hand %s: %s", self.name, hand.id, error)
            self._client.close()
            self._is_in_hand = False

    def _decide(self, spot: Spot, rng: Random) -> Action:
        send, (street, *common, rank) = self._client.send, situation_of(spot)
        if self._is_in_hand and pbot.is_first_turn(spot):
            send("ENDHAND")  # of a hand whose end was never reported
            self._is_in_hand = False
        if not self._is_in_hand:
            send("STARTHAND")
            self._is_in_hand = True
        send("SETHANDPHASE", street)
        send("SETCF", *common)
        send("SETHANDRANK", rank)
        action, bet = send("GETBOTACTION")
        return action_for(spot, bet) if action == BET else spot.check_or_fold()

    def _reconnect(self) -> None:
        self._is_in_hand = False
        super()._reconnect()


def take_seat(name: str) -> Seat:
    """From `served:ADVISOR@HOST:PORT`. Without an advisor it is `pbot`, and without a host this computer."""
    advisor, _, address = name.removeprefix(PREFIX).rpartition("@")
    advisor, seat = advisor or pbot.NAME, None
    try:
        seat = (PBotSeat if advisor == pbot.NAME else Seat)(name, advisor, address)
        seat.check()
    except InputError as error:
        if seat:
            seat.close()
        raise InputError(f"{name}: {error} (a served bot is named {PREFIX}ADVISOR@HOST:PORT)") from None
    return seat
