"""The game that the solver is given. Amounts are whole chips."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from tankfold.cards.card import Cards
from tankfold.cards.ranges import Range
from tankfold.game.action import Action

OOP, IP = 0, 1
PLAYERS = ("OOP", "IP")
STREETS = ("flop", "turn", "river")
RIVER = 2

# From what each player has put in since the root: by player, what winning, tying and losing are worth.
Worth = Callable[[int], tuple[tuple[float, float, float], ...]]


class Size(NamedTuple):
    kind: Literal["percent", "times", "chips", "all-in"]  # of the pot after a call; the bet faced; on top
    amount: Fraction = Fraction(0)


class Sizing(NamedTuple):
    """One player's choices on one street."""

    bets: tuple[Size, ...] = ()
    raises: tuple[Size, ...] = ()
    donks: tuple[Size, ...] | None = None  # the bets of OOP after calling on the street before, if others
    max_raises: int | None = None  # by both players together


class Lock(NamedTuple):
    line: str
    strategy: tuple[tuple[str, Range], ...]  # actions, and how often each hand takes them
    rest: str  # the action that takes what is left; if empty, the solver chooses


@dataclass(frozen=True, slots=True, kw_only=True)
class Spec:
    ranges: tuple[Range, Range]
    board: Cards
    pot: int
    stack: int  # behind, for each player
    sizings: tuple[tuple[Sizing, Sizing], ...]  # by street from the flop, and player
    scale: int = 1  # chips to one unit of the source
    min_bet: int = 1
    add_all_in: Fraction = Fraction(0)  # offer all-in when it is at most this percent of the pot
    force_all_in: Fraction = Fraction(0)  # go all-in rather than leave at most this percent of the pot
    rake: Fraction = Fraction(0)  # percent
    rake_cap: Fraction | None = None
    locks: tuple[Lock, ...] = ()
    played: tuple[Action, ...] = ()  # a line on the first street that is in the tree whatever its sizes
    tremble: float = 0.0  # every hand takes each action of that line at least this often
    worth: Worth | None = None  # in place of chips
    river_step: int = 1  # from a flop, deal only every so-manyth river; odd, so that the suits take turns

    @property
    def street(self) -> int:
        """0 is the flop."""
        return len(self.board) - 3

    @property
    def is_constant_sum(self) -> bool:
        return self.worth is None and not self.rake

    def payoffs(self, stake: int) -> tuple[tuple[float, float, float], ...]:
        """As `Worth`. By default: chips collected less chips added, in the source's unit."""
        if self.worth:
            return self.worth(stake)
        pot = self.pot + 2 * stake
        rake = float(pot * self.rake / 100)
        paid_out = pot - (rake if self.rake_cap is None else min(rake, float(self.rake_cap)))
        win, tie, lose = ((share * paid_out - stake) / self.scale for share in (1, 0.5, 0))
        return ((win, tie, lose),) * 2

    @property
    def pot_worth(self) -> float:
        """The unit of exploitability: the starting pot, or what winning it is worth to a player."""
        if self.worth is None:
            return self.pot / self.scale
        return sum(win - lose for win, _, lose in self.worth(0)) / 2
