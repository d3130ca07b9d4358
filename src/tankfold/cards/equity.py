"""All-in equity of hands and ranges: exact where that is quick, otherwise sampled with an error bar."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tankfold.base.blocks import thread_count
from tankfold.base.errors import InputError
from tankfold.base.jit import Floats
from tankfold.base.splitmix import run_seed
from tankfold.cards import by_board, by_deal, sampling
from tankfold.cards.card import Cards, Hole, parse_board
from tankfold.cards.deals import match_up, undealable
from tankfold.cards.ranges import Range

MAX_TRIALS = 10**10

# Work is estimated from the question alone, never timed, so that a seed gives one answer everywhere.
_QUICK_NANOSECONDS = 2e9
_MAX_NANOSECONDS = 1800e9
_SAMPLING_NANOSECONDS = 5e8
_USUAL_TRIALS = (10_000, 5_000_000)
_T_95 = 2.0  # Student's t for the sampler's 64 groups


@dataclass(frozen=True, slots=True, kw_only=True)
class Equity:
    """Each tuple has one entry per range, from 0 to 1."""

    ranges: tuple[Range, ...]
    equity: tuple[float, ...]  # the expected share of the pot
    win: tuple[float, ...]  # the chance to take all of it
    tie: tuple[float, ...]  # the chance to share it
    error: tuple[float, ...]  # half the width of a 95% interval for the equity; 0 when exact
    exact: bool
    trials: int  # 0 when exact

    def __str__(self) -> str:
        return "\n".join(
            f"{share:7.2%}{'' if self.exact else f' +/- {error:.2%}'}  {hands}"
            for hands, share, error in zip(self.ranges, self.equity, self.error, strict=True)
        )


def equity(
    *ranges: str | Range | Hole,
    board: str | Iterable[str | int] = "",
    dead: str | Iterable[str | int] = "",
    exact: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Equity:
    """The equity of 2 to 10 hands or ranges. `exact` or `trials` forces a method."""
    if exact and trials is not None:
        raise InputError("ask for an exact answer or for a number of trials, not both")
    if trials is not None and not 1 <= trials <= MAX_TRIALS:
        raise InputError(f"trials must be from 1 to {MAX_TRIALS:,}, not {trials:,}")
    seed, threads = run_seed(seed), thread_count(threads)
    parsed = tuple(Range.parse(hands) for hands in ranges)
    matchup = match_up(parsed, parse_board(board), Cards.parse(dead))
    methods = [(by_deal.nanoseconds(matchup), by_deal.tally)]
    if by_board.applies(matchup):
        methods.append((by_board.nanoseconds(matchup), by_board.tally))
    work, tally = min(methods, key=lambda method: method[0])
    if trials is None and work <= _QUICK_NANOSECONDS:
        return _summarise(parsed, tally(matchup, threads))

    plan = sampling.make_plan(matchup)
    if plan is None:
        if work > _QUICK_NANOSECONDS:
            raise undealable(parsed)
        return _summarise(parsed, tally(matchup, threads))
    if exact:
        if work > _MAX_NANOSECONDS:
            raise InputError(
                "these ranges have too many deals for an exact answer (the limit is about half an hour of "
                "work); narrow them, or let the equity be sampled"
            )
        return _summarise(parsed, tally(matchup, threads))
    count = int(trials or np.clip(round(_SAMPLING_NANOSECONDS / plan.nanoseconds, -4), *_USUAL_TRIALS))
    return _summarise(parsed, sampling.tally(plan, count, seed, threads), count)


def _summarise(ranges: tuple[Range, ...], tally: Floats, trials: int = 0) -> Equity:
    """`tally` is the weight of each set of winners, and for a sample has a row for each group of deals."""
    groups = np.atleast_2d(np.maximum(tally, 0))  # subtraction can leave a rounding error below 0
    if not groups.any():
        raise undealable(ranges)
    groups /= groups.sum()
    among = np.arange(groups.shape[1])[:, None] >> np.arange(len(ranges)) & 1
    shares = among / np.maximum(1, among.sum(1, keepdims=True))
    chances = groups.sum(0)
    mean = chances @ shares
    error = np.zeros(len(ranges))
    if trials:
        variance = ((groups @ (shares - mean)) ** 2).sum(0) * len(groups) / (len(groups) - 1)
        # The second term, from Wilson's interval, keeps the bar honest when an outcome was never seen.
        error = np.minimum(1, _T_95 * np.sqrt(variance + (_T_95 / trials) ** 2))
    return Equity(
        ranges=ranges,
        equity=tuple(mean.tolist()),
        win=tuple((chances @ (shares == 1)).tolist()),
        tie=tuple((chances @ ((shares > 0) & (shares < 1))).tolist()),
        error=tuple(error.tolist()),
        exact=not trials,
        trials=trials,
    )
