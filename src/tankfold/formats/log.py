"""What a reader makes of a hand's text: claims, which `replay` then checks. Players go by name here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.cards.card import Cards
from tankfold.game.action import ActionKind
from tankfold.game.setup import Limit, PostKind
from tankfold.game.tournament import Tournament

Rule = Literal["seating", "duplicate-card", "board", "out-of-turn", "illegal-bet", "wrong-winner", "money"]


class LogError(InputError):
    """A fault in a log, with its line where that is known. One with a `rule` is readable, but impossible."""

    def __init__(self, reason: str, line: int = 0, *, rule: Rule | None = None) -> None:
        super().__init__(reason)
        self.line, self.rule = line, rule or ""


def located(error: InputError, line: int, prefix: str = "") -> LogError:
    """The same fault, at this line."""
    placed = LogError(prefix + str(error), line)
    placed.rule = error.rule
    return placed


class Seat(NamedTuple):
    name: str
    chair: int
    stack: int


class Posted(NamedTuple):
    name: str
    kind: PostKind  # as the log words it; `seating` tells the blinds from a newcomer's posts
    chips: int


class Event(NamedTuple):
    """A betting action. A log states the chips added, the street total, or for a call perhaps neither."""

    line: int
    street: int
    name: str
    kind: ActionKind
    added: int | None = None
    to: int | None = None
    all_in: bool = False  # the log says so; silence claims nothing
    unknown: bool = False  # the amount cannot be recovered, and is a stand-in that fits the rest
    left: bool = False  # a fold by leaving the table, which need not wait for its turn


@dataclass(slots=True, kw_only=True)
class Log:
    """Amounts are whole chips, `scale` to the unit. What a log does not state stays empty or None."""

    id: str
    site: str
    scale: int = 1
    limit: Limit = "no-limit"
    small_blind: int = 0
    big_blind: int = 0
    small_bet: int = 0
    big_bet: int = 0
    max_bets: int | None = None
    cap: int = 0
    min_raise: int = 0  # the least that a raise adds, at a site that allows less than the usual rule does
    bonus: int = 0  # chips that the site drops into the pot

    seats: list[Seat] = field(default_factory=list)  # those dealt in, clockwise
    unknown_stacks: bool = False  # the stacks are stand-ins, deep enough for the play
    away: tuple[tuple[int, str, bool], ...] = ()  # from the event with this index on, whether one is away
    button: str | None = None
    posts: list[Posted] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    boards: list[Cards] = field(default_factory=list)
    cards: dict[str, Cards] = field(default_factory=dict)  # one or both of a player's
    showed: set[str] = field(default_factory=set)
    mucked: list[str] = field(default_factory=list)  # at the showdown, in order

    returned: dict[str, int] = field(default_factory=dict)
    collected: dict[str, int] | None = None  # with the shares that those who cashed out forfeit
    final_stacks: dict[str, int] | None = None
    cash_outs: dict[str, int] = field(default_factory=dict)
    total_pot: int | None = None
    rake: int | None = 0  # None where there may be one that is not stated; with any jackpot fee
    odd_chip: int = 1  # the largest amount that the table may have been unable to split
    rounded: int = 0  # how many chips the stated results may be off, having too few or too many digits
    forfeits: bool = False  # a player who leaves loses even the part of a bet that nobody called
    uncalled_collected: bool = False  # the site always counts an uncalled bet in the sum collected

    # The lines to point to: where cards are first seen, and where the first chips are paid out.
    card_lines: dict[str | int, int] = field(default_factory=dict)  # by player, or by the size of the board
    paid_line: int = 0

    hero: str | None = None
    currency: str = ""
    table: str = ""
    table_size: int = 0
    time: datetime | None = None
    tournament: Tournament | None = None

    def see_cards(self, name: str, cards: Sequence[int]) -> None:
        """Note hole cards, which must agree with those seen before."""
        known = self.cards.get(name)
        both = Cards(dict.fromkeys((*known, *cards)) if known else cards)
        if len(both) > 2:
            raise LogError(f"{quote(name)} holds more than two cards: {both}", rule="board")
        self.cards[name] = both
