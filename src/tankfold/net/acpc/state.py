"""`MATCHSTATE` lines, to and from the engine."""

import re
from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from typing import NamedTuple, Self

from tankfold.arena.records import LETTERS
from tankfold.base.errors import IllegalActionError, InputError, quote
from tankfold.cards.card import Cards, Hole, require_distinct
from tankfold.cards.evaluator import evaluate
from tankfold.game.action import Action
from tankfold.game.hand import Hand, Player
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.state import RIVER
from tankfold.game.table import Table
from tankfold.net.acpc.game import Game, has_room_to_raise
from tankfold.net.lines import Lines

VERSION = "VERSION:2.0.0"
STATE = re.compile(r"MATCHSTATE:([0-9]):([0-9]{1,20}):([fcr0-9/]*):([2-9TJQKAcdhs|/]*)")

_TOKEN = re.compile(r"[fc]|r[0-9]{0,10}")


def next_message(lines: Lines, deadline: float) -> str | None:
    """The next line that is neither empty nor a comment."""
    while (line := lines.read(deadline)) is not None and line[:1] in ("", "#", ";"):
        pass
    return line


def continues(betting: str, start: str) -> bool:
    """Whether the betting begins with these whole actions: `r2000` does not begin with `r200`."""
    return betting.startswith(start) and not betting[len(start) :][:1].isdigit()


def allowed(action: Action, spot: Spot) -> Action:
    """A check for a free fold, and a call for a raise that the street has no room for."""
    if action.is_aggressive:
        street = spot.street
        is_barred = not has_room_to_raise(len(spot.stacks), sum(move.street == street for move in spot.moves))
    else:
        is_barred = action.kind == "fold" and not spot.to_call
    return spot.check_or_call() if is_barred else action


class Betting:
    """A table, and its play so far as the protocol writes it. A raise there is a total for the whole hand."""

    def __init__(self, game: Game) -> None:
        self.game, self.table, self.text = game, Table(game.setup), ""
        self._street_actions = 0
        self._earlier = 0  # what each live player put in before this street

    @property
    def street(self) -> int:
        """The last one dealt, which after an all-in is the river."""
        return self.text.count("/")

    @property
    def is_showdown(self) -> bool:
        return self.table.actor is None and sum(self.table.in_hand) > 1

    @property
    def may_raise(self) -> bool:
        return bool(self.table.max_to) and has_room_to_raise(self.game.players, self._street_actions)

    def copy(self) -> Self:
        twin = copy(self)
        twin.table = self.table.copy()
        return twin

    def encode(self, action: Action) -> str:
        if action.is_aggressive:
            return "r" if self.game.is_limit else f"r{self._earlier + action.to}"
        return "f" if action.kind == "fold" else "c"

    def decode(self, token: str) -> Action:
        """Raises IllegalActionError for all that a dealer would have to correct."""
        table = self.table
        if table.actor is None:
            raise IllegalActionError(f"{quote(token)} comes after the end of the hand")
        if token == "c":
            return table.check_or_call()
        if token == "f" and table.to_call:
            return Action("fold")
        if self.may_raise and token[:1] == "r" and _TOKEN.fullmatch(token):
            to = table.min_to if self.game.is_limit else int(token[1:] or 0) - self._earlier
            if table.min_to <= to <= table.max_to and self.game.is_limit == (token == "r"):
                return table.bet_or_raise(to)
        sizes = (self.encode(Action("raise", to)) for to in (table.min_to, table.max_to))
        options = ["f"] * bool(table.to_call) + ["c"] + [" to ".join(dict.fromkeys(sizes))] * self.may_raise
        raise IllegalActionError(f"{quote(token)} is illegal; legal: {', '.join(options)}")

    def play(self, action: Action) -> None:
        table, token = self.table, self.encode(action)
        street, level = table.street, table.level
        table.act(action)
        dealt = (RIVER if self.is_showdown else table.street) - street
        self.text += token + "/" * dealt
        self._street_actions += 1
        if dealt:
            self._earlier, self._street_actions = self._earlier + level, 0


class MatchState(NamedTuple):
    """A hand as one seat sees it. `str()` gives the line that `parse` reads."""

    number: int  # of the hand
    seat: int
    betting: Betting
    holes: Sequence[Hole | None]  # by seat
    board: Cards

    @classmethod
    def parse(cls, game: Game, line: str, known: Betting | None = None) -> Self:
        """Where the betting goes on from `known`, only the new actions are played."""
        if not (found := STATE.fullmatch(line)):
            raise InputError(f"{quote(line)} is not a MATCHSTATE line of Texas hold'em")
        try:
            betting = known.copy() if known and continues(found[3], known.text) else Betting(game)
            return cls._read(betting, *found.groups())
        except InputError as error:
            raise InputError(f"{quote(line, 200)} does not fit the game ({game}): {error}") from None

    @classmethod
    def _read(cls, betting: Betting, position: str, number: str, actions: str, cards: str) -> Self:
        hole_cards, *streets = cards.split("/")
        game, texts = betting.game, hole_cards.split("|")
        if len(texts) != game.players or int(position) >= game.players:
            raise InputError(f"it has {max(len(texts), int(position) + 1)} players")
        seat = game.seat_of(int(position))
        for token in _TOKEN.findall(actions, len(betting.text)):
            betting.play(betting.decode(token))
        if betting.text != actions:
            raise InputError(f"in that game the betting would read {quote(betting.text, 200)}")
        by_seat = (texts[game.position_of(at)] for at in range(game.players))
        holes, board = [Hole.parse(text) if text else None for text in by_seat], Cards.parse("".join(streets))
        require_distinct(board, *filter(None, holes))
        if list(map(len, streets)) != [6, 2, 2][: betting.street]:
            raise InputError(f"the board should have {BOARD_SIZES[betting.street]} cards")
        state = cls(int(number), seat, betting, holes, board)
        if not all(holes[at] for at in range(game.players) if at == seat or state._shows(at)):
            raise InputError("hole cards are missing")
        return state

    def __str__(self) -> str:
        game, street = self.betting.game, self.betting.street
        seats = map(game.seat_of, range(game.players))
        holes = "|".join(str(self.holes[at]) if at == self.seat or self._shows(at) else "" for at in seats)
        board = (Cards(self.board[BOARD_SIZES[at] : BOARD_SIZES[at + 1]]) for at in range(street))
        cards = "/".join([holes, *map(str, board)])
        return f"MATCHSTATE:{game.position_of(self.seat)}:{self.number}:{self.betting.text}:{cards}"

    def _shows(self, seat: int) -> bool:
        return self.betting.is_showdown and self.betting.table.in_hand[seat]

    @property
    def is_turn(self) -> bool:
        return self.betting.table.actor == self.seat

    @property
    def is_over(self) -> bool:
        return self.betting.table.actor is None

    @property
    def labels(self) -> tuple[str, ...]:
        """The players keep their order round a dealer's table, so each is known by the distance from us."""
        return tuple(LETTERS[(at - self.seat) % len(self.holes)] for at in range(len(self.holes)))

    def spot(self) -> Spot:
        hole = self.holes[self.seat]
        assert hole
        return Spot.at(self.betting.table, hole, self.board, labels=self.labels)

    def finish(self) -> tuple[Hand, Fraction]:
        """The hand, and this seat's net as a dealer counts it: a tied pot is divided without odd chips."""
        table = self.betting.table
        strengths = [
            evaluate((*hole, *self.board)) if hole and self._shows(at) else int(table.in_hand[at])
            for at, hole in enumerate(self.holes)
        ]
        paid, best = table.settle([strengths]), max(strengths)
        # Equal stacks make no side pot.
        share = Fraction(sum(paid.won) * (strengths[self.seat] == best), strengths.count(best))
        hand = Hand(
            id=str(self.number),
            site="acpc",
            setup=table.setup,
            players=tuple(
                Player(label, 1 + LETTERS.index(label), hole, self._shows(at))
                for at, (label, hole) in enumerate(zip(self.labels, self.holes, strict=True))
            ),
            moves=tuple(table.moves),
            boards=(self.board,) if self.board else (),
            net=paid.net,
            hero=self.seat,
            table_size=len(self.holes),
            unknown_stacks=self.betting.game.is_limit,
        )
        return hand, share - paid.paid[self.seat]
