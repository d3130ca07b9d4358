"""The record of a played hand, whatever its source."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from tankfold.cards.card import Cards, Hole
from tankfold.game.action import Move
from tankfold.game.setup import Setup
from tankfold.game.tournament import Tournament

# The engine knows a quit as a fold, and a raise that no opponent has the chips to answer as a call.
LoggedAs = Literal["quit", "raise"]


class Player(NamedTuple):
    name: str
    chair: int  # the seat number in the log
    hole: Hole | None = None  # where both cards are known
    showed: bool = False  # the table saw them


class CashOut(NamedTuple):
    """An all-in player sold the hand to the site, which then keeps whatever it wins."""

    seat: int
    chips: int  # what the site paid, after its fee
    forfeited: int  # the hand's share of the pots


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """A hand that the engine has replayed. Per-seat fields are in the order of `setup.stacks`.

    Amounts are whole chips; `setup.scale` of them make one unit of `currency`.
    """

    id: str
    site: str
    setup: Setup
    players: tuple[Player, ...]
    moves: tuple[Move, ...]
    boards: tuple[Cards, ...]  # one whole board for each time it was run; none if no flop was dealt
    net: tuple[int, ...]
    rake: int = 0  # with any jackpot fee
    cash_outs: tuple[CashOut, ...] = ()  # part of `net`; without them, nets and rake sum to `setup.bonus`
    hero: int | None = None  # the seat whose log this is
    currency: str = ""  # of the chips: empty for tournament chips and play money
    table: str = ""
    table_size: int = 0  # chairs, or 0 if unknown
    time: datetime | None = None  # without a zone: Eastern Time in PokerStars logs
    tournament: Tournament | None = None
    unknown_amounts: tuple[int, ...] = ()  # indices of the moves whose size is a stand-in that fits the rest
    unknown_stacks: bool = False  # the stacks are stand-ins, deep enough for the play
    logged_as: tuple[tuple[int, LoggedAs], ...] = field(default=(), compare=False)  # by index of the move
    # In the log's order: from the move with this index on, whether this seat is away.
    _away: tuple[tuple[int, int, bool], ...] = field(default=(), compare=False, repr=False)

    @property
    def board(self) -> Cards:
        """The first board."""
        return self.boards[0] if self.boards else Cards()


def sitting_out(hand: Hand, at: int) -> set[int]:
    """The seats that are away for the move with this index. Who puts in chips by choice is back."""
    latest = {seat: (since, is_away) for since, seat, is_away in hand._away if since <= at}
    return {
        seat
        for seat, (since, is_away) in latest.items()
        if is_away and not any(move.seat == seat and move.action.to for move in hand.moves[since : at + 1])
    }
