"""An outside program in a seat at our table. To it we are the dealer."""

import logging
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NoReturn, Self

from tankfold.base.errors import InputError, quote
from tankfold.bots.players import BotLike, entrant
from tankfold.cards.card import Cards, Hole
from tankfold.game.action import Action, Move
from tankfold.game.hand import Hand
from tankfold.game.setup import Setup
from tankfold.game.spot import Spot
from tankfold.net.acpc.game import MAX_STREET_ACTIONS, Game, no_limit, stock_file
from tankfold.net.acpc.state import STATE, VERSION, Betting, MatchState, allowed, next_message
from tankfold.net.lines import (
    LOOPBACK,
    ClosedError,
    LateError,
    Lines,
    LongLineError,
    by_deadline,
    check_seconds,
    parse_port,
)

REPLY_SECONDS = 10.0
CONNECT_SECONDS = 120.0

_log = logging.getLogger(__name__)


class SeatLost(BaseException):
    """The match cannot go on. It is no `Exception`, which the arena would count as one more fault."""


class GarbledError(InputError):
    """A line that is no reply."""


class Seat:
    """A bot that asks the program connected to its port.

    The first hand tells it the game, so that is when it says what it needs and waits for the program.
    """

    def __init__(self, port: int, seconds: float = REPLY_SECONDS) -> None:
        check_seconds(seconds)
        try:
            self._listener = socket.create_server((LOOPBACK, port), backlog=1)
        except OSError as error:
            cause = (error.strerror or "").partition(" (")[0]
            raise InputError(f"cannot listen on {LOOPBACK}:{port}: {cause}") from None
        self.port: int = self._listener.getsockname()[1]
        self.name, self._seconds = f"acpc:{self.port}", seconds
        self._link: tuple[Lines, Game] | None = None
        self._betting: Betting | None = None  # as far as it was sent, of the hand under way
        self._hands = 0
        self._overdue = 0  # replies that may still come for turns that are past
        self._was_late = False

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `acpc:PORT` or `acpc:PORT:SECONDS`."""
        _, port, *rest = text.split(":", 2)
        try:
            seconds = float(rest[0]) if rest else REPLY_SECONDS
        except ValueError:
            raise InputError(f"{quote(text)} is not acpc:PORT or acpc:PORT:SECONDS") from None
        return cls(parse_port(port, least=0), seconds)

    def __call__(self, spot: Spot, rng: Random) -> Action:
        holes = [spot.hole if seat == spot.seat else None for seat in range(len(spot.stacks))]
        with self._or_lost():
            lines, state = self._tell(spot.setup, spot.moves, spot.seat, holes, spot.board)
            return state.betting.decode(self._reply(lines, str(state)))

    def after_hand(self, hand: Hand) -> None:
        assert hand.hero is not None
        with self._or_lost():
            self._tell(hand.setup, hand.moves, hand.hero, [p.hole for p in hand.players], hand.board)
        self._betting, self._hands = None, self._hands + 1

    def close(self) -> None:
        self._listener.close()
        if self._link:
            self._link[0].close()

    @contextmanager
    def _or_lost(self) -> Iterator[None]:
        try:
            yield
        except ClosedError as error:
            self._give_up(f"{error} in hand {self._hands + 1:,}")

    def _give_up(self, reason: str) -> NoReturn:
        raise SeatLost(f"{self.name}: {reason}")

    def _tell(
        self, setup: Setup, moves: Sequence[Move], seat: int, holes: Sequence[Hole | None], board: Cards
    ) -> tuple[Lines, MatchState]:
        """Send the state after each action that the program has not heard of."""
        lines, game = self._link = self._link or self._connect(setup)
        is_new, betting = self._betting is None, self._betting or Betting(game)
        if is_new and setup != game.setup:
            self._give_up("ACPC cannot send stacks or blinds that change")
        self._betting, state = betting, MatchState(self._hands, seat, betting, holes, board)
        news = [str(state)] if is_new else []
        for _, _, action, _ in moves[len(betting.table.moves) :]:
            if action.kind == "fold" and not betting.table.to_call:
                self._give_up("another bot folded when it could check, which ACPC cannot send")
            if action.is_aggressive and not betting.may_raise:
                self._give_up(f"other bots raised past ACPC's limit of {MAX_STREET_ACTIONS} actions a street")
            betting.play(action)
            news.append(str(state))
        lines.send(*news)
        return lines, state

    def _connect(self, setup: Setup) -> tuple[Lines, Game]:
        game = no_limit(len(setup.stacks), (setup.small_blind, setup.big_blind), setup.stacks[0])
        if setup != game.setup:
            self._give_up("ACPC has no antes, and our seat plays only no-limit with equal stacks")
        file = stock_file(game)
        needs = f"the game file {file}" if file else f"this game file:\n{game.text()}"
        _log.info("Waiting %g s for a bot at %s:%d. It needs %s", CONNECT_SECONDS, LOOPBACK, self.port, needs)
        deadline = time.monotonic() + CONNECT_SECONDS
        try:
            with self._listener:
                connection, _ = by_deadline(self._listener, self._listener.accept, deadline)
                lines = Lines(connection, max(self._seconds, REPLY_SECONDS))
        except OSError:
            self._give_up(f"no bot connected within {CONNECT_SECONDS:g} s")
        self._link = lines, game
        try:
            greeting = _next_line(lines, max(deadline, time.monotonic() + self._seconds))
        except InputError as error:
            self._give_up(f"the bot sent no {VERSION}: {error}")
        if not greeting.startswith(VERSION.removesuffix("0")):
            self._give_up(f"the bot must begin with {VERSION}, not {quote(greeting)}")
        return self._link

    def _reply(self, lines: Lines, asked: str) -> str:
        """A reply repeats its state, which tells a late one from the one that is due."""
        deadline, note = time.monotonic() + self._seconds, ""
        while True:
            try:
                line = _next_line(lines, deadline)
            except LateError:
                if not self._was_late:  # faults are shown only at the end, which may now be far off
                    _log.info("%s did not reply in time. Check that it has the right game file.", self.name)
                self._overdue, self._was_late = self._overdue + 1, True
                raise LateError(f"no reply within {self._seconds:g} s{note}") from None
            except LongLineError as error:
                line, wrong = "", str(error)
            else:
                wrong = f"{quote(line)} is not the state followed by an action"
            echo, _, token = line.rpartition(":")
            if echo == asked:
                self._overdue = 0
                return token
            if self._overdue:
                self._overdue -= 1
            elif STATE.fullmatch(echo):
                note = f"; {quote(line)} answers another state"
            else:
                raise GarbledError(wrong)


def held_to_protocol(bot: BotLike) -> BotLike:
    """An opponent for a `Seat`: it makes no move that the protocol cannot send."""
    player = entrant(bot)

    class Held:
        name = player.name

        def __init__(self) -> None:
            self._bot = player.make()
            self.after_hand = getattr(self._bot, "after_hand", None)

        def __call__(self, spot: Spot, rng: Random) -> Action:
            action = self._bot(spot, rng)
            try:
                return allowed(Action(*action), spot)
            except TypeError:
                return action  # for the arena to report

    return Held


def _next_line(lines: Lines, deadline: float) -> str:
    if (line := next_message(lines, deadline)) is None:
        raise ClosedError("the bot closed the connection")
    return line
