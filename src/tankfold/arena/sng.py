"""Sit&Go tournaments, by the thousand."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tankfold.arena.confidence import Sample, interval
from tankfold.arena.faults import Fault
from tankfold.arena.jobs import SitAndGoJob
from tankfold.arena.rules import Blinds, check_players, checked_count, tournament_rules
from tankfold.arena.running import Options, run
from tankfold.arena.summary import summary
from tankfold.base.amounts import Amount
from tankfold.base.plural import counted
from tankfold.bots.players import BotLike, entrant

MAX_GAMES = 10**10
BLOCK_GAMES = 25


class SitAndGoScore(NamedTuple):
    bot: str
    places: tuple[int, ...]  # how often it came first, second and so on
    roi: float  # 0.1 is a profit of a tenth of the buy-in, which is an equal share of the prizes
    interval: tuple[float, float]  # 95%
    faults: int


@dataclass(frozen=True, slots=True, kw_only=True)
class SitAndGos:
    games: int
    hands: int
    seed: int
    payouts: tuple[float, ...]
    results: tuple[SitAndGoScore, ...]  # in the order of the bots given
    faults: tuple[Fault, ...]  # the first few of each bot

    def __str__(self) -> str:
        rows = [
            (bot, f"won {places[0] / self.games:6.1%}  ROI {roi:+7.1%}  ({low:+.1%} to {high:+.1%})", count)
            for bot, places, roi, (low, high), count in self.results
        ]
        return summary(counted(self.games, "tournament"), self.seed, rows, self.faults)


def sng(
    bots: Sequence[BotLike],
    *,
    games: int = 1000,
    stack: Amount = 200,
    blinds: Blinds = "1/2",
    ante: Amount = 0,
    double_every: int = 20,
    payouts: str | Iterable[Amount] | None = None,
    strict: bool = False,
    save: str | Path | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> SitAndGos:
    """Play tournaments among 2 to 10 bots, with the seats shuffled for each.

    `blinds` may list levels, like `10/20, 15/30, 25/50/5`. Each lasts `double_every` hands, and after the
    last they double.
    """
    check_players(bots)
    games = checked_count(games, "a run has", MAX_GAMES, "games")
    rules = tournament_rules(len(bots), stack, blinds, ante, double_every, payouts)
    job = SitAndGoJob(
        entrants=tuple(map(entrant, bots)), rules=rules, size=games, block_size=BLOCK_GAMES, is_strict=strict
    )
    options = Options(save, seed, threads, executor, resume, progress)
    seed, _, tally = run(job, options)
    returns = [prize * len(bots) / sum(rules.prizes) for prize in rules.prizes]  # in buy-ins
    scores = []
    for player, (one, row) in enumerate(zip(job.entrants, tally.sums.tolist(), strict=True)):
        total, squares = (
            sum(count * won**power for count, won in zip(row, returns, strict=False)) for power in (1, 2)
        )
        # One more first place and one more last keep a bot that never cashed from seeming certain not to.
        best, worst = max(returns), min(returns) * (len(returns) == len(bots))
        padded = Sample(games + 2, total + best + worst, squares + best**2 + worst**2, worst, best)
        (low, high), mean = interval(padded), total / games
        roi, low, high = (round(value - 1, 9) + 0.0 for value in (mean, min(low, mean), max(high, mean)))
        scores.append(
            SitAndGoScore(
                one.name, tuple(map(int, row)), roi, (low, high), tally.faults.counts.get(player, 0)
            )
        )
    return SitAndGos(
        games=games,
        hands=tally.hands,
        seed=seed,
        payouts=rules.prizes,
        results=tuple(scores),
        faults=tuple(tally.faults.first),
    )
