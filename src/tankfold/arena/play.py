"""A person at a table of bots. How the table is shown and the person is asked is up to the caller."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple, Protocol

import numpy as np

from tankfold.arena.dealer import MAX_PLAYERS
from tankfold.arena.faults import Faults
from tankfold.arena.naming import named, seat_names, tournament_of
from tankfold.arena.play_text import YOU
from tankfold.arena.records import LETTERS
from tankfold.arena.rules import Rules, cash_rules, checked_count, tournament_rules
from tankfold.arena.session import CashTable, Session, seen_from
from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError
from tankfold.base.splitmix import block_state, run_seed
from tankfold.bots.players import BotLike, Entrant, entrant
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot

USUAL_FIELD = ("shark", "shark", "simple", "simple", "simple-tight")
MAX_HANDS = 100_000


class Person(Protocol):
    def decide(self, number: int, spot: Spot, names: Sequence[str]) -> Action | None:
        """A legal action in the hand of this number, or None to leave. `names` are by seat."""

    def watch(self, hand: Hand) -> None:
        """A finished hand, with only the cards that the person saw."""


class Standing(NamedTuple):
    name: str
    net: int  # in chips
    place: int | None  # in a Sit&Go, once it is decided
    prize: float | None
    faults: int


class Sitting:
    """A cash game, or a Sit&Go where the rules have prizes. What was played stays here, however it ends."""

    def __init__(
        self, bots: Sequence[BotLike], rules: Rules, *, hands: int | None = None, seed: int | None = None
    ) -> None:
        check_field(len(bots))
        self._most = checked_count(MAX_HANDS if hands is None else hands, "a game has", MAX_HANDS, "hands")
        self.rules, self.seed, self.faults = rules, run_seed(seed), Faults()
        self.hands: list[Hand] = []  # as the person saw them
        self._entrants = (Entrant(YOU, given=self._ask), *map(entrant, bots))
        self.names = seat_names(self._entrants)
        kind = Session if rules.prizes else CashTable
        self._session = kind(self._entrants, rules, self.faults, self._end_hand)
        self._failure: BaseException | None = None

    def play(self, person: Person) -> None:
        """Until the person leaves or is out, or the hands are played. An unfinished hand does not count."""
        self._person = person
        with suppress(_Leave):
            self._session.run(block_state(self.seed, 0), block_state(self.seed, 1), np.zeros((0, 0)), str)
        if self._failure:
            raise self._failure

    def leave(self) -> None:
        """Deal no further hand."""
        self._most = len(self.hands)

    @property
    def is_over(self) -> bool:
        return len(self.hands) >= self._most or bool(self.rules.prizes and self._session.places[0])

    @property
    def standings(self) -> list[Standing]:
        """The person first, then the bots as given."""
        rows = {
            name: Standing(name, 0, None, None, self.faults.counts.get(player, 0))
            for player, name in enumerate(self.names)
        }
        for hand in self.hands:
            for (name, *_), net in zip(hand.players, hand.net, strict=True):
                rows[name] = rows[name]._replace(net=rows[name].net + net)
            for name, place, prize in hand.tournament.finishes if hand.tournament else ():
                rows[name] = rows[name]._replace(place=place, prize=prize)
        return list(rows.values())

    def _ask(self, spot: Spot, _rng: Random) -> Action:
        names = [self.names[LETTERS.index(label)] for label in spot.labels]
        try:
            action = self._person.decide(len(self.hands) + 1, spot, names)
        except (Exception, SystemExit) as error:  # the dealer would call it a bot's fault, and play on
            action, self._failure = None, error
        if action is None:
            raise _Leave
        return action

    def _end_hand(self, hand: Hand) -> None:
        seat = [player.name for player in hand.players].index(LETTERS[0])
        if self.rules.prizes:
            tournament = tournament_of(hand, self._session, self.names, self.seed, 0)
            hand = replace(hand, tournament=replace(tournament, payouts=self.rules.prizes))
        self.hands.append(named(seen_from(hand, seat), self.names))
        self._person.watch(self.hands[-1])
        if self.is_over:
            raise _Leave


def check_field(bots: int) -> None:
    if not 1 <= bots < MAX_PLAYERS:
        raise InputError(f"a table seats you and 1 to {MAX_PLAYERS - 1} bots, not {bots}")


def game_rules(
    bots: int,
    *,
    sng: bool,
    stack: Amount | None,
    ante: Amount,
    blinds: str | None,
    double_every: int | None,
    payouts: str | None,
) -> Rules:
    """With the usual value for each None. The last three are for a Sit&Go only."""
    check_field(bots)
    if not sng:
        return cash_rules(stack or 100, ante)
    every = 20 if double_every is None else double_every
    return tournament_rules(bots + 1, stack or 200, blinds or "1/2", ante, every, payouts)


class _Leave(BaseException):
    """Ends the dealer's loop, which catches every `Exception`."""
