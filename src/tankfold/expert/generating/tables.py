"""Random push/fold tables, and their equilibria as lists of decisions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from typing import NamedTuple, Self

import numpy as np

from tankfold.base.amounts import parse_amount
from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError, quote
from tankfold.base.jit import Singles
from tankfold.game.action import Action
from tankfold.game.setup import Setup
from tankfold.game.table import Table
from tankfold.solve.pushfold import big_blind_worth, solve
from tankfold.solve.pushfold_tree import MAX_PLAYERS

BIG_BLIND = 200  # chips, so that an ante of an eighth is whole
MAX_DEPTH = 30
MAX_ANTE = 2
MAX_TABLES = 10_000

_LEAST_BEHIND = BIG_BLIND // 10  # after the big blind and the antes, so that nobody is all-in from posting
_GAP = 5e-4  # in big blinds, from four seats up; smaller tables are quick to solve in full


class Span(NamedTuple):
    """From `low` to `high`, both included."""

    low: float
    high: float

    @classmethod
    def parse(cls, text: str, what: str) -> Self:
        """One number, or two like `3-20`."""
        parts = re.split(r"-|\.\.|\N{EN DASH}", text, maxsplit=1)
        if not all(map(str.strip, parts)):
            raise InputError(f"{what}: {quote(text)} is neither a number of 0 or more nor a span like 3-20")
        ends = [float(parse_amount(end, what)) for end in parts]
        if ends[0] > ends[-1]:
            raise InputError(f"{what}: write {quote(text)} with the lower number first")
        return cls(ends[0], ends[-1])

    def require(self, what: str, least: float, most: float) -> None:
        if self.low < least or self.high > most:
            raise InputError(f"{what} must be from {least:g} to {most:g}, not {self}")

    def whole(self, what: str) -> range:
        if self.low % 1 or self.high % 1:
            raise InputError(f"{what} must be whole, not {self}")
        return range(int(self.low), int(self.high) + 1)

    def __str__(self) -> str:
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g} to {self.high:g}"


_PLAYERS, _DEPTH, _NONE = Span(2, 9), Span(3, 20), Span(0, 0)


class Decision(NamedTuple):
    """A seat's turn, after the seats in `all_in` went in and the others before it folded."""

    seat: int
    all_in: tuple[int, ...]
    reach: float  # the chance that a hand played in equilibrium gets here
    gains: Singles  # by starting hand: going in less folding, in big blinds or their worth in prizes


class Solved(NamedTuple):
    setup: Setup
    payouts: tuple[float, ...]
    decisions: list[Decision]

    def table_at(self, decision: Decision) -> Table:
        table = Table(self.setup)
        for seat in range(decision.seat):
            table.act(table.all_in() if seat in decision.all_in else Action("fold"))
        return table

    def chances(self) -> list[float]:
        """Of each decision among those with as many all-ins, if first its seat is drawn and then theirs."""
        seats = Counter(count for count, _ in {(len(turn.all_in), turn.seat) for turn in self.decisions})
        return [1 / seats[len(turn.all_in)] / comb(turn.seat, len(turn.all_in)) for turn in self.decisions]


@dataclass(frozen=True, slots=True, kw_only=True)
class Tables:
    """A number of random tables. Amounts are in big blinds, and are drawn evenly."""

    count: int
    players: Span = _PLAYERS
    depth: Span = _DEPTH
    ante: Span = _NONE
    big_blind_ante: Span = _NONE
    equal: bool = False  # one stack is drawn for all seats
    payouts: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        self.players.require("players", 2, MAX_PLAYERS)
        self.depth.require("the depth in big blinds", 1, MAX_DEPTH)
        self.ante.require("the ante in big blinds", 0, MAX_ANTE)
        self.big_blind_ante.require("the big-blind ante in big blinds", 0, MAX_ANTE)
        if (
            self.depth.high * BIG_BLIND
            < BIG_BLIND * (1 + self.ante.high + self.big_blind_ante.high) + _LEAST_BEHIND
        ):
            raise InputError(f"a depth of {self.depth} leaves nothing after the big blind and the antes")
        sizes = len(self.players.whole("players"))
        Span(self.count, self.count).require("tables, with one for each size,", sizes, MAX_TABLES)
        if self.payouts and len(set([*self.payouts, 0.0][: int(self.players.low)])) == 1:
            raise InputError(
                f"with {self.players.low:g} players left, these payouts leave nothing to play for"
            )

    @property
    def has_antes(self) -> bool:
        return self.ante.high + self.big_blind_ante.high > 0

    def solved(self, seed: int, threads: int | None = None) -> Iterator[Solved]:
        setups = (self._draw(seed, number) for number in range(self.count))
        return run_blocks(lambda setup: solve_table(setup, self.payouts), setups, threads)

    def _draw(self, seed: int, number: int) -> Setup:
        """The sizes of table take turns, so that even a short run has them all."""
        random = np.random.default_rng([seed, number])

        def chips(span: Span) -> int:
            return round(random.uniform(*span) * BIG_BLIND)

        sizes = self.players.whole("players")
        seats = sizes[number % len(sizes)]
        ante, table_ante = chips(self.ante), chips(self.big_blind_ante)
        stacks = [chips(self.depth)] * seats if self.equal else [chips(self.depth) for _ in range(seats)]
        stacks = [max(stack, BIG_BLIND + ante + table_ante + _LEAST_BEHIND) for stack in stacks]
        return Setup.standard(stacks, (BIG_BLIND // 2, BIG_BLIND), ante=ante, big_blind_ante=table_ante)

    def __str__(self) -> str:
        parts = [
            f"{self.count:,} table{'s' * (self.count > 1)} of {self.players} players",
            f"{'equal ' * self.equal}stacks of {self.depth} big blinds",
            f"an ante of {self.ante}" if self.ante.high else "",
            f"a big-blind ante of {self.big_blind_ante}" if self.big_blind_ante.high else "",
            f"prizes of {'/'.join(f'{prize:g}' for prize in self.payouts)}" if self.payouts else "",
        ]
        return ", ".join(filter(None, parts))


def solve_table(setup: Setup, payouts: tuple[float, ...]) -> Solved:
    worth = big_blind_worth(setup, payouts)
    solution = solve(setup, payouts, {}, _GAP * worth if len(setup.stacks) > 3 else None)
    decisions = []
    for found in solution.ranges:
        gains = np.subtract(list(found.push_ev.values()), list(found.fold_ev.values())) / worth
        if not found.forced:
            decisions.append(Decision(found.seat, found.all_in, found.reach, gains.astype(np.float32)))
    return Solved(setup, payouts, decisions)
