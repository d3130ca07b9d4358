"""What a strategy gives up against the push/fold equilibrium, and where."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole
from tankfold.cards.combos import CLASS_OF, COMBOS
from tankfold.expert.generating.tables import BIG_BLIND, Decision, Solved, Span, Tables
from tankfold.expert.labelled import MAX_SPOTS
from tankfold.features.position import positions
from tankfold.game.action import Action
from tankfold.game.spot import Spot

SITUATIONS = ("unopened", "facing one all-in", "facing two all-ins")

_POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB")
_DEPTHS = (3, 6, 10, 15, 20, 30)  # where the bands of effective stacks end


class Trial(NamedTuple):
    """One random spot, and what the strategy did there."""

    spot: Spot
    table: int
    all_ins: int
    gain: float  # of going in over folding, in big blinds
    action: Action
    frequency: float  # how many decisions of this kind a seat has in a hand, as far as this spot tells

    @property
    def should_go_in(self) -> bool:
        return self.gain > 0

    @property
    def went_in(self) -> bool:
        return self.action.kind not in ("fold", "check")

    @property
    def loss(self) -> float:
        return abs(self.gain) * (self.went_in != self.should_go_in)

    @property
    def is_unpriced(self) -> bool:
        """Whether it limped, called or raised and kept chips at risk, which the push/fold game lacks."""
        if not self.went_in:
            return False
        spot = self.spot
        rest = [spot.bets[seat] + spot.stacks[seat] for seat in spot.opponents]
        return self.action.to < min(spot.all_in().to, max(rest))

    @property
    def labelled(self) -> str:
        """A line for `rules score`."""
        return f"{self.spot} => {'raise' if self.should_go_in else 'fold'}"


class Cost(NamedTuple):
    """Of some spots. Shares are from 0 to 1, and None where there is nothing to count."""

    spots: int
    matches: float
    raises_matched: float | None  # of the spots where the equilibrium goes in
    too_tight: int
    too_loose: int
    loss: float  # the mean, in big blinds
    loss_error: float | None  # its standard error, with a table as one sample

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> "Cost":
        raises = sum(trial.should_go_in for trial in trials)
        tight = sum(trial.should_go_in > trial.went_in for trial in trials)
        loose = sum(trial.should_go_in < trial.went_in for trial in trials)
        losses = np.array([trial.loss for trial in trials])
        _, tables = np.unique([trial.table for trial in trials], return_inverse=True)
        excess = np.bincount(tables, losses - losses.mean())
        error = float(excess.std(ddof=1)) * sqrt(len(excess)) / len(trials) if len(excess) > 1 else None
        matches, raises_matched = 1 - (tight + loose) / len(trials), 1 - tight / raises if raises else None
        return cls(len(trials), matches, raises_matched, tight, loose, float(losses.mean()), error)


def try_strategy(
    decide: Callable[[Spot], Action | None],
    tables: Tables,
    *,
    spots: int,
    all_ins: Span,
    seed: int,
    threads: int | None = None,
) -> Iterator[list[Trial]]:
    """The `spots` trials of each table. One draws the number of all-ins, the seat, theirs and the cards.

    A strategy that abstains is taken to fold.
    """
    Span(spots, spots).require("spots at each table", 1, MAX_SPOTS // tables.count)
    all_ins.require("all-ins", 0, len(SITUATIONS) - 1)
    counts = all_ins.whole("all-ins")
    if counts[0] >= tables.players.low:
        raise InputError(f"facing {counts[0]} all-ins takes {counts[0] + 1} or more players")
    for number, solved in enumerate(tables.solved(seed, threads)):
        drawn = _draw(solved, spots, counts, np.random.default_rng([seed, number, 1]))
        yield [
            Trial(spot, number, len(turn.all_in), gain, decide(spot) or spot.fold(), frequency)
            for spot, turn, gain, frequency in drawn
        ]


def _draw(
    solved: Solved, spots: int, all_ins: range, random: np.random.Generator
) -> Iterator[tuple[Spot, Decision, float, float]]:
    """Spots, each with its decision, the gain from going in, and its frequency."""
    chances = np.array(solved.chances()) * [len(turn.all_in) in all_ins for turn in solved.decisions]
    chances /= chances.sum()
    picks = random.choice(len(chances), spots, p=chances).tolist()
    at = {pick: solved.table_at(solved.decisions[pick]) for pick in set(picks)}
    for pick, combo in zip(picks, random.integers(len(COMBOS), size=spots), strict=True):
        turn = solved.decisions[pick]
        spot = Spot.at(at[pick], Hole(COMBOS[combo].tolist()), Cards(), payouts=solved.payouts)
        frequency = turn.reach / float(chances[pick]) / len(solved.setup.stacks)
        yield spot, turn, float(turn.gains[CLASS_OF[combo]]), frequency


def loss_per_100_hands(trials: Sequence[Trial]) -> float:
    """In big blinds, for a player who takes each seat in turn among others who play the equilibrium."""
    return 100 * sum(trial.loss * trial.frequency for trial in trials) / len(trials)


def breakdown(trials: Sequence[Trial]) -> dict[str, dict[str, Cost]]:
    """The cost by situation, players, position and depth, each in its natural order."""
    places: dict[str, Callable[[Trial], tuple[int, str]]] = {
        "situation": lambda trial: (trial.all_ins, SITUATIONS[trial.all_ins]),
        "players": lambda trial: (len(trial.spot.setup.stacks), str(len(trial.spot.setup.stacks))),
        "position": _position,
        "depth": _depth,
    }
    return {by: _grouped(trials, place) for by, place in places.items()}


def costliest_hands(trials: Sequence[Trial], count: int) -> dict[str, Cost]:
    """The starting hands that lose the most in all."""
    hands = _grouped(trials, lambda trial: (0, trial.spot.hole.name))
    ranked = sorted(hands.items(), key=lambda item: -item[1].loss * item[1].spots)
    return {hand: cost for hand, cost in ranked[:count] if cost.loss}


def costliest_spots(trials: Sequence[Trial], count: int) -> list[Trial]:
    return sorted((trial for trial in trials if trial.loss), key=lambda trial: -trial.loss)[:count]


def _grouped(trials: Sequence[Trial], place: Callable[[Trial], tuple[int, str]]) -> dict[str, Cost]:
    groups = defaultdict(list)
    for trial in trials:
        groups[place(trial)].append(trial)
    return {name: Cost.of(groups[rank, name]) for rank, name in sorted(groups)}


def _position(trial: Trial) -> tuple[int, str]:
    name = positions(trial.spot.setup)[trial.spot.seat]
    return _POSITIONS.index(name), name


def _depth(trial: Trial) -> tuple[int, str]:
    depth = ceil(trial.spot.effective_stack / BIG_BLIND)
    band = sum(depth > end for end in _DEPTHS)
    return band, f"over {_DEPTHS[band - 1]}, to {_DEPTHS[band]}" if band else f"up to {_DEPTHS[0]}"
