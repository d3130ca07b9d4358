"""Push/fold equilibrium for 2 to 10 players, in chips or in prize money."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError, quote
from tankfold.base.jit import Floats
from tankfold.cards.combos import CLASS_NAMES
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.game.advice import Unit
from tankfold.game.icm import parse_payouts, prize_per_place
from tankfold.game.setup import Setup
from tankfold.game.spot_text import read_setup
from tankfold.solve.pushfold_search import search
from tankfold.solve.pushfold_tree import Node, build_tree

USUAL_GAP, HEADS_UP_GAP = 1e-4, 1e-5  # in big blinds
NO_SUITS = "push/fold does not tell suits apart, so it needs whole starting hands like AKs, not AhKh"

# A seat (all its decisions), or a seat and the seats that are all-in before it (one decision).
Where = int | tuple[int, tuple[int, ...]]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class PushRange:
    """What one seat goes all-in with, after the seats in `all_in` did and the others before it folded."""

    seat: int
    all_in: tuple[int, ...]
    forced: bool  # no choice: all-in from posting, or nothing to call or to bet
    fixed: bool  # given by the user
    reach: float  # the chance that a hand gets here
    regret: float  # what a best response would gain here, on average over the hands
    _strategy: Floats
    _push_ev: Floats
    _fold_ev: Floats

    @property
    def range(self) -> Range:
        return Range.from_grid(self._strategy)

    @property
    def percent(self) -> float:
        return self.range.percent

    @property
    def hands(self) -> dict[str, float]:
        """How often each of the 169 starting hands goes in."""
        return _by_name(self._strategy)

    @property
    def push_ev(self) -> dict[str, float]:
        return _by_name(self._push_ev)

    @property
    def fold_ev(self) -> dict[str, float]:
        return _by_name(self._fold_ev)

    def __repr__(self) -> str:
        return f"<PushRange seat={self.seat} all_in={self.all_in} {self.percent:.1f}%>"


@dataclass(frozen=True, slots=True, kw_only=True)
class PushFold:
    unit: Unit
    ev: tuple[float, ...]  # the expected stack or prize of each seat
    gap: float  # the most that any one seat could gain by changing its strategy, in the same unit
    iterations: int
    positions: tuple[str, ...]
    ranges: tuple[PushRange, ...]

    def range_for(self, seat: int, all_in: Iterable[int] = ()) -> PushRange:
        earlier = set(all_in)
        for found in self.ranges:
            if found.seat == seat and set(found.all_in) == earlier:
                return found
        raise InputError(f"seat {seat} has no decision with {_seats(earlier)} all-in")


def pushfold(
    stacks: str | Iterable[Amount],
    blinds: str | Iterable[Amount],
    *,
    ante: Amount = 0,
    big_blind_ante: Amount = 0,
    payouts: str | Iterable[Amount] | None = None,
    fixed: Mapping[Where, str | Range] | None = None,
    target: float | None = None,
) -> PushFold:
    """Solve a table at which everybody goes all-in or folds. With `payouts`, players maximise their ICM.

    `fixed` holds some ranges still, so that the rest is the best reply to them. `target` is the gap at which
    to stop, in the unit of the answer; by default it is worth 0.0001 big blinds, or a tenth heads-up.
    """
    setup = read_setup({"stacks": stacks, "blinds": blinds, "ante": ante, "big-blind-ante": big_blind_ante})
    if target is not None and not target >= 0:
        raise InputError(f"the target gap must be 0 or more, not {target}")
    ranges = {where: Range.parse(hands) for where, hands in (fixed or {}).items()}
    return solve(setup, () if payouts is None else parse_payouts(payouts), ranges, target)


def solve(
    setup: Setup, payouts: tuple[float, ...], fixed: Mapping[Where, Range], target: float | None
) -> PushFold:
    tree = build_tree(setup, payouts)
    given = _given_strategies(tree.nodes, fixed)
    forced = {number: np.ones(len(CLASS_NAMES)) for number, node in enumerate(tree.nodes) if node.forced}
    if target is None:
        target = (HEADS_UP_GAP if len(setup.stacks) == 2 else USUAL_GAP) * big_blind_worth(setup, payouts)
    profile = search(tree, given | forced, target)
    ranges = [
        PushRange(
            seat=node.seat,
            all_in=node.all_in,
            forced=node.forced,
            fixed=number in given,
            reach=float(profile.reach[number]),
            regret=float(profile.regret[number]),
            _strategy=profile.strategy[number],
            _push_ev=profile.push_ev[number],
            _fold_ev=(profile.push_ev if node.forced else profile.fold_ev)[number],
        )
        for number, node in enumerate(tree.nodes)
        if not (node.seat == setup.last_blind and not node.all_in)  # a walk is no decision
    ]
    return PushFold(
        unit="prize" if payouts else "chips",
        ev=tuple(profile.ev.tolist()),
        gap=profile.gap,
        iterations=profile.iterations,
        positions=positions(setup),
        ranges=tuple(sorted(ranges, key=lambda found: (len(found.all_in), found.all_in, found.seat))),
    )


def big_blind_worth(setup: Setup, payouts: tuple[float, ...]) -> float:
    """A big blind in the unit of the answer: its share of the chips, times the prizes still contested."""
    blind = setup.bet_sizes[0]
    if not payouts:
        return blind / setup.scale
    prizes = prize_per_place(payouts, len(setup.stacks))
    return blind / sum(setup.stacks) * float((prizes - prizes[-1]).sum() or prizes.sum())


def _given_strategies(nodes: list[Node], fixed: Mapping[Where, Range]) -> dict[int, Floats]:
    """A range for one decision takes the place of its seat's."""
    given: dict[int, Floats] = {}
    for where, hands in sorted(fixed.items(), key=lambda item: isinstance(item[0], tuple)):
        seat, all_in = where if isinstance(where, tuple) else (where, None)
        numbers = [
            number
            for number, node in enumerate(nodes)
            if node.seat == seat and not node.forced and (all_in is None or set(all_in) == set(node.all_in))
        ]
        if not numbers:
            after = "" if all_in is None else f" with {_seats(all_in)} all-in"
            hint = "" if isinstance(seat, int) else "; seats are numbers from 0, in preflop order"
            raise InputError(f"cannot fix a range: seat {seat} has no decision{after}{hint}")
        if hands.names_suits:
            raise InputError(f"cannot fix the range {quote(str(hands))}: {NO_SUITS}")
        given |= dict.fromkeys(numbers, hands.grid())
    return given


def _seats(seats: Iterable[int]) -> str:
    return " and ".join(f"seat {seat}" for seat in sorted(seats)) or "nobody"


def _by_name(values: Floats) -> dict[str, float]:
    return dict(zip(CLASS_NAMES, values.tolist(), strict=True))
